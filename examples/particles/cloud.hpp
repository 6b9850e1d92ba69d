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
    float life;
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

inline constexpr std::array<const char*, 3> stage_names = {"move and renew", "cull and sort", "draw"};

/// The particles, and the frame that moves, renews, culls, sorts and draws them without a word back to the CPU.
class Cloud
{
public:
    /// So many particles of smoke, and room for a few embers.
    explicit Cloud(size_t smoke);
    ~Cloud();

    /// The most smoke that one storage block of this device holds.
    static size_t max_capacity();

    /// Until one of these has finished, a frame draws all the smoke in its own order. The first waits for the
    /// compiler. The second does not, and is for every frame.
    void prepare();
    void prepare_in_background();

    /// Marks `stamps` before each stage and after the last.
    void render(const Scene& scene, const Picture& target, support::Timestamps& stamps);

    /// For the self-check, of the latest frame. These wait for the GPU.
    std::vector<Particle> read_particles() const; // The smoke, and then the living embers.
    std::vector<uint32_t> read_draw_order() const;

private:
    void set_uniforms(const Scene& scene, const Picture& target, float step_seconds) const;
    void move() const;
    void renew_embers(float step_seconds);
    void cull_and_sort(bool sorted);
    void make_every_call();
    void draw(const Picture& target);

    size_t m_smoke;
    size_t m_capacity;
    std::optional<float> m_seconds; // Of the latest frame.
    support::Buffer m_particles;
    support::Buffer m_newborn;
    support::Buffer m_ember_count;
    support::Buffer m_elements;
    support::Buffer m_draw_command;
    support::Buffer m_uniforms;
    GLuint m_vertex_array = 0;

    glu::View m_visible_depths;
    glu::RadixSort m_sort{glu::DataType_Float};
    glu::Compact m_keep_living{glu::DataType_Float, glu::Predicate("x > 0.0")};
    glu::Copy m_copy{sizeof(Particle)};
    bool m_is_prepared = false;

    support::Program m_move;
    support::Program m_splat;
    support::Program m_develop;
    Picture m_shadow_map;
    std::optional<Picture> m_radiance;
};
} // namespace particles
