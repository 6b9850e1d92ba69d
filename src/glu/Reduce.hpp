// glu::Reduce folds a view into one value, or each of its segments into one value each.
//
//     glu::Reduce sum(glu::DataType_Float, glu::ReduceOperator_Sum);
//     sum(glu::View(values, count), glu::Location(result));
//     sum(glu::View(matrix, width, height, row_pitch), glu::View(result, height), glu::Segments::of_size(width));

#pragma once

#include "detail/call/Call.hpp"
#include "detail/plan/reduce.hpp"
#include "utilities.hpp"

GLU_COMPUTE_BEGIN

/// The operator need not commute, and floats give the same bits on every run for one device, view and count.
class Reduce : public detail::Functor
{
public:
    Reduce(DataType type, const Operator& op, Config config = {}) : Functor(std::move(config)), m_operator(type, op) {}

    /// `7 0 2 5` gives `14`. Empty input gives the identity. `out` may lie inside `in`.
    bool operator()(View in, Location out)
    {
        detail::Call call(*this, "glu::Reduce");
        const auto sum = detail::SumType::of(call.function(m_operator));
        const auto input = m_operator.terms(call.filtered("in", in, m_operator.type()));
        const auto total = call.last_write("out", out, m_operator.type(), input);
        return call.run([&](detail::Plan& plan) { detail::plan_reduce(plan, sum, input, total); });
    }

    /// `7 0 | | 2 5` gives `7 0 7`: one element of `out` for each segment, the identity for an empty one.
    bool operator()(View in, View out, Segments segments)
    {
        detail::Call call(*this, "glu::Reduce");
        const auto sum = detail::SumType::of(call.function(m_operator));
        const auto input = m_operator.terms(call.filtered("in", in, m_operator.type()));
        const auto cut = call.segments(segments, input);
        const auto totals = call.matching("out", out, m_operator.type(), cut.count, detail::Writes);
        return call.run([&](detail::Plan& plan) { detail::plan_segmented_reduce(plan, sum, input, totals, cut); });
    }

    /// Leaves the result in element 0, and the other elements as they are.
    bool operator()(GLuint buffer, size_t count) { return (*this)(View(buffer, count), Location(buffer)); }

    /// Prepares for up to `max_count` elements. No such call then allocates, and a reduction of a whole dense view
    /// compiles nothing.
    bool reserve(size_t max_count) { return reserve_reduction(*this, max_count); }
    using Functor::reserve;

private:
    detail::UserCode m_operator;
};

GLU_COMPUTE_END
