#include "self_check.hpp"

#include "checklist.hpp"
#include "cloud.hpp"

#include <algorithm>
#include <cmath>
#include <cstdlib>
#include <tuple>

namespace particles
{
namespace
{
/// The GPU's sines are not the CPU's.
constexpr float tolerance = 1e-3F;

struct Sighting
{
    float depth;
    float margin; // to the nearest side of the view, and negative outside it
};

/// As in shaders.hpp.
Sighting sight(const Particle& particle, const Scene& scene, const Picture& picture)
{
    constexpr float focal_length = 2.6F;
    constexpr float near_plane = 0.5F;
    const auto rotate = [](float& a, float& b, float angle) {
        std::tie(a, b) =
            std::pair(std::cos(angle) * a - std::sin(angle) * b, std::cos(angle) * b + std::sin(angle) * a);
    };

    float x = particle.position[0];
    float y = particle.position[1];
    float z = particle.position[2];
    rotate(x, z, scene.yaw);
    rotate(y, z, scene.pitch);
    x *= static_cast<float>(picture.height()) / static_cast<float>(picture.width());
    const float depth = scene.distance - z;
    return {depth, depth - std::max({near_plane, focal_length * std::abs(x), focal_length * std::abs(y)})};
}

/// Whether each particle in view is drawn once, and no other.
bool draws_those_in_view(const std::vector<uint32_t>& order, const std::vector<Sighting>& sightings)
{
    std::vector<int> times(sightings.size());
    for (const uint32_t index : order)
    {
        times.at(index)++;
    }
    const auto is_right = [](const Sighting& sighting, int drawn)
    { return drawn == 0 ? sighting.margin < tolerance : drawn == 1 && sighting.margin > -tolerance; };
    return std::equal(sightings.begin(), sightings.end(), times.begin(), is_right);
}

bool is_back_to_front(const std::vector<uint32_t>& order, const std::vector<Sighting>& sightings)
{
    float nearest = INFINITY;
    const auto is_in_turn = [&](uint32_t index)
    {
        nearest = std::min(nearest, sightings.at(index).depth);
        return sightings[index].depth < nearest + tolerance;
    };
    return std::all_of(order.begin(), order.end(), is_in_turn);
}

/// The share of the channels that differ by enough to see.
double difference(const std::vector<uint8_t>& a, const std::vector<uint8_t>& b)
{
    double differing = 0;
    for (size_t i = 0; i < a.size(); i++)
    {
        differing += std::abs(a[i] - b[i]) > 16 ? 1 : 0;
    }
    return differing / static_cast<double>(a.size());
}
} // namespace

int run_self_check(size_t count)
{
    Checklist checklist;
    support::Timestamps stamps;
    Cloud cloud(count);
    const Picture picture(GL_RGBA8, 480, 270);
    Scene scene;
    scene.distance = 6; // so close that part of the cloud is out of view

    scene.sorted = false;
    for (int frame = 0; frame < 2; frame++)
    {
        cloud.prepare_in_background();
        cloud.render(scene, picture, stamps);
    }
    const std::vector<uint8_t> early = picture.read();
    std::vector<Sighting> sightings;
    for (const Particle& particle : cloud.read_particles())
    {
        sightings.push_back(sight(particle, scene, picture));
    }

    cloud.prepare();
    cloud.render(scene, picture, stamps);
    const std::vector<uint8_t> unsorted = picture.read();
    std::vector<uint32_t> order = cloud.read_draw_order();
    std::printf("%zu of %zu particles in view\n", order.size(), count);
    checklist.check("Some particles are culled and some are not", !order.empty() && order.size() < count);
    checklist.check("Without the sort, those in view are drawn in their own order",
                    draws_those_in_view(order, sightings) && std::is_sorted(order.begin(), order.end()));
    checklist.check("An early frame, while glu compiles, looks the same", difference(early, unsorted) < 0.02);

    scene.sorted = true;
    cloud.render(scene, picture, stamps);
    const std::vector<uint8_t> sorted = picture.read();
    order = cloud.read_draw_order();
    checklist.check("With the sort, they are drawn back to front",
                    draws_those_in_view(order, sightings) && is_back_to_front(order, sightings));
    checklist.check("The two pictures differ", difference(sorted, unsorted) > 0.05);

    cloud.render(scene, picture, stamps);
    checklist.check("The same frame again gives the same picture", difference(sorted, picture.read()) == 0);
    return checklist.exit_code();
}
} // namespace particles
