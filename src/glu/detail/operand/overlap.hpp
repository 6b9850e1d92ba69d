#pragma once

#include "Operand.hpp"

GLU_COMPUTE_BEGIN
namespace detail
{

inline bool same_elements(const Operand& a, const Operand& b)
{
    const auto steps = [](const Operand& x) { return x.count > x.width ? x.width : 0; };
    return a.start.buffer == b.start.buffer && a.start.offset == b.start.offset && a.count == b.count &&
           a.end() == b.end() && (a.count < 2 || a.offset_of(1) == b.offset_of(1)) && steps(a) == steps(b) &&
           a.offset_of(steps(a)) == b.offset_of(steps(b));
}

// Exact, so that fields of one array of structs, or rectangles side by side, can be operands of one call.
inline bool overlap(const Operand& a, const Operand& b)
{
    if (a.start.buffer != b.start.buffer || a.count == 0 || b.count == 0)
        return false;

    // Views that repeat with a common period, at different places within it, never meet.
    const uint64_t period = std::gcd(std::gcd(a.stride, a.row_pitch), std::gcd(b.stride, b.row_pitch));
    const uint64_t distance = (b.start.offset % period + period - a.start.offset % period) % period;
    if (distance >= a.element_bytes() && period - distance >= b.element_bytes())
        return false;

    // Otherwise each view in turn leaps to the other's next element.
    for (uint64_t i = 0; i < a.count;)
    {
        const uint64_t j = b.first_ending_after(a.offset_of(i));
        if (j >= b.count)
            return false;
        if (b.offset_of(j) < a.offset_of(i) + a.element_bytes())
            return true;
        i = a.first_ending_after(b.offset_of(j));
    }
    return false;
}

} // namespace detail
GLU_COMPUTE_END
