#include "warm_up.hpp"

#include "batch.hpp"

namespace bench
{
namespace
{
constexpr const char* load_source = R"(#version 430
layout(local_size_x = 256) in;
layout(std430, binding = 0) writeonly buffer Result { uint result; };

void main()
{
    uint x = gl_GlobalInvocationID.x;
    for (uint i = 0u; i < 4096u; i++)
        x = (x ^ x >> 7u) * 747796405u + i;
    if (x == 0u) // keeps the loop from being optimised away
        result = gl_GlobalInvocationID.x;
}
)";
} // namespace

WarmUp::WarmUp() : m_load(load_source), m_result(sizeof(uint32_t)) {}

void WarmUp::operator()(const std::function<void()>& call)
{
    const double duration_us = std::exchange(m_is_first, false) ? 150'000 : 3'000;

    for (int i = 0; i < warm_up_calls; i++)
    {
        call();
    }
    glFinish();
    for (const Stopwatch spent; spent.microseconds() < duration_us;)
    {
        fill_gpu();
        call();
        glFinish();
    }
}

// The load grows until it takes a millisecond, so it suits any device.
void WarmUp::fill_gpu()
{
    constexpr GLuint max_groups = 1 << 15;

    const Stopwatch spent;
    glUseProgram(m_load.name());
    glBindBufferBase(GL_SHADER_STORAGE_BUFFER, 0, m_result.name());
    glDispatchCompute(m_groups, 1, 1);
    glFinish();
    if (spent.microseconds() < 1'000 && m_groups < max_groups)
    {
        m_groups *= 2;
    }
}
} // namespace bench
