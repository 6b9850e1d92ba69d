#pragma once

#include "TiledScan.hpp"
#include "embedded/scan/compact.comp.hpp"

GLU_COMPUTE_BEGIN
namespace detail
{

struct CompactJob
{
    enum class Kind
    {
        Elements,
        Indices,
        Partition
    };

    Kind kind;
    UserFunction predicate;
    Operand out;
    Operand total;
    bool is_inner = false; // See TiledScan.
};

inline void plan_compact(Plan& plan, const CompactJob& job, const Operand& in, bool is_in_place = false)
{
    const bool partitions = job.kind == CompactJob::Kind::Partition;
    TiledScan scan(shaders::compact, SumType::of_tally(partitions && in.is_filtered() ? 2 : 1));
    scan.rows = plan.tuning.scan.compact_rows;
    scan.packs_output = true;
    scan.slot_words = job.out.words;
    scan.needs_grand_total = partitions;
    scan.is_inner = job.is_inner;
    scan.in_access = is_in_place ? Aliased : Reads;
    scan.count_access = Aliased;
    const auto add_operands = [&](Dispatch& dispatch)
    {
        dispatch.constant("k_indices", job.kind == CompactJob::Kind::Indices).constant("k_partition", partitions);
        dispatch.constant("k_in_place", is_in_place);
        dispatch.hook("predicate", job.predicate).view("total", job.total, Writes);
        dispatch.view("out", job.out, Writes).argument("u_room", job.out.count);
    };
    scan.add(plan, in, add_operands);
}

} // namespace detail
GLU_COMPUTE_END
