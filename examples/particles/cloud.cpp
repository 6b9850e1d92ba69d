#include "cloud.hpp"

#include "shaders.hpp"

#include <algorithm>
#include <cstddef>

namespace particles
{
namespace
{
constexpr size_t move_group_size = 256;
constexpr int shadow_map_size = 384;
constexpr float zeros[4] = {};

/// As in shaders.hpp.
struct Uniforms
{
    float yaw;
    float pitch;
    float distance;
    float seconds;
    float width;
    float height;
    uint32_t count;
    uint32_t padding;
};

void set_attribute(GLuint location, GLint components, GLenum type, size_t offset)
{
    glEnableVertexAttribArray(location);
    glVertexAttribFormat(location, components, type, type == GL_UNSIGNED_BYTE, static_cast<GLuint>(offset));
    glVertexAttribBinding(location, 0);
}

glu::View visible_depths(GLuint particles, size_t count)
{
    const glu::Mapping depth(glu::DataType_Vec3, glu::DataType_Float, "depth_in_view(x)", shaders::camera);
    return glu::View(particles, count).strided(sizeof(Particle)).mapped(depth).where(glu::Predicate("x > 0.0"));
}
} // namespace

void Cloud::cull_and_sort(bool sorted)
{
    // With no bits to compare, the survivors keep their own order.
    const glu::SortOptions options = {glu::Order::Descending, 0, sorted ? 32U : 0U};
    m_sort.indices(m_visible_depths, glu::View(m_elements.name(), m_capacity),
                   glu::Location(m_draw_command.name(), offsetof(DrawElementsCommand, count)), options);
}

void Cloud::cull_both_ways()
{
    cull_and_sort(true);
    cull_and_sort(false);
}

void Cloud::prepare()
{
    m_is_prepared = glu::rehearse([&] { cull_both_ways(); });
}

void Cloud::prepare_in_background()
{
    m_is_prepared = m_is_prepared || glu::rehearse_async([&] { cull_both_ways(); }) == glu::Readiness::Ready;
}

void Cloud::render(const Scene& scene, const Picture& target, support::Timestamps& stamps)
{
    set_uniforms(scene, target);
    stamps.mark();

    move();
    stamps.mark();

    // glu's call sees earlier shader writes, and ends with a barrier that covers the draw.
    if (m_is_prepared)
        cull_and_sort(scene.sorted);
    else
        glMemoryBarrier(GL_ALL_BARRIER_BITS);
    stamps.mark();

    draw(target);
    stamps.mark();
}

Cloud::Cloud(size_t capacity)
    : m_capacity(capacity), m_particles(capacity * sizeof(Particle)), m_elements(capacity * sizeof(uint32_t)),
      m_draw_command(std::vector<DrawElementsCommand>(1)), m_uniforms(sizeof(Uniforms)),
      m_visible_depths(visible_depths(m_particles.name(), capacity)), m_move(shaders::common + shaders::move),
      m_splat(shaders::common + shaders::splat_vertex, shaders::common + shaders::splat_fragment),
      m_develop(shaders::common + shaders::develop_vertex, shaders::common + shaders::develop_fragment),
      m_shadow_map(GL_R32UI, shadow_map_size, shadow_map_size)
{
    glGenVertexArrays(1, &m_vertex_array);
    glBindVertexArray(m_vertex_array);
    glBindVertexBuffer(0, m_particles.name(), 0, sizeof(Particle));
    glBindBuffer(GL_ELEMENT_ARRAY_BUFFER, m_elements.name());
    set_attribute(0, 3, GL_FLOAT, offsetof(Particle, position));
    set_attribute(1, 4, GL_UNSIGNED_BYTE, offsetof(Particle, ambient_and_opacity));
    set_attribute(2, 3, GL_UNSIGNED_BYTE, offsetof(Particle, sunlit));
    set_attribute(3, 1, GL_FLOAT, offsetof(Particle, radius));
}

Cloud::~Cloud()
{
    glDeleteVertexArrays(1, &m_vertex_array);
}

size_t Cloud::max_capacity()
{
    GLint64 block_bytes = 0;
    glGetInteger64v(GL_MAX_SHADER_STORAGE_BLOCK_SIZE, &block_bytes);
    return std::min(static_cast<size_t>(block_bytes) / sizeof(Particle), 65535 * move_group_size);
}

std::vector<Particle> Cloud::read_particles() const
{
    return m_particles.read<Particle>(m_capacity);
}

std::vector<uint32_t> Cloud::read_draw_order() const
{
    return m_elements.read<uint32_t>(m_draw_command.read<DrawElementsCommand>(1)[0].count);
}

void Cloud::set_uniforms(const Scene& scene, const Picture& target) const
{
    const Uniforms uniforms = {scene.yaw,
                               scene.pitch,
                               scene.distance,
                               scene.seconds,
                               static_cast<float>(target.width()),
                               static_cast<float>(target.height()),
                               static_cast<uint32_t>(m_capacity),
                               0};
    glBindBufferBase(GL_UNIFORM_BUFFER, 0, m_uniforms.name());
    glBufferSubData(GL_UNIFORM_BUFFER, 0, sizeof uniforms, &uniforms);
}

void Cloud::move() const
{
    constexpr GLuint nothing_in_the_sun[4] = {};
    m_shadow_map.draw_into();
    glClearBufferuiv(GL_COLOR, 0, nothing_in_the_sun);

    glUseProgram(m_move.name());
    glBindBufferBase(GL_SHADER_STORAGE_BUFFER, 0, m_particles.name());
    glBindImageTexture(0, m_shadow_map.texture(), 0, GL_FALSE, 0, GL_READ_WRITE, GL_R32UI);
    glDispatchCompute(static_cast<GLuint>((m_capacity + move_group_size - 1) / move_group_size), 1, 1);
}

void Cloud::draw(const Picture& target)
{
    // Hundreds of faint layers would band in 8 bits, so they blend in half floats.
    if (!m_radiance || m_radiance->width() != target.width() || m_radiance->height() != target.height())
    {
        m_radiance.emplace(GL_RGBA16F, target.width(), target.height());
    }
    m_radiance->draw_into();
    glClearBufferfv(GL_COLOR, 0, zeros);

    glUseProgram(m_splat.name());
    glBindVertexArray(m_vertex_array);
    glBindTexture(GL_TEXTURE_2D, m_shadow_map.texture());
    glBindBuffer(GL_DRAW_INDIRECT_BUFFER, m_draw_command.name());
    glEnable(GL_PROGRAM_POINT_SIZE);
    glEnable(GL_BLEND);
    glBlendFunc(GL_ONE, GL_ONE_MINUS_SRC_ALPHA);
    if (m_is_prepared)
        glDrawElementsIndirect(GL_POINTS, GL_UNSIGNED_INT, nullptr);
    else
        glDrawArrays(GL_POINTS, 0, static_cast<GLsizei>(m_capacity));
    glDisable(GL_BLEND);

    target.draw_into();
    glUseProgram(m_develop.name());
    glBindTexture(GL_TEXTURE_2D, m_radiance->texture());
    glDrawArrays(GL_TRIANGLES, 0, 3);
}
} // namespace particles
