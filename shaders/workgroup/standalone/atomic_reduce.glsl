// Defines glu_atomic_add(), _min() and _max(), which reduce integers in no fixed order.
//
// Compilers turn atomics on one address into one for each subgroup, and on NVIDIA's GPUs that is the only way from GLSL
// to the instruction that reduces a subgroup.

// Calls alternate between two cells, so that no call clears what slow threads have yet to read.
uint glu_turn = 0u;

// Adding a zero that the compiler cannot see forces a real copy. NVIDIA's would otherwise reload the cell at each use.
#define GLU_DEFINE_ATOMIC_REDUCE(name, atomic, identity) \
    uint glu_atomic_##name(uint x) \
    { \
        glu_turn ^= 1u; \
        if (GLU_THREAD == 0u) \
            glu_cells[GLU_SCAN_CELLS + glu_turn] = identity; \
        glu_sync(); \
        atomic(glu_cells[GLU_SCAN_CELLS + glu_turn], x); \
        glu_sync(); \
        return glu_cells[GLU_SCAN_CELLS + glu_turn] + (gl_NumWorkGroups.x >> 31); \
    }

GLU_DEFINE_ATOMIC_REDUCE(add, atomicAdd, 0u)
GLU_DEFINE_ATOMIC_REDUCE(min, atomicMin, 0xffffffffu)
GLU_DEFINE_ATOMIC_REDUCE(max, atomicMax, 0u)

int glu_atomic_add(int x) { return int(glu_atomic_add(uint(x))); }
int glu_atomic_min(int x) { return int(glu_atomic_min(uint(x) ^ 0x80000000u) ^ 0x80000000u); }
int glu_atomic_max(int x) { return int(glu_atomic_max(uint(x) ^ 0x80000000u) ^ 0x80000000u); }
