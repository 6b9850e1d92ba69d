#pragma once

#include "numbers.hpp"

#include <cmath>

GLU_COMPUTE_BEGIN
namespace detail
{

// For kernels that need exact products and no doubles: three words of fraction, least significant first, and then the
// whole part.
using FixedPoint = std::array<uint32_t, 4>;

// n / d by long division, which fmod makes exact. It is rounded up in word `last`, so that no multiple of it falls
// short of a whole number. A quotient that does not fit is the greatest that does.
inline FixedPoint fixed_quotient(double n, double d, size_t last)
{
    constexpr double base = 4294967296.0;
    if (n >= (base - 1) * d)
        return {0, 0, 0, ~0U};
    FixedPoint words{};
    for (size_t w = words.size(); w-- > last;)
    {
        const double rest = std::fmod(n, d);
        words[w] = static_cast<uint32_t>(std::round((n - rest) / d));
        n = rest * base;
    }
    for (size_t w = last; n != 0 && ++words[w] == 0;)
        ++w;
    return words;
}

} // namespace detail
GLU_COMPUTE_END
