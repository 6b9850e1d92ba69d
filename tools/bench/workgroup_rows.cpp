#include "workgroup_rows.hpp"

#include "checks.hpp"
#include "cub_blocks.hpp"
#include "workload_parts.hpp"

#include "support/gl_objects.hpp"
#include "support/workgroup_glsl.hpp"

namespace bench
{
namespace
{
// The grid has rows, since 2^24 elements take more workgroups than most drivers allow on an axis.
constexpr const char* workgroup_layout = R"(
layout(local_size_x = GLU_WORKGROUP_THREADS) in;
#define ELEMENT (gl_WorkGroupID.y * gl_NumWorkGroups.x * gl_WorkGroupSize.x + gl_GlobalInvocationID.x)
)";

constexpr const char* chain_source = R"(
layout(std430, binding = 0) restrict readonly buffer Inputs { uint inputs[]; };
layout(std430, binding = 1) restrict writeonly buffer Outputs { uint outputs[]; };

void main()
{
    uint x = inputs[ELEMENT];
    for (int call = 0; call < CALLS; ++call)
    {
#if SCANS
        uint total;
        uint before = glu_scan_add(x, total);
        x = before ^ total;
#else
        x += glu_reduce_add(x);
#endif
    }
    outputs[ELEMENT] = x;
}
)";

constexpr const char* tile_sort_source = R"(
layout(std430, binding = 0) restrict buffer Keys { uvec4 all_keys[]; };
layout(std430, binding = 1) restrict buffer Values { uvec4 all_values[]; };

void main()
{
    uvec4 k = all_keys[ELEMENT];
    uvec4 v = all_values[ELEMENT];
    uint keys[4] = uint[4](k.x, k.y, k.z, k.w);
    uint values[4] = uint[4](v.x, v.y, v.z, v.w);
    glu_sort(keys, values);
    all_keys[ELEMENT] = uvec4(keys[0], keys[1], keys[2], keys[3]);
    all_values[ELEMENT] = uvec4(values[0], values[1], values[2], values[3]);
}
)";

std::string defined_as(const std::string& name, size_t value)
{
    return "#define " + name + " " + std::to_string(value) + "\n";
}

/// A `make_call` that runs `source` on a power of two of workgroups.
auto dispatching(size_t groups, size_t threads, const std::string& defines, const char* source)
{
    return [=](bool force_portable)
    {
        const auto program = std::make_shared<support::Program>(
            "#version 430\n" + defined_as("GLU_WORKGROUP_THREADS", threads) + defines +
            (force_portable ? defined_as("GLU_WORKGROUP_SUBGROUPS", 0) : "") + support::workgroup_glsl +
            workgroup_layout + source);
        const auto run = [=](const BufferNames& buffers)
        {
            const size_t across = std::min<size_t>(groups, 1 << 15);
            glUseProgram(program->name());
            glBindBufferBase(GL_SHADER_STORAGE_BUFFER, 0, buffers[0]);
            glBindBufferBase(GL_SHADER_STORAGE_BUFFER, 1, buffers[1]);
            glDispatchCompute(static_cast<GLuint>(across), static_cast<GLuint>(groups / across), 1);
            glMemoryBarrier(GL_SHADER_STORAGE_BARRIER_BIT | GL_BUFFER_UPDATE_BARRIER_BIT);
            return true;
        };
        return GluCall{run, [] { return size_t{0}; }};
    };
}

std::vector<CubJob> every_variant(CubAlgorithm algorithm, size_t count, size_t threads)
{
    std::vector<CubJob> jobs(block_variants);
    for (size_t variant = 0; variant < jobs.size(); variant++)
    {
        jobs[variant] = {algorithm, count, threads, variant};
    }
    return jobs;
}

/// What chain_source makes of one workgroup's elements.
std::vector<uint32_t> chained(std::vector<uint32_t> elements, bool scans)
{
    for (int call = 0; call < chained_block_calls; call++)
    {
        const uint32_t total = std::accumulate(elements.begin(), elements.end(), uint32_t{0});
        uint32_t before = 0;
        for (uint32_t& x : elements)
        {
            before += std::exchange(x, scans ? before ^ total : x + total);
        }
    }
    return elements;
}

Workload chain_calls(size_t count, size_t threads, CubAlgorithm counterpart)
{
    const bool scans = counterpart == CubAlgorithm::BlockScan;
    const Operand input = generated(Role::Input, count, uniform_word);
    Workload work = over(Layout::dense(count), word, word, {input, output(count)}, counterpart);
    work.cub_jobs = every_variant(counterpart, count, threads);
    const std::string defines = defined_as("CALLS", chained_block_calls) + defined_as("SCANS", scans);
    work.make_call = dispatching(count / threads, threads, defines, chain_source);
    work.check = [=](const Pointers& before, const Pointers& after)
    {
        const auto is_right_from = [&](size_t first)
        {
            const auto expected = chained({as(before[0]) + first, as(before[0]) + first + threads}, scans);
            return std::equal(expected.begin(), expected.end(), as(after[1]) + first);
        };
        return parallel_all(count, [&](size_t i) { return i % threads != 0 || is_right_from(i); });
    };
    return work;
}

Workload sort_tiles(size_t count)
{
    constexpr size_t tile = size_t{block_sort_threads} * block_sort_items;
    const Layout layout = Layout::dense(count);
    const Operand keys = generated(Role::InPlace, count, uniform_word);
    Workload work = over(layout, 2 * word, 2 * word, {keys, {Role::Indices, count, {}}}, CubAlgorithm::BlockSort);
    work.cub_jobs = every_variant(CubAlgorithm::BlockSort, count, block_sort_threads);
    const std::string defines = defined_as("GLU_WORKGROUP_SORT_ITEMS", block_sort_items);
    work.make_call = dispatching(count / tile, block_sort_threads, defines, tile_sort_source);
    work.check = [=](const Pointers& before, const Pointers& after)
    { return is_sorted_pairs(layout, equal_offsets(count, tile), as(before[0]), as(after[0]), as(after[1])); };
    return work;
}
} // namespace

void add_workgroup_rows(std::vector<Row>& rows, bool quick)
{
    const int size = quick ? 13 : 24;
    const size_t count = size_t{1} << size;
    const auto add = [&](const std::string& name, double ratio, std::function<Workload()> make_workload)
    {
        Row& row = rows.emplace_back();
        row.name = "workgroup/" + name + "/" + std::to_string(size);
        row.make_workload = std::move(make_workload);
        row.targets.min_ratio = quick ? 0 : ratio;
        row.with_portable = true;
    };
    for (const size_t threads : {256, 1024})
    {
        const std::string shape = "/threads" + std::to_string(threads);
        add("scan" + shape, 0.85, [=] { return chain_calls(count, threads, CubAlgorithm::BlockScan); });
        add("reduce" + shape, 0.85, [=] { return chain_calls(count, threads, CubAlgorithm::BlockReduce); });
    }
    add("sort/256x4", 1, [=] { return sort_tiles(count); });
}
} // namespace bench
