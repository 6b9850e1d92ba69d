#pragma once

#include "TiledScan.hpp"
#include "columns.hpp"
#include "embedded/scan/scan.comp.hpp"

GLU_COMPUTE_BEGIN
namespace detail
{

struct ScanJob
{
    SumType sum;
    ScanOutput output = ScanOutput::Exclusive;
    std::optional<Segmentation> segments;
    std::optional<Operand> total;
    bool is_inner = false; // See TiledScan.
};

inline void plan_scan(Plan& plan, const ScanJob& job, const Operand& in, const Operand& out)
{
    TiledScan scan(shaders::scan, job.segments ? job.sum.with_tally() : job.sum);
    scan.rows = job.segments ? plan.tuning.scan.segmented_rows : plan.tuning.scan.rows;
    scan.marks_heads = job.segments.has_value();
    scan.is_inner = job.is_inner;
    scan.writes_texture = out.is_texture();
    const auto add_operands = [&](Dispatch& dispatch)
    {
        const bool totals_only = job.output == ScanOutput::SegmentTotals;
        dispatch.constant("k_inclusive", job.output == ScanOutput::Inclusive).constant("k_totals_only", totals_only);
        dispatch.view("out", out, totals_only ? Writes : Writes | Chunked).view("total", job.total, Writes);
        dispatch.constant("k_segmented", job.segments.has_value());
        if (job.segments)
            dispatch.segments(*job.segments);
    };
    scan.add(plan, in, add_operands);
}

// A single segment that holds all elements takes the faster unsegmented scan.
inline void plan_any_scan(Plan& plan, const ScanJob& job, const Operand& in, const Operand& out)
{
    if (!job.segments || job.segments->offsets)
        return plan_scan(plan, job, in, out);
    ScanJob whole = job;
    whole.segments.reset();
    const auto as_segments = [&](uint32_t)
    {
        Variants(plan, job.segments->count)
            .up_to(1, "one segment", [&](uint32_t) { plan_scan(plan, whole, in, out); })
            .beyond("equal segments", [&](uint32_t) { plan_scan(plan, job, in, out); });
    };
    plan_columns_or(plan, job.sum, job.output, in, out, *job.segments, as_segments);
}

} // namespace detail
GLU_COMPUTE_END
