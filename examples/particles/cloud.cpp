#include "cloud.hpp"

#include "shaders.hpp"

#include <algorithm>
#include <cmath>
#include <cstddef>

namespace particles
{
namespace
{
constexpr size_t move_group_size = 256;
constexpr int shadow_map_size = 384;
constexpr float longest_step = 0.25F; // seconds
constexpr size_t smoke_for_each_ember = 256;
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
    float step_seconds;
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
    const glu::Predicate is_seen("x > 0.0 && i < count + embers", shaders::ember_count);
    return glu::View(particles, count).strided(sizeof(Particle)).mapped(depth).where(is_seen);
}

/// Embers live two seconds on average, so this about fills their pool.
size_t births(size_t room, float seconds)
{
    return static_cast<size_t>(std::ceil(0.5F * static_cast<float>(room) * seconds));
}
} // namespace

void Cloud::renew_embers(float step_seconds)
{
    const size_t room = m_capacity - m_smoke;
    const size_t start = m_smoke * sizeof(Particle);
    const glu::Location alive(m_ember_count.name());
    const auto embers = glu::View(m_particles.name(), room).at(start);
    const auto life = embers.at(start + offsetof(Particle, life)).strided(sizeof(Particle)).counted_by(alive);
    m_keep_living.records(life, embers, embers, sizeof(Particle), alive);
    m_copy.append(glu::View(m_newborn.name(), births(room, step_seconds)), embers, alive);
}

void Cloud::cull_and_sort(bool sorted)
{
    // With no bits to compare, the survivors keep their own order.
    const glu::SortOptions options = {glu::Order::Descending, 0, sorted ? 32U : 0U};
    m_sort.indices(m_visible_depths, glu::View(m_elements.name(), m_capacity),
                   glu::Location(m_draw_command.name(), offsetof(DrawElementsCommand, count)), options);
}

void Cloud::make_every_call()
{
    renew_embers(longest_step);
    cull_and_sort(true);
}

void Cloud::prepare()
{
    m_is_prepared = glu::rehearse([&] { make_every_call(); });
}

void Cloud::prepare_in_background()
{
    m_is_prepared = m_is_prepared || glu::rehearse_async([&] { make_every_call(); }) == glu::Readiness::Ready;
}

void Cloud::render(const Scene& scene, const Picture& target, support::Timestamps& stamps)
{
    const float step_seconds = std::clamp(scene.seconds - m_seconds.value_or(scene.seconds), 0.0F, longest_step);
    m_seconds = scene.seconds;
    set_uniforms(scene, target, step_seconds);
    stamps.mark();

    // glu's calls see earlier shader writes, and end with a barrier that covers the draw.
    move();
    if (m_is_prepared)
        renew_embers(step_seconds);
    stamps.mark();

    if (m_is_prepared)
        cull_and_sort(scene.sorted);
    else
        glMemoryBarrier(GL_ALL_BARRIER_BITS);
    stamps.mark();

    draw(target);
    stamps.mark();
}

Cloud::Cloud(size_t smoke)
    : m_smoke(smoke), m_capacity(smoke + smoke / smoke_for_each_ember + 1),
      m_particles(std::vector<Particle>(m_capacity)),
      m_newborn(births(m_capacity - smoke, longest_step) * sizeof(Particle)), m_ember_count(std::vector<uint32_t>(1)),
      m_elements(m_capacity * sizeof(uint32_t)), m_draw_command(std::vector<DrawElementsCommand>(1)),
      m_uniforms(sizeof(Uniforms)), m_visible_depths(visible_depths(m_particles.name(), m_capacity)),
      m_move(shaders::common + shaders::move),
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
    const size_t most = std::min(static_cast<size_t>(block_bytes) / sizeof(Particle), 65535 * move_group_size);
    return most - most / smoke_for_each_ember - 1;
}

std::vector<Particle> Cloud::read_particles() const
{
    return m_particles.read<Particle>(m_smoke + m_ember_count.read<uint32_t>(1)[0]);
}

std::vector<uint32_t> Cloud::read_draw_order() const
{
    return m_elements.read<uint32_t>(m_draw_command.read<DrawElementsCommand>(1)[0].count);
}

void Cloud::set_uniforms(const Scene& scene, const Picture& target, float step_seconds) const
{
    const Uniforms uniforms = {scene.yaw,
                               scene.pitch,
                               scene.distance,
                               scene.seconds,
                               static_cast<float>(target.width()),
                               static_cast<float>(target.height()),
                               static_cast<uint32_t>(m_smoke),
                               step_seconds};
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
    glBindBufferBase(GL_SHADER_STORAGE_BUFFER, 1, m_ember_count.name());
    glBindBufferBase(GL_SHADER_STORAGE_BUFFER, 2, m_newborn.name());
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
        glDrawArrays(GL_POINTS, 0, static_cast<GLsizei>(m_smoke));
    glDisable(GL_BLEND);

    target.draw_into();
    glUseProgram(m_develop.name());
    glBindTexture(GL_TEXTURE_2D, m_radiance->texture());
    glDrawArrays(GL_TRIANGLES, 0, 3);
}
} // namespace particles
