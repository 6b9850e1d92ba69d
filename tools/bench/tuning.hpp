// The fields of glu's tuning table that --tune can set.
#pragma once

#include <glad/gl.h>

#include "glu.hpp"

#include <cstdint>
#include <map>
#include <string>

namespace bench
{
inline const std::map<std::string, uint32_t glu::detail::Tuning::*> tuning_fields = {
    {"reduce_threads", &glu::detail::Tuning::reduce_threads},
    {"reduce_rows", &glu::detail::Tuning::reduce_rows},
    {"reduce_groups", &glu::detail::Tuning::reduce_groups},
    {"row_threads", &glu::detail::Tuning::row_threads},
    {"row_size_max", &glu::detail::Tuning::row_size_max},
    {"scan_threads", &glu::detail::Tuning::scan_threads},
    {"scan_rows", &glu::detail::Tuning::scan_rows},
    {"short_scan_rows", &glu::detail::Tuning::short_scan_rows},
    {"short_scan_max", &glu::detail::Tuning::short_scan_max},
    {"compact_rows", &glu::detail::Tuning::compact_rows},
    {"segmented_rows", &glu::detail::Tuning::segmented_rows},
    {"scan_groups", &glu::detail::Tuning::scan_groups},
    {"node_stride", &glu::detail::Tuning::node_stride},
    {"stage_words", &glu::detail::Tuning::stage_words},
    {"copy_threads", &glu::detail::Tuning::copy_threads},
    {"copy_groups", &glu::detail::Tuning::copy_groups},
    {"copy_words", &glu::detail::Tuning::copy_words},
    {"tile_threads", &glu::detail::Tuning::tile_threads},
    {"least_tile_items", &glu::detail::Tuning::least_tile_items},
    {"tile_items", &glu::detail::Tuning::tile_items},
    {"tile_sort_max", &glu::detail::Tuning::tile_sort_max},
    {"segment_tile", &glu::detail::Tuning::segment_tile},
    {"crowded_bin", &glu::detail::Tuning::crowded_bin},
    {"bucket_sort_max", &glu::detail::Tuning::bucket_sort_max},
    {"bucket_groups", &glu::detail::Tuning::bucket_groups},
    {"bucket_size", &glu::detail::Tuning::bucket_size},
    {"bucket_room", &glu::detail::Tuning::bucket_room},
    {"uneven_bucket_room", &glu::detail::Tuning::uneven_bucket_room},
    {"oversampling", &glu::detail::Tuning::oversampling},
    {"radix_threads", &glu::detail::Tuning::radix_threads},
    {"radix_items", &glu::detail::Tuning::radix_items},
    {"radix_groups", &glu::detail::Tuning::radix_groups},
    {"look_back", &glu::detail::Tuning::look_back},
    {"onesweep_min", &glu::detail::Tuning::onesweep_min},
    {"blocked_max", &glu::detail::Tuning::blocked_max},
    {"blocked_items", &glu::detail::Tuning::blocked_items},
    {"blocked_look_back", &glu::detail::Tuning::blocked_look_back},
    {"status_block", &glu::detail::Tuning::status_block},
    {"histogram_threads", &glu::detail::Tuning::histogram_threads},
    {"histogram_rows", &glu::detail::Tuning::histogram_rows},
    {"histogram_groups", &glu::detail::Tuning::histogram_groups},
};
} // namespace bench
