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
    template <typename... Parts>
    void refuse(ErrorCode code, const Parts&... parts)
    {
        if (std::string* message = first_refusal(code))
            (append_part(*message, parts), ...);
    }

protected:
    explicit Verdict(const char* label) : m_label(label) {}

    const char* m_label;
    std::optional<Error> m_error;

private:
    std::string* first_refusal(ErrorCode code)
    {
        return m_error ? nullptr : &m_error.emplace(Error{code, joined(m_label, ": ")}).message;
    }
};

} // namespace detail
GLU_COMPUTE_END
