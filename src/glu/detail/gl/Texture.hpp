#pragma once

#include "../base/FixedList.hpp"
#include "Tag.hpp"
#include "Texels.hpp"
#include "queries.hpp"

GLU_COMPUTE_BEGIN
namespace detail
{

// High units, as a preamble's own samplers are likely to be on low ones. OpenGL guarantees 96, but glslang allows 80.
constexpr uint8_t texture_units = 4;
constexpr GLuint first_texture_unit = 80 - texture_units;

using TextureList = FixedList<Texels, texture_units>;

// Returns 0 for a texture that a sharing context has deleted, as its name cannot be bound again.
inline GLuint if_texture(GLuint name)
{
    return name != 0 && GLU_COMPUTE_GL(glIsTexture(name)) == GL_TRUE ? name : 0;
}

// Of the texture that is bound to the active unit.
inline GLint texture_parameter(GLenum target, GLenum name)
{
    GLint value = 0;
    GLU_COMPUTE_GL(glGetTexParameteriv(target, name, &value));
    return value;
}

// Makes one of glu's units active, and later puts back what was on it and which was active.
class BorrowedUnit
{
public:
    BorrowedUnit() = default;
    BorrowedUnit(const BorrowedUnit&) = delete;
    BorrowedUnit& operator=(const BorrowedUnit&) = delete;

    void borrow(GLuint unit, const TextureTarget& target)
    {
        m_unit = unit;
        m_target = target.name;
        m_active = static_cast<GLenum>(get_integer(GL_ACTIVE_TEXTURE));
        GLU_COMPUTE_GL(glActiveTexture(GL_TEXTURE0 + unit));
        m_texture = static_cast<GLuint>(get_integer(target.binding));
        m_sampler = static_cast<GLuint>(get_integer(GL_SAMPLER_BINDING));
    }

    // Its unit is the active one again, as those borrowed later have been given back.
    ~BorrowedUnit()
    {
        if (m_unit == 0)
            return;
        const GLuint texture = if_texture(m_texture);
        const bool has_sampler = m_sampler != 0 && GLU_COMPUTE_GL(glIsSampler(m_sampler)) == GL_TRUE;
        GLU_COMPUTE_GL(glBindTexture(m_target, texture));
        GLU_COMPUTE_GL(glBindSampler(m_unit, has_sampler ? m_sampler : 0));
        GLU_COMPUTE_GL(glActiveTexture(m_active));
    }

private:
    GLuint m_unit = 0; // Until one is borrowed.
    GLenum m_target = 0;
    GLenum m_active = 0;
    GLuint m_texture = 0;
    GLuint m_sampler = 0;
};

// A texture's own filter may leave it incomplete, and a depth comparison would make its texels undefined. So glu brings
// samplers: one for the base level, and one for the others, which needs all the mipmaps.
class Samplers
{
public:
    Samplers() = default;
    Samplers(Samplers&& other) noexcept : m_names(std::exchange(other.m_names, {})), m_tag(other.m_tag) {}

    Samplers& operator=(Samplers&& other) noexcept
    {
        Samplers taken(std::move(other));
        std::swap(m_names, taken.m_names);
        std::swap(m_tag, taken.m_tag);
        return *this;
    }

    ~Samplers()
    {
        if (m_names[0] != 0 && m_tag.is_here())
            GLU_COMPUTE_GL(glDeleteSamplers(2, m_names.data()));
    }

    GLuint for_lod(GLuint lod)
    {
        if (m_names[0] == 0)
        {
            m_names = {make(GL_NEAREST), make(GL_NEAREST_MIPMAP_NEAREST)};
            m_tag = Tag(GL_SAMPLER, m_names[0], "glu sampler");
        }
        return m_names[lod == 0 ? 0 : 1];
    }

private:
    static GLuint make(GLint min_filter)
    {
        GLuint name = 0;
        GLU_COMPUTE_GL(glGenSamplers(1, &name));
        GLU_COMPUTE_GL(glSamplerParameteri(name, GL_TEXTURE_MIN_FILTER, min_filter));
        GLU_COMPUTE_GL(glSamplerParameteri(name, GL_TEXTURE_MAG_FILTER, GL_NEAREST));
        // A rectangle texture that repeats is incomplete.
        GLU_COMPUTE_GL(glSamplerParameteri(name, GL_TEXTURE_WRAP_S, GL_CLAMP_TO_EDGE));
        GLU_COMPUTE_GL(glSamplerParameteri(name, GL_TEXTURE_WRAP_T, GL_CLAMP_TO_EDGE));
        GLU_COMPUTE_GL(glSamplerParameteri(name, GL_TEXTURE_WRAP_R, GL_CLAMP_TO_EDGE));
        GLU_COMPUTE_GL(glObjectLabel(GL_SAMPLER, name, -1, "glu sampler"));
        return name;
    }

    std::array<GLuint, 2> m_names{};
    Tag m_tag;
};

// The textures of one dispatch, bound for as long as this lives. Unless `restores` is set, they stay on their units,
// and the first unit becomes the active one.
class BoundTextures
{
public:
    BoundTextures(const TextureList& list, Samplers& samplers, bool restores)
    {
        GLuint unit = first_texture_unit;
        for (const Texels& texels : list)
        {
            if (restores)
                m_units[unit - first_texture_unit].borrow(unit, *texels.target);
            else
                GLU_COMPUTE_GL(glActiveTexture(GL_TEXTURE0 + unit));
            GLU_COMPUTE_GL(glBindTexture(texels.target->name, texels.texture));
            const GLuint sampler = samplers.for_lod(texels.lod);
            GLU_COMPUTE_GL(glBindSampler(unit++, sampler));
        }
        if (!restores && !list.empty())
            GLU_COMPUTE_GL(glActiveTexture(GL_TEXTURE0));
    }

private:
    std::array<BorrowedUnit, texture_units> m_units;
};

} // namespace detail
GLU_COMPUTE_END
