// Opens every kernel. A name tells where it comes from:
//
//     k_name    a constant from the host; each set of values is a program of its own
//     u_name    an argument of the dispatch: a uint, or the few words of a wider number
//     s_name    lives in shared memory
//     NAME      a constant of the shader's own
//     in_NAME   a constant of the operand `in`, as in_load() is one of its functions

#pragma constant k_threads
#pragma constant k_lanes                 // The subgroup size, or 0 to use no subgroups.
#pragma constant k_full_subgroups        // All subgroups are known to be full, which saves a check.
#pragma constant k_barrier_orders_shared // barrier() also orders shared memory. Only GLSL 4.60 promises that.
#pragma constant k_user_loops            // The user's GLSL has a loop.
#pragma argument u_groups                // Workgroups in the whole grid.
#pragma argument u_first_group           // A grid past the device's limit arrives as several dispatches.
#pragma argument u_epoch                 // Counts calls, from 1 to 65535. Data tagged with it needs no clearing.

#if k_lanes > 0
#extension GL_KHR_shader_subgroup_basic : require
#extension GL_KHR_shader_subgroup_arithmetic : require
#extension GL_KHR_shader_subgroup_shuffle : require
#extension GL_KHR_shader_subgroup_shuffle_relative : require
#endif
#ifdef GL_EXT_shader_integer_mix
#extension GL_EXT_shader_integer_mix : enable
#endif

// An array stays in registers only if every loop that indexes it is unrolled. But NVIDIA's option covers the user's
// GLSL too, where a long loop would swamp the compiler; without the option, only short loops are unrolled. Other
// compilers ignore it.
#if !k_user_loops
#pragma optionNV(unroll all)
#endif

layout(local_size_x = k_threads) in;

// Plain uniforms, so that every uniform buffer binding stays the engine's.
layout(location = 0) uniform uvec4 glu_arguments[16];
#define ARGUMENT(i) glu_arguments[(i) / 4][(i) % 4]
#define ARGUMENTS1(i) ARGUMENT(i)
#define ARGUMENTS2(i) uvec2(ARGUMENT(i), ARGUMENT((i) + 1))
#define ARGUMENTS3(i) uvec3(ARGUMENTS2(i), ARGUMENT((i) + 2))

#define workgroup (u_first_group + gl_WorkGroupID.x)

// A barrier after which threads see each other's writes to shared memory.
//
// Where a variable is a plain copy of a shared word at a fixed address, NVIDIA's compiler loads that word again at each
// use, even past this barrier. So a barrier must lie between such a variable's last use and the word's next write.
void sync()
{
    // The fence is left out where GLSL allows, as it also waits for loads in flight.
#if !k_barrier_orders_shared
    memoryBarrierShared();
#endif
    barrier();
}

// Returns n, hidden from the optimiser. That keeps a loop from being unrolled, or forces a real copy: see sync().
uint opaque(uint n)
{
    return n + (u_epoch >> 16);
}

// c ? a : b and a && b, for unrolled loops. NVIDIA's compiler first turns `?:`, `&&` and `||` into branches, and its
// compile time grows far faster than their number.
uint either(bool c, uint a, uint b)
{
#ifdef GL_EXT_shader_integer_mix
    return mix(b, a, c);
#else
    return c ? a : b;
#endif
}

bool both(bool a, bool b)
{
    return all(bvec2(a, b));
}

// How many bits it takes to write n.
uint bit_width(uint n)
{
    return uint(findMSB(n) + 1);
}

#define log2_of(power) uint(findMSB(power))

uint divide_up(uint n, uint d)
{
    return (n + d - 1u) / d;
}

uint round_up(uint n, uint multiple)
{
    return divide_up(n, multiple) * multiple;
}

// At least n / d, and at most one more. It takes a few instructions, where an exact division takes dozens.
uint roughly_divide_up(uint n, uint d)
{
    return uint(float(n) / float(d) * 1.00001) + 1u;
}

// The high word of a * b.
uint multiply_high(uint a, uint b)
{
    uint high, low;
    umulExtended(a, b, high, low);
    return high;
}

// n / divisor.x for n < 2^31, from the three words of the host's Divisor.
uint divide_by(uint n, uvec3 divisor)
{
    return multiply_high(2u * n, divisor.z) >> divisor.y;
}

// Reorders a walk over elements that lie in lines of line.x, and returns the column and the line visited at step
// `turn`. Each band of 2^band_bits lines is walked column by column. The lines after the last band keep their order.
uvec2 across_bands(uint turn, uvec3 line, uint lines, uint band_bits)
{
    uint bits = either(turn < ((lines >> band_bits) << band_bits) * line.x, band_bits, 0u);
    uint along = turn >> bits; // Counted on from band to band.
    uint band = divide_by(along, line);
    return uvec2(along - band * line.x, turn + ((band - along) << bits));
}

// Threads past the end still call the user's GLSL, and drop the answer. That GLSL may look something up by the index,
// so the index is clamped to the count.
uint index_for_user(uint i, uint count)
{
    return min(i, max(count, 1u) - 1u);
}

// One spare word after every 32, so that threads that each walk their own run hit different banks.
#define PADDED(i) ((i) + (i) / 32u)
uint padded(uint i) { return PADDED(i); }

// Fails the build, at this line, unless a constant condition holds.
#define STATIC_ASSERT(condition) void glu_static_assert(bool size_is_negative_if_it_fails[(condition) ? 1 : -1])

#include "core/words.glsl"
