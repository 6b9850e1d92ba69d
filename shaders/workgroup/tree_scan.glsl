// Defines glu_scan_NAME() and glu_fold_NAME() without subgroups, on a tree with `children` to a node, a power of two.
//
// Blelloch's up-sweep leaves each node's sum in the cell of its last leaf. Then no down-sweep is needed: each thread
// joins the few nodes that lie left of its path.
//
// glu_load_STORAGE() and glu_store_STORAGE() must reach GLU_TREE_CELLS cells of shared memory. The file that includes
// this one also gives GLU_THREADS, GLU_THREAD, GLU_PADDED() and glu_sync().

#define GLU_TREE_ROOT GLU_PADDED(GLU_THREADS - 1u)

// The next call overwrites the root too soon for it to be read in place, so it is copied. There are two copies because
// NVIDIA's compiler loads a shared word at a fixed address again at each use, however many barriers later.
#define GLU_TREE_TOTAL (GLU_TREE_ROOT + 1u + GLU_THREAD % 2u)
#define GLU_TREE_CELLS (GLU_TREE_ROOT + 3u)

// The cell of the node over `width` leaves from `first`. The last node of a level may have fewer.
uint glu_tree_node(uint first, uint width)
{
    uint last = min(first + width - 1u, GLU_THREADS - 1u);
    return GLU_PADDED(last);
}

// Whether the node from leaf `first` reaches `offset` leaves further. If the thread count is a power of two, all nodes
// of a level are alike, and the compiler can tell.
bool glu_tree_reaches(uint first, uint offset)
{
    return ((GLU_THREADS & (GLU_THREADS - 1u)) == 0u ? offset : first + offset) < GLU_THREADS;
}

#define GLU_DEFINE_TREE_SCAN(name, T, join, identity, storage, children) \
    T glu_scan_##name(T x, out T total) \
    { \
        glu_store_##storage(GLU_PADDED(GLU_THREAD), x); \
        glu_sync(); \
        uint width = 1u; \
        for (; width < GLU_THREADS; width *= children) \
        { \
            uint first = GLU_THREAD * children * width; \
            if (first < GLU_THREADS) \
            { \
                T sums[children]; \
                for (uint j = 0u; j < children; ++j) \
                    sums[j] = glu_load_##storage(glu_tree_node(first + j * width, width)); \
                for (uint j = 1u; j < children; ++j) \
                    if (glu_tree_reaches(first, j * width)) \
                    { \
                        sums[j] = join(sums[j - 1u], sums[j]); \
                        glu_store_##storage(glu_tree_node(first + j * width, width), sums[j]); \
                    } \
            } \
            glu_sync(); \
        } \
        if (GLU_THREAD < 2u) \
            glu_store_##storage(GLU_TREE_TOTAL, glu_load_##storage(GLU_TREE_ROOT)); \
        T before = identity; \
        for (width /= children; width > 0u; width /= children) \
            if ((GLU_THREAD & ((children - 1u) * width)) != 0u) \
                before = join(before, glu_load_##storage(GLU_PADDED((GLU_THREAD & -width) - 1u))); \
        glu_sync(); \
        total = glu_load_##storage(GLU_TREE_TOTAL); \
        return before; \
    } \
    T glu_fold_##name(T x) \
    { \
        T total; \
        glu_scan_##name(x, total); \
        return total; \
    }
