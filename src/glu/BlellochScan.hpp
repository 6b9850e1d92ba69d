// glu::BlellochScan writes the running sum, or any other running fold, of a view or of each of its segments.
//
//     glu::BlellochScan offsets_of(glu::DataType_Uint);
//     offsets_of(glu::View(values, count), glu::View(values, count), glu::Location(result));

#pragma once

#include "detail/call/Call.hpp"
#include "detail/plan/scan.hpp"
#include "utilities.hpp"

GLU_COMPUTE_BEGIN

enum class ScanKind
{
    Exclusive, ///< `7 0 2 5` gives `0 7 7 9`.
    Inclusive  ///< `7 0 2 5` gives `7 7 9 14`.
};

/// `out` may be a texture. `out` may also be the same view as `in`, but any other overlap is refused. The operator need
/// not commute, and floats give the same bits on every run for one device, view and count.
class BlellochScan : public detail::Functor
{
public:
    explicit BlellochScan(DataType type, const Operator& op = ReduceOperator_Sum, ScanKind kind = ScanKind::Exclusive,
                          Config config = {})
        : Functor(std::move(config)), m_operator(type, op), m_kind(kind)
    {
    }

    bool operator()(View in, View out) { return scan(in, out, nullptr, nullptr); }

    /// Also writes the fold of all elements to `total`.
    bool operator()(View in, View out, Location total) { return scan(in, out, &total, nullptr); }

    /// Starts afresh in each segment. Elements of `out` that are in no segment stay as they are.
    bool operator()(View in, View out, Segments segments) { return scan(in, out, nullptr, &segments); }

    /// In place, on `num_partitions` consecutive partitions of `count` elements each.
    bool operator()(GLuint buffer, size_t count, size_t num_partitions = 1)
    {
        // If the product overflows, pass the partitions as rows, so that the size check refuses them.
        const bool overflows = count != 0 && num_partitions > SIZE_MAX / count;
        const View all = overflows ? View(buffer, count, num_partitions, 0) : View(buffer, count * num_partitions);
        return (*this)(all, all, Segments::of_size(count));
    }

    /// Prepares for up to `max_count` elements. No such call then allocates, and a scan of a dense view with no total
    /// or segments compiles nothing.
    bool reserve(size_t max_count)
    {
        const View all = imaginary(max_count);
        return reserve_for([&] { (*this)(all, all); },
                           [&] { (*this)(imaginary_column(max_count), all, Segments::of_size(1)); });
    }
    using Functor::reserve;

private:
    bool scan(const View& in, const View& out, const Location* total, const Segments* segments)
    {
        detail::Call call(*this, "glu::BlellochScan");
        const auto input = m_operator.terms(call.counted("in", in, m_operator.type()));
        const auto output = call.matching_or_same("out", out, m_operator.type(), input);
        detail::ScanJob job;
        job.sum = detail::SumType::of(call.function(m_operator));
        job.output = m_kind == ScanKind::Inclusive ? detail::ScanOutput::Inclusive : detail::ScanOutput::Exclusive;
        if (total)
            job.total = call.location("total", *total, m_operator.type());
        if (segments)
            job.segments = call.segments(*segments, input);
        return call.run([&](detail::Plan& plan) { detail::plan_any_scan(plan, job, input, output); });
    }

    detail::UserCode m_operator;
    ScanKind m_kind;
};

GLU_COMPUTE_END
