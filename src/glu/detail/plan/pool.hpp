#pragma once

#include "compact.hpp"
#include "copy.hpp"
#include "embedded/copy/compact_records.comp.hpp"
#include "set_counter.hpp"

GLU_COMPUTE_BEGIN
namespace detail
{

// Compaction whose output may be its input, and whose count may replace the input's.
//
// In a single pass both are safe with no extra work: a tile writes only once all earlier tiles have loaded theirs, and
// never past its own end. Where workgroups may not wait, the old count and the output go through scratch.

inline Operand with_count_saved(Plan& plan, Operand in, const Operand& total)
{
    const auto save = [&](uint32_t)
    {
        const Operand saved = plan.scratch(1);
        plan_set_counter(plan, saved, in);
        in.counter = saved.start;
    };
    if (in.counter)
        Variants(plan, in.counter->buffer == total.start.buffer && in.counter->offset == total.start.offset)
            .nothing_up_to(0)
            .beyond("a saved count", save);
    return in;
}

// The same job, into scratch that its own total counts.
inline CompactJob into_scratch(Plan& plan, CompactJob job, uint32_t words)
{
    job.out = plan.scratch(job.out.count, words);
    job.out.counter = job.total.start;
    return job;
}

// Lists the variant in place only for a kind that can have it.
template <typename Apart, typename InPlace>
void plan_apart_or_in_place(Plan& plan, const CompactJob& job, const Operand& in, bool is_in_place, const Apart& apart,
                            const InPlace& in_place)
{
    if (job.kind != CompactJob::Kind::Elements || !in.is_in_buffer() || in.element_bytes() != job.out.element_bytes())
        return apart(0);
    Variants(plan, is_in_place).up_to(0, "apart", apart).beyond("in place", in_place);
}

inline void plan_pool_compact(Plan& plan, const CompactJob& job, const Operand& input, bool is_in_place)
{
    const bool is_one_pass = plan.device.forward_progress && job.kind != CompactJob::Kind::Partition;
    const Operand in = is_one_pass ? input : with_count_saved(plan, input, job.total);
    const auto apart = [&](uint32_t) { plan_compact(plan, job, in); };
    const auto in_place = [&](uint32_t)
    {
        if (is_one_pass)
            return plan_compact(plan, job, in, true);
        const CompactJob kept = into_scratch(plan, job, job.out.words);
        plan_compact(plan, kept, in);
        plan_copy(plan, kept.out, job.out);
    };
    plan_apart_or_in_place(plan, job, in, is_in_place, apart, in_place);
}

// Lists the records to keep, and gathers them.
inline void plan_listed_records(Plan& plan, const CompactJob& job, const Operand& keys, Operand records,
                                bool is_in_place)
{
    CompactJob list = into_scratch(plan, job, 1);
    list.kind = CompactJob::Kind::Indices;
    plan_compact(plan, list, with_count_saved(plan, keys, job.total));
    records.counter.reset();
    const Operand listed = Operand::indirect(records, list.out);
    const auto apart = [&](uint32_t) { plan_copy(plan, listed, job.out); };
    const auto in_place = [&](uint32_t)
    {
        const Operand kept = into_scratch(plan, job, job.out.words).out;
        plan_copy(plan, listed, kept);
        plan_copy(plan, kept, job.out);
    };
    plan_apart_or_in_place(plan, job, records, is_in_place, apart, in_place);
}

inline void plan_compact_records(Plan& plan, const CompactJob& job, const Operand& keys, const Operand& records,
                                 bool is_in_place)
{
    const RecordsTuning& tuning = plan.tuning.records;
    const Pieces pieces(records, job.out);
    const uint32_t items = greater(tuning.words / pieces.words, 1);
    const uint32_t in_tile = lesser(tuning.threads * items / pieces.each, tuning.threads * tuning.most_keys);
    if (!plan.device.forward_progress || in_tile == 0)
        return plan_listed_records(plan, job, keys, records, is_in_place);

    const SumType tally = SumType::of_tally();
    Dispatch& compact = plan.add(shaders::compact_records, tuning.threads, greater(divide_up(keys.count, in_tile), 1));
    pieces
        .describe(tally.describe(compact), divide_up(in_tile * pieces.each, tuning.threads), records, job.out, Aliased)
        .constant("k_records", in_tile)
        .source("keys", keys, Aliased)
        .count("keys", keys, Aliased)
        .hook("predicate", job.predicate)
        .view("total", job.total, Writes)
        .argument("u_room", job.out.count);
    add_look_back(plan, compact, tally, tuning.threads);
}

} // namespace detail
GLU_COMPUTE_END
