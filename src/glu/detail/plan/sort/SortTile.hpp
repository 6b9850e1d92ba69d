#pragma once

#include "../SumType.hpp"
#include "SortJob.hpp"

GLU_COMPUTE_BEGIN
namespace detail
{

// The tile of a kernel built on tile.glsl and digit_sort.glsl.
class SortTile
{
public:
    // What a kernel needs of shared memory, in words, beside its tile and its counters.
    struct Needs
    {
        uint32_t digits = 256;      // Digits that should have a counter for each warp, if there is room.
        uint32_t other_words = 256; // Outside s_overlay. Enough for a radix pass.
        uint32_t least_overlay = 0;
    };

    uint32_t threads;
    uint32_t items;

    // As large as asked for, or the largest that fits.
    SortTile(const Device& device, const SortJob& job, uint32_t most_threads, uint32_t most_items, const Needs& needs)
        : threads(most_threads), m_device(&device), m_needs(needs)
    {
        // A thread's registers hold each item's words, and about three more.
        const uint32_t in_registers = most_items * 5 / (job.key_words() + job.value_words() + 3);
        items = lesser(most_items, greater(in_registers, 2));
        while (!fits() && items > 1)
            --items;
    }

    [[nodiscard]] uint32_t size() const { return threads * items; }
    [[nodiscard]] bool fits() const { return memory().fits(); }

    [[nodiscard]] SortTile at_most(uint32_t most_items) const
    {
        SortTile tile = *this;
        tile.items = lesser(items, most_items);
        return tile;
    }

    Dispatch& add(Plan& plan, const Shader& kernel, uint32_t groups, const SortJob& job, bool may_be_short = true) const
    {
        return job.describe_order(SumType::of_tally().describe(plan.add(kernel, threads, groups)))
            .shared(memory())
            .constant("k_items", items)
            .constant("k_short_tiles", may_be_short)
            .constant("k_counter_rows", counter_rows())
            .constant("k_atomic_rank", m_device->atomic_rank)
            .constant("k_value_words", job.value_words());
    }

    // See load_store.glsl.
    static Dispatch& connect(Dispatch& dispatch, const SortBuffers& from, const SortBuffers& to,
                             uint32_t from_access = Reads)
    {
        return dispatch.constant("k_in_paired", from.paired)
            .constant("k_out_paired", to.paired)
            .source("in", from.keys, from_access)
            .source("in_values", from.values, from_access)
            .view("out", to.keys, Writes)
            .view("out_values", to.values, Writes);
    }

    // See bin_sort.glsl. Threads with few items have time for fuller bins.
    Dispatch& describe_bins(Dispatch& dispatch) const
    {
        const uint32_t crowded_bin = lesser(160 / lesser(items, 7), m_device->hooks.most_in_a_bin);
        return dispatch.argument("u_crowded_bin", crowded_bin);
    }

private:
    // A warp's counter of a digit is half a word. Warps share counters where those would outgrow the tile.
    [[nodiscard]] uint32_t counter_rows() const
    {
        return greater(lesser(m_needs.digits / 64, power_of_two_within(items)), 4);
    }

    // Each kernel checks its map of s_overlay against this.
    [[nodiscard]] SharedMemory memory() const
    {
        constexpr uint32_t spare_words = 32;
        const uint32_t usable = (std::max)({size() + 2, padded(threads * counter_rows()), m_needs.least_overlay});
        return SharedMemory(*m_device, threads, 1)
            .add("k_overlay_words", usable + spare_words)
            .add_fixed(m_needs.other_words);
    }

    const Device* m_device;
    Needs m_needs;
};

} // namespace detail
GLU_COMPUTE_END
