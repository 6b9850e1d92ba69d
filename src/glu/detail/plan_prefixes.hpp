#pragma once

#include "embedded/scan.hpp"
#include "plan_scan.hpp"

GLU_COMPUTE_BEGIN
namespace detail
{

// The uses of scan.glsl.
struct Prefixes
{
    enum Kind
    {
        Exclusive,
        Inclusive,
        SegmentTotals
    };

    Terms terms;
    Kind kind = Exclusive;
    std::optional<Segmentation> segments;
    std::optional<Operand> total;
    bool may_wait = true;
};

inline void plan_prefixes(Plan& plan, const Prefixes& job, const Operand& in, const Operand& out)
{
    ScanShape shape{job.segments ? job.terms.with_tally() : job.terms, chunk_for(in.words), in.words};
    shape.rows = job.segments ? plan.tuning.segmented_rows : plan.tuning.scan_rows;
    shape.may_wait = job.may_wait;
    const auto add_operands = [&](Dispatch& dispatch)
    {
        const bool reduces = job.kind == Prefixes::SegmentTotals;
        dispatch.define("INCLUSIVE", job.kind == Prefixes::Inclusive).define("REDUCES", reduces);
        dispatch.view("out", out, reduces ? Writes : Writes | Chunked).view("total", job.total, Writes);
        dispatch.define("SEGMENTED", job.segments.has_value());
        if (job.segments)
            dispatch.segments(*job.segments);
    };
    plan_scan(plan, kernels::scan, shape, in, add_operands);
}

} // namespace detail
GLU_COMPUTE_END
