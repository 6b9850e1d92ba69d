#pragma once

#include "../base/fixed_point.hpp"
#include "../program/Dispatch.hpp"

GLU_COMPUTE_BEGIN
namespace detail
{

// Even bins over [low, high), as even_bins.glsl takes them.
struct EvenBins
{
    double low;
    double high;

    Dispatch& describe(Dispatch& dispatch, DataType type, uint32_t bins) const
    {
        switch (type)
        {
        case DataType_Float:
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
    template <typename T>
    static std::array<uint32_t, 2> words_of(T value)
    {
        std::array<uint32_t, 2> words{};
        std::memcpy(words.data(), &value, sizeof value);
        return words;
    }

    template <typename T>
    static void give(Dispatch& dispatch, std::string_view low_word, std::string_view high_word, T value)
    {
        dispatch.argument(low_word, words_of(value)[0]).argument(high_word, words_of(value)[1]);
    }

    // The Ts in the range. If it holds none, `least` is the greater.
    template <typename T>
    struct Elements
    {
        T least;
        T greatest;
    };

    template <typename T>
    [[nodiscard]] Elements<T> elements() const
    {
        using Limits = std::numeric_limits<T>;
        const auto lowest = static_cast<double>(Limits::lowest());
        if constexpr (std::is_floating_point_v<T>)
        {
            const auto nearest = [=](double x) { return static_cast<T>(greater(lesser(x, -lowest), lowest)); };
            const T least = nearest(low);
            const T greatest = nearest(high);
            return {static_cast<double>(least) >= low ? least : std::nextafter(least, Limits::infinity()),
                    static_cast<double>(greatest) < high ? greatest : std::nextafter(greatest, -Limits::infinity())};
        }
        else
        {
            const double limit = 2 * static_cast<double>(T{1} << (Limits::digits - 1));
            const double begin = greater(std::ceil(low), lowest);
            const double end = lesser(std::ceil(high), limit);
            if (begin >= end)
                return {T{1}, T{0}};
            return {static_cast<T>(begin), end == limit ? (Limits::max)() : static_cast<T>(end) - 1};
        }
    }

    template <typename T>
    Dispatch& describe(Dispatch& dispatch, uint32_t bins) const
    {
        const auto [least, greatest] = elements<T>();
        give(dispatch, "u_least_low", "u_least_high", least);
        give(dispatch, "u_greatest_low", "u_greatest_high", greatest);

        // With no elements any numbers do, as long as they are finite.
        const EvenBins range = least <= greatest ? *this : EvenBins{0, 1};
        const double first = least <= greatest ? static_cast<double>(least) : 0;
        const double last = least <= greatest ? static_cast<double>(greatest) : 0;
        if constexpr (std::is_same_v<T, float>)
            describe_roughly(dispatch, bins);
        if constexpr (sizeof(T) == 8)
            range.describe_doubles(dispatch, first);
        else if constexpr (std::is_floating_point_v<T>)
            range.describe_floats(dispatch, greater(-first, last), bins);
        else
            range.describe_integers(dispatch.argument("u_scale", 0), first, bins);
        return dispatch;
    }

    // The power of two that brings the width near 1, where no product with it overflows.
    [[nodiscard]] double normalizer() const
    {
        return std::ldexp(1.0, -std::clamp(std::ilogb(high - low), -1000, 1000));
    }

    void describe_doubles(Dispatch& dispatch, double least) const
    {
        give(dispatch, "u_lead_low", "u_lead_high", least - low);
        give(dispatch, "u_scale_low", "u_scale_high", normalizer());
        give(dispatch, "u_width_low", "u_width_high", (high - low) * normalizer());
    }

    void describe_roughly(Dispatch& dispatch, uint32_t bins) const
    {
        // Four roundings, each within 2^-24 of the greatest term.
        const double slope = bins / (high - low);
        const double error = 0x1p-21 * greater(-low, high) * slope;
        const bool serves = slope > 0x1p-100 && slope < 0x1p100 && error < 0.25;
        const auto bits = [=](double x) { return words_of(static_cast<float>(serves ? x : 0))[0]; };
        dispatch.argument("u_rough_slope", bits(slope)).argument("u_rough_offset", bits(-low * slope));
        dispatch.argument("u_sure_within", bits(0.5 - error - 0x1p-23));
    }

    void describe_floats(Dispatch& dispatch, double magnitude, uint32_t bins) const
    {
        constexpr double least_int = -2147483648.0;
        const double scale = std::ldexp(1.0, 30 - std::ilogb(greater(magnitude, 0x1p-96)));
        const EvenBins scaled{low * scale, high * scale};
        dispatch.argument("u_scale", words_of(static_cast<float>(scale))[0]);
        scaled.describe_integers(dispatch, greater(std::ceil(scaled.low), least_int), bins);
    }

    void describe_integers(Dispatch& dispatch, double origin, uint32_t bins) const
    {
        const double width = (high - low) * normalizer();
        const FixedPoint slope = fixed_quotient(normalizer() * bins, width, 1);
        const FixedPoint offset = fixed_quotient((origin - low) * normalizer() * bins, width, 1);
        dispatch.argument("u_origin", static_cast<uint32_t>(static_cast<int64_t>(origin)));
        dispatch.argument("u_slope_low", slope[1])
            .argument("u_slope_high", slope[2])
            .argument("u_slope_whole", slope[3]);
        dispatch.argument("u_offset_low", offset[1]).argument("u_offset_high", offset[2]);
        dispatch.argument("u_offset_whole", offset[3]);
    }
};

} // namespace detail
GLU_COMPUTE_END
