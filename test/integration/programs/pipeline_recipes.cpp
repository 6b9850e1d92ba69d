// The recipes that chain several calls, each against the CPU.

#include "recipes.hpp"

#include <array>

void recipes_particle_pool_1();
void recipes_summed_area_table_1();
void recipes_splats_by_screen_tile_1();
void recipes_draws_by_material_1();
void recipes_vertex_welding_1();

namespace
{
uint32_t narrow(size_t n)
{
    return static_cast<uint32_t>(n);
}

// A tenth die, and more are born than there is room for.
bool particle_pool(Buffers& buffers)
{
    using Spark = std::array<float, 8>;
    const auto sparks = [](size_t length)
    {
        std::vector<Spark> made(length);
        for (Spark& spark : made)
            std::generate(spark.begin(), spark.end(), [] { return static_cast<float>(random_below(10)); });
        return made;
    };
    capacity = 10000;
    std::vector<Spark> living = sparks(capacity);
    const std::vector<Spark> born = sparks(count);
    pool = buffers.holding(living);
    newborn = buffers.holding(born);
    draw_command = buffers.holding(Words{9000, 1, 0, 0});
    counters = buffers.holding(Words{2500});
    recipes_particle_pool_1();

    living.resize(9000);
    living.erase(std::remove_if(living.begin(), living.end(), [](const Spark& s) { return s[3] == 0; }), living.end());
    living.insert(living.end(), born.begin(), born.begin() + 2500);
    living.resize(capacity);
    return starts_with(pool, living) && starts_with(draw_command, Words{narrow(capacity), 1, 0, 0});
}

bool summed_area_table(Buffers& buffers)
{
    width = 150;
    height = 83;
    Words texels(width * height);
    std::generate(texels.begin(), texels.end(), [] { return random_below(256); });
    for (GLuint* name : {&texture, &table})
    {
        glGenTextures(1, name);
        glBindTexture(GL_TEXTURE_2D, *name);
        glTexImage2D(GL_TEXTURE_2D, 0, GL_R32UI, static_cast<GLsizei>(width), static_cast<GLsizei>(height), 0,
                     GL_RED_INTEGER, GL_UNSIGNED_INT, texels.data());
    }
    buffer = buffers.of_words(texels.size());
    recipes_summed_area_table_1();

    for (size_t y = 0; y < height; ++y)
        std::partial_sum(&texels[y * width], &texels[y * width] + width, &texels[y * width]);
    for (size_t i = width; i < texels.size(); ++i)
        texels[i] += texels[i - width];
    Words actual(texels.size());
    glGetTexImage(GL_TEXTURE_2D, 0, GL_RED_INTEGER, GL_UNSIGNED_INT, actual.data());
    return actual == texels;
}

// Some cover no tile, and many depths tie.
bool splats_by_screen_tile(Buffers& buffers)
{
    struct Splat
    {
        uint32_t x, y, columns, rows;
        float depth;
    };
    width = 30;
    height = 17;
    capacity = 10 * count;
    std::vector<Splat> all(count);
    std::vector<Words> lists(width * height);
    for (size_t i = 0; i < count; ++i)
    {
        all[i] = {random_below(27), random_below(14), random_below(4), random_below(4),
                  static_cast<float>(random_below(500))};
        for (uint32_t n = 0; n < all[i].columns * all[i].rows; ++n)
            lists[(all[i].y + n % all[i].rows) * width + all[i].x + n / all[i].rows].push_back(narrow(i));
    }
    splats = buffers.holding(all);
    for (GLuint* name : {&order, &sums, &counters, &owners, &keys, &entries, &offsets})
        *name = buffers.of_words(capacity);
    recipes_splats_by_screen_tile_1();

    Words joined;
    Words starts = {0};
    for (Words& list : lists)
    {
        std::stable_sort(list.begin(), list.end(), [&](uint32_t a, uint32_t b) { return all[a].depth < all[b].depth; });
        joined.insert(joined.end(), list.begin(), list.end());
        starts.push_back(narrow(joined.size()));
    }
    return starts_with(entries, joined) && starts_with(offsets, starts);
}

bool draws_by_material(Buffers& buffers)
{
    constexpr size_t command_words = 5;
    Words all;
    Words visible(count);
    Words drawn(16);
    Words slots(16 * count * command_words, 0xdeadbeef);
    for (size_t i = 0; i < count; ++i)
    {
        const Words command = {random_below(999), 1, random_below(999), 0, narrow(i)};
        const uint32_t material = random_below(15);
        all.insert(all.end(), command.begin(), command.end());
        all.push_back(material);
        visible[i] = random_below(3);
        if (visible[i] != 0)
            std::copy(command.begin(), command.end(), &slots[(material * count + drawn[material]++) * command_words]);
    }
    objects = buffers.holding(all);
    flags = buffers.holding(visible);
    batches = buffers.of_words(slots.size());
    for (GLuint* name : {&order, &counters, &sizes, &offsets})
        *name = buffers.of_words(count);
    recipes_draws_by_material_1();
    return starts_with(batches, slots) && starts_with(sizes, drawn);
}

// Each vertex lies a little off one of 512 points, on both sides of 0.
bool vertex_welding(Buffers& buffers)
{
    using Vertex = std::array<float, 3>;
    std::vector<Vertex> soup(count);
    Words point_of(count);
    for (size_t i = 0; i < count; ++i)
    {
        point_of[i] = random_below(512);
        for (size_t axis = 0; axis < 3; ++axis)
            soup[i][axis] = 100 * (static_cast<float>(point_of[i] >> (3 * axis) & 7) - 3) +
                            1e-4F * static_cast<float>(random_below(3));
    }
    vertices = buffers.holding(soup);
    for (GLuint* name : {&order, &out_keys, &out_values, &counters, &welded, &element_buffer})
        *name = buffers.of_words(3 * count);
    recipes_vertex_welding_1();

    const auto distinct = first_of<Vertex>(welded, first_of(counters, 1)[0]);
    const Words indices = first_of(element_buffer, count);
    size_t firsts = 0;
    for (size_t i = 0; i < count; ++i)
    {
        const auto first =
            static_cast<size_t>(std::find(point_of.begin(), point_of.end(), point_of[i]) - point_of.begin());
        firsts += first == i ? 1 : 0;
        if (indices[i] >= distinct.size() || distinct[indices[i]] != soup[first])
            return false;
    }
    return distinct.size() == firsts;
}

const host::Check checks[] = {
    {"particle pool", passes<particle_pool>},
    {"summed-area table", passes<summed_area_table>},
    {"splats by screen tile", passes<splats_by_screen_tile>},
    {"draws by material", passes<draws_by_material>},
    {"vertex welding", passes<vertex_welding>},
};
} // namespace
