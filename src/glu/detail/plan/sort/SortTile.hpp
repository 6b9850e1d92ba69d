#pragma once

#include "../SumType.hpp"
#include "SortJob.hpp"

GLU_COMPUTE_BEGIN
namespace detail
{

// The tile of a kernel built on items.glsl and digit_sort.glsl.
class SortTile
{
public:
    uint32_t threads;
    uint32_t items;

    // As large as asked for, or the largest that fits. It can sort by `digits` at full speed if it has the room.
    SortTile(Plan& plan, const SortJob& job, uint32_t most_threads, uint32_t most_items, uint32_t digits)
        : threads(most_threads), m_plan(plan), m_job(job), m_digits(digits)
    {
        // A thread's registers hold each item's words, and about three more.
        const uint32_t in_registers = most_items * 5 / (job.key_words() + job.value_words() + 3);
        items = lesser(most_items, greater(in_registers, 2));
        while (!memory().fits() && items > 1)
            --items;
    }

    [[nodiscard]] uint32_t size() const { return threads * items; }

    [[nodiscard]] SortTile at_most(uint32_t most_items) const
    {
        SortTile tile = *this;
        tile.items = lesser(items, most_items);
        return tile;
    }

    Dispatch& add(const Shader& kernel, uint32_t groups, const Pairs& from, const Pairs& to, bool may_be_short = true,
                  uint32_t from_access = Reads) const
    {
        return m_job.describe_order(SumType::of_tally().describe(m_plan.add(kernel, threads, groups)))
            .shared(memory())
            .constant("k_items", items)
            .constant("k_short_tiles", may_be_short)
            .constant("k_counter_rows", counter_rows())
            .constant("k_atomic_rank", m_plan.device.atomic_rank)
            .constant("k_value_words", m_job.value_words())
            .constant("k_in_paired", from.paired)
            .constant("k_out_paired", to.paired)
            .source("in", from.keys, from_access)
            .source("in_values", from.values, from_access)
            .view("out", to.keys, Writes)
            .view("out_values", to.values, Writes);
    }

    // See chip_sort.glsl.
    Dispatch& describe_chip_sort(Dispatch& dispatch) const
    {
        const TileSortTuning& tuning = m_plan.tuning.tile_sort;
        return dispatch.constant("k_segmented", m_job.segments.has_value())
            .constant("k_position_bits", log2_up(size()))
            .constant("k_digit_bits", lesser(tuning.digit_bits, log2_up(threads * counter_rows())))
            .argument("u_crowded_bin", lesser(tuning.crowded_bin * 7 / lesser(items, 7), 255));
    }

private:
    // A team's counter of a digit is half a word. Teams share counters where those would outgrow the tile.
    [[nodiscard]] uint32_t counter_rows() const
    {
        return greater(lesser(m_digits / 64, power_of_two_within(items)), 4);
    }

    // The stage holds the tile, its counters, or a split's splitters and their index; and spare words. Beside it, a
    // radix pass has a word for each digit, and gaps.glsl for each group.
    [[nodiscard]] SharedMemory memory() const
    {
        return SharedMemory(m_plan.device, threads, 1)
            .add("k_stage_words", greater(size(), padded(threads * greater(counter_rows(), 5))) + 64)
            .add_fixed(512);
    }

    Plan& m_plan;
    const SortJob& m_job;
    uint32_t m_digits;
};

} // namespace detail
GLU_COMPUTE_END
