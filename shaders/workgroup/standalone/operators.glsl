// GLSL has no templates, so a scan is a macro of its type, its operator and its storage.
#if GLU_WORKGROUP_SUBGROUPS

#include "workgroup/standalone/raking_scan.glsl"

#define GLU_SCAN_CELLS GLU_RAKING_CELLS
#define GLU_DEFINE_SCAN_IN(storage, name, T, join, identity) GLU_DEFINE_RAKING_SCAN(name, T, join, identity, storage)

#else

#include "workgroup/tree_scan.glsl"

#define GLU_SCAN_CELLS GLU_TREE_CELLS
#define GLU_DEFINE_SCAN_IN(storage, name, T, join, identity) GLU_DEFINE_TREE_SCAN(name, T, join, identity, storage, 4u)

#endif

#define GLU_DEFINE_SCAN(name, T, join, identity) \
    shared T glu_cells_##name[GLU_SCAN_CELLS]; \
    T glu_load_##name(uint cell) { return glu_cells_##name[cell]; } \
    void glu_store_##name(uint cell, T x) { glu_cells_##name[cell] = x; } \
    GLU_DEFINE_SCAN_IN(name, name, T, join, T(identity)) \
    T glu_reduce_##name(T x) { return glu_fold_##name(x); }

#ifdef GLU_WORKGROUP_SORT_ITEMS
const uint GLU_SORT_CELLS = GLU_PADDED(GLU_THREADS * uint(GLU_WORKGROUP_SORT_ITEMS)) + 1u;
#else
const uint GLU_SORT_CELLS = 0u;
#endif

// All the built-in calls share this.
shared uint glu_cells[max(GLU_SORT_CELLS, GLU_SCAN_CELLS + 2u)];

#include "workgroup/standalone/atomic_reduce.glsl"

// A vector goes through the scalar's cells one component at a time, so that it takes no more shared memory.
#define GLU_DEFINE_VECTOR_SCAN(name, T, Vector, components) \
    Vector glu_scan_##name(Vector x, out Vector total) \
    { \
        total = x; \
        for (int c = 0; c < components; ++c) \
        { \
            T component_total; \
            x[c] = glu_scan_##name(x[c], component_total); \
            total[c] = component_total; \
        } \
        return x; \
    } \
    Vector glu_reduce_##name(Vector x) \
    { \
        for (int c = 0; c < components; ++c) \
            x[c] = glu_reduce_##name(x[c]); \
        return x; \
    }

#define GLU_DEFINE_OPERATOR(storage, name, T, Vector, join, identity, reduce) \
    GLU_DEFINE_SCAN_IN(storage, name, T, join, identity) \
    T glu_reduce_##name(T x) { return reduce##name(x); } \
    GLU_DEFINE_VECTOR_SCAN(name, T, Vector##2, 2) \
    GLU_DEFINE_VECTOR_SCAN(name, T, Vector##3, 3) \
    GLU_DEFINE_VECTOR_SCAN(name, T, Vector##4, 4)

#define GLU_DEFINE_TYPE(storage, T, Vector, from_bits, to_bits, least, greatest, reduce) \
    T glu_load_##storage(uint cell) { return from_bits(glu_cells[cell]); } \
    void glu_store_##storage(uint cell, T x) { glu_cells[cell] = to_bits(x); } \
    T glu_add(T left, T right) { return left + right; } \
    GLU_DEFINE_OPERATOR(storage, add, T, Vector, glu_add, T(0), reduce) \
    GLU_DEFINE_OPERATOR(storage, min, T, Vector, min, greatest, reduce) \
    GLU_DEFINE_OPERATOR(storage, max, T, Vector, max, least, reduce)

#define GLU_INFINITY uintBitsToFloat(0x7f800000u)

GLU_DEFINE_TYPE(as_uint, uint, uvec, uint, uint, 0u, 0xffffffffu, glu_atomic_)
GLU_DEFINE_TYPE(as_int, int, ivec, int, uint, int(0x80000000u), 0x7fffffff, glu_atomic_)
GLU_DEFINE_TYPE(as_float, float, vec, uintBitsToFloat, floatBitsToUint, -GLU_INFINITY, GLU_INFINITY, glu_fold_)
