#pragma once

#include "../program/Dispatch.hpp"

GLU_COMPUTE_BEGIN
namespace detail
{

// Even bins from low to high, as even_bins.glsl takes them.
struct EvenBins
{
    double low;
    double high;

    void describe(Dispatch& dispatch, DataType type, uint32_t bins) const
    {
        switch (type)
        {
        case DataType_Float:
            describe_roughly(dispatch, bins);
            return describe<float>(dispatch, bins);
        case DataType_Double:
            return describe<double>(dispatch, bins);
        case DataType_Int:
            return describe<int32_t>(dispatch, bins);
        case DataType_Int64:
            return describe<int64_t>(dispatch, bins);
        case DataType_Uint64:
            return describe<uint64_t>(dispatch, bins);
        default:
            return describe<uint32_t>(dispatch, bins);
        }
    }

private:
    // The least and the greatest T in the range. If it holds none, the first is the greater.
    template <typename T>
    [[nodiscard]] std::pair<T, T> elements() const
    {
        using Limits = std::numeric_limits<T>;
        const auto lowest = static_cast<double>(Limits::lowest());
        if constexpr (std::is_floating_point_v<T>)
        {
            if (low <= -lowest && high >= lowest)
                return {static_cast<T>(greater(low, lowest)), static_cast<T>(lesser(high, -lowest))};
        }
        else
        {
            const double limit = std::ldexp(1.0, Limits::digits);
            const double begin = greater(std::ceil(low), lowest);
            const double end = lesser(std::ceil(high), limit);
            if (begin < end)
                return {static_cast<T>(begin), end == limit ? (Limits::max)() : static_cast<T>(end) - 1};
        }
        return {T{1}, T{0}};
    }

    // The lowest words of floor(x * 2^exponent).
    template <size_t Words>
    static std::array<uint32_t, Words> fixed(double x, int exponent)
    {
        std::array<uint32_t, Words> words{};
        double rest = std::floor(std::ldexp(x, exponent));
        for (uint32_t& word : words)
        {
            const double above = std::floor(rest / 0x1p32);
            word = static_cast<uint32_t>(std::exchange(rest, above) - above * 0x1p32);
        }
        return words;
    }

    template <typename T>
    void describe(Dispatch& dispatch, uint32_t bins) const
    {
        constexpr size_t words = sizeof(T) / 4 + 1;
        const auto [least, greatest] = elements<T>();
        dispatch.argument_bits("u_least", least).argument_bits("u_greatest", greatest);

        // The top word of the width comes to between 2^29 and 2^30.
        const int top_scale = 29 - std::ilogb(high - low);
        const int scale = top_scale + 8 * int{sizeof(T)};
        dispatch.argument_bits("u_low", fixed<words>(low, scale)).argument_bits("u_high", fixed<words>(high, scale));
        dispatch.argument("u_slope", static_cast<uint32_t>(bins * 0x1p32 / (std::ldexp(high - low, top_scale) + 2)));
        if constexpr (std::is_floating_point_v<T>)
        {
            const bool fits = high <= static_cast<double>((std::numeric_limits<T>::max)());
            dispatch.argument_bits("u_rounded_high", fits ? greatest : std::numeric_limits<T>::infinity());
            dispatch.argument_bits("u_unit_exponent", -scale);
        }
        else
        {
            // In a range so wide that 1 is less than a unit, only an integer's sign matters.
            const int integer_scale = std::clamp(scale, 0, 200);
            dispatch.argument_bits("u_origin", fixed<words>(static_cast<double>(least), integer_scale));
            dispatch.argument_bits("u_one", fixed<words>(1, integer_scale));
        }
    }

    void describe_roughly(Dispatch& dispatch, uint32_t bins) const
    {
        // The rounding errors, including the edge's, add up to less than 8 * 2^-24 of the greatest term.
        const double slope = bins / (high - low);
        const double error = 0x1p-21 * greater(-low, high) * slope + 0x1p-22;
        const bool serves = slope > 0x1p-100 && slope < 0x1p100 && error < 0.25;
        const auto as_float = [=](double x) { return static_cast<float>(serves ? x : 0); };
        dispatch.argument_bits("u_rough_slope", as_float(slope))
            .argument_bits("u_rough_offset", as_float(-low * slope - 0.5))
            .argument_bits("u_sure_within", as_float(0.5 - error));
    }
};

} // namespace detail
GLU_COMPUTE_END
