#pragma once

#include "../Plan.hpp"

GLU_COMPUTE_BEGIN
namespace detail
{

// Words of the state: see state.glsl.
constexpr uint32_t first_counter = 8;
constexpr uint32_t first_bucket_size = first_counter + 8;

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
    std::optional<Operand> total; // Takes the number of keys in the order. Keys with a filter need it.

    [[nodiscard]] Pairs input() const { return {keys, values}; }
    [[nodiscard]] Pairs output() const { return order ? Pairs{std::nullopt, order} : input(); }

    [[nodiscard]] uint32_t key_words() const { return keys.loaded_words(); }

    [[nodiscard]] uint32_t value_words() const
    {
        const std::optional<Operand>& stored = order ? order : values;
        return stored ? stored->words : 0;
    }

    // A place for the pairs between dispatches. Side by side they take fewer and longer runs of memory, but three
    // words would each need a load of their own.
    Pairs spare(Plan& plan, bool may_pair) const
    {
        const bool pairs_fit = uint64_t{8} * keys.count <= plan.device.max_block_bytes;
        if (may_pair && key_words() == 1 && value_words() == 1 && pairs_fit)
            return {plan.scratch(keys.count, 2), std::nullopt, true};
        Pairs pairs{plan.scratch(keys.count, key_words()), std::nullopt};
        if (value_words() != 0)
            pairs.values = plan.scratch(keys.count, value_words());
        return pairs;
    }

    Dispatch& describe_keys(Dispatch& dispatch) const { return describe_order(dispatch).count("in", keys); }

    // See ordinal.glsl.
    Dispatch& describe_order(Dispatch& dispatch) const
    {
        const auto below = [](uint32_t bit) { return bit < 64 ? (uint64_t{1} << bit) - 1 : ~uint64_t{0}; };
        const uint64_t mask = below(end_bit) & ~below(begin_bit);
        const uint32_t flip = descending ? ~0U : 0U;
        const bool is_signed = key_type != DataType_Uint && key_type != DataType_Uint64;
        return dispatch.constant("k_key_words", key_words())
            .constant("k_float_key", is_floating(key_type))
            .argument("u_flip_low", flip)
            .argument("u_flip_high", is_signed ? flip ^ 0x80000000U : flip)
            .argument("u_mask_low", static_cast<uint32_t>(mask))
            .argument("u_mask_high", static_cast<uint32_t>(mask >> 32));
    }
};

} // namespace detail
GLU_COMPUTE_END
