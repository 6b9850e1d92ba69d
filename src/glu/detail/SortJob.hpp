#pragma once

#include "../DataType.hpp"
#include "Plan.hpp"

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

    // See sort_key.glsl.
    Dispatch& describe_keys(Dispatch& dispatch) const
    {
        const auto below = [](uint32_t bit) { return bit < 64 ? (uint64_t{1} << bit) - 1 : ~uint64_t{0}; };
        const uint64_t mask = below(end_bit) & ~below(begin_bit);
        const uint32_t flip = descending ? ~0U : 0U;
        const bool is_signed = key_type != DataType_Uint && key_type != DataType_Uint64;
        return dispatch.define("KEY_WORDS", keys.words)
            .define("FLOAT_KEY", is_floating(key_type))
            .argument("u_flip_low", flip)
            .argument("u_flip_high", is_signed ? flip ^ 0x80000000U : flip)
            .argument("u_mask_low", static_cast<uint32_t>(mask))
            .argument("u_mask_high", static_cast<uint32_t>(mask >> 32))
            .count("in", keys);
    }
};

// The tile of a kernel built on sort_items.glsl.
struct SortTile
{
    uint32_t threads = 0;
    uint32_t items = 0;

    [[nodiscard]] uint32_t size() const { return threads * items; }

    // The largest tile up to `tile` that fits in shared memory, where an item takes `item_words` beside the stage.
    static SortTile fitted(const Device& device, SortTile tile, uint32_t item_words)
    {
        const auto fits = [&]
        {
            const uint32_t stage = greater(tile.size() + tile.size() / 32, tile.threads / 32 * digits);
            return device.has_room(stage + tile.size() * item_words + 2 * digits + 16, tile.threads, 1);
        };
        // Each team has counters of its own, so past some point it is threads that must go.
        while (!fits())
            tile = tile.items > 4 || tile.threads == digits ? SortTile{tile.threads, tile.items - 1}
                                                            : SortTile{tile.threads / 2, tile.items * 2};
        return tile;
    }

    Dispatch& add(Plan& plan, const Kernel& kernel, uint32_t groups, const SortJob& job, const Pairs& from,
                  const Pairs& to, uint32_t from_access = Reads, uint32_t to_access = Writes) const
    {
        return job.describe_keys(plan.add(kernel, threads, groups))
            .define("ITEMS", items)
            .define("VALUE_WORDS", job.value_words())
            .define("IN_PAIRED", from.paired)
            .define("OUT_PAIRED", to.paired)
            .define("ATOMIC_RANK", plan.tuning.atomic_rank)
            .view("in", from.keys, from_access)
            .view("in_values", from.values, from_access)
            .view("out", to.keys, to_access)
            .view("out_values", to.values, to_access);
    }
};

} // namespace detail
GLU_COMPUTE_END
