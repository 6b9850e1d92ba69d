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

std::vector<Sighting> sight_all(const Cloud& cloud, const Scene& scene, const Picture& picture)
{
    std::vector<Sighting> sightings;
    for (const Particle& particle : cloud.read_particles())
    {
        sightings.push_back(sight(particle, scene, picture));
    }
    return sightings;
}

/// Runs frames until embers have died, and requires the others to keep their order, with new ones after them.
bool renews_embers(Cloud& cloud, size_t smoke, Scene& scene, const Picture& picture)
{
    constexpr float step = 0.25F;
    support::Timestamps stamps;
    std::vector<float> lives;
    for (bool has_lost_one = false; !has_lost_one;)
    {
        scene.seconds += step;
        cloud.render(scene, picture, stamps);
        std::vector<float> survivors;
        for (const float life : lives)
        {
            if (life > step)
                survivors.push_back(life - step);
        }
        has_lost_one = survivors.size() < lives.size();

        const std::vector<Particle> all = cloud.read_particles();
        lives.resize(all.size() - smoke);
        std::transform(all.data() + smoke, all.data() + all.size(), lives.begin(),
                       [](auto& ember) { return ember.life; });
        if (lives.size() <= survivors.size() || !std::equal(survivors.begin(), survivors.end(), lives.begin()))
            return false;
    }
    return true;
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
    const std::vector<Sighting> sightings = sight_all(cloud, scene, picture);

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

    checklist.check("Embers die and are born", renews_embers(cloud, count, scene, picture));
    checklist.check("The living ones are drawn with the smoke",
                    draws_those_in_view(cloud.read_draw_order(), sight_all(cloud, scene, picture)));
    return checklist.exit_code();
}
} // namespace particles
