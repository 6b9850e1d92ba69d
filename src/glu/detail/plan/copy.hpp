#pragma once

#include "Plan.hpp"
#include "embedded/copy/copy.comp.hpp"

GLU_COMPUTE_BEGIN
namespace detail
{

// The parts in which elements move from one view to another: see pieces.glsl.
struct Pieces
{
    bool are_whole;
    uint32_t unit;  // The most words of an access.
    uint32_t words; // Of a piece.
    uint32_t each;  // Of an element.

    Pieces(const Operand& in, const Operand& out)
        : are_whole(!in.is_raw() || !out.is_raw()),
          unit(are_whole ? 4 : lesser(in.unit_bytes(RowAlignment::Words), out.unit_bytes(RowAlignment::Words)) / 4),
          words(are_whole ? out.words : unit), each(out.words / words)
    {
    }

    Dispatch& describe(Dispatch& dispatch, uint32_t items, const Operand& in, const Operand& out,
                       uint32_t in_access = Reads) const
    {
        return dispatch.constant("k_items", items)
            .constant("k_whole", are_whole)
            .source("in", in, in_access, unit)
            .view("out", out, Writes, unit);
    }
};

// A kernel whose workgroups stride over the pieces of `in`.
inline Dispatch& add_pieces(Plan& plan, const Shader& kernel, const Operand& in, const Operand& out)
{
    const CopyTuning& tuning = plan.tuning.copy;
    const Pieces pieces(in, out);
    const uint32_t items = divide_up(tuning.words, pieces.words);
    const uint32_t tiles = divide_up(in.count * pieces.each, tuning.threads * items);
    const uint32_t groups = plan.groups_for(tiles, tuning.waves * plan.device.multiprocessors, items);
    return pieces.describe(plan.add(kernel, tuning.threads, groups), items, in, out).count("in", in);
}

// See move.glsl.
inline Dispatch& add_move(Plan& plan, const Shader& kernel, const Operand& in, const Operand& out)
{
    const auto line_of = [](const Operand& view) {
        return view.is_transposed() ? view.height : view.is_texture() ? view.texels.size[0] : 0;
    };
    const uint32_t line = out.is_transposed() || line_of(in) == 0 ? line_of(out) : line_of(in);
    Dispatch& move = add_pieces(plan, kernel, in, out).constant("k_banded", line != 0);
    if (line == 0)
        return move;
    return move.argument_bits("u_line", Divisor(line))
        .argument("u_band_bits", log2_up(power_of_two_within(lesser(in.count / line, 32))))
        .argument("u_run_bits", out.is_transposed() ? 2 : 3);
}

inline void plan_copy(Plan& plan, const Operand& in, const Operand& out)
{
    add_move(plan, shaders::copy, in, out);
}

} // namespace detail
GLU_COMPUTE_END
