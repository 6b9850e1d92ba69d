// glu::Compact keeps the elements of a view that satisfy a GLSL predicate, in order, and writes their count on the GPU.
//
//     glu::Compact visible(glu::DataType_Float, glu::Predicate("x > 0.0"));
//     visible(glu::View(values, count), glu::View(keys, count), glu::Location(result));

#pragma once

#include "detail/call/Call.hpp"
#include "detail/plan/compact.hpp"

GLU_COMPUTE_BEGIN

/// A scan with a scattering store. If `out` is too short, writing stops at its end and `count` is still the full number
/// of matches. The rest of `out` stays as it is. No operands may overlap.
class Compact : public detail::Functor
{
public:
    Compact(DataType type, const Predicate& predicate, Config config = {})
        : Functor(std::move(config)), m_predicate(type, predicate)
    {
    }

    /// `7 0 2 5` with `x > 2` gives `7 5` and a count of 2.
    bool operator()(View in, View out, Location count) { return compact(Output::Elements, in, out, count); }

    /// The same gives the uints `0 3`.
    bool indices(View in, View out, Location count) { return compact(Output::Indices, in, out, count); }

    /// The same gives `7 5 0 2`: the matches and then the rest, both in input order.
    bool partition(View in, View out, Location count) { return compact(Output::Partition, in, out, count); }

    /// After this, no call on up to `max_count` elements allocates, and a plain one on a dense view compiles nothing.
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
        const auto output = call.limited("out", out, written, input.count);
        const detail::CompactJob job{kind, call.function(m_predicate), output,
                                     call.location("count", count, DataType_Uint)};
        return call.run([&](detail::Plan& plan) { plan_compact(plan, job, input); });
    }

    detail::UserCode m_predicate;
};

GLU_COMPUTE_END
