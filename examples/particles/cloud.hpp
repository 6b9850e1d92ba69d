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
    float radius;
    uint32_t ambient_and_opacity;
    uint32_t sunlit;
    uint32_t padding[2];
};

struct DrawElementsCommand
{
    uint32_t count = 0;
    uint32_t instance_count = 1;
    uint32_t first_index = 0;
    int32_t base_vertex = 0;
    uint32_t base_instance = 0;
};

inline constexpr std::array<const char*, 3> stage_names = {"move", "cull and sort", "draw"};

/// The particles, and the frame that moves, culls, sorts and draws them without a word back to the CPU.
class Cloud
{
public:
    explicit Cloud(size_t capacity);
    ~Cloud();

    /// The most particles that one storage block of this device holds.
    static size_t max_capacity();

    size_t capacity() const { return m_capacity; }

    /// Until one of these has finished, a frame draws all particles in their own order. The first waits for the
    /// compiler. The second does not, and is for every frame.
    void prepare();
    void prepare_in_background();

    /// Marks `stamps` before each stage and after the last.
    void render(const Scene& scene, const Picture& target, support::Timestamps& stamps);

    /// For the self-check, of the latest frame. These wait for the GPU.
    std::vector<Particle> read_particles() const;
    std::vector<uint32_t> read_draw_order() const;

private:
    void set_uniforms(const Scene& scene, const Picture& target) const;
    void move() const;
    void cull_and_sort(bool sorted);
    void cull_both_ways();
    void draw(const Picture& target);

    size_t m_capacity;
    support::Buffer m_particles;
    support::Buffer m_elements;
    support::Buffer m_draw_command;
    support::Buffer m_uniforms;
    GLuint m_vertex_array = 0;

    glu::View m_visible_depths;
    glu::RadixSort m_sort{glu::DataType_Float};
    bool m_is_prepared = false;

    support::Program m_move;
    support::Program m_splat;
    support::Program m_develop;
    Picture m_shadow_map;
    std::optional<Picture> m_radiance;
};
} // namespace particles
