#pragma once

namespace support
{
/// The text of dist/workgroup.glsl.
inline constexpr char workgroup_glsl[] = {
#include "workgroup_glsl.inc"
    0};
} // namespace support
