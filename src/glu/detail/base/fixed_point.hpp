#pragma once

#include "numbers.hpp"

GLU_COMPUTE_BEGIN
namespace detail
{

// For kernels that need exact products and no doubles: three words of fraction, least significant first, and then the
// whole part.
using FixedPoint = std::array<uint32_t, 4>;

// n / d by long division in binary, where no step rounds. It is rounded up in word `last`, so that no multiple of it
// falls short of a whole number. A quotient that does not fit is the greatest that does.
inline FixedPoint fixed_quotient(double n, double d, size_t last)
{
    if (n >= (0x1p32 - 1) * d)
        return {0, 0, 0, ~0U};
    const double top_bit = 0x1p31 * d;
    FixedPoint words{};
    for (size_t w = words.size(); w-- > last;)
        for (uint32_t bit = 1U << 31; bit != 0; bit >>= 1)
        {
            words[w] |= n >= top_bit ? bit : 0;
            n = 2 * (n >= top_bit ? n - top_bit : n);
        }
    for (size_t w = last; n != 0 && ++words[w] == 0;)
        ++w;
    return words;
}

} // namespace detail
GLU_COMPUTE_END
