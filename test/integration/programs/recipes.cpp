// The README's examples, and the recipes that compute their inputs, each against the CPU.

#include "recipes.hpp"

void readme_glu_1();
void readme_a_frame_of_splats_1();
void recipes_bounding_box_1();
void recipes_morton_codes_1();
void recipes_fill_and_iota_1();
void recipes_dispatch_arguments_1();
void recipes_depth_range_1();
void recipes_frame_statistics_1();
void recipes_run_lengths_1();

namespace
{
// Many keys tie. The pixels are small whole numbers, so their sum is exact, and the padding would spoil it.
bool first_example(Buffers& buffers)
{
    std::vector<float> unsorted(count);
    std::generate(unsorted.begin(), unsorted.end(), [] { return static_cast<float>(random_below(500)) - 250; });
    Words indices(count);
    std::iota(indices.begin(), indices.end(), 0);
    Words lengths(count);
    std::generate(lengths.begin(), lengths.end(), [] { return random_below(100); });

    width = 101;
    height = 37;
    constexpr size_t pitch = 128;
    row_pitch = pitch * sizeof(float);
    std::vector<float> image(pitch * height, 1e9F);
    float sum = 0;
    for (size_t i = 0; i < width * height; ++i)
    {
        const auto pixel = static_cast<float>(random_below(256));
        image[i / width * pitch + i % width] = pixel;
        sum += pixel;
    }

    keys = buffers.holding(unsorted);
    values = buffers.holding(indices);
    sizes = buffers.holding(lengths);
    offsets = buffers.of_words(count);
    pixels = buffers.holding(image);
    result = buffers.of_words(1);
    readme_glu_1();

    std::stable_sort(indices.begin(), indices.end(), [&](uint32_t a, uint32_t b) { return unsorted[a] < unsorted[b]; });
    std::vector<float> sorted = unsorted;
    std::sort(sorted.begin(), sorted.end());
    Words starts(count);
    std::exclusive_scan(lengths.begin(), lengths.end(), starts.begin(), 0U);
    return starts_with(keys, sorted) && starts_with(values, indices) && starts_with(offsets, starts) &&
           starts_with(result, std::vector{sum});
}

// Whole numbers, so that every depth is exact and many tie.
bool frame_of_splats(Buffers& buffers)
{
    std::vector<Particle> cloud(count);
    std::vector<float> depths;
    Words order;
    for (Particle& particle : cloud)
    {
        std::generate_n(particle.position, 3, [] { return static_cast<float>(random_below(100)); });
        depths.push_back(particle.position[0] - 2 * particle.position[1] + 3 * particle.position[2] - 90);
        if (depths.back() > 0)
            order.push_back(static_cast<uint32_t>(depths.size() - 1));
    }
    std::stable_sort(order.begin(), order.end(), [&](uint32_t a, uint32_t b) { return depths[a] > depths[b]; });

    view_z = {1, -2, 3, -90};
    particles = buffers.holding(cloud);
    element_buffer = buffers.of_words(count);
    draw_command = buffers.holding(Words{0, 1, 0, 0, 0});
    readme_a_frame_of_splats_1();
    return starts_with(element_buffer, order) &&
           starts_with(draw_command, Words{static_cast<uint32_t>(order.size()), 1, 0, 0, 0});
}

// Each particle lies in the middle of a known cell, but for the two that span the box.
bool morton_codes(Buffers& buffers)
{
    const float lower[3] = {-512, 3, 100};
    std::vector<Particle> cloud(count);
    Words codes(count);
    for (size_t i = 0; i < count; ++i)
        for (uint32_t axis = 0; axis < 3; ++axis)
        {
            const auto cell = i < 2 ? static_cast<uint32_t>(1023 * i) : random_below(1024);
            const float within = i < 2 ? static_cast<float>(i) : 0.5F;
            cloud[i].position[axis] = lower[axis] + (static_cast<float>(cell) + within) * static_cast<float>(axis + 1);
            for (uint32_t bit = 0; bit < 10; ++bit)
                codes[i] |= (cell >> bit & 1) << (3 * bit + axis);
        }
    particles = buffers.holding(cloud);
    bounds = buffers.of_words(8);
    keys = buffers.of_words(count);
    recipes_bounding_box_1();
    recipes_morton_codes_1();
    return starts_with(keys, codes);
}

bool fill_and_iota(Buffers& buffers)
{
    keys = buffers.of_words(count);
    values = buffers.of_words(count);
    recipes_fill_and_iota_1();
    Words rising(count);
    std::iota(rising.begin(), rising.end(), 0);
    return starts_with(values, rising) && starts_with(keys, Words(count, 0xffffffff));
}

bool dispatch_arguments(Buffers& buffers)
{
    const auto gives = [&](uint32_t alive, uint32_t groups)
    {
        counters = buffers.holding(Words{alive});
        dispatch_command = buffers.of_words(3);
        recipes_dispatch_arguments_1();
        return starts_with(dispatch_command, Words{groups, 1, 1});
    };
    return gives(0, 0) && gives(512, 2) && gives(513, 3);
}

bool depth_range(Buffers& buffers)
{
    width = 75;
    height = 43;
    std::vector<float> depths(width * height);
    std::generate(depths.begin(), depths.end(), [] { return static_cast<float>(20000 + random_below(30000)) / 65536; });
    constexpr std::ptrdiff_t sky = 1000;
    std::fill_n(depths.begin(), sky, 1.0F);

    glGenTextures(1, &depth_texture);
    glBindTexture(GL_TEXTURE_2D, depth_texture);
    glTexImage2D(GL_TEXTURE_2D, 0, GL_DEPTH_COMPONENT32F, static_cast<GLsizei>(width), static_cast<GLsizei>(height), 0,
                 GL_DEPTH_COMPONENT, GL_FLOAT, depths.data());
    result = buffers.of_words(2);
    recipes_depth_range_1();
    const auto [nearest, farthest] = std::minmax_element(depths.begin() + sky, depths.end());
    return starts_with(result, std::vector{*nearest, -*farthest});
}

// The sum needs more than 32 bits, and the padding would count as bright.
bool frame_statistics(Buffers& buffers)
{
    width = 501;
    height = 300;
    constexpr size_t pitch = 512;
    row_pitch = pitch * sizeof(uint16_t);
    std::vector<uint16_t> frame(pitch * height, 0xffff);
    uint64_t sum = 0;
    uint32_t bright = 0;
    for (size_t i = 0; i < width * height; ++i)
    {
        const uint32_t pixel = random_below(65536);
        frame[i / width * pitch + i % width] = static_cast<uint16_t>(pixel);
        sum += pixel;
        bright += pixel > 60000 ? 1 : 0;
    }
    pixels = buffers.holding(frame);
    result = buffers.of_words(2);
    counters = buffers.of_words(1);
    recipes_frame_statistics_1();
    return starts_with(result, std::vector{sum}) && starts_with(counters, Words{bright});
}

bool run_lengths(Buffers& buffers)
{
    Words all;
    Words firsts;
    Words lengths;
    while (all.size() < count)
    {
        firsts.push_back(static_cast<uint32_t>(firsts.size() % 3));
        lengths.push_back(1 + random_below(40));
        all.insert(all.end(), lengths.back(), firsts.back());
    }
    count = all.size();
    keys = buffers.holding(all);
    out_keys = buffers.of_words(count);
    out_values = buffers.of_words(count);
    counters = buffers.of_words(1);
    recipes_run_lengths_1();
    return starts_with(out_keys, firsts) && starts_with(out_values, lengths) &&
           starts_with(counters, Words{static_cast<uint32_t>(firsts.size())});
}

const host::Check checks[] = {
    {"the first example", passes<first_example>},
    {"a frame of splats", passes<frame_of_splats>},
    {"Morton codes", passes<morton_codes>},
    {"fill and iota", passes<fill_and_iota>},
    {"dispatch arguments", passes<dispatch_arguments>},
    {"depth range", passes<depth_range>},
    {"frame statistics", passes<frame_statistics>},
    {"run lengths", passes<run_lengths>},
};
} // namespace
