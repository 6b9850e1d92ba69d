#include "gl_runner.hpp"

#include <stdexcept>
#include <string>

namespace bench
{
namespace
{
constexpr size_t group_bytes = 256 * 4 * 16;

const std::string over_vectors = R"(#version 430
layout(local_size_x = 256) in;
layout(location = 0) uniform uvec2 chunk; // its length and its start, in vectors

uint vector_index(uint k)
{
    return (gl_WorkGroupID.x * 4u + k) * 256u + gl_LocalInvocationID.x;
}
)";

const std::string copy_source = over_vectors + R"(
layout(std430, binding = 0) restrict writeonly buffer Target { uvec4 target[]; };
layout(std430, binding = 1) restrict readonly buffer Source { uvec4 source[]; };

void main()
{
    uvec4 loaded[4];
    for (uint k = 0u; k < 4u; k++)
        loaded[k] = source[min(vector_index(k), chunk.x - 1u)];
    for (uint k = 0u; k < 4u; k++)
        if (vector_index(k) < chunk.x)
            target[vector_index(k)] = loaded[k];
}
)";

const std::string fill_source = over_vectors + R"(
layout(std430, binding = 0) restrict writeonly buffer Target { uvec4 target[]; };
layout(location = 1) uniform uint first;
layout(location = 2) uniform uint step_size;

void main()
{
    for (uint k = 0u; k < 4u; k++)
        if (vector_index(k) < chunk.x)
            target[vector_index(k)] = first + step_size * (4u * (chunk.y + vector_index(k)) + uvec4(0, 1, 2, 3));
}
)";

const std::string digest_source = over_vectors + R"(
layout(std430, binding = 0) restrict readonly buffer Source { uvec4 source[]; };
layout(std430, binding = 1) restrict buffer Digest { uint digest[256]; };

uvec4 scramble(uvec4 x)
{
    x = (x ^ x >> 16u) * 0x85ebca6bu;
    x = (x ^ x >> 13u) * 0xc2b2ae35u;
    return x ^ x >> 16u;
}

void main()
{
    uvec4 sums = uvec4(0);
    for (uint k = 0u; k < 4u; k++)
        if (vector_index(k) < chunk.x)
            sums += scramble(source[vector_index(k)] + scramble(4u * (chunk.y + vector_index(k)) + uvec4(0, 1, 2, 3)));
    atomicAdd(digest[gl_LocalInvocationID.x], sums.x + sums.y + sums.z + sums.w);
}
)";

// A chain of dependent steps that takes a GPU about 300 microseconds.
const std::string lead_in_source = R"(#version 430
layout(local_size_x = 1) in;
layout(std430, binding = 0) buffer Result { uint result; };

void main()
{
    uint x = result;
    for (uint i = 0u; i < 40000u; i++)
        x = (x ^ x >> 7u) * 747796405u + i;
    result = x;
}
)";

void run(const GlRunner::Call& call, const BufferNames& buffers)
{
    if (!call(buffers))
    {
        throw std::runtime_error("glu refused the call");
    }
}

/// Microseconds, for a whole batch.
struct Sample
{
    double lead_in;
    double gpu;
    double wall; // with the lead-in
    double cpu;
};

double median_of(const std::vector<Sample>& samples, double Sample::*field)
{
    std::vector<double> values(samples.size());
    std::transform(samples.begin(), samples.end(), values.begin(), [=](const Sample& sample) { return sample.*field; });
    return median(values);
}

/// What the timer misses must be explained by the time to queue the batch, and to wake up after it.
bool timer_agrees(const Sample& typical)
{
    const double timed = typical.lead_in + typical.gpu;
    const double explained = typical.cpu + 0.1 * typical.wall + 200;
    return timed <= 1.05 * typical.wall && timed >= 0.1 * typical.wall && typical.wall - timed <= explained;
}
} // namespace

GlKernels::GlKernels()
    : m_copy(copy_source), m_fill(fill_source), m_digest(digest_source), m_lead_in(lead_in_source),
      m_lead_in_result(std::vector<uint32_t>(1))
{
    GLint64 limit = 0;
    glGetInteger64v(GL_MAX_SHADER_STORAGE_BLOCK_SIZE, &limit);
    m_max_block_bytes = static_cast<size_t>(limit);
}

void GlKernels::copy(GLuint target, GLuint source, size_t bytes) const
{
    glUseProgram(m_copy.name());
    dispatch_over({target, source}, bytes);
}

void GlKernels::fill(GLuint target, size_t bytes, uint32_t first, uint32_t step) const
{
    glUseProgram(m_fill.name());
    glUniform1ui(1, first);
    glUniform1ui(2, step);
    dispatch_over({target}, bytes);
}

Digest GlKernels::digest(GLuint source, size_t bytes) const
{
    constexpr size_t words = 256;
    const support::Buffer sums(Digest(words, 0));
    glUseProgram(m_digest.name());
    glBindBufferBase(GL_SHADER_STORAGE_BUFFER, 1, sums.name());
    dispatch_over({source}, bytes);
    return sums.read<uint32_t>(words);
}

void GlKernels::lead_in() const
{
    glUseProgram(m_lead_in.name());
    glBindBufferBase(GL_SHADER_STORAGE_BUFFER, 0, m_lead_in_result.name());
    glDispatchCompute(1, 1, 1);
    glMemoryBarrier(GL_ALL_BARRIER_BITS);
}

void GlKernels::dispatch_over(const BufferNames& buffers, size_t bytes) const
{
    const size_t max_chunk = std::min<size_t>(m_max_block_bytes / group_bytes, 65535) * group_bytes;
    for (size_t offset = 0; offset < bytes; offset += max_chunk)
    {
        const size_t chunk = std::min(max_chunk, bytes - offset);
        for (GLuint binding = 0; binding < buffers.size(); binding++)
        {
            glBindBufferRange(GL_SHADER_STORAGE_BUFFER, binding, buffers[binding], static_cast<GLintptr>(offset),
                              static_cast<GLsizeiptr>(chunk));
        }
        glUniform2ui(0, static_cast<GLuint>(chunk / 16), static_cast<GLuint>(offset / 16));
        glDispatchCompute(static_cast<GLuint>((chunk + group_bytes - 1) / group_bytes), 1, 1);
    }
    glMemoryBarrier(GL_ALL_BARRIER_BITS);
}

GlRunner::GlRunner(const GlKernels& kernels, const Batch& batch) : m_kernels(kernels), m_batch(batch)
{
    for (const Pointers& host : batch.slots)
    {
        BufferNames& originals = m_originals.emplace_back(host.size());
        for (size_t i = 0; i < host.size(); i++)
        {
            if (comes_from_host(batch.operands[i].role))
            {
                originals[i] = m_uploaded.emplace_back(batch.operands[i].bytes, host[i]).name();
            }
        }
    }
}

GlTiming GlRunner::time(const Call& call, std::optional<WarmUp>& warm_up)
{
    renew_written_buffers();
    if (warm_up)
    {
        (*warm_up)([&] { run_once(call); });
    }

    const support::Buffer other_work[] = {support::Buffer(m_batch.is_lone ? eviction_bytes : 16),
                                          support::Buffer(m_batch.is_lone ? eviction_bytes : 16)};
    support::Timestamps stamps;
    const auto sample = [&]
    {
        restore();
        if (m_batch.is_lone)
        {
            m_kernels.copy(other_work[0].name(), other_work[1].name(), eviction_bytes);
        }
        glFinish();
        stamps.clear();
        const Stopwatch wall;
        stamps.mark();
        m_kernels.lead_in();
        stamps.mark();
        const Stopwatch cpu;
        for (size_t i = 0; i < m_batch.calls; i++)
        {
            run(call, m_working[i % m_working.size()]);
        }
        const double cpu_us = cpu.microseconds();
        stamps.mark();
        glFinish();
        const double wall_us = wall.microseconds();
        return Sample{stamps.microseconds_after(0), stamps.microseconds_after(1), wall_us, cpu_us};
    };
    const std::vector<Sample> samples = take_samples(m_batch.max_samples, sample);
    support::throw_on_gl_error();

    const Sample typical = {median_of(samples, &Sample::lead_in), median_of(samples, &Sample::gpu),
                            median_of(samples, &Sample::wall), median_of(samples, &Sample::cpu)};
    const auto calls = static_cast<double>(m_batch.calls);
    return {typical.gpu / calls, (typical.wall - typical.lead_in) / calls, typical.cpu / calls, timer_agrees(typical)};
}

void GlRunner::run_once(const Call& call) const
{
    restore();
    m_kernels.lead_in();
    run(call, m_working.back());
}

std::vector<Digest> GlRunner::digests() const
{
    std::vector<Digest> digests;
    for (size_t i = 0; i < m_batch.operands.size(); i++)
    {
        if (m_batch.operands[i].role != Role::Input)
        {
            digests.push_back(m_kernels.digest(m_working.back()[i], m_batch.operands[i].bytes));
        }
    }
    return digests;
}

void GlRunner::download(const Pointers& results) const
{
    for (size_t i = 0; i < results.size(); i++)
    {
        if (m_batch.operands[i].role != Role::Input)
        {
            glBindBuffer(GL_COPY_READ_BUFFER, m_working.back()[i]);
            glGetBufferSubData(GL_COPY_READ_BUFFER, 0, static_cast<GLsizeiptr>(m_batch.operands[i].bytes), results[i]);
        }
    }
}

// A driver may move a buffer to host memory once it has been read back, so none is timed again after that.
void GlRunner::renew_written_buffers()
{
    m_written.clear();
    m_working = m_originals;
    for (BufferNames& working : m_working)
    {
        for (size_t i = 0; i < working.size(); i++)
        {
            const BatchOperand& operand = m_batch.operands[i];
            if (operand.role != Role::Input)
            {
                working[i] = m_written.emplace_back(operand.bytes).name();
            }
            if (operand.role == Role::Output)
            {
                m_kernels.fill(working[i], operand.bytes, poison, 0);
            }
        }
    }
}

void GlRunner::restore() const
{
    for (size_t slot = 0; slot < m_working.size(); slot++)
    {
        for (size_t i = 0; i < m_batch.operands.size(); i++)
        {
            const BatchOperand& operand = m_batch.operands[i];
            if (operand.role == Role::InPlace)
            {
                m_kernels.copy(m_working[slot][i], m_originals[slot][i], operand.bytes);
            }
            else if (operand.role == Role::Indices)
            {
                m_kernels.fill(m_working[slot][i], operand.bytes, 0, 1);
            }
        }
    }
}
} // namespace bench
