#pragma once

#include "TiledScan.hpp"
#include "embedded/scan/reduce_by_key.comp.hpp"

GLU_COMPUTE_BEGIN
namespace detail
{

struct ReduceByKeyJob
{
    bool float_keys = false;
    UserFunction op;
    std::optional<Operand> values;
    std::optional<Operand> out_keys;
    std::optional<Operand> out_values;
    Operand runs;
};

inline void plan_reduce_by_key(Plan& plan, const ReduceByKeyJob& job, const Operand& keys)
{
    TiledScan scan(shaders::reduce_by_key, job.values ? SumType::of(job.op).with_tally() : SumType::of_tally());
    scan.rows = plan.tuning.scan.segmented_rows;
    scan.second = job.values ? &*job.values : nullptr;
    scan.packs_output = true;
    scan.slot_words = job.out_keys ? keys.loaded_words() + scan.sum.value_words() : 0;
    const auto add_operands = [&](Dispatch& dispatch)
    {
        const auto room = [](const std::optional<Operand>& out) { return out ? out->count : 0; };
        dispatch.constant("k_float_key", job.float_keys).source("values", job.values, Chunked);
        dispatch.view("out", job.out_keys, Writes).argument("u_room", room(job.out_keys));
        dispatch.view("out_values", job.out_values, Writes).argument("u_value_room", room(job.out_values));
        dispatch.view("total", job.runs, Writes);
    };
    scan.add(plan, keys, add_operands);
}

} // namespace detail
GLU_COMPUTE_END
