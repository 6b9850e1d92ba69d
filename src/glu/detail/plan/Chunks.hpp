#pragma once

#include "Plan.hpp"

GLU_COMPUTE_BEGIN
namespace detail
{

// How a thread streams a source: `rows` chunks of `size` consecutive elements are in flight. See source.glsl.
struct Chunks
{
    static constexpr uint32_t most_words_held = 32; // By one chunk.

    uint32_t size = 1;
    uint32_t rows = 1;

    // The fewest elements that are whole quads of 16 bytes as they are stored. Packed elements may need up to 16, which
    // is worthwhile only if they are loaded as quads.
    static uint32_t size_for(const Plan& plan, const Operand& in)
    {
        const uint32_t size = in.elements_in_quads();
        return size <= 4 || in.has_aligned_chunks(size, plan.rows) ? size : 4;
    }

    // The registers that an element takes, before or after its steps.
    static uint32_t words_held(const Operand& in) { return greater(in.words, in.loaded_words()); }

    // For load_rows(): as many rows as hold about the data of `quads` quads.
    static Chunks of(uint32_t size, uint32_t words_held, uint32_t quads)
    {
        size = lesser(size, power_of_two_within(most_words_held / words_held));
        return {size, power_of_two_within(quads * 4 / (size * words_held))};
    }

    static Chunks of(const Plan& plan, const Operand& in, uint32_t quads)
    {
        return of(size_for(plan, in), words_held(in), quads);
    }

    // For take(), which holds elements only as they are stored.
    static Chunks taken(const Plan& plan, const Operand& in, uint32_t quads, uint32_t most_items)
    {
        if (in.format.form == Form::Texture)
            most_items = lesser(most_items, plan.tuning.reduce.most_texels);
        const uint32_t size = in.is_in_buffer() ? lesser(size_for(plan, in), most_items) : 1;
        const auto bytes =
            static_cast<uint32_t>(in.has_aligned_chunks(size, plan.rows) ? in.element_bytes() : 4 * in.words);
        return {size, power_of_two_within(lesser(quads * 16 / bytes, most_items) / size)};
    }

    // For a kernel that keeps a bit for each item.
    [[nodiscard]] Chunks within(uint32_t most_items) const { return {size, lesser(rows, most_items / size)}; }

    [[nodiscard]] uint32_t items() const { return size * rows; }
};

} // namespace detail
GLU_COMPUTE_END
