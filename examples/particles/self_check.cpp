#include "self_check.hpp"

#include "checklist.hpp"
#include "cloud.hpp"

#include <algorithm>
#include <cstdlib>

namespace particles
{
namespace
{
std::vector<uint32_t> visible_indices(const std::vector<Particle>& particles)
{
    std::vector<uint32_t> visible;
    for (uint32_t i = 0; i < particles.size(); i++)
    {
        if (particles[i].depth > 0)
        {
            visible.push_back(i);
        }
    }
    return visible;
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
    cloud.render(scene, picture, stamps);
    const std::vector<uint8_t> unsorted = picture.read();
    const std::vector<Particle> particles = cloud.read_particles();
    std::vector<uint32_t> order = visible_indices(particles);
    std::printf("%zu of %zu particles in view\n", order.size(), count);
    checklist.check("Some particles are culled and some are not", !order.empty() && order.size() < count);
    checklist.check("Without the sort, those in view are drawn in their own order", cloud.read_draw_order() == order);

    scene.sorted = true;
    cloud.render(scene, picture, stamps);
    const std::vector<uint8_t> sorted = picture.read();
    std::stable_sort(order.begin(), order.end(),
                     [&](uint32_t a, uint32_t b) { return particles[a].depth > particles[b].depth; });
    checklist.check("With it, they are drawn back to front", cloud.read_draw_order() == order);
    checklist.check("The two pictures differ", difference(sorted, unsorted) > 0.05);

    cloud.render(scene, picture, stamps);
    checklist.check("The same frame again gives the same picture", difference(sorted, picture.read()) == 0);
    return checklist.exit_code();
}
} // namespace particles
