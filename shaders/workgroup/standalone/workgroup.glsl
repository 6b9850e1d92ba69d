// glu's workgroup.glsl: scan, reduce and sort across a workgroup, inside your own compute shader. GLSL 430 or later.
//
// Paste or include it after #version and your #extension lines, and before any other code:
//
//     #version 430
//     #define GLU_WORKGROUP_THREADS 256     // The product of the local sizes, from 1 to 1024.
//     #define GLU_WORKGROUP_SORT_ITEMS 4    // N below. Leave it out if you do not sort.
//     ... this file ...
//     layout(local_size_x = 16, local_size_y = 16) in;
//     GLU_CHECK_WORKGROUP_THREADS;          // Optional. Fails the build if the local sizes have another product.
//
// Every thread must make each call, as with barrier(). Calls may follow each other with no barrier between them.
// Threads count in the order of gl_LocalInvocationIndex. T is uint, int, float or a vector of them.
//
//     T glu_reduce_add(T x)                 Also _min and _max. Every thread gets the result.
//     T glu_scan_add(T x, out T total)      Also _min and _max. Exclusive, so thread 0 gets the identity: 0, or the
//                                           greatest or least T, which for floats is an infinity.
//     void glu_sort(inout uint keys[N], inout uint values[N])
//                                           Ascending and stable. Thread t holds items t * N to t * N + N - 1.
//     uint glu_sort_key(float x)            Also of an int. A key that orders as x does; ~key orders in reverse.
//     float glu_float_of_key(uint key)      The way back, as is glu_int_of_key. -0.0 has the key of 0.0.
//
// Floats are added in a fixed order, so a program gives the same bits on every run. A vector takes one scan for each
// component. For an operator of your own, write this outside any function:
//
//     vec2 compose(vec2 f, vec2 g) { return vec2(g.x * f.x, g.x * f.y + g.y); }
//     GLU_DEFINE_SCAN(affine, vec2, compose, vec2(1.0, 0.0))
//
// That defines glu_scan_affine and glu_reduce_affine. The type is a scalar or a vector, and the identity comes last.
// The operator must be associative and have no side effects. Its first argument comes from the lower threads.
//
// Shared memory, where the built-in calls all use one array, as large as the largest of their needs:
//
//     Part                       At most                                    With 256 threads
//     Scans and reductions       THREADS * 33 / 32 + 36 words               1,200 bytes
//     The sort                   THREADS * N * 33 / 32 + 1 words            4,228 bytes if N is 4
//     Each operator of yours     THREADS * 33 / 32 + 34 of its type, extra  2,384 bytes for a vec2
//
// A 3-vector may take the room of 4. The sort must fit in 32 KiB, so THREADS * N may be at most 7943.
//
// Scans and reductions use GL_KHR_shader_subgroup if the compiler has it. Define GLU_WORKGROUP_SUBGROUPS as 0 to turn
// that off. Every name here starts with glu_ or GLU_.

#ifndef GLU_WORKGROUP_GLSL
#define GLU_WORKGROUP_GLSL

#if !defined(GLU_WORKGROUP_THREADS)
#error Define GLU_WORKGROUP_THREADS before workgroup.glsl, as the product of the local sizes
#elif (GLU_WORKGROUP_THREADS + 0) < 1 || (GLU_WORKGROUP_THREADS + 0) > 1024
#error GLU_WORKGROUP_THREADS must be a number from 1 to 1024
#elif defined(GLU_WORKGROUP_SORT_ITEMS) && (GLU_WORKGROUP_SORT_ITEMS + 0) < 1
#error GLU_WORKGROUP_SORT_ITEMS must be a number from 1 up
#elif defined(GLU_WORKGROUP_SORT_ITEMS) && (GLU_WORKGROUP_THREADS) * (GLU_WORKGROUP_SORT_ITEMS + 0) > 7943
#error The sort does not fit in 32 KiB of shared memory: GLU_WORKGROUP_THREADS * GLU_WORKGROUP_SORT_ITEMS is over 7943
#else

#include "workgroup/standalone/prologue.glsl"

#include "workgroup/standalone/operators.glsl"

#ifdef GLU_WORKGROUP_SORT_ITEMS

#include "workgroup/standalone/merge_sort.glsl"

#endif

#endif // GLU_WORKGROUP_THREADS
#endif // GLU_WORKGROUP_GLSL
