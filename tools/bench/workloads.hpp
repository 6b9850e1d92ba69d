// What can be measured. A workload joins operands, glu's call, CUB's counterpart and a check of the result.
#pragma once

#include "batch.hpp"
#include "cub_runner.hpp"
#include "inputs.hpp"
#include "layout.hpp"

#include <glad/gl.h>

#include <functional>

namespace bench
{
/// One buffer per operand.
using BufferNames = std::vector<GLuint>;

struct Operand
{
    Role role;
    size_t words;
    std::function<void(uint32_t* words, uint64_t seed)> generate; // where it comes from the host
};

/// A functor and the call to make on it.
struct GluCall
{
    std::function<bool(const BufferNames&)> run;
    std::function<size_t()> scratch_bytes;
    std::function<void(const BufferNames&)> collect{}; // untimed: brings a result from a texture to its operand
};

struct Workload
{
    size_t count = 0;
    size_t input_bytes = 0;
    size_t least_traffic = 0; // bytes that any method must read and write
    bool is_lone = false;     // see Batch
    std::vector<Operand> operands;
    std::function<GluCall(bool force_portable)> make_call;
    std::vector<CubJob> cub_jobs; // the fastest one counts
    std::function<bool(const Pointers& before, const Pointers& after)> check;
};

struct SegmentShape
{
    const char* name;
    size_t size; // 0: ragged, with offsets on the GPU
};

Workload reduce_uints(const Layout& layout);
Workload reduce_floats(const Layout& layout);
Workload scan_uints(const Layout& layout);
Workload scan_floats(const Layout& layout);
Workload count_half(const Layout& layout);
Workload compact_half(const Layout& layout);
Workload reduce_by_key(const Layout& layout);
Workload copy_uints(const Layout& layout);
Workload sort_keys(const Layout& layout);
Workload sort_pairs(const Layout& layout, const KeyShape& shape);
Workload sort_pairs64(const Layout& layout);
Workload sort_order(size_t count);
Workload sort_segments(size_t count, const SegmentShape& shape);
Workload reduce_segments(size_t count, const SegmentShape& shape);

Workload reduce_mapped(size_t count);
Workload count_mapped(size_t count);
Workload scan_mapped(size_t count);
/// These three read as many bytes as a reduce of `words` uints.
Workload reduce_bytes(size_t words);
Workload reduce_shorts(size_t words);
Workload reduce_texture(size_t words);
Workload sort_order_of_shorts(size_t count);
/// Culls half of an even count of positions, and orders the others back to front.
Workload splat_frame(size_t count, size_t splat_words = 4);

/// The lines of a square matrix.
enum class Lines
{
    Rows,
    Columns
};

Workload scan_lines(size_t count, Lines lines);
Workload reduce_lines(size_t count, Lines lines);
Workload copy_lines(size_t count, Lines lines);
Workload summed_area_table(size_t width, size_t height);
Workload reduce_volume(size_t count);
Workload reduce_picked(size_t count, bool gathers_first);
/// A pool of 48-byte records is three quarters full. A tenth of them leave, and as many arrive.
Workload renew_pool(size_t capacity);

Workload histogram_uints(size_t count, uint32_t bins, uint32_t bins_in_use);
/// Nine in ten elements are in four of the bins.
Workload histogram_hot_bins(size_t count, uint32_t bins);
/// The counts go to a buffer that is persistently mapped.
Workload histogram_to_host(size_t count, uint32_t bins);
Workload histogram_floats(size_t count, uint32_t bins);
Workload top_k(size_t count, const KeyShape& shape, size_t k, size_t segment_size = 0);
/// For CUB, which takes any of equal keys.
Workload top_k_of_any_ties(size_t count, const KeyShape& shape, size_t k);
Workload median_key(size_t count, const KeyShape& shape);
Workload search_uints(size_t count, bool queries_are_sorted);
Workload scatter_uints(size_t power_of_two);

/// What a functor has met before its first call on the workload.
enum class History
{
    Rehearsal,
    TinyCall
};

Workload sort_after(History history, size_t count);
Workload scan_after(History history, size_t count);

/// The same work, by a functor that each call constructs and destroys.
Workload with_fresh_functor(Workload workload);
} // namespace bench
