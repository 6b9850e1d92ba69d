#pragma once

// What the documentation's snippets take for granted: the reader's own buffers, sizes and structs.

#include <glad/gl.h>

#include "glu.hpp"

#include <array>
#include <cstddef>
#include <cstdint>
#include <cstdio>

struct Particle
{
    float position[3];
    float radius;
    float velocity[3];
    float depth;
};

struct DrawElementsCommand
{
    GLuint count, instance_count, first_index, base_vertex, base_instance;
};

inline GLuint bounds, buffer, cell_starts, cells, counters, depth_texture, dispatch_command, draw_command,
    element_buffer, entries, keys, matrix, members, offsets, out_keys, out_values, particles, pixels, result,
    sorted_particles, sums, texture, triplets, uniforms, values;
inline size_t capacity, count, height, row_pitch, width;
inline GLuint owners, picks, sizes, tile_lights, weights;
inline GLuint batches, flags, newborn, objects, order, pool, splats, table, vertices, welded;
inline std::array<float, 3> ray_origin, ray_direction;
inline std::array<float, 4> view_z;
