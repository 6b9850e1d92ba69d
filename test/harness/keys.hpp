// Sort keys in the shapes that engines have, and in shapes that are meant to hurt.
#pragma once

#include "elements.hpp"

namespace test
{
enum class Shape
{
    Uniform,  // every bit pattern, so float keys include NaNs and denormals
    Depths,   // log-normal floats: few exponents
    Morton,   // 30-bit codes of points in a few clusters
    Dozen,    // twelve distinct values
    Clusters, // twelve narrow ranges, far apart
    Stray,    // twelve distinct values, and one key a little off one of them
    Sorted,
    NearlySorted, // last frame's order
    Reversed,
    Outlier, // a narrow range and one key far from it
    AllEqual,
    MostlyEqual, // nine in ten are one value
    Extremes,    // zeros, infinities, NaNs and the integer limits, of both signs
    Sawtooth,    // a power-of-two period: evenly spaced samples all see one key
    Comb,        // small keys at a power-of-two spacing, large ones between: such samples see only the small
    OrganPipe,   // rises, then falls
    Exponential, // as many keys near each power of two: equal-width bins fill unevenly at every scale
    LateBurst,   // one value, but for a spread in the last few percent
    HighBits,    // only the top 12 bits vary
    Blocks,      // uniform, with long runs of one value in between
};

inline constexpr std::array all_shapes = {Shape::Uniform,  Shape::Depths,       Shape::Morton,      Shape::Dozen,
                                          Shape::Sorted,   Shape::NearlySorted, Shape::Reversed,    Shape::Outlier,
                                          Shape::AllEqual, Shape::MostlyEqual,  Shape::Extremes,    Shape::Sawtooth,
                                          Shape::Comb,     Shape::OrganPipe,    Shape::Exponential, Shape::LateBurst,
                                          Shape::HighBits, Shape::Clusters,     Shape::Blocks,      Shape::Stray};

Elements make_keys(DataType type, Shape shape, size_t count);

/// The unsigned number that orders as the key does, with -0.0 taken as +0.0.
uint64_t ordered_form(DataType type, const Element& key);

/// Keys in runs of `mean_length`. Neighbouring runs differ in a single bit, anywhere in the key.
Elements make_runs(DataType type, double mean_length, size_t count);

/// Equality by value: -0.0 equals +0.0, and a NaN equals nothing.
bool keys_equal(DataType type, const Element& a, const Element& b);
} // namespace test
