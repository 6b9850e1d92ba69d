#include "inputs.hpp"

#include "parallel.hpp"

#include <algorithm>
#include <cmath>
#include <cstring>

namespace bench
{
namespace
{
uint64_t random_bits(uint64_t seed, uint64_t i)
{
    return mix(seed + (i + 1) * 0x9e3779b97f4a7c15U);
}

/// Close to a standard normal: the sum of four uniform 16-bit fields.
double bell(uint64_t bits)
{
    const uint64_t sum = (bits & 0xffff) + (bits >> 16 & 0xffff) + (bits >> 32 & 0xffff) + (bits >> 48);
    return (static_cast<double>(sum) / 65536 - 2) * 1.7320508;
}

/// As `bell`, with enough distinct values to fill a float's mantissa.
double fine_bell(uint64_t bits)
{
    return bell(bits) + static_cast<double>(mix(bits) >> 32) * 0x1p-48 * 1.7320508;
}

uint32_t log_normal_depth(uint64_t seed, size_t i, size_t /*count*/)
{
    return float_bits(std::exp(3 + 0.7 * fine_bell(random_bits(seed, i))));
}

uint32_t bell_depth(uint64_t seed, size_t i, size_t /*count*/)
{
    return float_bits(50 + 10 * fine_bell(random_bits(seed, i)));
}

/// Moves bit k of a 10-bit number to bit 3k.
uint32_t spread_by_three(uint32_t x)
{
    x = (x | x << 16) & 0x030000ffU;
    x = (x | x << 8) & 0x0300f00fU;
    x = (x | x << 4) & 0x030c30c3U;
    return (x | x << 2) & 0x09249249U;
}

/// A point of one of 24 round clusters, some tight and some wide, in a grid of 1024^3.
uint32_t clustered_morton(uint64_t seed, size_t i, size_t /*count*/)
{
    const uint64_t cluster = random_bits(~seed, random_bits(seed, 4 * i) % 24);
    const auto radius = static_cast<double>(4U << (cluster >> 62));
    uint32_t code = 0;
    for (uint32_t axis = 0; axis < 3; axis++)
    {
        const auto centre = static_cast<double>(128 + (cluster >> 16 * axis & 0xffff) % 768);
        code |= spread_by_three(static_cast<uint32_t>(centre + radius * bell(random_bits(seed, 4 * i + axis + 1))))
                << axis;
    }
    return code;
}

uint32_t dozen_values(uint64_t seed, size_t i, size_t count)
{
    return uniform_word(~seed, random_bits(seed, i) % 12, count);
}

uint32_t sorted(uint64_t seed, size_t i, size_t count)
{
    return static_cast<uint32_t>(((uint64_t{i} << 32) + uniform_word(seed, i, count)) / count);
}

/// Last frame's order: most keys have drifted a few dozen places, and one in a hundred is new.
uint32_t nearly_sorted(uint64_t seed, size_t i, size_t count)
{
    const uint64_t bits = random_bits(~seed, i);
    if (bits % 100 == 0)
    {
        return uniform_word(seed, i, count);
    }
    const double place = std::clamp(static_cast<double>(i) + 32 * bell(bits), 0.0, static_cast<double>(count - 1));
    return sorted(bits, static_cast<size_t>(place), count);
}

uint32_t narrow_with_outlier(uint64_t seed, size_t i, size_t count)
{
    return i == seed % count ? 0xfedcba98U : 1'000'000 + uniform_word(seed, i, count) % 50'000;
}

uint32_t sixteen_bits(uint64_t seed, size_t i, size_t count)
{
    return uniform_word(seed, i, count) >> 16;
}

/// Five clusters of 4,096 values, each somewhere in its own fifth of the range.
uint32_t tight_clusters(uint64_t seed, size_t i, size_t count)
{
    constexpr uint32_t clusters = 5;
    constexpr uint32_t spacing = UINT32_MAX / clusters;
    const uint64_t bits = random_bits(seed, i);
    const uint32_t cluster = static_cast<uint32_t>(bits) % clusters;
    return cluster * spacing + uniform_word(~seed, cluster, count) % (spacing / 2) + static_cast<uint32_t>(bits >> 52);
}
} // namespace

uint32_t float_bits(double value)
{
    const auto narrowed = static_cast<float>(value);
    uint32_t bits = 0;
    std::memcpy(&bits, &narrowed, sizeof bits);
    return bits;
}

void generate_words(uint32_t* words, size_t count, Generator generator, uint64_t seed)
{
    const auto generate_range = [=](size_t begin, size_t end)
    {
        for (size_t i = begin; i < end; i++)
        {
            words[i] = generator(seed, i, count);
        }
    };
    parallel_ranges(count, generate_range);
}

const std::vector<KeyShape>& key_shapes()
{
    static const std::vector<KeyShape> shapes = {
        {"uniform", uniform_word, false},    {"depth", log_normal_depth, true},       {"bell", bell_depth, true},
        {"morton", clustered_morton, false}, {"dozen", dozen_values, false},          {"sorted", sorted, false},
        {"nearly", nearly_sorted, false},    {"outlier", narrow_with_outlier, false}, {"16bit", sixteen_bits, false},
        {"clusters", tight_clusters, false}};
    return shapes;
}

uint32_t uniform_word(uint64_t seed, size_t i, size_t /*count*/)
{
    return static_cast<uint32_t>(random_bits(seed, i) >> 32);
}

uint32_t unit_float(uint64_t seed, size_t i, size_t count)
{
    return float_bits(static_cast<double>(uniform_word(seed, i, count) % 3) - 1);
}

uint32_t run_key(uint64_t seed, size_t i, size_t count)
{
    const bool past_boundary = i % 16 >= uniform_word(seed, i / 16, count) % 16;
    return static_cast<uint32_t>(i / 16) + (past_boundary ? 1 : 0);
}

std::vector<uint32_t> equal_offsets(size_t count, size_t segment_size)
{
    std::vector<uint32_t> offsets = {0};
    while (offsets.back() < count)
    {
        offsets.push_back(static_cast<uint32_t>(std::min(offsets.back() + segment_size, count)));
    }
    return offsets;
}

std::vector<uint32_t> ragged_offsets(size_t count)
{
    std::vector<uint32_t> offsets = {0};
    while (offsets.back() < count)
    {
        const uint64_t pareto = (uint64_t{4} << 32) / (uint64_t{uniform_word(0, offsets.size(), count)} + 1) - 4;
        const size_t size = std::min<uint64_t>(pareto, count / 16);
        offsets.push_back(static_cast<uint32_t>(std::min(offsets.back() + size, count)));
    }
    return offsets;
}
} // namespace bench
