#include "keys.hpp"

#include <algorithm>
#include <functional>

namespace test
{
namespace
{
using KeyAt = std::function<uint64_t(size_t index)>;

size_t bits_in(DataType type)
{
    return 8 * info(type).bytes;
}

uint64_t random_bits(size_t bits)
{
    return rng()() >> (64 - bits);
}

uint64_t morton_code_near(uint64_t centre)
{
    uint64_t code = 0;
    for (unsigned axis = 0; axis < 3; ++axis)
    {
        const uint64_t coordinate = (centre >> (10 * axis)) + random_below(12) + random_below(12);
        for (unsigned bit = 0; bit < 10; ++bit)
            code |= ((coordinate >> bit) & 1) << (3 * bit + axis);
    }
    return code;
}

uint64_t extreme_key(size_t bits)
{
    const uint64_t sign = uint64_t{1} << (bits - 1);
    const uint64_t infinity = bits == 32 ? 0x7f800000 : 0x7ff0000000000000;
    const std::array<uint64_t, 6> magnitudes = {0, 1, infinity - 1, infinity, infinity + 1, sign - 1};
    return one_of(magnitudes) | (chance(0.5) ? sign : 0);
}

KeyAt key_generator(Shape shape, size_t bits, size_t count)
{
    std::array<uint64_t, 12> few{};
    std::generate(few.begin(), few.end(), [=] { return random_bits(bits); });
    const size_t period = size_t{2} << random_below(9);
    const size_t outlier = random_below(count + 1);

    switch (shape)
    {
    case Shape::Depths:
        return [=, depth = std::lognormal_distribution(3.0, 0.5)](size_t) mutable
        {
            const double value = depth(rng());
            return component<uint64_t>(bits == 32 ? element_of(static_cast<float>(value)) : element_of(value));
        };
    case Shape::Morton:
        return [=](size_t) { return morton_code_near(one_of(few)); };
    case Shape::Dozen:
        return [=](size_t) { return one_of(few); };
    case Shape::Clusters:
        return [=](size_t) { return one_of(few) / 2 + random_below(4 * period); };
    case Shape::Stray:
        return [=](size_t i) { return one_of(few) / 2 + (i == outlier ? random_below(2000) : 1000); };
    case Shape::Outlier:
        return [=](size_t i) { return i == outlier ? uint64_t{1} << (bits - 2) : 5000 + random_below(1000); };
    case Shape::AllEqual:
        return [=](size_t) { return few[0]; };
    case Shape::MostlyEqual:
        return [=](size_t) { return chance(0.9) ? few[0] : random_bits(bits); };
    case Shape::Extremes:
        return [=](size_t) { return extreme_key(bits); };
    case Shape::Sawtooth:
        return [=](size_t i) { return uint64_t{i % period} << 13; };
    case Shape::Comb:
        return [=](size_t i) { return random_bits(i % period == 0 ? 10 : bits - 2); };
    case Shape::OrganPipe:
        return [=](size_t i) { return std::min(i, count - i); };
    case Shape::Exponential:
        return [=](size_t) { return random_bits(1 + random_below(bits)); };
    case Shape::LateBurst:
        return [=](size_t i) { return i < count - count / 32 ? few[0] : random_bits(bits); };
    case Shape::HighBits:
        return [=](size_t) { return random_bits(12) << (bits - 12); };
    case Shape::Blocks:
        return [=](size_t i) { return i / 1500 % 3 == 0 ? few[i / 4500 % 2] : random_bits(bits); };
    default:
        return [=](size_t) { return random_bits(bits); };
    }
}
} // namespace

Elements make_keys(DataType type, Shape shape, size_t count)
{
    const KeyAt key_at = key_generator(shape, bits_in(type), count);
    Elements keys(count);
    for (size_t i = 0; i < count; ++i)
        keys[i] = element_of(key_at(i));

    if (shape == Shape::Sorted || shape == Shape::NearlySorted || shape == Shape::Reversed)
        std::sort(keys.begin(), keys.end(),
                  [=](const Element& a, const Element& b) { return ordered_form(type, a) < ordered_form(type, b); });
    if (shape == Shape::Reversed)
        std::reverse(keys.begin(), keys.end());
    if (shape == Shape::NearlySorted)
        for (size_t i = 0; i < count; i += 1 + random_below(20))
            std::swap(keys[i], keys[std::min(count - 1, i + random_below(100))]);
    return keys;
}

uint64_t ordered_form(DataType type, const Element& key)
{
    const auto bits = component<uint64_t>(key);
    const uint64_t sign = uint64_t{1} << (bits_in(type) - 1);
    if (type == DataType_Uint || type == DataType_Uint64)
        return bits;
    if (type == DataType_Int || type == DataType_Int64)
        return bits ^ sign;
    const uint64_t magnitude = bits & (sign - 1);
    return bits > sign ? sign - 1 - magnitude : sign + magnitude;
}

Elements make_runs(DataType type, double mean_length, size_t count)
{
    Elements keys(count);
    Element key{};
    for (Element& slot : keys)
    {
        if (chance(1 / mean_length))
        {
            const size_t bit = random_below(bits_in(type));
            key[bit / 32] ^= 1u << bit % 32;
            if (detail::is_floating(type) && chance(0.05))
                key = element_of(extreme_key(bits_in(type)));
        }
        slot = key;
    }
    return keys;
}

bool keys_equal(DataType type, const Element& a, const Element& b)
{
    if (type == DataType_Float)
        return component<float>(a) == component<float>(b);
    if (type == DataType_Double)
        return component<double>(a) == component<double>(b);
    return a == b;
}
} // namespace test
