// The C side of python_overhead.py: the same calls, each in a loop.

#include <glu_c.h>

// Stands in for a dispatch or a barrier, whose time on a software renderer would drown the difference.
void do_nothing(void) {}

bool reduce(const uint32_t* buffers, size_t count, int calls)
{
    glu_functor* const sum = glu_reduce_create(GLU_TYPE_FLOAT, NULL, NULL);
    const glu_view in = {.buffer = buffers[0], .count = count};
    const glu_location out = {.buffer = buffers[1]};
    bool is_accepted = true;
    for (int i = 0; i < calls && is_accepted; ++i)
        is_accepted = glu_reduce(sum, &in, &out);
    glu_destroy(sum);
    return is_accepted;
}

bool depth_sort(const uint32_t* buffers, size_t count, int calls)
{
    glu_functor* const sort = glu_sort_create(GLU_TYPE_FLOAT, GLU_TYPE_UINT, NULL);
    glu_mapping* const depth =
        glu_mapping_create(GLU_TYPE_VEC3, GLU_TYPE_FLOAT, "dot(view_z, vec4(x, 1.0))", "uniform vec4 view_z;");
    glu_predicate* const in_front = glu_predicate_create("x > 0.1", NULL);
    const glu_view keys = {
        .buffer = buffers[0], .count = count, .stride = 32, .mapping = depth, .filter_mapped = in_front};
    const glu_view out = {.buffer = buffers[1], .count = count};
    const glu_location drawn = {.buffer = buffers[2]};
    const glu_sort_options options = {.order = GLU_ORDER_DESCENDING};
    const float view_z[4] = {0, 0, 1, 0};
    bool is_accepted = glu_set_floats(sort, "view_z", view_z, 4);
    for (int i = 0; i < calls && is_accepted; ++i)
        is_accepted = glu_sort_indices_filtered(sort, &keys, &out, &drawn, &options);
    glu_predicate_destroy(in_front);
    glu_mapping_destroy(depth);
    glu_destroy(sort);
    return is_accepted;
}
