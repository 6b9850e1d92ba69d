#pragma once

#include "../operand/Operand.hpp"

GLU_COMPUTE_BEGIN
namespace detail
{

// How a thread streams a source: `rows` chunks of `size` consecutive elements are in flight. See source.glsl.
struct Chunks
{
    uint32_t size = 1;
    uint32_t rows = 1;

    // The fewest elements that are whole quads of 16 bytes as they are stored.
    static uint32_t size_for(const Operand& in) { return 4 / std::gcd(in.words, 4U); }

    // The registers that an element takes, before or after its steps.
    static uint32_t words_held(const Operand& in) { return greater(in.words, in.loaded_words()); }

    // As many rows as hold about the data of `quads` quads.
    static Chunks of(uint32_t size, uint32_t words_held, uint32_t quads)
    {
        return {size, power_of_two_within(quads * 4 / (size * words_held))};
    }

    static Chunks of(const Operand& in, uint32_t quads) { return of(size_for(in), words_held(in), quads); }

    [[nodiscard]] uint32_t items() const { return size * rows; }
};

} // namespace detail
GLU_COMPUTE_END
