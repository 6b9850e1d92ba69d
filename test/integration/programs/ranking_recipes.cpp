// The recipes of Histogram, TopK and Search, each against the CPU.

#include "recipes.hpp"

#include <array>
#include <cmath>

void recipes_spatial_hash_grid_1();
void recipes_nearest_lights_1();
void recipes_picking_1();
void recipes_weighted_sampling_1();
void recipes_particle_emission_1();

namespace
{
/// The indices of `of`, in its stable order.
Words order_of(const Words& of)
{
    Words order(of.size());
    std::iota(order.begin(), order.end(), 0);
    std::stable_sort(order.begin(), order.end(), [&](uint32_t a, uint32_t b) { return of[a] < of[b]; });
    return order;
}

bool spatial_hash_grid(Buffers& buffers)
{
    constexpr uint32_t cell_count = 1 << 18;
    constexpr uint32_t primes[] = {73856093, 19349663, 83492791};
    std::vector<Particle> cloud(count);
    Words hashes(count);
    Words starts(cell_count + 1);
    for (size_t i = 0; i < count; ++i)
    {
        for (size_t axis = 0; axis < 3; ++axis)
        {
            const int cell = static_cast<int>(random_below(10)) - 5;
            cloud[i].position[axis] = 0.5F * static_cast<float>(cell) + 0.2F;
            hashes[i] ^= static_cast<uint32_t>(cell) * primes[axis] % cell_count;
        }
        ++starts[hashes[i] + 1];
    }
    std::partial_sum(starts.begin(), starts.end(), starts.begin());
    particles = buffers.holding(cloud);
    cells = buffers.of_words(count);
    members = buffers.of_words(count);
    cell_starts = buffers.of_words(starts.size());
    recipes_spatial_hash_grid_1();
    return starts_with(cell_starts, starts) && starts_with(members, order_of(hashes));
}

// Lights lie on whole pixels, so distances that differ do so by far more than any rounding.
bool nearest_lights(Buffers& buffers)
{
    width = 150;
    height = 64;
    constexpr uint32_t columns = 10;
    constexpr uint32_t tiles = 40;
    std::vector<std::array<float, 4>> lights(256);
    for (auto& light : lights)
        light = {static_cast<float>(random_below(150)), static_cast<float>(random_below(64))};
    Words nearest;
    for (uint32_t tile = 0; tile < tiles; ++tile)
    {
        const uint32_t row = tile / columns;
        Words squares;
        for (const auto& light : lights)
        {
            const uint32_t x = tile % columns * 16 + 8 - static_cast<uint32_t>(light[0]);
            const uint32_t y = row * 16 + 8 - static_cast<uint32_t>(light[1]);
            squares.push_back(x * x + y * y);
        }
        const Words order = order_of(squares);
        for (size_t n = 0; n < 8; ++n)
            nearest.push_back(256 * tile + order[n]);
    }
    uniforms = buffers.holding(lights);
    tile_lights = buffers.of_words(nearest.size());
    recipes_nearest_lights_1();
    return starts_with(tile_lights, nearest);
}

// Of the spheres on the ray, one is behind it, and the larger of the others is entered first.
bool picking(Buffers& buffers)
{
    std::vector<Particle> cloud(count, Particle{{5, 0, 1}, 1, {}, 0});
    cloud[10] = {{0, 0, -4}, 1, {}, 0};
    cloud[700] = {{0.5F, 0, 9}, 1, {}, 0};
    cloud[2900] = {{0, 1, 10}, 4, {}, 0};
    particles = buffers.holding(cloud);
    result = buffers.of_words(1);
    const auto gives = [](float x, uint32_t picked)
    {
        ray_origin = {x, 0, 0};
        ray_direction = {0, 0, 1};
        recipes_picking_1();
        return starts_with(result, Words{picked});
    };
    return gives(0, 2900) && gives(-50, 0xffffffff);
}

// Half of the weights are 0. The rest are three times as heavy in the second half of the items.
bool weighted_sampling(Buffers& buffers)
{
    count = 200'000;
    capacity = 100'000;
    std::vector<float> all(count);
    for (size_t i = 0; i < count; ++i)
        all[i] = static_cast<float>(random_below(2) * random_below(1000) * (i < count / 2 ? 1 : 3)) / 3000;
    weights = buffers.holding(all);
    sums = buffers.of_words(count);
    uniforms = buffers.of_words(4);
    picks = buffers.of_words(capacity);
    recipes_weighted_sampling_1();
    const Words picked = first_of(picks, capacity);
    const auto heavy = std::count_if(picked.begin(), picked.end(), [](uint32_t i) { return i >= count / 2; });
    return std::abs(heavy - 75'000) < 1000 &&
           std::all_of(picked.begin(), picked.end(), [&](uint32_t i) { return i < count && all[i] > 0; });
}

bool particle_emission(Buffers& buffers)
{
    Words wanted(count);
    Words expected;
    for (uint32_t emitter = 0; emitter < count; ++emitter)
    {
        wanted[emitter] = random_below(2) * random_below(9);
        expected.insert(expected.end(), wanted[emitter], emitter);
    }
    const auto total = static_cast<uint32_t>(expected.size());
    capacity = total + 100;
    expected.resize(capacity, 0xdeadbeef);
    sizes = buffers.holding(wanted);
    sums = buffers.of_words(count);
    counters = buffers.of_words(1);
    owners = buffers.of_words(capacity);
    recipes_particle_emission_1();
    return starts_with(owners, expected) && starts_with(counters, Words{total});
}

const host::Check checks[] = {
    {"spatial hash grid", passes<spatial_hash_grid>},
    {"nearest lights", passes<nearest_lights>},
    {"picking", passes<picking>},
    {"weighted sampling", passes<weighted_sampling>},
    {"particle emission", passes<particle_emission>},
};
} // namespace
