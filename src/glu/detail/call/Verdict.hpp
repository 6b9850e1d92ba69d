#pragma once

#include "../../Config.hpp"
#include "../base/text.hpp"

GLU_COMPUTE_BEGIN
namespace detail
{

// Whether a call may run. The first refusal sticks, and the checks that follow it do nothing, so a functor can state
// its operands without testing each.
class Verdict
{
public:
    [[nodiscard]] bool is_refused() const { return !m_error.message.empty(); }

    template <typename... Parts>
    void refuse(ErrorCode code, const Parts&... parts)
    {
        if (std::string* message = first_refusal(code))
            (append_part(*message, parts), ...);
    }

protected:
    explicit Verdict(const char* label) : m_label(label) {}

    void adopt(const Verdict& other)
    {
        if (!is_refused())
            m_error = other.m_error;
    }

    const char* m_label;
    Error m_error{};

private:
    std::string* first_refusal(ErrorCode code)
    {
        if (is_refused())
            return nullptr;
        m_error = {code, joined(m_label, ": ")};
        return &m_error.message;
    }
};

} // namespace detail
GLU_COMPUTE_END
