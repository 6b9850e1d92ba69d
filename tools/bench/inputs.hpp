// The benchmark's data. Each element is a function of a seed and its index, so threads can share the work.
#pragma once

#include <cstddef>
#include <cstdint>
#include <vector>

namespace bench
{
/// Gives the bits of element `i` of `count`.
using Generator = uint32_t (*)(uint64_t seed, size_t i, size_t count);

void generate_words(uint32_t* words, size_t count, Generator generator, uint64_t seed);

/// The finalizer of SplitMix64.
constexpr uint64_t mix(uint64_t x)
{
    x = (x ^ (x >> 30)) * 0xbf58476d1ce4e5b9U;
    x = (x ^ (x >> 27)) * 0x94d049bb133111ebU;
    return x ^ (x >> 31);
}

/// Of the nearest float.
uint32_t float_bits(double value);

struct KeyShape
{
    const char* name;
    Generator generate;
    bool is_float;
};

/// Uniform keys first, then the kinds that engines really sort.
const std::vector<KeyShape>& key_shapes();

uint32_t uniform_word(uint64_t seed, size_t i, size_t count);

/// The floats -1, 0 and 1, whose sums are exact in any order.
uint32_t unit_float(uint64_t seed, size_t i, size_t count);

/// Rising keys in runs of 1 to 31.
uint32_t run_key(uint64_t seed, size_t i, size_t count);

std::vector<uint32_t> equal_offsets(size_t count, size_t segment_size);

/// A skewed mix: a fifth of the segments are empty and half hold at most 4 elements, yet each doubling of size, up to
/// a sixteenth of the count, holds about the same share of the elements.
std::vector<uint32_t> ragged_offsets(size_t count);
} // namespace bench
