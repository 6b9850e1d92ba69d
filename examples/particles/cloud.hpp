#pragma once

#include "picture.hpp"
#include "scene.hpp"
#include "support/gl_objects.hpp"

#include "glu.hpp"

#include <array>
#include <optional>

namespace particles
{
/// As in shaders.hpp.
struct Particle
{
    float position[3];
    float depth; // from the camera, or 0 outside its view
    uint32_t ambient_and_opacity;
    uint32_t sunlit;
    float radius;
    uint32_t padding;
};

struct DrawElementsCommand
{
    uint32_t count = 0;
    uint32_t instance_count = 1;
    uint32_t first_index = 0;
    int32_t base_vertex = 0;
    uint32_t base_instance = 0;
};

inline constexpr std::array<const char*, 4> stage_names = {"move", "cull", "sort", "draw"};

/// The particles, and the frame that moves, culls, sorts and draws them without a word back to the CPU.
class Cloud
{
public:
    explicit Cloud(size_t capacity);
    ~Cloud();

    /// The most particles that one storage block of this device holds.
    static size_t max_capacity();

    size_t capacity() const { return m_capacity; }

    /// Marks `stamps` before each stage and after the last.
    void render(const Scene& scene, const Picture& target, support::Timestamps& stamps);

    /// For the self-check, of the latest frame. These wait for the GPU.
    std::vector<Particle> read_particles() const;
    std::vector<uint32_t> read_draw_order() const;

private:
    void set_uniforms(const Scene& scene, const Picture& target) const;
    void move() const;
    void draw(const Picture& target);

    size_t m_capacity;
    support::Buffer m_particles;
    support::Buffer m_keys;
    support::Buffer m_elements;
    support::Buffer m_draw_command;
    support::Buffer m_uniforms;
    GLuint m_vertex_array = 0;

    glu::Compact m_visible{glu::DataType_Float, glu::Predicate("x > 0.0")};
    glu::RadixSort m_sort{glu::DataType_Float};

    support::Program m_move;
    support::Program m_splat;
    support::Program m_develop;
    Picture m_shadow_map;
    std::optional<Picture> m_radiance;
};
} // namespace particles
