// All of glu for C99, and for any language that can call C. It needs no GL header, and links no GL and no loader.
//
// Link glu::c, or give one C++17 source file of your own these two lines:
//   #define GLU_C_IMPLEMENTATION
//   #include "glu_c.h"
//
//   glu_load_gl(glfwGetProcAddress);
//   glu_functor* sort = glu_sort_create(GLU_TYPE_FLOAT, GLU_TYPE_UINT, NULL);
//   glu_sort(sort, &(glu_view){.buffer = keys, .count = n}, &(glu_view){.buffer = values, .count = n}, NULL);
//   glu_destroy(sort);
//
// - Zero each struct first: zeros are the defaults. `reserved` and unused flags are for later releases.
// - A pointer may be NULL where it is marked optional, as may any config or preamble. glu keeps no such pointer.
// - A function that fails returns false, NULL or 0, touches no data, and says why: see glu_last_error().
// - A call never waits for the GPU or reads back. It restores the program and bindings, and issues its own barriers.
// - The first call with given types and layouts compiles their programs. glu_rehearse() does that in advance.
// - Use a functor from one thread at a time, and destroy or release it while its context is current.
//
// Each call wraps a C++ call with a similar name. Its full contract is in docs/functors.md, and later in dist/glu_c.h.

#pragma once

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

// To export the functions from a shared library of your own, define this as your compiler's attribute for that.
#ifndef GLU_C_API
#define GLU_C_API
#endif

// Every function here, and every callback that you pass, has C's calling convention, whatever the compiler's default.
#if defined(_WIN32) && !defined(_WIN64)
#define GLU_C_CALL __cdecl
#else
#define GLU_C_CALL
#endif

#ifdef __cplusplus
extern "C"
{
#endif
// NOLINTBEGIN(modernize-use-using)

// ---- Errors

// The size of an enum is the compiler's choice, so each set of constants has an integer type.
typedef int32_t glu_error;
enum
{
    GLU_ERROR_NONE = 0,
    GLU_ERROR_NO_CONTEXT = 1,    ///< No usable context is current, or glu_load_gl() has not succeeded.
    GLU_ERROR_BAD_ARGUMENT = 2,  ///< A null pointer, an unknown constant, or a value that the call does not take.
    GLU_ERROR_NOT_A_BUFFER = 3,  ///< A name that is not a buffer.
    GLU_ERROR_MAPPED_BUFFER = 4, ///< A buffer that is mapped, other than persistently.
    GLU_ERROR_MISALIGNED = 5,    ///< An offset, stride or row pitch that is not a multiple of 4.
    GLU_ERROR_BAD_LAYOUT = 6,    ///< A stride shorter than an element, or a row pitch shorter than a row.
    GLU_ERROR_OUT_OF_BOUNDS = 7, ///< A view or location that runs past its buffer.
    GLU_ERROR_TOO_LARGE = 8,     ///< More than 2^30 elements, or more bytes than the device's storage blocks hold.
    GLU_ERROR_TOO_SHORT = 9,     ///< An operand with fewer elements than the call needs.
    GLU_ERROR_OVERLAP = 10,      ///< Something that the call writes shares bytes with another operand.
    GLU_ERROR_BAD_SHADER = 11,   ///< GLSL that does not compile or link.
    GLU_ERROR_OUT_OF_MEMORY = 12 ///< On the GPU or on the heap.
};

/// Why a function last failed on this thread. A success does not clear it.
GLU_C_API glu_error GLU_C_CALL glu_last_error(void);

/// The message for glu_last_error(), cut at 4,095 bytes. The thread's next failure overwrites it.
GLU_C_API const char* GLU_C_CALL glu_last_error_message(void);

// ---- OpenGL

typedef void(GLU_C_CALL* glu_gl_function)(void);

/// On 32-bit Windows, eglGetProcAddress and wglGetProcAddress are __stdcall. Wrap those in a function: never cast them.
typedef glu_gl_function(GLU_C_CALL* glu_get_proc_address)(const char* name);

/// Loads OpenGL's functions, for all threads. Call it before any functor runs, and while no other thread is in glu.
GLU_C_API bool GLU_C_CALL glu_load_gl(glu_get_proc_address get_proc_address);

// ---- Elements

/// Elements are tightly packed: a VEC3 is 12 bytes. GLSL sees the 64-bit integers as uvec2(low, high).
typedef int32_t glu_type;
enum
{
    GLU_TYPE_FLOAT = 0,
    GLU_TYPE_DOUBLE = 1,
    GLU_TYPE_INT = 2,
    GLU_TYPE_UINT = 3,
    GLU_TYPE_VEC2 = 4,
    GLU_TYPE_VEC4 = 5,
    GLU_TYPE_DVEC2 = 6,
    GLU_TYPE_DVEC4 = 7,
    GLU_TYPE_UVEC2 = 8,
    GLU_TYPE_UVEC4 = 9,
    GLU_TYPE_IVEC2 = 10,
    GLU_TYPE_IVEC4 = 11,
    GLU_TYPE_VEC3 = 12,
    GLU_TYPE_UVEC3 = 13,
    GLU_TYPE_IVEC3 = 14,
    GLU_TYPE_UINT64 = 15,
    GLU_TYPE_INT64 = 16
};

/// How each component of an input is stored.
typedef int32_t glu_packing;
enum
{
    GLU_PACKING_NONE = 0,
    GLU_PACKING_U8 = 1,
    GLU_PACKING_I8 = 2,
    GLU_PACKING_U16 = 3,
    GLU_PACKING_I16 = 4,
    GLU_PACKING_F16 = 5,
    GLU_PACKING_UNORM8 = 6,
    GLU_PACKING_UNORM16 = 7
};

// ---- Your GLSL

/// GLSL that a view applies as it loads each element `x`, with index `i`. Creating a mapping or predicate allocates and
/// using it does not, so keep it between frames. It belongs to no context or functor, and need not outlive a call.
typedef struct glu_mapping glu_mapping;
typedef struct glu_predicate glu_predicate;

GLU_C_API glu_mapping* GLU_C_CALL glu_mapping_create(glu_type from, glu_type to, const char* expression,
                                                     const char* preamble);
GLU_C_API glu_predicate* GLU_C_CALL glu_predicate_create(const char* expression, const char* preamble);

/// Like free(), these do nothing with NULL.
GLU_C_API void GLU_C_CALL glu_mapping_destroy(glu_mapping* mapping);
GLU_C_API void GLU_C_CALL glu_predicate_destroy(glu_predicate* predicate);

typedef int32_t glu_built_in;
enum
{
    GLU_OPERATOR_SUM = 0,
    GLU_OPERATOR_MUL = 1,
    GLU_OPERATOR_MIN = 2,
    GLU_OPERATOR_MAX = 3
};

/// How two elements combine: a built-in operator, or your own GLSL. A NULL operator means the sum.
typedef struct glu_operator
{
    glu_built_in built_in;
    const char* expression; ///< Associative GLSL in `a` and `b`, where `a` comes first.
    const char* identity;   ///< Needed with an expression.
    const char* preamble;
    size_t reserved[2];
} glu_operator;

// ---- Operands

/// One value in a buffer, `offset` bytes in. A count is stored as a uint.
typedef struct glu_location
{
    uint32_t buffer;
    size_t offset;
} glu_location;

enum
{
    GLU_VIEW_COUNTING = 1,  ///< The uints 0, 1, 2, ..., which lie in no buffer.
    GLU_VIEW_TRANSPOSED = 2 ///< Rows or texels in column-major order: element i is at row `i % height`.
};

/// A sequence of elements: in a buffer, in a texture, or the numbers 0, 1, 2, ... An output must be in a buffer, with
/// no packing, filter, mapping or `through`. The output of a copy or a scan may also be a texture. Element i of a
/// buffer is at byte `offset + (i / width) * row_pitch + (i % width) * stride`.
typedef struct glu_view
{
    uint32_t buffer;
    uint32_t flags;
    size_t count; ///< The number of elements. For rows, give `width` and `height` instead.
    size_t offset;
    size_t stride; ///< 0: an element's size.
    size_t width;
    size_t height;
    size_t row_pitch;        ///< 0: no gap between rows.
    glu_location counted_by; ///< If given, the count is read there on the GPU, and clamped to the view's size.

    uint32_t texture; ///< 2D, rectangle, 2D array, cube map or 3D. The view has `width` x `height` x `depth` texels.
    int32_t level;
    glu_packing packing;
    const glu_predicate* filter; ///< Drops the elements that fail it, before any mapping.
    const glu_mapping* mapping;
    const glu_predicate* filter_mapped; ///< Filters after the mapping. Give this or `filter`, not both.

    const struct glu_view* through; ///< Uint indices. Element i is element through[i], before any filter or mapping.
    size_t x;                       ///< x, y and z give a texture's first texel.
    size_t y;
    size_t z;
    size_t depth; ///< Layers, faces or slices. 0: one.
    size_t reserved[1];
} glu_view;

/// Cuts a view into segments that are processed separately. Give either `size` or `offsets`.
typedef struct glu_segments
{
    size_t size;             ///< Elements in each segment; the last may be shorter.
    const glu_view* offsets; ///< n + 1 non-decreasing uints: segment s is [offsets[s], offsets[s + 1]).
    size_t reserved[2];
} glu_segments;

// ---- What all functors share

/// An algorithm with its types, programs and scratch memory. Each section below has a `create` function, and then the
/// calls that such a functor takes.
typedef struct glu_functor glu_functor;

enum
{
    GLU_CONFIG_NO_RESTORE_STATE = 1, ///< Leaves the program and the bindings changed, and takes less CPU time.
    GLU_CONFIG_NO_VALIDATE = 2,      ///< Skips most checks of the context, buffers and textures.
    GLU_CONFIG_NO_EXIT_BARRIERS = 4, ///< The barrier after a call is yours to issue.
    GLU_CONFIG_FORCE_PORTABLE = 8    ///< Uses plain GLSL 430 whatever the driver offers.
};

typedef struct glu_config
{
    /// Called when the functor or its `create` fails. It must return normally. If NULL, the message goes to stderr.
    void(GLU_C_CALL* on_error)(glu_error error, const char* message, void* user_data);
    void* user_data;
    uint32_t flags;
    uint32_t exit_barriers; ///< The glMemoryBarrier bits that end a call. 0: all.
    size_t reserved[6];
} glu_config;

/// Frees the functor and its scratch. Its programs go to a pool, for later functors to reuse. Does nothing with NULL.
GLU_C_API void GLU_C_CALL glu_destroy(glu_functor* functor);

/// These set a uniform that a preamble declares outside any block. `count` is in scalars: 4 for a vec4. The value holds
/// until set again. A call that reads the uniform is refused if the count or type is wrong. Integers convert to floats,
/// and also set bools.
GLU_C_API bool GLU_C_CALL glu_set_floats(glu_functor* functor, const char* name, const float* values, size_t count);
GLU_C_API bool GLU_C_CALL glu_set_doubles(glu_functor* functor, const char* name, const double* values, size_t count);
GLU_C_API bool GLU_C_CALL glu_set_ints(glu_functor* functor, const char* name, const int32_t* values, size_t count);
GLU_C_API bool GLU_C_CALL glu_set_uints(glu_functor* functor, const char* name, const uint32_t* values, size_t count);

/// The same for raw bytes, of which only the size can be checked.
GLU_C_API bool GLU_C_CALL glu_set(glu_functor* functor, const char* name, const void* data, size_t bytes);

/// Allocates for calls on up to `max_count` elements, and compiles the basic call on dense views.
GLU_C_API bool GLU_C_CALL glu_reserve(glu_functor* functor, size_t max_count);

/// The GPU memory that the functor holds.
GLU_C_API size_t GLU_C_CALL glu_scratch_bytes(glu_functor* functor);

/// Whether calls in the current context take the tuned path, and not the portable one.
GLU_C_API bool GLU_C_CALL glu_is_tuned(glu_functor* functor);

/// Frees the functor's memory, and the programs that no other functor holds. The functor stays usable, in any context.
GLU_C_API bool GLU_C_CALL glu_release(glu_functor* functor);

/// Deletes the programs that destroyed functors have left in the current context's pool.
GLU_C_API bool GLU_C_CALL glu_release_pooled_programs(void);

// ---- Rehearsals

/// Runs `calls`, and rehearses each glu call that it makes on this thread: the call is checked, compiles its programs
/// and allocates for its size and all smaller ones, but does no work on the GPU. Returns false if any call is refused.
/// `calls` may run twice, and must return normally.
GLU_C_API bool GLU_C_CALL glu_rehearse(void(GLU_C_CALL* calls)(void* user_data), void* user_data);

typedef int32_t glu_readiness;
enum
{
    GLU_READINESS_REFUSED = 0,
    GLU_READINESS_COMPILING = 1,
    GLU_READINESS_READY = 2
};

/// Like glu_rehearse(), but never waits for the driver's compiler threads. Call it each frame while it says COMPILING.
GLU_C_API glu_readiness GLU_C_CALL glu_rehearse_async(void(GLU_C_CALL* calls)(void* user_data), void* user_data);

// ---- Reduce

GLU_C_API glu_functor* GLU_C_CALL glu_reduce_create(glu_type type, const glu_operator* op, const glu_config* config);

/// `7 0 2 5` gives `14`.
GLU_C_API bool GLU_C_CALL glu_reduce(glu_functor* reduce, const glu_view* in, const glu_location* out);

/// `7 0 | | 2 5` gives `7 0 7`.
GLU_C_API bool GLU_C_CALL glu_reduce_segments(glu_functor* reduce, const glu_view* in, const glu_view* out,
                                              const glu_segments* segments);

// ---- BlellochScan

typedef int32_t glu_scan_kind;
enum
{
    GLU_SCAN_EXCLUSIVE = 0, ///< `7 0 2 5` gives `0 7 7 9`.
    GLU_SCAN_INCLUSIVE = 1  ///< `7 0 2 5` gives `7 7 9 14`.
};

GLU_C_API glu_functor* GLU_C_CALL glu_scan_create(glu_type type, const glu_operator* op, glu_scan_kind kind,
                                                  const glu_config* config);

/// `out` may be the same view as `in`. The optional `total` gets the fold of all elements.
GLU_C_API bool GLU_C_CALL glu_scan(glu_functor* scan, const glu_view* in, const glu_view* out,
                                   const glu_location* total);

/// Starts afresh in each segment.
GLU_C_API bool GLU_C_CALL glu_scan_segments(glu_functor* scan, const glu_view* in, const glu_view* out,
                                            const glu_segments* segments);

// ---- RadixSort

typedef int32_t glu_order;
enum
{
    GLU_ORDER_ASCENDING = 0,
    GLU_ORDER_DESCENDING = 1
};

/// Always optional. Only bits [begin_bit, end_bit) of a key's order-preserving unsigned form are compared.
typedef struct glu_sort_options
{
    glu_order order;
    uint32_t begin_bit;
    uint32_t end_bit; ///< 0: up to the key's last bit.
    size_t reserved[4];
} glu_sort_options;

/// Keys are scalars. `value` matters only to calls with values. The sort is stable, in either order.
GLU_C_API glu_functor* GLU_C_CALL glu_sort_create(glu_type key, glu_type value, const glu_config* config);

/// In place: keys `2 1 2 0` become `0 1 2 2`, and the optional values `a b c d` become `d b a c`.
GLU_C_API bool GLU_C_CALL glu_sort(glu_functor* sort, const glu_view* keys, const glu_view* values,
                                   const glu_sort_options* options);

/// Sorts each segment separately, in place.
GLU_C_API bool GLU_C_CALL glu_sort_segments(glu_functor* sort, const glu_view* keys, const glu_view* values,
                                            const glu_segments* segments, const glu_sort_options* options);

/// Writes the sorted order as uint indices, and leaves the keys unchanged: keys `2 1 2 0` give `3 1 0 2`.
GLU_C_API bool GLU_C_CALL glu_sort_indices(glu_functor* sort, const glu_view* keys, const glu_view* out,
                                           const glu_sort_options* options);

/// Writes the sorted order of the keys that pass their view's filter, and their number to `count`.
GLU_C_API bool GLU_C_CALL glu_sort_indices_filtered(glu_functor* sort, const glu_view* keys, const glu_view* out,
                                                    const glu_location* count, const glu_sort_options* options);

/// The order of each segment, as indices into all of `keys`.
GLU_C_API bool GLU_C_CALL glu_sort_indices_segments(glu_functor* sort, const glu_view* keys, const glu_view* out,
                                                    const glu_segments* segments, const glu_sort_options* options);

// ---- CountIf

/// `predicate` is a GLSL bool expression that can use an element `x` and its index `i`.
GLU_C_API glu_functor* GLU_C_CALL glu_count_if_create(glu_type type, const char* predicate, const char* preamble,
                                                      const glu_config* config);

/// `7 0 2 5` with `x > 2` gives `2`.
GLU_C_API bool GLU_C_CALL glu_count_if(glu_functor* count_if, const glu_view* in, const glu_location* count);

/// A uint for each segment.
GLU_C_API bool GLU_C_CALL glu_count_if_segments(glu_functor* count_if, const glu_view* in, const glu_view* counts,
                                                const glu_segments* segments);

// ---- Compact

GLU_C_API glu_functor* GLU_C_CALL glu_compact_create(glu_type type, const char* predicate, const char* preamble,
                                                     const glu_config* config);

/// `7 0 2 5` with `x > 2` gives `7 5` and a count of 2. `out` may be `in`, and `count` may be `in->counted_by`.
GLU_C_API bool GLU_C_CALL glu_compact(glu_functor* compact, const glu_view* in, const glu_view* out,
                                      const glu_location* count);

/// Writes the indices of the matches, as uints: `7 0 2 5` with `x > 2` gives `0 3`.
GLU_C_API bool GLU_C_CALL glu_compact_indices(glu_functor* compact, const glu_view* in, const glu_view* out,
                                              const glu_location* count);

/// Writes the matches and then the rest: `7 0 2 5` with `x > 2` gives `7 5 0 2`.
GLU_C_API bool GLU_C_CALL glu_compact_partition(glu_functor* compact, const glu_view* in, const glu_view* out,
                                                const glu_location* count);

/// Keeps record i of `in` where the predicate holds for key i. The keys may be a field of `in`, and `out` may be `in`.
GLU_C_API bool GLU_C_CALL glu_compact_records(glu_functor* compact, const glu_view* keys, const glu_view* in,
                                              const glu_view* out, size_t record_bytes, const glu_location* count);

// ---- Copy

GLU_C_API glu_functor* GLU_C_CALL glu_copy_create(glu_type type, const glu_config* config);

/// For records of any multiple of 4 bytes.
GLU_C_API glu_functor* GLU_C_CALL glu_copy_create_for_records(size_t element_bytes, const glu_config* config);

/// `out[i] = in[i]`.
GLU_C_API bool GLU_C_CALL glu_copy(glu_functor* copy, const glu_view* in, const glu_view* out);

/// `out[i] = in[indices[i]]`. An index out of range gives zeros.
GLU_C_API bool GLU_C_CALL glu_copy_gather(glu_functor* copy, const glu_view* in, const glu_view* indices,
                                          const glu_view* out);

/// `out[indices[i]] = in[i]`. An index out of range is dropped.
GLU_C_API bool GLU_C_CALL glu_copy_scatter(glu_functor* copy, const glu_view* in, const glu_view* indices,
                                           const glu_view* out);

/// Copies `in` to `out` from element `count` on, and adds the number copied to `count`. Stops at the end of `out`.
GLU_C_API bool GLU_C_CALL glu_copy_append(glu_functor* copy, const glu_view* in, const glu_view* out,
                                          const glu_location* count);

// ---- ReduceByKey

GLU_C_API glu_functor* GLU_C_CALL glu_reduce_by_key_create(glu_type key, glu_type value, const glu_operator* op,
                                                           const glu_config* config);

/// Keys `4 4 9 4` and values `1 2 3 4` give keys `4 9 4`, values `3 3 4` and a count of 3.
GLU_C_API bool GLU_C_CALL glu_reduce_by_key(glu_functor* reduce_by_key, const glu_view* keys, const glu_view* values,
                                            const glu_view* out_keys, const glu_view* out_values,
                                            const glu_location* count);

/// Writes only each run's key, and the number of runs.
GLU_C_API bool GLU_C_CALL glu_reduce_by_key_unique(glu_functor* reduce_by_key, const glu_view* keys,
                                                   const glu_view* out_keys, const glu_location* count);

/// Writes only the number of runs.
GLU_C_API bool GLU_C_CALL glu_reduce_by_key_count_runs(glu_functor* reduce_by_key, const glu_view* keys,
                                                       const glu_location* count);

// ---- Histogram

GLU_C_API glu_functor* GLU_C_CALL glu_histogram_create(glu_type type, const glu_config* config);

/// `counts` has a uint for each bin, and an integer is its own bin: `2 0 2 9` in three bins gives `1 0 2`.
GLU_C_API bool GLU_C_CALL glu_histogram(glu_functor* histogram, const glu_view* in, const glu_view* counts);

/// Equal bins from low to high. A float or double equal to `high` is in the last bin; such an integer is in none.
GLU_C_API bool GLU_C_CALL glu_histogram_range(glu_functor* histogram, const glu_view* in, const glu_view* counts,
                                              double low, double high);

// ---- TopK

GLU_C_API glu_functor* GLU_C_CALL glu_top_k_create(glu_type key, const glu_config* config);

/// The indices of the first k keys in order, as many as `out` holds: keys `2 1 2 0` give `3 1 0` for k = 3.
GLU_C_API bool GLU_C_CALL glu_top_k_indices(glu_functor* top_k, const glu_view* keys, const glu_view* out,
                                            glu_order order);

/// The same for each segment, which gets an equal share of `out`.
GLU_C_API bool GLU_C_CALL glu_top_k_indices_segments(glu_functor* top_k, const glu_view* keys, const glu_view* out,
                                                     const glu_segments* segments, glu_order order);

/// The key of rank `floor(q * (n - 1))` among the n keys that are not NaN.
GLU_C_API bool GLU_C_CALL glu_top_k_quantile(glu_functor* top_k, const glu_view* keys, double q,
                                             const glu_location* out);

// ---- Search

GLU_C_API glu_functor* GLU_C_CALL glu_search_create(glu_type key, const glu_config* config);

/// How many keys are less than each query: among `1 3 3 7`, the queries `3 9` give `1 4`.
GLU_C_API bool GLU_C_CALL glu_search_lower_bound(glu_functor* search, const glu_view* sorted, const glu_view* queries,
                                                 const glu_view* out);

/// How many keys are less than or equal to each query: among `1 3 3 7`, the queries `3 9` give `3 4`.
GLU_C_API bool GLU_C_CALL glu_search_upper_bound(glu_functor* search, const glu_view* sorted, const glu_view* queries,
                                                 const glu_view* out);

// ---- For bindings

/// Like glu_set_doubles(), for a language with one type of number. The values convert to the uniform's own type. For an
/// integer uniform, the call that reads it is refused if a value is not whole or is out of range.
GLU_C_API bool GLU_C_CALL glu_set_numbers(glu_functor* functor, const char* name, const double* values, size_t count);

// NOLINTEND(modernize-use-using)
#ifdef __cplusplus
}
#endif
