#pragma once

#include "../base/platform.hpp"

GLU_COMPUTE_BEGIN
namespace detail
{

// The numbers that a planner is free to choose: they change speed, and never what a call means.
//
//     NVIDIA    timed on an H100
//     AMD       not timed: from its compiler's registers, of which a 32-bit call takes at most 64. So nothing spills
//               on Polaris, which gives 1,024 threads no more, and a SIMD there holds 4 waves
//     Intel     not timed: from its compiler's spills, of which a 32-bit call has none
//     software  small, since unrolled code compiles slowly there and gains nothing
//
// Rows are 16-byte loads in flight per thread; wider elements get fewer. Waves are workgroups per multiprocessor.

enum class Family : uint8_t
{
    Nvidia,
    Amd,
    Intel,
    Software
};

struct Table
{
    Family family;

    [[nodiscard]] uint32_t pick(uint32_t nvidia, uint32_t amd, uint32_t intel, uint32_t software) const
    {
        return std::array{nvidia, amd, intel, software}[static_cast<size_t>(family)];
    }
};

struct ReduceTuning : Table
{
    uint32_t threads = pick(512, 256, 256, 64);
    uint32_t rows = pick(4, 4, 4, 2);
    uint32_t most_items = pick(32, 32, 32, 16); // A thread's most elements at a time, however small.
    uint32_t most_texels = 8;                   // Fewer, as each takes registers for its coordinates.
    uint32_t waves = 4;                         // Few, so that the last workgroup has little to join.
    // A filter can take a thread past 32 registers, and a fourth workgroup would then run alone after the others.
    uint32_t filtered_waves = pick(3, 4, 4, 4);
    uint32_t segment_threads = pick(256, 256, 256, 64);
    // Longer segments go to the segmented scan, which spreads them over the GPU.
    uint32_t most_per_segment = pick(1U << 15, 1U << 15, 1U << 15, 1U << 12);
};

struct ScanTuning : Table
{
    uint32_t threads = pick(256, 256, 256, 64);
    uint32_t rows = pick(8, 4, 2, 2);
    uint32_t compact_rows = pick(8, 4, 2, 2);
    uint32_t segmented_rows = pick(4, 2, 2, 2); // Also for ReduceByKey.
    uint32_t short_rows = 2;                    // Small inputs want many small tiles.
    uint32_t texels = 8;                        // Per thread.
    uint32_t most_for_short = 1U << 20;
    uint32_t spans = 1024;                               // Workgroups of the scan that does not wait.
    uint32_t node_stride = 8;                            // Of the single-pass scan, in units of 8 bytes.
    uint32_t shared_words = pick(2816, 2816, 2816, 256); // Where Compact and ReduceByKey pack their output.
};

struct ColumnsTuning : Table
{
    uint32_t threads = pick(1024, 512, 256, 64);
    uint32_t words = pick(16, 8, 8, 4); // That a thread has in flight.
};

struct RecordsTuning : Table
{
    uint32_t threads = pick(256, 256, 256, 64);
    uint32_t words = 24;    // Words of records that a thread holds during the look-back.
    uint32_t most_keys = 8; // Per thread.
};

struct CopyTuning : Table
{
    uint32_t threads = 256;
    uint32_t waves = 32;
    uint32_t words = 8; // Per thread.
};

// Items are per thread, for keys and values of one word each. Wider keys and values get fewer.
struct TileSortTuning : Table
{
    uint32_t threads = pick(1024, 512, 256, 256);
    uint32_t items = pick(7, 7, 7, 4);
    uint32_t small_items = pick(2, 2, 2, 4); // For inputs that fit.
};

struct SegmentSortTuning : Table
{
    uint32_t threads = pick(512, 256, 256, 256);
    uint32_t items = pick(11, 6, 7, 4);
    uint32_t small_items = 4;
};

struct RankSortTuning : Table
{
    uint32_t most_keys = pick(1U << 14, 1U << 13, 1U << 12, 0); // Its work grows with their square.
    uint32_t threads = pick(1024, 512, 256, 64);
    uint32_t block = 64;
    uint32_t words = pick(8, 8, 8, 4); // That a thread has in flight.
};

struct SampleSortTuning : Table
{
    uint32_t threads = pick(1024, 1024, 256, 256);
    uint32_t split_items = pick(8, 5, 5, 3);
    uint32_t finish_items = pick(11, 6, 7, 4);
    uint32_t small_finish_items = pick(7, 5, 7, 4); // Quicker, where each workgroup gets one bucket that fits.
};

struct RadixSortTuning : Table
{
    uint32_t threads = pick(512, 256, 256, 256);
    uint32_t items = pick(11, 8, 8, 4);
    // Workgroups of the passes that loop over tiles. In software an idle workgroup costs much of what a busy one does.
    uint32_t groups = pick(2048, 2048, 2048, 256);
    uint32_t least_for_two_passes = 1U << 21;
    uint32_t look_back = 3; // Earlier tiles read per round trip.
    uint32_t histogram_threads = pick(1024, 1024, 1024, 64);
    uint32_t histogram_rows = 1;
    uint32_t histogram_waves = pick(2, 2, 2, 4);
};

struct HistogramTuning : Table
{
    uint32_t threads = pick(1024, 512, 256, 64);
    uint32_t rows = pick(4, 2, 2, 2);
    uint32_t waves = pick(1, 4, 4, 4);
    uint32_t counters = 6144;                 // In shared memory. More bins than this are counted in a buffer.
    uint32_t most_copies = pick(1, 16, 8, 1); // Of a counter. NVIDIA's GPUs merge colliding lanes in hardware.
};

struct SearchTuning : Table
{
    uint32_t threads = pick(1024, 512, 256, 64);
    uint32_t waves = pick(1, 3, 3, 3);     // Each search in flight needs its line to stay in the L1 cache.
    uint32_t levels = pick(13, 12, 11, 6); // Search steps taken in shared memory, for keys of one word.
    uint32_t chunk = 4;
    uint32_t least_indexed = pick(1U << 19, 1U << 19, 1U << 19, 1U << 13);
    uint32_t keys_per_query = 64; // With more, a sparse index costs more than it saves.
};

struct TopFewTuning : Table
{
    uint32_t most_k_of_whole = 16; // Without segments, a radix select soon does better.
    uint32_t least_threads = 64;   // Also the largest k with segments.
    uint32_t rows = pick(4, 4, 2, 2);
};

struct SelectTuning : Table
{
    uint32_t threads = pick(1024, 512, 256, 64);
    uint32_t rows = 2;
    uint32_t waves = pick(2, 4, 4, 4);
    uint32_t samples = pick(4, 8, 8, 2); // Per thread, to choose the pivot.
    uint32_t collect_threads = pick(128, 256, 256, 64);
    uint32_t collect_rows = pick(4, 4, 2, 2);
    uint32_t spans = pick(4096, 2048, 2048, 512);
};

struct RankListTuning : Table
{
    uint32_t room = pick(2048, 2048, 2048, 512); // For a k of up to half of this.
    uint32_t threads = pick(512, 256, 256, 64);
    uint32_t ranked = pick(8, 32, 32, 64);
};

struct Tuning
{
    Family family = Family::Nvidia;
    ReduceTuning reduce{{family}};
    ScanTuning scan{{family}};
    ColumnsTuning columns{{family}};
    RecordsTuning records{{family}};
    CopyTuning copy{{family}};
    TileSortTuning tile_sort{{family}};
    SegmentSortTuning segment_sort{{family}};
    RankSortTuning rank_sort{{family}};
    SampleSortTuning sample_sort{{family}};
    RadixSortTuning radix_sort{{family}};
    HistogramTuning histogram{{family}};
    SearchTuning search{{family}};
    TopFewTuning top_few{{family}};
    SelectTuning select{{family}};
    RankListTuning rank_list{{family}};
};

} // namespace detail
GLU_COMPUTE_END
