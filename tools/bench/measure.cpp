#include "measure.hpp"

#include "parallel.hpp"

#include <cstring>
#include <stdexcept>

namespace bench
{
namespace
{
const Variant default_variant = {"glu", false, {}};
const Variant portable_variant = {"portable", true, {}};

/// Runs `step`, and turns an exception into a fault of the row.
void attempt(const std::string& name, RowResult& result, const std::function<void()>& step)
{
    try
    {
        step();
    }
    catch (const std::exception& error)
    {
        result.faults.push_back(name + ": " + error.what());
    }
}

void require_right(bool is_right)
{
    if (!is_right)
    {
        throw std::runtime_error("WRONG RESULT");
    }
}
} // namespace

void HostArena::reset(size_t bytes)
{
    m_used = 0;
    if (bytes > m_capacity)
    {
        m_memory.reset();
        m_memory.reset(new std::byte[bytes]);
        m_capacity = bytes;
        parallel_ranges(bytes, [&](size_t begin, size_t end) { std::memset(&m_memory[begin], 0, end - begin); });
    }
}

void* HostArena::allocate(size_t bytes)
{
    m_used += bytes;
    return &m_memory[m_used - bytes];
}

Measurer::Measurer(const Settings& settings) : m_settings(settings)
{
    if (!settings.quick)
    {
        m_warm_up.emplace();
    }
}

RowResult Measurer::measure(const Row& row, const std::vector<Row>& all)
{
    RowResult result;
    result.tuned.resize(m_settings.tunings.size());
    if (!row.peer.empty())
    {
        attempt(row.peer, result, [&] { result.peer_us = time_peer(row.peer, all); });
    }
    if (const std::string& ceiling = row.targets.no_slower_than; !ceiling.empty())
    {
        attempt(ceiling, result, [&] { result.ceiling_us = time_peer(ceiling, all); });
    }
    if (row.make_cub_workload && m_settings.with_cub)
    {
        if (const std::optional<Prepared> other = prepare(row.make_cub_workload()))
        {
            attempt("CUB", result, [&] { run_cub(other->workload.cub_jobs.front(), *other, result); });
        }
    }

    std::optional<Prepared> prepared = prepare(row.make_workload());
    if (!prepared)
    {
        result.too_large = true;
        return result;
    }
    const Workload& workload = prepared->workload;
    result.count = workload.count;
    result.input_bytes = workload.input_bytes;

    {
        GlRunner runner(m_kernels, prepared->batch);
        result.glu = run_glu(row, *prepared, runner, default_variant, result);
        for (size_t i = 0; i < m_settings.tunings.size(); i++)
        {
            result.tuned[i] = run_glu(row, *prepared, runner, m_settings.tunings[i], result);
        }
        if (row.with_portable && m_settings.with_portable)
        {
            result.portable = run_glu(row, *prepared, runner, portable_variant, result);
        }
    }
    m_row_us[row.name] = result.glu.microseconds;
    attempt("copy shader", result, [&] { result.copy_us = time_copy(workload.least_traffic / 2); });

    const bool peer_is_cub = m_settings.with_cub && row.peer.empty();
    for (const CubJob& job : peer_is_cub ? workload.cub_jobs : std::vector<CubJob>())
    {
        attempt("CUB", result, [&] { run_cub(job, *prepared, result); });
    }
    return result;
}

// NVIDIA's GL loses a third of its bandwidth past a working set of 512 MiB, so the batch shrinks as its operands grow.
// The budget leaves room for the originals and for scratch, and is still well over the size of any L2 cache.
Batch Measurer::plan_batch(const std::vector<Operand>& operands, bool is_lone) const
{
    constexpr size_t budget_bytes = 136 << 20;

    Batch batch;
    size_t slot_bytes = 0;
    bool consumes_input = false;
    for (const Operand& operand : operands)
    {
        batch.operands.push_back({operand.role, (operand.words + 3) / 4 * 16});
        slot_bytes += batch.operands.back().bytes;
        consumes_input |= is_restored(operand.role);
    }

    const size_t max_calls = is_lone ? 1 : m_settings.quick ? 2 : 16;
    size_t slots = max_calls;
    while (slots > 1 && slots * slot_bytes > budget_bytes)
    {
        slots /= 2;
    }
    batch.slots.assign(slots, Pointers(operands.size()));
    batch.calls = consumes_input ? slots : max_calls;
    batch.max_samples = m_settings.quick ? 1 : 15;
    batch.is_lone = is_lone;
    return batch;
}

std::optional<Measurer::Prepared> Measurer::prepare(Workload workload)
{
    Batch batch = plan_batch(workload.operands, workload.is_lone);
    size_t host_bytes = 0;
    for (const BatchOperand& operand : batch.operands)
    {
        if (operand.bytes > m_kernels.max_block_bytes())
        {
            return std::nullopt;
        }
        host_bytes += comes_from_host(operand.role) ? operand.bytes * batch.slots.size() : 0;
        host_bytes += operand.role != Role::Input ? operand.bytes : 0;
    }
    m_arena.reset(host_bytes);

    Pointers results(batch.operands.size());
    uint64_t seed = workload.count;
    for (size_t i = 0; i < batch.operands.size(); i++)
    {
        const BatchOperand& operand = batch.operands[i];
        results[i] = operand.role != Role::Input ? m_arena.allocate(operand.bytes) : nullptr;
        for (size_t slot = 0; comes_from_host(operand.role) && slot < batch.slots.size(); slot++)
        {
            seed = mix(seed + 1);
            batch.slots[slot][i] = m_arena.allocate(operand.bytes);
            workload.operands[i].generate(static_cast<uint32_t*>(batch.slots[slot][i]), seed);
        }
    }
    return Prepared{std::move(workload), std::move(batch), std::move(results), {}};
}

GluResult Measurer::run_glu(const Row& row, Prepared& prepared, GlRunner& runner, const Variant& variant,
                            RowResult& result)
{
    GluResult glu;
    const auto run = [&]
    {
        const GluCall call = variant.make_call(prepared.workload, row.adjust);
        glu.timing = runner.time(call.run, m_warm_up);
        glu.microseconds = row.by_wall_clock ? glu.timing.wall : glu.timing.trusted();
        glu.scratch_bytes = call.scratch_bytes();
        if (m_settings.profile)
        {
            glu.dispatches = profile_dispatches([&] { runner.run_once(call.run); });
        }
        if (call.collect)
        {
            call.collect(runner.last_buffers());
        }
        // Downloading and checking a large result takes longer than timing it, and the variants should all agree.
        if (const std::vector<Digest> digests = runner.digests(); digests != prepared.right_digests)
        {
            runner.download(prepared.results);
            require_right(prepared.is_right());
            prepared.right_digests = digests;
        }
    };
    attempt(variant.name, result, run);
    return glu;
}

// CUB's result is checked to prove that it is given the same work, and once for each algorithm shows that.
void Measurer::run_cub(const CubJob& job, const Prepared& prepared, RowResult& result)
{
    const bool is_checked = m_checked_cub.count(job.algorithm) == 0;
    const double microseconds = time_cub(job, prepared.batch, is_checked ? prepared.results : Pointers());
    result.peer_us = result.peer_us == 0 ? microseconds : std::min(result.peer_us, microseconds);
    require_right(!is_checked || prepared.is_right());
    m_checked_cub.insert(job.algorithm);
}

double Measurer::time_peer(const std::string& name, const std::vector<Row>& all)
{
    if (m_row_us.count(name) == 0)
    {
        const auto peer = std::find_if(all.begin(), all.end(), [&](const Row& row) { return row.name == name; });
        if (peer == all.end())
        {
            throw std::logic_error("there is no such row");
        }
        if (const std::optional<Prepared> prepared = prepare(peer->make_workload()))
        {
            GlRunner runner(m_kernels, prepared->batch);
            m_row_us[name] =
                runner.time(default_variant.make_call(prepared->workload, peer->adjust).run, m_warm_up).trusted();
        }
    }
    return m_row_us[name];
}

double Measurer::time_copy(size_t bytes)
{
    if (m_copy_us.count(bytes) == 0)
    {
        const Operand side = {Role::Output, bytes / sizeof(uint32_t), {}};
        Batch batch = plan_batch({side, side});
        batch.max_samples = std::min<size_t>(batch.max_samples, 3);
        const auto copy = [&](const BufferNames& buffers)
        {
            m_kernels.copy(buffers[0], buffers[1], batch.operands[0].bytes);
            return true;
        };
        m_copy_us[bytes] = GlRunner(m_kernels, batch).time(copy, m_warm_up).trusted();
    }
    return m_copy_us[bytes];
}
} // namespace bench
