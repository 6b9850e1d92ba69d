#pragma once

#include "../state_map.hpp"
#include "SortTile.hpp"
#include "embedded/sort/sample/sample_finish.comp.hpp"
#include "embedded/sort/sample/sample_split.comp.hpp"

GLU_COMPUTE_BEGIN
namespace detail
{

// Moves each key twice: once to group its tile by bucket, and once to sort its bucket. See division.glsl.
//
// The kernels divide their work by the count that they find on the GPU. So the numbers here are the most that any count
// up to the capacity can need.
class SampleSort
{
public:
    enum class Sample
    {
        Small, // The pivots are the splitters. Small tiles are quicker for so few keys.
        Large
    };

    SampleSort(const Device& device, const SortJob& job, Sample sample, uint32_t finish_items)
        : m_device(device), m_job(job), m_is_large(sample == Sample::Large), m_split(fitted_split()),
          m_finish(device, job, m_split.threads, finish_items, {512, 4 * 33})
    {
    }

    [[nodiscard]] uint32_t most_keys() const
    {
        const uint32_t element_words = m_job.can_pair() ? 2 : greater(m_job.key_words(), m_job.value_words());
        const auto in_a_block =
            static_cast<uint32_t>(m_device.max_block_bytes / 4 / element_words) - 2 * m_split.size();
        const uint32_t in_tiles = lesser(most_tiles() * m_split.size(), in_a_block);
        if (!m_is_large)
            return (std::min)({in_tiles, most_for_pivots(), m_device.hooks.most_for_small_sample});
        const uint32_t in_buckets = bucket_room() * fullest_bucket();
        return (std::min)({in_tiles, in_buckets, m_device.hooks.most_for_large_sample});
    }

    [[nodiscard]] uint32_t most_for_a_bucket_each() const
    {
        return lesser(m_device.multiprocessors * usual_bucket(), most_keys());
    }

    void add(Plan& plan, uint32_t count) const
    {
        const Layout layout = lay_out(plan, count);
        // Where workgroups may not wait for each other, each step that all of them need is a dispatch of its own.
        const bool waits = m_device.forward_progress;
        if (!waits && m_is_large)
        {
            add_split(plan, layout, draw_step);
            add_split(plan, layout, pick_step);
        }
        add_split(plan, layout, split_step);
        if (!waits)
            add_finish(plan, layout, /*sorts_tiles=*/true, /*sorts_buckets=*/false);
        add_finish(plan, layout, /*sorts_tiles=*/waits, /*sorts_buckets=*/true);
    }

private:
    // See splitters.glsl.
    static constexpr uint32_t draw_step = 0, pick_step = 1, split_step = 2;
    // See large_sample.glsl and reports.glsl.
    static constexpr uint32_t large_pivots = 128, most_parts = 192, draws = 4, report_words = large_pivots + 3;
    static constexpr uint32_t least_spacing = 4;

    struct Layout
    {
        Operand keys;
        uint32_t tiles;
        uint32_t buckets;
        uint32_t spacing; // Of a large sample.
        uint32_t parts;   // Of a large sample.
        uint32_t seed;
        SortBuffers pieces;
        Operand samples; // In the memory of the pieces.
        Operand cuts;
    };

    [[nodiscard]] const SampleSortTuning& tuning() const { return m_device.tuning.sample_sort; }
    [[nodiscard]] uint32_t threads() const { return m_split.threads; }
    [[nodiscard]] uint32_t stretch() const { return 32 * m_split.items; }
    [[nodiscard]] uint32_t pivots() const { return m_is_large ? large_pivots : threads(); }
    [[nodiscard]] uint32_t sample_words() const { return m_job.key_words() + 1; }

    [[nodiscard]] uint32_t most_tiles() const { return 2 * threads(); } // See gather.glsl.
    [[nodiscard]] uint32_t splitters_each() const { return m_is_large ? 2 : 1; }

    [[nodiscard]] uint32_t bucket_room() const
    {
        return m_is_large ? 2 * threads() : lesser(threads() / 4, state_map::small_sample_bank_words);
    }

    // Room for the splitters, or to merge a pivot for each thread: see pivots.glsl.
    [[nodiscard]] uint32_t shared_samples(uint32_t thread_count) const
    {
        return 2 * (m_is_large ? thread_count : padded(thread_count));
    }

    // See bucket_search.glsl. Without full subgroups, the tree scan leaves little shared memory beside a large tile.
    [[nodiscard]] uint32_t cells(uint32_t thread_count) const
    {
        if (m_device.full_subgroups)
            return thread_count * 3 / 2;
        return m_is_large ? lesser(thread_count, 512) : thread_count;
    }

    [[nodiscard]] SortTile fitted_split() const
    {
        // Beside its own items, a thread holds those of its next tile as they are stored.
        const uint32_t words_held = m_job.key_words() + 1 + (m_job.values ? 1 : 0) + m_job.keys.words;
        const uint32_t items = m_is_large ? tuning().split_items : 2;
        for (uint32_t thread_count = tuning().threads;; thread_count /= 2)
        {
            // See the map in sample_split.comp.
            const uint32_t other_words = shared_samples(thread_count) * m_job.key_words() + cells(thread_count);
            const uint32_t least_overlay = large_pivots + thread_count / 4 + 4 * thread_count + 1 + most_parts;
            const SortTile tile(m_device, m_job, thread_count, greater(lesser(items, items * 6 / words_held), 2),
                                {m_is_large ? 2048U : 256U, other_words, least_overlay});
            if (tile.fits() || thread_count <= 256)
                return tile;
        }
    }

    // Mean sizes. A usual bucket has a third of its size to spare, and a fuller one needs a denser sample.
    [[nodiscard]] uint32_t usual_bucket() const { return m_finish.size() * 151 / 200; }
    [[nodiscard]] uint32_t fullest_bucket() const { return m_finish.size() * 4 / 5; }

    [[nodiscard]] bool knows_count() const { return !m_job.keys.counter && !m_job.keys.is_filtered(); }

    // In a round of the finish, each multiprocessor sorts one bucket. Full buckets can save a round. On an H100, that
    // pays for the denser sample up to four rounds.
    [[nodiscard]] uint32_t mean_bucket(uint32_t count) const
    {
        const bool can_fill = m_is_large && knows_count() && spacing_for(fullest_bucket()) > least_spacing;
        const bool has_few_rounds = count <= 4 * m_device.multiprocessors * fullest_bucket();
        return can_fill && has_few_rounds ? fullest_bucket() : usual_bucket();
    }

    // The most keys at which under about one call in 1,000 has a bucket that overflows. The finish's tile must hold 11
    // mean gaps between pivots, plus 2 for each pivot in a bucket.
    [[nodiscard]] uint32_t most_for_pivots() const
    {
        const uint32_t buckets = (std::min)({m_device.multiprocessors, pivots(), bucket_room() - 1});
        return pivots() * (m_finish.size() * buckets / (11 * buckets + 2 * pivots()));
    }

    // Input keys per sample. For the same odds, the room to spare must be 5.3 standard deviations of a bucket's size.
    [[nodiscard]] uint32_t spacing_for(uint32_t mean) const
    {
        const uint32_t spare = m_finish.size() - mean;
        return greater(spare * spare / (28 * mean), least_spacing);
    }

    // Smaller buckets allow a sparser sample, until their uneven sizes cost the finish more than the sample saves.
    [[nodiscard]] uint32_t spacing(uint32_t count, uint32_t buckets) const
    {
        const uint32_t mean = divide_up(count, buckets);
        return lesser(spacing_for(knows_count() ? mean : greater(mean, usual_bucket())),
                      2 * spacing_for(usual_bucket()));
    }

    // A part of the large sample for each multiprocessor, or more if a workgroup cannot draw so many samples at once.
    [[nodiscard]] uint32_t parts_for(uint32_t samples) const
    {
        return lesser(greater(divide_up(samples, draws * threads()), m_device.multiprocessors), most_parts);
    }

    // More keys can get a sparser sample, and so fewer parts. Memory has to serve all lower counts too.
    [[nodiscard]] uint32_t room_for_parts(uint32_t count) const { return parts_for(count / least_spacing); }

    Layout lay_out(Plan& plan, uint32_t count) const
    {
        // One seed for the process, as a functor may live for only a single call.
        static std::atomic<uint32_t> seed;

        const auto shared_evenly = [&](uint32_t size)
        { return round_up(divide_up(count, size), m_device.multiprocessors); };
        Layout layout{m_job.with_count(count).keys, 0, 0, 0, 0, seed += 0x9e3779b9U, {}, {}, {}};
        layout.tiles = (std::min)({shared_evenly(m_split.size()), divide_up(count, threads()), most_tiles()});
        layout.tiles = round_up(layout.tiles, 2); // See gather.glsl.
        layout.buckets =
            (std::min)({shared_evenly(mean_bucket(count)), divide_up(count, threads() / 4), bucket_room() - 1});
        layout.spacing = spacing(count, layout.buckets);
        layout.parts = parts_for(count / layout.spacing);

        // The last tile has as many rows as the others.
        const uint32_t largest_tile =
            lesser(greater(threads(), count / m_device.multiprocessors + 1) + stretch(), m_split.size());
        // A part's size is rounded up to whole warps.
        const uint32_t samples = m_is_large ? count / least_spacing + 33 * room_for_parts(count) : 0;
        const uint32_t room = greater(count + largest_tile, samples * sample_words() / m_job.key_words());
        layout.pieces = m_job.spare(plan, room, m_job.can_pair());
        layout.samples = layout.pieces.keys->from_word(0, samples, sample_words());
        layout.cuts = plan.scratch(round_up(layout.buckets + 2, 4) / 2 * layout.tiles);
        return layout;
    }

    // Where loops are capped, each workgroup takes one tile or bucket.
    [[nodiscard]] uint32_t groups_for(uint32_t jobs) const
    {
        return m_device.caps_loops ? jobs : lesser(jobs, m_device.multiprocessors);
    }

    void add_split(Plan& plan, const Layout& layout, uint32_t step) const
    {
        Dispatch& split = m_split.add(plan, shaders::sample_split, groups_for(layout.tiles), m_job);
        SortTile::connect(split, {layout.keys, m_job.values}, layout.pieces);
        // See reports.glsl.
        const uint32_t reports = room_for_parts(layout.keys.count) * report_words + 2 * sample_words() * layout.buckets;
        add_banks(plan, describe_division(split, layout), state_word(), bucket_room(), Writes | Polled,
                  m_is_large ? reports : 0)
            .count("in", layout.keys)
            .constant("k_shared_samples", shared_samples(threads()))
            .constant("k_large_sample", m_is_large)
            .constant("k_pivots", pivots())
            .constant("k_splitters", splitters_each())
            .constant("k_cells", cells(threads()))
            .argument("u_seed", layout.seed)
            .argument("u_finish_groups", m_device.multiprocessors)
            .argument("u_bucket_capacity", m_finish.size())
            .argument("u_last_splitter", m_device.hooks.last_splitter);
        if (m_is_large)
            split.view("samples", layout.samples, Writes | Coherent)
                .constant("k_waits", m_device.forward_progress)
                .argument("u_step", step)
                .argument("u_spacing", layout.spacing)
                .argument("u_parts", layout.parts)
                .argument_bits("u_readers", Divisor(threads() / layout.parts))
                .argument("u_may_be_sorted", !m_job.order);
        else
            split.argument("u_pivot_gap", most_for_pivots() / pivots());
    }

    void add_finish(Plan& plan, const Layout& layout, bool sorts_tiles, bool sorts_buckets) const
    {
        Dispatch& finish = m_finish.add(plan, shaders::sample_finish, groups_for(layout.buckets), m_job);
        SortTile::connect(finish, layout.pieces, m_job.output(),
                          m_device.forward_progress ? Writes | Coherent : Writes);
        describe_division(m_finish.describe_bins(finish), layout)
            .view("state", plan.state(state_word(), 32), Writes)
            .constant("k_waits", m_device.forward_progress)
            .constant("k_closes_many_gaps", false)
            .view("total", m_job.total, Writes)
            .argument("u_may_sort_tiles", sorts_tiles)
            .argument("u_may_sort_buckets", sorts_buckets);
    }

    [[nodiscard]] uint32_t state_word() const { return m_is_large ? state_map::large_sample : state_map::small_sample; }

    // See division.glsl.
    Dispatch& describe_division(Dispatch& dispatch, const Layout& layout) const
    {
        return dispatch.view("cuts", layout.cuts, Writes | Coherent)
            .constant("k_segmented", false)
            .argument("u_most_tiles", layout.tiles)
            .argument("u_most_buckets", layout.buckets)
            .argument("u_mean_bucket", mean_bucket(layout.keys.count));
    }

    const Device& m_device;
    const SortJob& m_job;
    bool m_is_large;
    SortTile m_split;
    SortTile m_finish;
};

} // namespace detail
GLU_COMPUTE_END
