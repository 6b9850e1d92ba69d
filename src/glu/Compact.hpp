// glu::Compact keeps the elements of a view that satisfy a GLSL predicate, in order, and writes their count on the GPU.
//
//     glu::Compact visible(glu::DataType_Float, glu::Predicate("x > 0.0"));
//     visible(glu::View(values, count), glu::View(keys, count), glu::Location(result));

#pragma once

#include "detail/call/Call.hpp"
#include "detail/plan/pool.hpp"

GLU_COMPUTE_BEGIN

/// If `out` is too short, writing stops at its end and `count` is still the full number of matches. The rest of `out`
/// stays as it is. `count` may be the input's counted_by() location. Other overlaps are refused, except as stated
/// below.
class Compact : public detail::Functor
{
public:
    Compact(DataType type, const Predicate& predicate, Config config = {})
        : Functor(std::move(config)), m_predicate(type, predicate)
    {
    }

    /// `7 0 2 5` with `x > 2` gives `7 5` and a count of 2. `out` may be the same view as `in`. The elements from the
    /// new count on are then unspecified.
    bool operator()(View in, View out, Location count) { return compact(Output::Elements, in, out, count); }

    /// Writes the indices of the matches, as uints: `7 0 2 5` with `x > 2` gives `0 3`.
    bool indices(View in, View out, Location count) { return compact(Output::Indices, in, out, count); }

    /// Writes the matches and then the rest, both in input order: `7 0 2 5` with `x > 2` gives `7 5 0 2`.
    bool partition(View in, View out, Location count) { return compact(Output::Partition, in, out, count); }

    /// Keeps record i of `in` where the predicate holds for key i. The keys may be a field of `in`, and `out` may be
    /// the same view as `in`, as in operator().
    bool records(View keys, View in, View out, size_t record_bytes, Location count)
    {
        detail::Call call(*this, "glu::Compact");
        const auto record = call.record("record_bytes", record_bytes);
        auto tested = call.filtered("keys", keys, m_predicate.type());
        const auto input = call.counted_matching("in", in, record, tested.count);
        const auto output = call.limited_or_same("out", out, record, input, tested);
        if (!tested.counter)
            tested.counter = input.counter;
        const detail::CompactJob job{Output::Elements, call.function(m_predicate), output,
                                     call.new_count("count", count)};
        return call.run([&](detail::Plan& plan)
                        { plan_compact_records(plan, job, tested, input, call.is_same(input, output)); });
    }

    /// Prepares for up to `max_count` elements. operator() on a dense view then compiles nothing, and no call allocates
    /// unless it is in place or on records. To prepare for those two, use rehearse().
    bool reserve(size_t max_count)
    {
        const View all = imaginary(max_count);
        return reserve_for([&] { (*this)(all, all, imaginary()); },
                           [&] { partition(all, all, imaginary()) && indices(all, all, imaginary()); });
    }
    using Functor::reserve;

private:
    using Output = detail::CompactJob::Kind;

    bool compact(Output kind, const View& in, const View& out, const Location& count)
    {
        detail::Call call(*this, "glu::Compact", static_cast<uint32_t>(kind));
        const auto input = call.filtered("in", in, m_predicate.type());
        const DataType written = kind == Output::Indices ? DataType_Uint : m_predicate.type();
        const auto output = kind == Output::Elements ? call.limited_or_same("out", out, written, input, input)
                                                     : call.limited("out", out, written, input.count);
        const detail::CompactJob job{kind, call.function(m_predicate), output, call.new_count("count", count)};
        return call.run([&](detail::Plan& plan) { plan_pool_compact(plan, job, input, call.is_same(input, output)); });
    }

    detail::UserCode m_predicate;
};

GLU_COMPUTE_END
