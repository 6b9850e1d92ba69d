#pragma once

#include "../operand/Operand.hpp"

GLU_COMPUTE_BEGIN
namespace detail
{

// What the user's source code fixes about a call: its overload, and its operands' types, GLSL and layouts. Calls of one
// kind differ only in numbers, such as counts and pitches, for which the planners list their variants.
class Kind
{
public:
    void add(uint64_t choice) { m_hash.add(choice); }

    void add(const UserFunction& function)
    {
        function.add_to(m_hash);
        m_looping_functions += function.text->loops ? 1 : 0;
    }

    void add(const Operand& operand)
    {
        constexpr RowAlignment best = RowAlignment::Quads;
        m_hash.add(operand.name, operand.format.key(), operand.words, operand.is_strided, operand.is_pitched,
                   operand.is_transposed(), operand.counter.has_value(), operand.unit_bytes(best),
                   operand.has_aligned_chunks(16, best));
        for (const UserFunction& step : operand.steps)
            add(step);

        m_has_rows = m_has_rows || operand.is_pitched;
        m_longest_chunk = greater(m_longest_chunk, operand.elements_in_quads());
        m_widths |= operand.width;
        m_pitches |= operand.row_pitch;
        m_rows_split_units = m_rows_split_units || operand.row_pitch % operand.unit_bytes(best) != 0;
    }

    [[nodiscard]] uint64_t key() const { return m_hash.value(); }

    [[nodiscard]] uint32_t looping_functions() const { return m_looping_functions; }

    // The worst row alignment among this call's operands.
    [[nodiscard]] RowAlignment rows() const
    {
        if (m_pitches % 16 == 0 && m_widths % m_longest_chunk == 0)
            return RowAlignment::Quads;
        return m_rows_split_units ? RowAlignment::Words : RowAlignment::Elements;
    }

    // The row alignments that a call of this kind can have.
    [[nodiscard]] std::vector<RowAlignment> possible_rows() const
    {
        if (m_has_rows)
            return {RowAlignment::Quads, RowAlignment::Elements, RowAlignment::Words};
        return {RowAlignment::Quads};
    }

private:
    Hash m_hash;
    uint32_t m_looping_functions = 0;
    bool m_has_rows = false;
    bool m_rows_split_units = false;
    uint32_t m_longest_chunk = 4;
    uint32_t m_widths = 0; // The operands' widths and pitches, each ORed together.
    uint64_t m_pitches = 0;
};

} // namespace detail
GLU_COMPUTE_END
