#pragma once

#include "Plan.hpp"
#include "embedded/copy/copy.comp.hpp"

GLU_COMPUTE_BEGIN
namespace detail
{

// `counted` is the operand that says how many elements to write.
inline Dispatch& add_copy(Plan& plan, const Operand& in, const Operand& out, const Operand& counted)
{
    const CopyTuning& tuning = plan.tuning.copy;
    const uint32_t unit = in.is_computed() ? 4 : lesser(in.unit(), out.unit());
    const uint32_t piece_words = in.is_computed() ? out.words : unit;
    const uint32_t items = divide_up(tuning.words, piece_words);
    const uint32_t tiles = divide_up(counted.count * (out.words / piece_words), tuning.threads * items);
    return plan.add(shaders::copy, tuning.threads, lesser(tiles, tuning.waves * plan.device.multiprocessors))
        .constant("k_items", items)
        .constant("k_computed", in.is_computed())
        .source("in", in, Reads, unit)
        .view("out", out, Writes, unit)
        .count("out", counted);
}

inline void plan_copy(Plan& plan, const Operand& in, const Operand& out)
{
    add_copy(plan, in, out, in).source("indices", std::nullopt);
}

inline void plan_gather(Plan& plan, const Operand& in, const Operand& indices, const Operand& out)
{
    add_copy(plan, in, out, indices).source("indices", indices).count("in", in);
}

} // namespace detail
GLU_COMPUTE_END
