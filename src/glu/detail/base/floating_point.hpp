#pragma once

#include "platform.hpp"

#include <limits>

GLU_COMPUTE_BEGIN
namespace detail
{

// Exact steps on floats and doubles. With <cmath>, glu would take a seventh longer to include.

template <typename To, typename From>
To with_bits_of(From from)
{
    static_assert(sizeof(To) == sizeof(From));
    To to{};
    std::memcpy(&to, &from, sizeof to);
    return to;
}

// The greatest power of two up to the magnitude of x. It is 0 for a denormal, and infinite for a NaN.
inline double leading_power(double x)
{
    constexpr uint64_t exponent_bits = uint64_t{0x7ff} << 52;
    return with_bits_of<double>(with_bits_of<uint64_t>(x) & exponent_bits);
}

inline bool is_finite(double x)
{
    return leading_power(x) <= 0x1p1023;
}

inline double whole_at_or_above(double x)
{
    if (leading_power(x) >= 0x1p52) // It has no bits for a fraction.
        return x;
    const auto truncated = static_cast<double>(static_cast<int64_t>(x));
    return truncated < x ? truncated + 1 : truncated;
}

// The neighbour of a finite float or double.
template <typename T>
T next_above(T x)
{
    if (x == 0)
        return std::numeric_limits<T>::denorm_min();
    const auto bits = with_bits_of<std::conditional_t<sizeof(T) == 4, uint32_t, uint64_t>>(x);
    return with_bits_of<T>(x > 0 ? bits + 1 : bits - 1);
}

} // namespace detail
GLU_COMPUTE_END
