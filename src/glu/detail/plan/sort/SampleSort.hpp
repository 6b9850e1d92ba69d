#pragma once

#include "../Chunks.hpp"
#include "SampleShape.hpp"
#include "embedded/sort/sample/sample_finish.comp.hpp"
#include "embedded/sort/sample/sample_rank.comp.hpp"
#include "embedded/sort/sample/sample_split.comp.hpp"

GLU_COMPUTE_BEGIN
namespace detail
{

// Moves each key twice: once to group its tile by bucket, and once to sort its bucket on chip. See cuts.glsl.
//
// The kernels choose tiles and buckets from the count that they find. The numbers here are the most that any count up
// to the capacity can need.
class SampleSort
{
public:
    SampleSort(Plan& plan, const SortJob& job)
        : m_plan(plan), m_job(job), m_tuning(plan.tuning.sample_sort), m_shape(plan, job),
          m_capacity(round_up(job.keys.count, rehearsal_step(job.keys.count)))
    {
    }

    [[nodiscard]] bool takes_job() const
    {
        return m_capacity <= lesser(m_tuning.most_keys, m_shape.most_even_keys()) &&
               SampleShape(m_plan, sample_job()).can_be_uneven(m_capacity / m_shape.spacing_for(m_capacity) + 1);
    }

    [[nodiscard]] bool needs_large_sample() const
    {
        return m_capacity > m_tuning.most_uneven || !m_shape.can_be_uneven(m_capacity);
    }

    // With a large sample, it can be told to do nothing if the GPU counts fewer than `least_keys`.
    void add(uint32_t least_keys)
    {
        // Always a total, so that the finish of a sample is the same program as that of pairs.
        const Operand total = m_job.total ? *m_job.total : m_plan.scratch(1);
        const Level level{m_capacity, m_job.spare(m_plan, true), m_job.output(), total, !m_job.order, least_keys};
        if (needs_large_sample())
            add_even(level);
        else
            add_uneven(level);
    }

private:
    // What one split and its finish sort: the keys, or a large sample of them. See sampling.glsl.
    struct Level
    {
        uint32_t elements;
        Pairs pieces;
        Pairs sorted;
        Operand total;
        bool may_be_sorted;
        uint32_t least_keys;
        uint32_t spacing = 1;

        [[nodiscard]] bool is_sample() const { return spacing != 1; }
    };

    // A sorted sample: see samples.glsl.
    struct Samples
    {
        Operand words;
        uint32_t room;
        uint32_t first_index;
        uint32_t even_spacing; // Or 0 for a small one.

        Dispatch& describe(Dispatch& dispatch, uint32_t access) const
        {
            dispatch.view("samples", words, access).constant("k_block", SampleShape::block);
            return dispatch.argument("u_sample_indices", first_index);
        }
    };

    // How a level is divided.
    struct Division
    {
        SortTile split;
        SortTile finish;
        uint32_t buckets;
        uint32_t bucket_size;
        std::optional<Samples> samples{};

        [[nodiscard]] bool is_even() const { return samples && samples->even_spacing != 0; }
        [[nodiscard]] bool is_ranked() const { return samples && !is_even(); }
    };

    // What the split leaves for the finish: see cuts.glsl.
    struct Cuts
    {
        Operand words;
        Operand state;
        uint32_t tiles;
        uint32_t buckets;

        Dispatch& describe(Dispatch& dispatch) const
        {
            return dispatch.view("cuts", words, Writes)
                .view("state", state, Writes)
                .argument("u_most_tiles", tiles)
                .argument("u_most_buckets", buckets);
        }
    };

    // A sample is sorted with its keys' indices.
    [[nodiscard]] SortJob sample_job() const
    {
        SortJob job = m_job;
        job.values.reset();
        job.order = Operand{};
        return job;
    }

    Samples samples_for(uint32_t drawn, uint32_t even_spacing)
    {
        const uint32_t first_index = 2 + drawn * m_job.key_words();
        return {m_plan.scratch(first_index + drawn), drawn, first_index, even_spacing};
    }

    // Smaller tiles are quicker, but each is a program of its own.
    void add_uneven(const Level& level)
    {
        const SortTile small_finish = m_shape.finish.at_most(m_tuning.small_items);
        const bool is_small = level.elements <= small_finish.size() / 2 * m_plan.device.multiprocessors;
        const SortTile finish = is_small ? small_finish : m_shape.finish;
        const uint32_t wanted = lesser(m_shape.small_sample_size(level.elements, finish), m_shape.most_ranked());
        const uint32_t gap = greater(level.elements / wanted, 1);
        if (wanted <= lesser(m_tuning.most_self_sorted, m_tuning.threads) && !level.is_sample())
        {
            const SortTile least_split = m_shape.split_of(m_tuning.least_split_items);
            const uint32_t buckets = lesser(2 * power_of_two_within(wanted), m_tuning.threads);
            const bool is_least = is_small && m_shape.least_tile(m_tuning.threads) <= least_split.size();
            add(level, {is_least ? least_split : m_shape.split_of(m_tuning.short_split_items), finish, buckets, gap});
            return;
        }
        const uint32_t drawn = round_up(wanted, SampleShape::block);
        const uint32_t items = level.is_sample() ? m_tuning.short_split_items : m_tuning.uneven_split_items;
        const uint32_t buckets = lesser(drawn, m_shape.most_buckets());
        add(level, {m_shape.split_of(items), finish, buckets, gap, samples_for(drawn, 0)});
    }

    void add_even(const Level& level)
    {
        // The sample's pieces borrow the place of the keys' own.
        const uint32_t spacing = m_shape.spacing_for(level.elements);
        const uint32_t drawn = divide_up(level.elements, spacing);
        const uint32_t key_words = m_job.key_words();
        const Samples samples = samples_for(drawn, spacing);
        const Operand& words = samples.words;
        const Operand& borrowed = *level.pieces.keys;
        Pairs pieces{borrowed.from_word(0, drawn, 2), std::nullopt, key_words == 1};
        if (!pieces.paired)
            pieces.values = borrowed.from_word(2 * drawn, drawn);
        const Pairs sorted{words.from_word(2, drawn, key_words), words.from_word(samples.first_index, drawn)};
        const SortJob job = sample_job();
        SampleSort(m_plan, job)
            .add_uneven({drawn, pieces, sorted, words.first(1), level.may_be_sorted, level.least_keys, spacing});

        // The largest tile leaves no registers spare, and pays only once the finish has more tiles than threads.
        const SortTile split = m_shape.split_of(m_tuning.even_split_items);
        const bool has_few_tiles = m_shape.most_tiles(level.elements, split.size()) <= m_tuning.threads;
        const uint32_t size = m_shape.even_size(m_shape.finish);
        const uint32_t wanted = round_up(divide_up(level.elements, size), m_shape.bucket_groups());
        const uint32_t buckets = lesser(wanted, m_shape.most_even_buckets());
        add(level, {has_few_tiles ? split : m_shape.split, m_shape.finish, buckets, size, samples});
    }

    void add(const Level& level, const Division& division)
    {
        // An uneven bucket may get all of a tile's equal keys: see bucket_search.glsl.
        const uint32_t room = division.finish.size();
        const uint32_t most_tile =
            lesser(division.split.size(), division.is_even() ? room : round_up(room * 4 / 5, 32));
        const uint32_t least_tile = lesser(m_shape.least_tile(division.buckets), most_tile);
        const uint32_t tiles =
            lesser(m_shape.most_tiles(level.elements, most_tile), divide_up(level.elements, least_tile));
        const uint32_t buckets = lesser(division.buckets, m_plan.device.hooks.most_buckets);
        const Cuts cuts{m_plan.scratch(8 + divide_up(buckets, 16) * tiles * 8),
                        m_plan.state(first_bucket_size + round_up(buckets, 64)), tiles, buckets};

        // Where workgroups may not wait for each other, the steps that all of them need have dispatches of their own.
        const bool waits = m_plan.device.forward_progress;
        if (division.is_ranked() && !waits)
            add_rank(level, division, cuts);
        add_split(level, division, cuts).argument("u_least_tile", least_tile).argument("u_most_tile", most_tile);
        if (!waits)
            add_finish(level, division, cuts).argument("u_sorts_tiles", true).argument("u_sorts_buckets", false);
        add_finish(level, division, cuts).argument("u_sorts_tiles", waits).argument("u_sorts_buckets", true);
    }

    // See ranking.glsl.
    Dispatch& describe_ranking(Dispatch& dispatch, const Level& level) const
    {
        return dispatch.constant("k_waits", m_plan.device.forward_progress)
            .constant("k_rank_items", m_tuning.rank_items)
            .argument("u_may_be_sorted", level.may_be_sorted);
    }

    void add_rank(const Level& level, const Division& division, const Cuts& cuts)
    {
        const Device& device = m_plan.device;
        const uint32_t batches = divide_up(m_job.keys.count, 4 * m_tuning.rank_threads);
        const uint32_t checking = groups_for(device, batches, device.multiprocessors, 256);
        const uint32_t groups = greater(division.samples->room / SampleShape::block, checking);
        Dispatch& rank = SumType::of_tally().describe(m_plan.add(shaders::sample_rank, m_tuning.rank_threads, groups));
        describe_sampling(m_job.describe_order(rank), level, division).source("in", m_job.keys);
        describe_ranking(division.samples->describe(rank, Writes), level).view("state", cuts.state, Writes);
    }

    // Where loops are capped, each workgroup of this and the finish takes about one tile or run.
    Dispatch& add_split(const Level& level, const Division& division, const Cuts& cuts)
    {
        const Device& device = m_plan.device;
        const uint32_t groups = device.caps_loops ? cuts.tiles : lesser(cuts.tiles, device.multiprocessors);
        Dispatch& split = cuts.describe(division.split.add(shaders::sample_split, groups, m_job.input(), level.pieces));
        const bool ranks = division.is_ranked() && device.forward_progress;
        describe_prefetch(split, level, division);
        describe_sampling(split, level, division)
            .constant("k_ranks", ranks)
            .constant("k_even", division.is_even())
            .constant("k_splitters", division.samples ? 2 : 1);
        if (!division.samples)
            return split.view("samples", std::nullopt);
        if (ranks)
            describe_ranking(split, level);
        if (division.is_even())
            split.argument("u_even_spacing", division.samples->even_spacing)
                .argument("u_bucket_groups", m_shape.bucket_groups())
                .argument("u_least_bucket", m_tuning.least_bucket);
        return division.samples->describe(split, ranks ? Writes | Coherent : Reads);
    }

    Dispatch& add_finish(const Level& level, const Division& division, const Cuts& cuts)
    {
        const Device& device = m_plan.device;
        const SortTile& tile = division.finish;
        const uint32_t run_size = m_shape.even_size(tile);
        const uint32_t groups = device.caps_loops ? greater(divide_up(level.elements, run_size), cuts.tiles)
                                                  : lesser(m_tuning.waves * device.multiprocessors,
                                                           divide_up(level.elements, m_tuning.least_bucket));
        const uint32_t access = device.forward_progress ? Writes | Coherent : Writes;
        Dispatch& finish = tile.add(shaders::sample_finish, groups, level.pieces, level.sorted, true, access);
        return cuts.describe(tile.describe_chip_sort(finish))
            .view("total", level.total, Writes)
            .constant("k_waits", device.forward_progress)
            .constant("k_pieces", divide_up(cuts.tiles, tile.threads))
            .argument("u_run_size", run_size)
            .argument("u_follows_rank", division.samples.has_value())
            .argument("u_share_multiplier", divide_up(1U << 31, groups))
            .argument("u_buckets_are_even", division.is_even());
    }

    Dispatch& describe_sampling(Dispatch& dispatch, const Level& level, const Division& division) const
    {
        // For the process and not the functor, which may live for a single call.
        static std::atomic<uint32_t> seed;
        const Divisor spacing(level.spacing);
        return dispatch.count("in", m_job.keys)
            .constant("k_of_sample", level.is_sample())
            .argument("u_bucket_size", division.bucket_size)
            .argument("u_seed", seed += 0x9e3779b9U)
            .argument("u_spacing", level.spacing)
            .argument("u_spacing_multiplier", spacing.multiplier)
            .argument("u_spacing_shift", spacing.shift)
            .argument("u_least_keys", level.least_keys);
    }

    // See prefetch.glsl. A kernel has registers for four touches of each source.
    void describe_prefetch(Dispatch& dispatch, const Level& level, const Division& division) const
    {
        const auto stretch_of = [&](const std::optional<Operand>& source) -> uint32_t
        {
            if (m_tuning.prefetches == 0 || !division.samples || level.is_sample() || !source ||
                !source->is_in_buffer())
                return 0;
            return greater(static_cast<uint32_t>(64 / source->stride), divide_up(division.split.items, 4));
        };
        dispatch.constant("k_key_stretch", stretch_of(m_job.keys))
            .constant("k_value_stretch", stretch_of(m_job.values));
    }

    Plan& m_plan;
    const SortJob& m_job;
    const SampleSortTuning& m_tuning;
    SampleShape m_shape;
    uint32_t m_capacity; // Rounded up, as scratch drops where the shape changes.
};

} // namespace detail
GLU_COMPUTE_END
