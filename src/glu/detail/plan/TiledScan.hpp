#pragma once

#include "Chunks.hpp"
#include "SumType.hpp"

GLU_COMPUTE_BEGIN
namespace detail
{

// A kernel built on scan/tiles.glsl.
struct TiledScan
{
    const Shader* kernel;
    SumType sum;
    uint32_t rows = 1;               // For elements of one word.
    const Operand* second = nullptr; // Another source that it streams beside `in`.
    bool packs_output = false;       // Whether it uses shared_output.glsl.
    uint32_t slot_words = 0;         // Words in each output element.
    bool marks_heads = false;        // Whether it uses segment_heads.glsl.
    // Whether this scan is a step of a larger call. It then may not wait, as several scans would share the call's
    // epoch, and it has only one tile size.
    bool is_inner = false;
    bool needs_grand_total = false;
    bool writes_texture = false;
    Access in_access = Reads;
    Access count_access = Reads;

    TiledScan(const Shader& shader, const SumType& sum_type) : kernel(&shader), sum(sum_type) {}

    // Adds the scan of `in`. `add_operands(dispatch)` gives it what is particular to the kernel.
    template <typename AddOperands>
    void add(Plan& plan, const Operand& in, const AddOperands& add_operands) const
    {
        const auto with_rows = [&](uint32_t most_rows)
        {
            return [&, most_rows](uint32_t count)
            { add_passes(plan, in, count, fitted_tile(plan, in, lesser(rows, most_rows)), add_operands); };
        };
        const ScanTuning& tuning = plan.tuning.scan;
        Variants(plan, in.count)
            .up_to(is_inner ? max_elements : tuning.most_for_short, "short tiles", with_rows(tuning.short_rows))
            .beyond("long tiles", with_rows(rows));
    }

private:
    struct Tile
    {
        uint32_t threads;
        Chunks chunks;
    };

    template <typename AddOperands>
    void add_passes(Plan& plan, const Operand& in, uint32_t count, const Tile& tile,
                    const AddOperands& add_operands) const
    {
        const uint32_t tiles = greater(divide_up(count, tile.threads * tile.chunks.items()), 1);
        const auto add_pass = [&](uint32_t groups, bool waits) -> Dispatch&
        {
            Dispatch& dispatch = sum.describe(plan.add(*kernel, tile.threads, groups)).shared(memory_for(plan, tile));
            dispatch.constant("k_waits", waits);
            dispatch.chunks(tile.chunks.size, tile.chunks.rows).source("in", in, Chunked | in_access);
            dispatch.count("in", in, count_access);
            if (packs_output)
                dispatch.constant("k_shared_slots", shared_slots_for(plan, tile)).constant("k_slot_words", slot_words);
            add_operands(dispatch);
            return dispatch;
        };

        if (plan.device.forward_progress && !is_inner && !needs_grand_total)
        {
            add_look_back(plan, add_pass(tiles, true), sum, tile.threads);
            return;
        }
        // A kernel may also load the element before each row.
        const uint32_t groups = plan.groups_for(tiles, plan.tuning.scan.spans, tile.chunks.items() + tile.chunks.rows);
        const Operand partials = plan.scratch(groups * sum.words());
        const bool has_upsweep = groups > 1 || needs_grand_total;
        for (const bool is_upsweep : {true, false})
            if (has_upsweep || !is_upsweep)
                add_pass(groups, false)
                    .view("partials", partials, Writes)
                    .argument("u_is_upsweep", is_upsweep)
                    .argument("u_upswept", has_upsweep);
    }

    // How many output elements shared memory holds: at least a row.
    [[nodiscard]] uint32_t shared_slots_for(const Plan& plan, const Tile& tile) const
    {
        return greater(plan.tuning.scan.shared_words / greater(slot_words, 1), tile.threads * tile.chunks.size);
    }

    [[nodiscard]] SharedMemory memory_for(const Plan& plan, const Tile& tile) const
    {
        const uint32_t chunk_slots = padded(tile.threads * tile.chunks.rows);
        SharedMemory memory(plan.device, tile.threads, sum.words());
        memory.add("k_chunk_slots", chunk_slots, 0);
        memory.add("k_tile_words", greater(chunk_slots * sum.words(), shared_slots_for(plan, tile) * slot_words));
        return marks_heads ? memory.add("k_head_words", tile.threads * tile.chunks.items() / 32 + 1, 2) : memory;
    }

    [[nodiscard]] Tile fitted_tile(const Plan& plan, const Operand& in, uint32_t quads) const
    {
        const ScanTuning& tuning = plan.tuning.scan;
        const Operand& other = second ? *second : in;
        Tile tile{tuning.threads, Chunks::of(greater(Chunks::size_for(plan, in), Chunks::size_for(plan, other)),
                                             greater(Chunks::words_held(in), Chunks::words_held(other)), quads)};
        // A texture has no wide accesses, so neighbouring threads take neighbouring texels.
        if (writes_texture)
            tile.chunks = {1, lesser(tile.chunks.items(), tuning.texels)};
        while (tile.threads > 64 && !memory_for(plan, {tile.threads, {tile.chunks.size, 1}}).fits())
            tile.threads /= 2;
        while (tile.chunks.rows > 1 && !memory_for(plan, tile).fits())
            tile.chunks.rows /= 2;
        return tile;
    }
};

} // namespace detail
GLU_COMPUTE_END
