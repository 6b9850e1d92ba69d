#pragma once

#include "SampleShape.hpp"
#include "embedded/sort/sample/sample_finish.comp.hpp"
#include "embedded/sort/sample/sample_split.comp.hpp"

GLU_COMPUTE_BEGIN
namespace detail
{

// Moves each key twice: once to group its tile by bucket, and once to sort its bucket. See division.glsl.
class SampleSort
{
public:
    SampleSort(Plan& plan, const SampleShape& shape, uint32_t count)
        : m_plan(plan), m_shape(shape), m_job(shape.job), m_waits(plan.device.forward_progress),
          m_keys(m_job.with_count(count).keys), m_tiles(shape.tiles_for(count)), m_buckets(shape.buckets_for(count)),
          m_seed(next_seed())
    {
        const uint32_t samples = shape.room_for_samples(count);
        // The last tile has as many rows as the others.
        const uint32_t room =
            greater(count + shape.largest_tile_for(count), samples * sample_words() / m_job.key_words());
        m_pieces = m_job.spare(plan, room, m_job.can_pair());
        m_samples = m_pieces.keys->from_word(0, samples, sample_words());
        m_cuts = plan.scratch(round_up(m_buckets + 2, 4) / 2 * m_tiles);
    }

    // Where workgroups may not wait for each other, each step that all of them need is a dispatch of its own.
    void add() const
    {
        if (!m_waits && m_shape.is_large)
        {
            add_split(draw_step);
            add_split(pick_step);
        }
        add_split(split_step);
        if (!m_waits)
            add_finish(/*sorts_tiles=*/true, /*sorts_buckets=*/false);
        add_finish(/*sorts_tiles=*/m_waits, /*sorts_buckets=*/true);
    }

private:
    // See splitters.glsl.
    static constexpr uint32_t draw_step = 0, pick_step = 1, split_step = 2;

    // One sequence for the process, as a functor may live for only a single call.
    static uint32_t next_seed()
    {
        static std::atomic<uint32_t> seed;
        return seed += 0x9e3779b9U;
    }

    [[nodiscard]] uint32_t sample_words() const { return m_job.key_words() + 1; }

    [[nodiscard]] uint32_t state_word() const
    {
        return m_shape.is_large ? state_map::large_sample : state_map::small_sample;
    }

    // Where loops are capped, each workgroup takes one tile or bucket.
    [[nodiscard]] uint32_t groups_for(uint32_t jobs) const
    {
        return m_plan.device.caps_loops ? jobs : lesser(jobs, m_plan.device.multiprocessors);
    }

    void add_split(uint32_t step) const
    {
        const uint32_t threads = m_shape.threads();
        Dispatch& split =
            m_shape.split.add(m_plan, shaders::sample_split, m_shape.scouts() + groups_for(m_tiles), m_job);
        describe_division(SortTile::connect(split, {m_keys, m_job.values}, m_pieces));
        // See reports.glsl.
        const uint32_t reports =
            m_shape.is_large ? m_shape.room_for_reports(m_keys.count) + 2 * sample_words() * m_buckets : 0;
        add_banks(m_plan, split, state_word(), m_shape.bucket_room(), Writes | Polled, reports)
            .count("in", m_keys)
            .constant("k_shared_samples", m_shape.shared_samples(threads))
            .constant("k_large_sample", m_shape.is_large)
            .constant("k_scouts", m_shape.scouts())
            .constant("k_pivots", m_shape.pivots())
            .constant("k_splitters", divide_up(m_shape.bucket_room(), threads))
            .constant("k_cells", m_shape.cells(threads))
            .argument("u_seed", m_seed)
            .argument("u_finish_groups", m_plan.device.multiprocessors)
            .argument("u_bucket_capacity", m_shape.finish.size())
            .argument("u_last_splitter", m_plan.device.hooks.last_splitter);
        if (m_shape.is_large)
            describe_large_sample(split, step);
        else
            split.argument("u_pivot_gap", m_shape.pivot_gap());
    }

    // See large_sample.glsl.
    void describe_large_sample(Dispatch& split, uint32_t step) const
    {
        const uint32_t spacing = m_shape.spacing_for(m_keys.count);
        const uint32_t parts = m_shape.parts_of(m_keys.count / spacing);
        split.view("samples", m_samples, Writes | Coherent)
            .constant("k_waits", m_waits)
            .argument("u_step", step)
            .argument("u_spacing", spacing)
            .argument("u_parts", parts)
            .argument_bits("u_readers", Divisor(m_shape.threads() / parts))
            .argument("u_may_be_sorted", !m_job.order);
    }

    void add_finish(bool sorts_tiles, bool sorts_buckets) const
    {
        Dispatch& finish = m_shape.finish.add(m_plan, shaders::sample_finish, groups_for(m_buckets), m_job);
        SortTile::connect(finish, m_pieces, m_job.output(), m_waits ? Writes | Coherent : Writes);
        describe_division(m_shape.finish.describe_bins(finish))
            .view("state", m_plan.state(state_word(), 32), Writes)
            .constant("k_waits", m_waits)
            .constant("k_closes_many_gaps", false)
            .view("total", m_job.total, Writes)
            .argument("u_may_sort_tiles", sorts_tiles)
            .argument("u_may_sort_buckets", sorts_buckets);
    }

    // See division.glsl.
    Dispatch& describe_division(Dispatch& dispatch) const
    {
        return dispatch.view("cuts", m_cuts, Writes | Coherent)
            .constant("k_segmented", false)
            .argument("u_most_tiles", m_tiles)
            .argument("u_most_buckets", m_buckets)
            .argument("u_mean_bucket", m_shape.mean_bucket_for(m_keys.count));
    }

    Plan& m_plan;
    const SampleShape& m_shape;
    const SortJob& m_job;
    bool m_waits;
    Operand m_keys;
    uint32_t m_tiles;
    uint32_t m_buckets;
    uint32_t m_seed;
    SortBuffers m_pieces;
    Operand m_samples; // In the memory of the pieces.
    Operand m_cuts;
};

} // namespace detail
GLU_COMPUTE_END
