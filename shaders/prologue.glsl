// Opens every kernel, right after the host's defines. UPPER_CASE names are compile-time constants from the host,
// u_names are arguments of the dispatch, and s_names live in shared memory.

#if !defined(THREADS) || !defined(LANES) || !defined(BARRIER_ORDERS_SHARED)
#error The host must define THREADS, LANES and BARRIER_ORDERS_SHARED
#endif

#if LANES > 0
#extension GL_KHR_shader_subgroup_basic : require
#extension GL_KHR_shader_subgroup_arithmetic : require
#extension GL_KHR_shader_subgroup_shuffle_relative : require
#endif

// An array stays in registers only if every loop that indexes it is unrolled. Other compilers ignore this line.
#pragma optionNV(unroll all)

layout(local_size_x = THREADS) in;

// Plain uniforms, so that every uniform buffer binding stays the engine's.
layout(location = 0) uniform uvec4 glu_arguments[16];
#define ARGUMENT(i) glu_arguments[(i) / 4][(i) % 4]

// A grid past the device's group limit arrives as several dispatches.
#define u_group (ARGUMENT(0) + gl_WorkGroupID.x)
#define u_groups ARGUMENT(1)

// Counts calls from 1 to 65535. Data tagged with it needs no clearing, since older calls left other tags.
#define u_epoch ARGUMENT(2)

// Only GLSL 4.60 says plainly that barrier() orders shared memory. The extra fence also waits for loads in flight.
void sync()
{
#if !BARRIER_ORDERS_SHARED
    memoryBarrierShared();
#endif
    barrier();
}

// n, hidden from the compiler so that it does not unroll a loop that seldom runs.
uint rolled(uint n)
{
    return n + (u_epoch >> 16);
}

uint divide_up(uint n, uint d)
{
    return (n + d - 1u) / d;
}

// n / d for n < 2^31, from the multiplier and shift of the host's Divisor.
uint divide_by(uint n, uint multiplier, uint shift)
{
    uint high, low;
    umulExtended(2u * n, multiplier, high, low);
    return high >> shift;
}

// One spare word after every 32, so that threads that each walk their own run hit different banks.
uint padded(uint i)
{
    return i + i / 32u;
}

#define DENSE 0
#define STRIDED 1
#define PITCHED 2

#include "words.glsl"
