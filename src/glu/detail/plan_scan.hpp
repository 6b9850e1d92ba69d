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
void plan_scan(Plan& plan, const Kernel& kernel, const ScanShape& shape, const Operand& in, const AddOperands& add_operands)
{
    const Tuning& tuning = plan.tuning;
    const uint32_t threads = tuning.scan_threads;
    const uint32_t sum_words = shape.terms.sum_words();
    uint32_t rows = in.count <= tuning.short_scan_max ? lesser(shape.rows, tuning.short_scan_rows) : shape.rows;
    rows = rows_for(rows, shape.chunk * shape.element_words);
    const auto shared_words = [&] { return threads * ((rows + 2) * sum_words + shape.chunk * shape.staged_words + 4); };
    while (rows > 1 && 4 * shared_words() > plan.device.shared_bytes)
        rows /= 2;
    const uint32_t tiles = greater(divide_up(in.count, threads * rows * shape.chunk), 1);

    const auto add = [&](uint32_t groups, bool waits, bool upsweep) -> Dispatch&
    {
        Dispatch& dispatch = shape.terms.apply(plan.add(kernel, threads, groups));
        dispatch.define("WAITS", waits).define("UPSWEEP", upsweep).chunks(shape.chunk, rows);
        add_operands(dispatch.view("in", in, Chunked).count("in", in));
        return dispatch;
    };

    if (plan.device.forward_progress && shape.may_wait && !shape.needs_grand_total)
    {
        add(tiles, true, false).view("state", plan.state(2 + 2 * sum_words * tiles), Writes | Polled);
        return;
    }
    const uint32_t groups = lesser(tiles, tuning.scan_groups);
    const Operand partials = plan.scratch(groups * sum_words);
    const bool upsweep = groups > 1 || shape.needs_grand_total;
    if (upsweep)
        add(groups, false, true).view("partials", partials, Writes);
    add(groups, false, false).view("partials", partials).argument("u_upswept", upsweep);
}

} // namespace detail
GLU_COMPUTE_END
