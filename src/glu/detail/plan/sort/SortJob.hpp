#pragma once

#include "../SumType.hpp"

GLU_COMPUTE_BEGIN
namespace detail
{

constexpr uint32_t digits = 256;

// One side of a sorting dispatch. An input with no values numbers its keys, and an output with no keys drops them.
struct Pairs
{
    std::optional<Operand> keys;
    std::optional<Operand> values;
    bool paired = false; // Each element of `keys` is a key and its value.
};

// A checked sort of `keys`. In place, or if `order` is given, only to find it.
struct SortJob
{
    Operand keys;
    std::optional<Operand> values;
    std::optional<Operand> order;
    std::optional<Segmentation> segments;
    DataType key_type = DataType_Uint;
    bool descending = false;
    uint32_t begin_bit = 0;
    uint32_t end_bit = 0;

    [[nodiscard]] Pairs input() const { return {keys, values}; }
    [[nodiscard]] Pairs output() const { return order ? Pairs{std::nullopt, order} : input(); }

    [[nodiscard]] uint32_t value_words() const
    {
        const std::optional<Operand>& stored = order ? order : values;
        return stored ? stored->words : 0;
    }

    // A place for the pairs between dispatches.
    Pairs spare(Plan& plan) const
    {
        Pairs pairs{plan.scratch(keys.count, keys.words), std::nullopt};
        if (value_words() != 0)
            pairs.values = plan.scratch(keys.count, value_words());
        return pairs;
    }

    // The output, with a place for the keys even if the caller does not want them.
    Pairs whole_output(Plan& plan) const
    {
        return order ? Pairs{plan.scratch(keys.count, keys.words), order} : input();
    }

    // See ordinal.glsl.
    Dispatch& describe_keys(Dispatch& dispatch) const
    {
        const auto below = [](uint32_t bit) { return bit < 64 ? (uint64_t{1} << bit) - 1 : ~uint64_t{0}; };
        const uint64_t mask = below(end_bit) & ~below(begin_bit);
        const uint32_t flip = descending ? ~0U : 0U;
        const bool is_signed = key_type != DataType_Uint && key_type != DataType_Uint64;
        return dispatch.constant("k_key_words", keys.loaded_words())
            .constant("k_float_key", is_floating(key_type))
            .argument("u_flip_low", flip)
            .argument("u_flip_high", is_signed ? flip ^ 0x80000000U : flip)
            .argument("u_mask_low", static_cast<uint32_t>(mask))
            .argument("u_mask_high", static_cast<uint32_t>(mask >> 32))
            .count("in", keys);
    }
};

// The tile of a kernel built on items.glsl.
struct SortTile
{
    uint32_t threads = 0;
    uint32_t items = 0;

    [[nodiscard]] uint32_t size() const { return threads * items; }

    // With only the stage of items.glsl so far.
    [[nodiscard]] SharedMemory memory(const Device& device, bool is_short) const
    {
        const uint32_t stage = greater(is_short ? padded(size()) : size(), threads / 32 * digits);
        return SharedMemory(device, threads, 1).add("k_stage_words", stage);
    }

    // The largest tile up to `tile` for which `memory_for(tile)` fits.
    template <typename MemoryFor>
    static SortTile fitted(SortTile tile, const MemoryFor& memory_for)
    {
        // Each team has counters of its own, so past some point it is threads that must go.
        while (!memory_for(tile).fits())
            tile = tile.items > 4 || tile.threads == digits ? SortTile{tile.threads, tile.items - 1}
                                                            : SortTile{tile.threads / 2, tile.items * 2};
        return tile;
    }

    Dispatch& add(Plan& plan, const Shader& kernel, uint32_t groups, const SortJob& job, const Pairs& from,
                  const Pairs& to, uint32_t from_access = Reads, uint32_t to_access = Writes) const
    {
        return job.describe_keys(SumType::of_tally().describe(plan.add(kernel, threads, groups)))
            .constant("k_items", items)
            .constant("k_value_words", job.value_words())
            .constant("k_in_paired", from.paired)
            .constant("k_out_paired", to.paired)
            .constant("k_atomic_rank", plan.device.atomic_rank)
            .source("in", from.keys, from_access)
            .source("in_values", from.values, from_access)
            .view("out", to.keys, to_access)
            .view("out_values", to.values, to_access);
    }
};

} // namespace detail
GLU_COMPUTE_END
