// Operators and predicates, each paired with the same thing on the CPU and with data to run it on.
#pragma once

#include "elements.hpp"

#include <functional>

namespace test
{
struct Fold
{
    std::string name;
    DataType type;
    Operator op;
    Element identity;
    std::function<Element(const Element&, const Element&)> combine;
    /// Data on which every grouping gives the same bits, floats too, so that results compare exactly.
    std::function<Elements(size_t count)> make_data;
};

inline constexpr std::array all_operators = {ReduceOperator_Sum, ReduceOperator_Mul, ReduceOperator_Min,
                                             ReduceOperator_Max};

Fold builtin(DataType type, ReduceOperator op = ReduceOperator_Sum);

/// Not commutative: composes maps x -> m * x + c, each packed in one uint.
Fold affine_maps();

/// Not commutative: multiplies 2x2 matrices, each a uvec4.
Fold matrices();

struct Filter
{
    std::string name;
    DataType type;
    Predicate predicate;
    std::function<bool(const Element& x, size_t i)> matches;
    std::function<Elements(size_t count, double matching_share)> make_data;
};

/// Matches where the last component is above zero, or for floats above 0.5. Among those are NaNs and the like.
Filter positive(DataType type);

/// Matches positive ints, except at every third index.
Filter positive_off_thirds();
} // namespace test
