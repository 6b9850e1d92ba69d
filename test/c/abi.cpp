// Programs and bindings that are already built rely on these layouts. A new field takes the place of a reserved word.
#include "glu_c.h"

#if SIZE_MAX == UINT64_MAX
#define LIES_AT(type, field, offset, bytes)                                                                            \
    static_assert(offsetof(type, field) == (offset) && sizeof(decltype(type::field)) == (bytes))

static_assert(sizeof(glu_location) == 16);
LIES_AT(glu_location, buffer, 0, 4);
LIES_AT(glu_location, offset, 8, 8);

static_assert(sizeof(glu_view) == 160);
LIES_AT(glu_view, buffer, 0, 4);
LIES_AT(glu_view, flags, 4, 4);
LIES_AT(glu_view, count, 8, 8);
LIES_AT(glu_view, offset, 16, 8);
LIES_AT(glu_view, stride, 24, 8);
LIES_AT(glu_view, width, 32, 8);
LIES_AT(glu_view, height, 40, 8);
LIES_AT(glu_view, row_pitch, 48, 8);
LIES_AT(glu_view, counted_by, 56, 16);
LIES_AT(glu_view, texture, 72, 4);
LIES_AT(glu_view, level, 76, 4);
LIES_AT(glu_view, packing, 80, 4);
LIES_AT(glu_view, filter, 88, 8);
LIES_AT(glu_view, mapping, 96, 8);
LIES_AT(glu_view, filter_mapped, 104, 8);
LIES_AT(glu_view, through, 112, 8);
LIES_AT(glu_view, x, 120, 8);
LIES_AT(glu_view, y, 128, 8);
LIES_AT(glu_view, z, 136, 8);
LIES_AT(glu_view, depth, 144, 8);

static_assert(sizeof(glu_segments) == 32);
LIES_AT(glu_segments, size, 0, 8);
LIES_AT(glu_segments, offsets, 8, 8);

static_assert(sizeof(glu_operator) == 48);
LIES_AT(glu_operator, built_in, 0, 4);
LIES_AT(glu_operator, expression, 8, 8);
LIES_AT(glu_operator, identity, 16, 8);
LIES_AT(glu_operator, preamble, 24, 8);

static_assert(sizeof(glu_sort_options) == 48);
LIES_AT(glu_sort_options, order, 0, 4);
LIES_AT(glu_sort_options, begin_bit, 4, 4);
LIES_AT(glu_sort_options, end_bit, 8, 4);

static_assert(sizeof(glu_config) == 72);
LIES_AT(glu_config, on_error, 0, 8);
LIES_AT(glu_config, user_data, 8, 8);
LIES_AT(glu_config, flags, 16, 4);
LIES_AT(glu_config, exit_barriers, 20, 4);
#endif
