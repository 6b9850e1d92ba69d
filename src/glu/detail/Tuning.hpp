#pragma once

#include "platform.hpp"

GLU_COMPUTE_BEGIN
namespace detail
{

// Every number that changes speed but never a result's meaning. The defaults were measured on an H100.
// Rows are 16-byte loads in flight per thread; wider elements get fewer. A count at which the need for scratch drops
// must have at most five significant bits, so that reserve() rehearses it.
struct Tuning
{
    uint32_t reduce_threads = 512;
    uint32_t reduce_rows = 4;
    uint32_t reduce_groups = 528;     // At most this many spans, so that the last workgroup has little to join.
    uint32_t row_threads = 256;       // Reduce of equal segments.
    uint32_t row_size_max = 1U << 15; // Longer segments go to the segmented scan, which spreads them over the GPU.

    uint32_t scan_threads = 256;
    uint32_t scan_rows = 8;
    uint32_t short_scan_rows = 2; // Small inputs want many small tiles.
    uint32_t short_scan_max = 1U << 20;
    uint32_t compact_rows = 8;
    uint32_t segmented_rows = 4; // Also for runs.
    uint32_t scan_groups = 1024; // Spans of the scan that does not wait.
    uint32_t node_stride = 8;    // Of the scan that does, in units of 8 bytes.
    uint32_t stage_words = 2816; // Shared memory in which Compact and ReduceByKey pack their output.

    uint32_t copy_threads = 256;
    uint32_t copy_groups = 4224;
    uint32_t copy_words = 8; // Per thread.

    uint32_t tile_threads = 512; // The on-chip sort.
    uint32_t least_tile_items = 1;
    uint32_t tile_items = 10;
    uint32_t tile_sort_max = 5120;
    uint32_t segment_tile = 2048; // For equal segments that fit in it.
    uint32_t crowded_bin = 63;    // At most.

    uint32_t bucket_sort_max = 1U << 20;
    uint32_t bucket_groups = 132;      // Tiles and buckets grow to keep to this many: one per multiprocessor.
    uint32_t bucket_size = 384;        // The least mean size.
    uint32_t bucket_room = 250;        // The room for a bucket, in percent of the mean.
    uint32_t uneven_bucket_room = 400; // The same, with fewer than half of the samples below.
    uint32_t oversampling = 16;        // Samples per bucket, while all fit in a tile.

    uint32_t radix_threads = 512;
    uint32_t radix_items = 11;    // For keys and values of one word each.
    uint32_t radix_groups = 2048; // Of the passes that do not wait, which loop over tiles.
    uint32_t look_back = 3;       // Earlier tiles read per round trip.

    uint32_t onesweep_min = 1U << 19; // Where onesweep may run, it takes over past this.
    uint32_t blocked_max = 1U << 21;  // Onesweep with a look-back in blocks. At most 2^25.
    uint32_t blocked_items = 8;
    uint32_t blocked_look_back = 8;
    uint32_t status_block = 16; // A power of two.

    uint32_t histogram_threads = 1024;
    uint32_t histogram_rows = 1;
    uint32_t histogram_groups = 264;

    bool atomic_rank = true;
    uint32_t first_epoch = 1;

    // Software renderers compile unrolled code slowly and gain nothing from it.
    static Tuning for_software()
    {
        Tuning tuning;
        tuning.reduce_threads = tuning.row_threads = tuning.scan_threads = tuning.histogram_threads = 64;
        tuning.reduce_rows = tuning.scan_rows = tuning.short_scan_rows = tuning.compact_rows = tuning.segmented_rows =
            2;
        tuning.histogram_groups = 128;
        tuning.reduce_groups = 128;
        tuning.row_size_max = 1U << 12;
        tuning.tile_threads = tuning.radix_threads = 256;
        tuning.least_tile_items = tuning.tile_items = tuning.radix_items = tuning.blocked_items = 4;
        tuning.stage_words = 256;
        tuning.blocked_max = 1U << 15;
        tuning.blocked_look_back = 2;
        tuning.status_block = 4;
        tuning.bucket_size = 256;
        // llvmpipe ends an invocation's loops after 65,535 iterations in all, so one bucket must never be huge.
        tuning.bucket_sort_max = 1U << 14;
        return tuning;
    }
};

} // namespace detail
GLU_COMPUTE_END
