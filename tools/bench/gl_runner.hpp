// OpenGL's side of the benchmark: buffers, and the timing of a batch of calls on them.
#pragma once

#include "warm_up.hpp"
#include "workloads.hpp"

#include "support/gl_objects.hpp"

#include <optional>

namespace bench
{
/// A hash of a buffer's words and their places.
using Digest = std::vector<uint32_t>;

/// The benchmark's own shaders. On NVIDIA they copy and fill over 15 times faster than GL's own calls for that.
class GlKernels
{
public:
    GlKernels();

    void copy(GLuint target, GLuint source, size_t bytes) const;

    /// Writes first + step * i to word i.
    void fill(GLuint target, size_t bytes, uint32_t first, uint32_t step) const;

    Digest digest(GLuint source, size_t bytes) const;

    /// Keeps the GPU busy while the host queues a batch, so that the time to queue it is not counted.
    void lead_in() const;

    size_t max_block_bytes() const { return m_max_block_bytes; }

private:
    void dispatch_over(const BufferNames& buffers, size_t bytes) const;

    support::Program m_copy;
    support::Program m_fill;
    support::Program m_digest;
    support::Program m_lead_in;
    support::Buffer m_lead_in_result;
    size_t m_max_block_bytes = 0;
};

/// Medians, in microseconds a call.
struct GlTiming
{
    double gpu = 0;
    double wall = 0;           // from the first call until the GPU has finished the last
    double cpu = 0;            // until the last call returns
    bool timer_agrees = false; // the wall clock bears out the GPU's timer

    double trusted() const { return timer_agrees ? gpu : wall; }
};

/// A batch's operands on the GPU.
class GlRunner
{
public:
    using Call = std::function<bool(const BufferNames&)>;

    GlRunner(const GlKernels& kernels, const Batch& batch);

    /// Throws where a call fails or raises a GL error.
    GlTiming time(const Call& call, std::optional<WarmUp>& warm_up);

    /// One call on fresh input, behind a lead-in, on the buffers of the latest `time`.
    void run_once(const Call& call) const;

    const BufferNames& last_buffers() const { return m_working.back(); }

    /// What the last call of a batch wrote.
    void download(const Pointers& results) const;

    /// Stands for the same data, at a small part of the cost.
    std::vector<Digest> digests() const;

private:
    void renew_written_buffers();
    void restore() const;

    const GlKernels& m_kernels;
    const Batch& m_batch;
    std::vector<support::Buffer> m_uploaded;
    std::vector<support::Buffer> m_written;
    std::vector<BufferNames> m_originals;
    std::vector<BufferNames> m_working;
};
} // namespace bench
