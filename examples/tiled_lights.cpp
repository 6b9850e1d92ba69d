// Tiled light culling in one dispatch, with workgroup.glsl and none of the C++ library. A workgroup finds its tile's
// range of depths, culls the lights, reserves room for its list with one atomic, and writes the list nearest first.
#include "checklist.hpp"
#include "support/context.hpp"
#include "support/gl_objects.hpp"
#include "support/workgroup_glsl.hpp"

#include <algorithm>
#include <cmath>
#include <cstdint>
#include <random>

namespace
{
constexpr const char* settings = R"(#version 430
#define GLU_WORKGROUP_THREADS 256
#define GLU_WORKGROUP_SORT_ITEMS 4
)";

constexpr const char* cull_lights = R"(
layout(local_size_x = 16, local_size_y = 16) in;
GLU_CHECK_WORKGROUP_THREADS;

const int ITEMS = GLU_WORKGROUP_SORT_ITEMS;

// The view is orthographic, and measured in pixels. There are at most 1,024 lights, an item of the sort for each.
layout(binding = 0) uniform sampler2D depths;
layout(std430, binding = 0) readonly buffer Lights { vec4 lights[]; }; // Centre and radius.
layout(std430, binding = 1) writeonly buffer Tiles { uvec2 tiles[]; }; // Where each list starts, and its length.
layout(std430, binding = 2) writeonly buffer Lists { uint lists[]; };
layout(std430, binding = 3) buffer Allocator { uint allocated; };

bool touches(vec4 light, vec3 low, vec3 high)
{
    vec3 gap = light.xyz - clamp(light.xyz, low, high);
    return dot(gap, gap) <= light.w * light.w;
}

void main()
{
    float depth = texelFetch(depths, ivec2(gl_GlobalInvocationID.xy), 0).x;
    vec3 low = vec3(gl_WorkGroupID.xy * gl_WorkGroupSize.xy, glu_reduce_min(depth));
    vec3 high = vec3(low.xy + vec2(gl_WorkGroupSize.xy), glu_reduce_max(depth));

    // A culled light gets the greatest key, so the sort also moves the others to the front.
    uint first = gl_LocalInvocationIndex * uint(ITEMS);
    uint keys[ITEMS], indices[ITEMS];
    uint kept = 0u;
    for (int k = 0; k < ITEMS; ++k)
    {
        indices[k] = first + uint(k);
        keys[k] = 0xffffffffu;
        if (indices[k] < uint(lights.length()) && touches(lights[indices[k]], low, high))
        {
            keys[k] = glu_sort_key(lights[indices[k]].z);
            ++kept;
        }
    }
    glu_sort(keys, indices);

    // One thread reserves the room, and a reduction tells the others where that is.
    uint count = glu_reduce_add(kept);
    uint start = glu_reduce_max(gl_LocalInvocationIndex == 0u ? atomicAdd(allocated, count) : 0u);

    if (gl_LocalInvocationIndex == 0u)
        tiles[gl_WorkGroupID.y * gl_NumWorkGroups.x + gl_WorkGroupID.x] = uvec2(start, count);
    for (int k = 0; k < ITEMS; ++k)
        if (first + uint(k) < count)
            lists[start + first + uint(k)] = indices[k];
}
)";

constexpr int tile_size = 16;
constexpr int tiles_across = 20;
constexpr int tiles_down = 12;
constexpr int width = tiles_across * tile_size;
constexpr int height = tiles_down * tile_size;
constexpr size_t tile_count = size_t{tiles_across} * tiles_down;
constexpr size_t light_count = 1000;

struct Light
{
    float x, y, z, radius;
};

struct List
{
    uint32_t start, length;
};

/// The scene is in whole numbers, so that the GPU and the CPU cull alike. A pillar stands before a sloping floor.
std::vector<float> render_depths()
{
    std::vector<float> depths;
    for (int y = 0; y < height; y++)
        for (int x = 0; x < width; x++)
            depths.push_back(static_cast<float>(std::abs(x - width / 3) < 20 ? 10 : 40 + y / 2));
    return depths;
}

/// Some lie behind the camera, at a negative depth.
std::vector<Light> scatter_lights()
{
    std::mt19937 random;
    const auto below = [&](unsigned limit) { return static_cast<float>(random() % limit); };
    std::vector<Light> lights(light_count);
    for (Light& light : lights)
        light = {below(width), below(height), below(180) - 20, 8 + below(40)};
    return lights;
}

std::vector<uint32_t> cull_on_the_cpu(const std::vector<float>& depths, const std::vector<Light>& lights, int tile)
{
    const int left = tile % tiles_across * tile_size;
    const int top = tile / tiles_across * tile_size;
    std::vector<float> own_depths;
    for (int y = top; y < top + tile_size; y++)
        own_depths.insert(own_depths.end(), &depths[y * width + left], &depths[y * width + left] + tile_size);
    const auto [nearest, farthest] = std::minmax_element(own_depths.begin(), own_depths.end());

    const auto squared_gap = [](float x, float low, float high) { return std::pow(x - std::clamp(x, low, high), 2); };
    std::vector<uint32_t> list;
    for (uint32_t i = 0; i < lights.size(); i++)
    {
        const Light& light = lights[i];
        if (squared_gap(light.x, left, left + tile_size) + squared_gap(light.y, top, top + tile_size) +
                squared_gap(light.z, *nearest, *farthest) <=
            light.radius * light.radius)
            list.push_back(i);
    }
    std::stable_sort(list.begin(), list.end(), [&](uint32_t a, uint32_t b) { return lights[a].z < lights[b].z; });
    return list;
}
} // namespace

int main()
{
    const support::Context context;
    const support::Program program(std::string(settings) + support::workgroup_glsl + cull_lights);

    const std::vector<float> depths = render_depths();
    GLuint texture = 0;
    glGenTextures(1, &texture);
    glBindTexture(GL_TEXTURE_2D, texture);
    glTexStorage2D(GL_TEXTURE_2D, 1, GL_R32F, width, height);
    glTexSubImage2D(GL_TEXTURE_2D, 0, 0, 0, width, height, GL_RED, GL_FLOAT, depths.data());

    const std::vector<Light> lights = scatter_lights();
    const support::Buffer light_buffer(lights);
    const support::Buffer tile_buffer(tile_count * sizeof(List));
    const support::Buffer list_buffer(tile_count * light_count * sizeof(uint32_t));
    const support::Buffer allocator(std::vector<uint32_t>{0});
    GLuint binding = 0;
    for (const support::Buffer* buffer : {&light_buffer, &tile_buffer, &list_buffer, &allocator})
        glBindBufferBase(GL_SHADER_STORAGE_BUFFER, binding++, buffer->name());

    glUseProgram(program.name());
    glDispatchCompute(tiles_across, tiles_down, 1);
    glMemoryBarrier(GL_BUFFER_UPDATE_BARRIER_BIT);

    const std::vector<List> tiles = tile_buffer.read<List>(tile_count);
    const std::vector<uint32_t> lists = list_buffer.read<uint32_t>(allocator.read<uint32_t>(1)[0]);
    size_t listed = 0;
    bool lists_match = true;
    for (size_t tile = 0; tile < tile_count; tile++)
    {
        const std::vector<uint32_t> expected = cull_on_the_cpu(depths, lights, static_cast<int>(tile));
        const auto [start, length] = tiles[tile];
        lists_match = lists_match && length == expected.size() && size_t{start} + length <= lists.size() &&
                      std::equal(expected.begin(), expected.end(), lists.begin() + start);
        listed += expected.size();
    }
    std::printf("%zu tiles have %zu of the %zu lights on average\n", tile_count, listed / tile_count, light_count);

    Checklist checklist;
    checklist.check("Each tile lists its lights, nearest first", lists_match);
    checklist.check("The lists leave no gaps", listed == lists.size());
    glDeleteTextures(1, &texture);
    return checklist.exit_code();
}
