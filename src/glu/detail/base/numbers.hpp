#pragma once

#include "platform.hpp"

GLU_COMPUTE_BEGIN
namespace detail
{

// Shaders index with 32 bits, and the sort keeps two flags beside a count.
constexpr size_t max_elements = size_t{1} << 30;

// <windows.h> owns the names min and max.
template <typename T>
constexpr T lesser(T a, std::common_type_t<T> b)
{
    return b < a ? b : a;
}

template <typename T>
constexpr T greater(T a, std::common_type_t<T> b)
{
    return a < b ? b : a;
}

template <typename T>
constexpr T divide_up(T n, std::common_type_t<T> d)
{
    return n / d + (n % d != 0 ? 1 : 0);
}

template <typename T>
constexpr T round_up(T n, std::common_type_t<T> multiple)
{
    return divide_up(n, multiple) * multiple;
}

// The greatest power of two up to n, and 1 for 0.
template <typename T>
constexpr T power_of_two_within(T n)
{
    T power = 1;
    while (power <= n / 2)
        power *= 2;
    return power;
}

constexpr uint32_t log2_up(uint32_t n)
{
    uint32_t bits = 0;
    while ((uint64_t{1} << bits) < n)
        ++bits;
    return bits;
}

// Division of 31-bit numbers by a multiply and a shift (Granlund and Montgomery, 1994). See divide_by() in the shaders.
struct Divisor
{
    uint32_t divisor;
    uint32_t shift;
    uint32_t multiplier;

    explicit Divisor(uint32_t by)
        : divisor(by), shift(log2_up(by)), multiplier(static_cast<uint32_t>(divide_up(uint64_t{1} << (31 + shift), by)))
    {
    }
};

} // namespace detail
GLU_COMPUTE_END
