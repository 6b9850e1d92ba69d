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
    {"bucket_sort_max", &glu::detail::Tuning::bucket_sort_max},
    {"bucket_size", &glu::detail::Tuning::bucket_size},
};
} // namespace bench
