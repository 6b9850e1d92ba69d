#pragma once

#include "rows.hpp"

namespace bench
{
/// dist/workgroup.glsl beside CUB's block calls, each in a kernel that loads, makes the calls and stores.
void add_workgroup_rows(std::vector<Row>& rows, bool quick);
} // namespace bench
