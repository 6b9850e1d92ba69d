#pragma once

#include "../state_map.hpp"
#include "SortTile.hpp"

GLU_COMPUTE_BEGIN
namespace detail
{

// The sizes of a sample sort: its two kernels' tiles, and for any count how many tiles, buckets and samples it takes.
//
// The kernels divide their work by the count that they find on the GPU. So the numbers of tiles and buckets here are
// the most that any count up to the capacity can need.
class SampleShape
{
public:
    enum class Sample
    {
        Small, // The pivots are the splitters. Small tiles are quicker for so few keys.
        Large
    };

    const Device& device;
    const SortJob& job;
    const bool is_large;
    const SortTile split;
    const SortTile finish;

    SampleShape(const Device& target, const SortJob& sorted, Sample sample, uint32_t finish_items)
        : device(target), job(sorted), is_large(sample == Sample::Large), split(fitted_split()),
          finish(device, job, split.threads, finish_items, {512, 4 * 33})
    {
    }

    [[nodiscard]] uint32_t most_keys() const
    {
        const uint32_t element_words = job.can_pair() ? 2 : greater(job.key_words(), job.value_words());
        const auto in_a_block = static_cast<uint32_t>(device.max_block_bytes / 4 / element_words) - 2 * split.size();
        const uint32_t in_tiles = lesser(most_tiles() * split.size(), in_a_block);
        if (!is_large)
            return (std::min)({in_tiles, most_for_pivots(), device.hooks.most_for_small_sample});
        return (std::min)({in_tiles, bucket_room() * fullest_bucket(), device.hooks.most_for_large_sample});
    }

    [[nodiscard]] uint32_t most_for_a_bucket_each() const
    {
        return lesser(without_scout(device.multiprocessors) * usual_bucket(), most_keys());
    }

    [[nodiscard]] uint32_t threads() const { return split.threads; }
    [[nodiscard]] uint32_t pivots() const { return is_large ? large_pivots : threads(); }
    [[nodiscard]] uint32_t pivot_gap() const { return most_for_pivots() / pivots(); }

    // See scout.glsl. The scout delays one worker's start. That is cheap only where workgroups wait, because jobs then
    // go by ticket, and the other workers draw the whole sample.
    [[nodiscard]] uint32_t scouts() const { return is_large && device.forward_progress ? 1 : 0; }

    // Room for the splitters, or to merge a pivot for each thread: see pivots.glsl.
    [[nodiscard]] uint32_t shared_samples(uint32_t thread_count) const
    {
        return 2 * (is_large ? thread_count : padded(thread_count));
    }

    // See bucket_search.glsl. Without full subgroups, the tree scan leaves little shared memory beside a large tile.
    [[nodiscard]] uint32_t cells(uint32_t thread_count) const
    {
        if (device.full_subgroups)
            return thread_count * 3 / 2;
        return is_large ? lesser(thread_count, 512) : thread_count;
    }

    [[nodiscard]] uint32_t tiles_for(uint32_t count) const
    {
        const uint32_t even = round_up(divide_up(count, split.size()), device.multiprocessors);
        return round_up((std::min)({even, divide_up(count, threads()), most_tiles()}), 2); // See gather.glsl.
    }

    [[nodiscard]] uint32_t largest_tile_for(uint32_t count) const
    {
        return lesser(greater(threads(), count / device.multiprocessors + 1) + 32 * split.items, split.size());
    }

    [[nodiscard]] uint32_t bucket_room() const
    {
        return is_large ? 2 * threads() : lesser(threads() / 4, state_map::small_sample_bank_words);
    }

    // In a round of the finish, each multiprocessor sorts one bucket. Full buckets can save a round. On an H100, that
    // pays for the denser sample up to four rounds.
    [[nodiscard]] uint32_t mean_bucket_for(uint32_t count) const
    {
        const bool can_fill = is_large && knows_count() && spacing_at(fullest_bucket()) > least_spacing;
        const bool has_few_rounds = count <= 4 * device.multiprocessors * fullest_bucket();
        return can_fill && has_few_rounds ? fullest_bucket() : usual_bucket();
    }

    [[nodiscard]] uint32_t buckets_for(uint32_t count) const
    {
        const uint32_t even = round_up(scouts() + divide_up(count, mean_bucket_for(count)), device.multiprocessors);
        return (std::min)({even, divide_up(count, threads() / 4), bucket_room() - 1});
    }

    // Input keys per sample. Smaller buckets allow a sparser sample, until their uneven sizes cost the finish more than
    // the sample saves.
    [[nodiscard]] uint32_t spacing_for(uint32_t count) const
    {
        const uint32_t mean = divide_up(count, without_scout(buckets_for(count)));
        const uint32_t needed = spacing_at(knows_count() ? mean : greater(mean, usual_bucket()));
        return lesser(needed, 2 * spacing_at(usual_bucket()));
    }

    // A part of the large sample for each workgroup that starts at once, or more if it cannot draw so many samples.
    [[nodiscard]] uint32_t parts_of(uint32_t samples) const
    {
        const uint32_t needed = divide_up(samples, draws * threads());
        return lesser(greater(needed, without_scout(device.multiprocessors)), most_parts);
    }

    // Memory has to serve all lower counts too, and those may take a denser sample. So these two assume the densest.
    [[nodiscard]] uint32_t room_for_samples(uint32_t count) const
    {
        // A part's size is rounded up to whole warps.
        return is_large ? count / least_spacing + 33 * parts_of(count / least_spacing) : 0;
    }

    [[nodiscard]] uint32_t room_for_reports(uint32_t count) const
    {
        return parts_of(count / least_spacing) * report_words;
    }

private:
    // See large_sample.glsl and reports.glsl.
    static constexpr uint32_t large_pivots = 128, most_parts = 192, draws = 4, report_words = large_pivots + 3;
    static constexpr uint32_t least_spacing = 4;

    [[nodiscard]] uint32_t most_tiles() const { return 2 * threads(); } // See gather.glsl.
    [[nodiscard]] uint32_t without_scout(uint32_t n) const { return greater(n - scouts(), 1); }
    [[nodiscard]] bool knows_count() const { return !job.keys.counter && !job.keys.is_filtered(); }

    // Mean sizes. A usual bucket has a third of its size to spare, and a fuller one needs a denser sample.
    [[nodiscard]] uint32_t usual_bucket() const { return finish.size() * 151 / 200; }
    [[nodiscard]] uint32_t fullest_bucket() const { return finish.size() * 4 / 5; }

    [[nodiscard]] SortTile fitted_split() const
    {
        // Beside its own items, a thread holds those of its next tile as they are stored.
        const uint32_t words_held = job.key_words() + 1 + (job.values ? 1 : 0) + job.keys.words;
        const uint32_t items = is_large ? device.tuning.sample_sort.split_items : 2;
        for (uint32_t thread_count = device.tuning.sample_sort.threads;; thread_count /= 2)
        {
            // See the map in sample_split.comp.
            const uint32_t other_words = shared_samples(thread_count) * job.key_words() + cells(thread_count);
            const uint32_t least_overlay = large_pivots + thread_count / 4 + 4 * thread_count + 1 + most_parts;
            const SortTile tile(device, job, thread_count, greater(lesser(items, items * 6 / words_held), 2),
                                {is_large ? 2048U : 256U, other_words, least_overlay});
            if (tile.fits() || thread_count <= 256)
                return tile;
        }
    }

    // The most keys at which under about one call in 1,000 has a bucket that overflows. The finish's tile must hold 11
    // mean gaps between pivots, plus 2 for each pivot in a bucket.
    [[nodiscard]] uint32_t most_for_pivots() const
    {
        const uint32_t buckets = (std::min)({device.multiprocessors, pivots(), bucket_room() - 1});
        return pivots() * (finish.size() * buckets / (11 * buckets + 2 * pivots()));
    }

    // For the same odds with a large sample, the room to spare must be 5.3 standard deviations of a bucket's size.
    [[nodiscard]] uint32_t spacing_at(uint32_t mean_bucket) const
    {
        const uint32_t spare = finish.size() - mean_bucket;
        return greater(spare * spare / (28 * mean_bucket), least_spacing);
    }
};

} // namespace detail
GLU_COMPUTE_END
