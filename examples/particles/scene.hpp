#pragma once

namespace particles
{
/// All that one frame depends on. The camera orbits the origin; angles are in radians.
struct Scene
{
    float seconds = 0;
    float yaw = 0.12F;
    float pitch = 0.1F;
    float distance = 10.8F;
    bool sorted = true;
};
} // namespace particles
