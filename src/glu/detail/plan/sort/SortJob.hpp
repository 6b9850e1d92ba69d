#pragma once

#include "../OrderedKeys.hpp"

GLU_COMPUTE_BEGIN
namespace detail
{

// One side of a sorting dispatch. An input with no values uses the keys' indices; an output with no keys drops them.
struct SortBuffers
{
    std::optional<Operand> keys;
    std::optional<Operand> values;
    bool paired = false; // Each element of `keys` is a key and its value.
};

// A checked sort. It is in place, unless `order` is given to receive the sorted indices.
struct SortJob : OrderedKeys
{
    std::optional<Operand> values{};
    std::optional<Operand> order{};
    std::optional<Segmentation> segments{};
    std::optional<Operand> total{}; // Receives the number of keys in the order. Keys with a filter need it.

    [[nodiscard]] SortBuffers input() const { return {keys, values}; }
    [[nodiscard]] SortBuffers output() const { return order ? SortBuffers{std::nullopt, order} : input(); }

    [[nodiscard]] uint32_t value_words() const
    {
        const std::optional<Operand>& stored = order ? order : values;
        return stored ? stored->words : 0;
    }

    [[nodiscard]] SortJob with_count(uint32_t count) const
    {
        SortJob job = *this;
        job.keys.count = count;
        return job;
    }

    // Side by side, a key and its value take fewer and longer runs of memory. Three words would each need a load.
    [[nodiscard]] bool can_pair() const { return key_words() == 1 && value_words() == 1; }

    // A place for `count` keys and values between dispatches.
    SortBuffers spare(Plan& plan, uint32_t count, bool paired) const
    {
        if (paired)
            return {plan.scratch(count, 2), std::nullopt, true};
        SortBuffers buffers{plan.scratch(count, key_words()), std::nullopt};
        if (value_words() != 0)
            buffers.values = plan.scratch(count, value_words());
        return buffers;
    }
};

} // namespace detail
GLU_COMPUTE_END
