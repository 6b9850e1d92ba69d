#pragma once

namespace kernels
{
/// From now on, GL answers glu's questions as NVIDIA's driver does on an H100. So glu plans for 32 lanes and for
/// workgroups that wait, whatever the real driver could compile.
void pose_as_nvidia();
} // namespace kernels
