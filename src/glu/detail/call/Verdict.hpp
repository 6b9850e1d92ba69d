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
        if (!m_error)
            m_error = Error{code, joined(m_label, ": ", parts...)};
    }

protected:
    explicit Verdict(const char* label) : m_label(label) {}

    const char* m_label;
    std::optional<Error> m_error;
};

} // namespace detail
GLU_COMPUTE_END
