#pragma once

#include "Plan.hpp"

GLU_COMPUTE_BEGIN
namespace detail
{

// What a kernel sums: see sum.glsl and term.glsl.
struct Terms
{
    uint32_t words = 0; // Of a value. Zero if there is only a tally.
    bool tally = false;
    bool has_operator = false;
    bool has_predicate = false;
    bool commutes = true;

    static Terms of_operator(uint32_t words, bool commutes) { return {words, false, true, false, commutes}; }
    static Terms of_matches() { return {1, false, false, true, true}; }
    static Terms of_uints() { return {1, false, false, false, true}; }
    static Terms of_tally(bool has_predicate) { return {0, true, false, has_predicate, true}; }

    [[nodiscard]] Terms with_tally() const
    {
        Terms terms = *this;
        terms.tally = true;
        return terms;
    }

    [[nodiscard]] uint32_t sum_words() const { return words + (tally ? 1 : 0); }

    Dispatch& apply(Dispatch& dispatch) const
    {
        dispatch.links_user_code = has_operator || has_predicate;
        dispatch.define("SUM_VALUE", words).define("SUM_TALLY", tally).define("OPERATOR", has_operator);
        return dispatch.define("PREDICATE", has_predicate).define("COMMUTES", commutes);
    }
};

// See nodes.glsl.
inline Dispatch& add_nodes(Plan& plan, Dispatch& dispatch, uint32_t nodes, uint32_t stride)
{
    return dispatch.define("NODE_STRIDE", stride).view("nodes", plan.state(nodes * stride, 2), Writes | Polled);
}

// A kernel built on scan_tiles.glsl.
struct ScanShape
{
    Terms terms;
    uint32_t chunk = 4;
    uint32_t element_words = 1; // All that a thread holds for each element.
    uint32_t rows = 1;          // For elements of one word.
    uint32_t staged_words = 0;  // Shared memory for each element.
    bool may_wait = true;
    bool needs_grand_total = false;
};

// Adds the scan of `in`. `add_operands(dispatch)` gives it what is particular to the kernel.
template <typename AddOperands>
void plan_scan(Plan& plan, const Kernel& kernel, ScanShape shape, const Operand& in, const AddOperands& add_operands)
{
    const Tuning& tuning = plan.tuning;
    const uint32_t sum_words = shape.terms.sum_words();
    const uint32_t most_rows = in.count <= tuning.short_scan_max ? tuning.short_scan_rows : shape.rows;
    uint32_t rows = rows_for(lesser(shape.rows, most_rows), shape.chunk * shape.element_words);
    uint32_t threads = tuning.scan_threads;

    // Shared memory holds a padded sum for each chunk, and later at least a row of output. Beside either lie two bits
    // for each element's segment, and a few words.
    const auto fits = [&](uint32_t words)
    { return plan.device.has_room(words + threads * rows * shape.chunk / 16 + 32, threads, sum_words); };
    while (!fits(threads * shape.chunk * shape.staged_words))
        threads /= 2;
    while (rows > 1 && !fits(threads * rows * 33 / 32 * sum_words))
        rows /= 2;
    const uint32_t stage = greater(tuning.stage_words / greater(shape.staged_words, 1), threads * shape.chunk);
    const uint32_t tiles = greater(divide_up(in.count, threads * rows * shape.chunk), 1);

    const auto add = [&](uint32_t groups, bool waits, bool upsweep) -> Dispatch&
    {
        Dispatch& dispatch = shape.terms.apply(plan.add(kernel, threads, groups));
        dispatch.define("WAITS", waits).define("UPSWEEP", upsweep).chunks(in, shape.chunk, rows);
        dispatch.define("STAGE", stage).define("STAGED_WORDS", shape.staged_words);
        add_operands(dispatch.view("in", in, Chunked).count("in", in));
        return dispatch;
    };

    if (plan.device.forward_progress && shape.may_wait && !shape.needs_grand_total)
    {
        const uint32_t nodes = tiles + tiles / (threads / 2);
        Dispatch& scan = add(tiles, true, false).argument("u_first_block_node", tiles);
        add_nodes(plan, scan, nodes, greater(sum_words, tuning.node_stride));
        return;
    }
    const uint32_t groups = lesser(tiles, tuning.scan_groups);
    const Operand partials = plan.scratch(groups * sum_words);
    const bool upsweep = groups > 1 || shape.needs_grand_total;
    if (upsweep)
        add(groups, false, true).view("partials", partials, Writes).argument("u_upswept", false);
    add(groups, false, false).view("partials", partials).argument("u_upswept", upsweep);
}

} // namespace detail
GLU_COMPUTE_END
