// glu::CountIf counts the elements of a view, or of each of its segments, that satisfy a GLSL predicate.
//
//     glu::CountIf bright(glu::DataType_Float, glu::Predicate("x > 0.8"));
//     bright(glu::View(values, count), glu::Location(result));

#pragma once

#include "detail/call/Call.hpp"
#include "detail/plan/reduce.hpp"

GLU_COMPUTE_BEGIN

/// Counts are uints.
class CountIf : public detail::Functor
{
public:
    CountIf(DataType type, const Predicate& predicate, Config config = {})
        : Functor(std::move(config)), m_predicate(type, predicate)
    {
    }

    /// `7 0 2 5` with `x > 2` gives `2`. Empty input gives 0.
    bool operator()(View in, Location count)
    {
        detail::Call call(*this, "glu::CountIf");
        const auto input = matches(call, in);
        const auto total = call.location("count", count, DataType_Uint);
        return call.run([&](detail::Plan& plan)
                        { detail::plan_reduce(plan, detail::SumType::of_uints(), input, total); });
    }

    /// One element of `counts` for each segment. The predicate's `i` is still the index in `in`.
    bool operator()(View in, View counts, Segments segments)
    {
        detail::Call call(*this, "glu::CountIf");
        const auto input = matches(call, in);
        const auto cut = call.segments(segments, input);
        const auto totals = call.matching("counts", counts, DataType_Uint, cut.count, detail::Writes);
        return call.run([&](detail::Plan& plan)
                        { detail::plan_segmented_reduce(plan, detail::SumType::of_uints(), input, totals, cut); });
    }

    /// Prepares for up to `max_count` elements. No such call then allocates, and counting a whole dense view compiles
    /// nothing.
    bool reserve(size_t max_count) { return reserve_reduction(*this, max_count); }
    using Functor::reserve;

private:
    // A 1 for each element that matches.
    detail::Operand matches(detail::Call& call, const View& in) const
    {
        static const detail::UserText one("1u");
        return call.filtered("in", in, m_predicate.type())
            .then(call.function(m_predicate))
            .then({detail::UserFunction::Mapping, m_predicate.type(), DataType_Uint, &one});
    }

    detail::UserCode m_predicate;
};

GLU_COMPUTE_END
