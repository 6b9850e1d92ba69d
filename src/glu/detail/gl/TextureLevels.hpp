#pragma once

#include "../../DataType.hpp"
#include "Texture.hpp"

GLU_COMPUTE_BEGIN
namespace detail
{

// What OpenGL tells of a texture's levels. The texture is bound to one of glu's units meanwhile.
class TextureLevels
{
public:
    struct Image
    {
        GLint width;
        GLint height;
        GLint depth; // Layers, faces or slices.
        GLint format;

        bool operator==(const Image& other) const
        {
            return width == other.width && height == other.height && depth == other.depth && format == other.format;
        }
    };

    // The levels that a shader can reach.
    GLint base = 0;
    GLint last = 0;

    TextureLevels(GLuint texture, const TextureTarget& target) : m_target(target.name)
    {
        m_unit.borrow(first_texture_unit, target);
        GLU_COMPUTE_GL(glBindTexture(m_target, texture));
        m_is_immutable = parameter(GL_TEXTURE_IMMUTABLE_FORMAT) != 0;
        if (target.size_limit != 0)
            read_range(target);
    }

    [[nodiscard]] Image image_at(GLint level, GLenum face = 0) const
    {
        const auto get = [&](GLenum name) { return parameter(level, name, face); };
        return {get(GL_TEXTURE_WIDTH), get(GL_TEXTURE_HEIGHT), is_cube() ? 6 : get(GL_TEXTURE_DEPTH),
                get(GL_TEXTURE_INTERNAL_FORMAT)};
    }

    // Whether the level's faces all match, and a level past the base is half the size of the level before.
    [[nodiscard]] bool is_complete_at(GLint level) const
    {
        if (m_is_immutable || (level == base && !is_cube()))
            return true;
        const Image expected = level == base ? image_at(level) : half_of(image_at(level - 1));
        for (GLenum face = 0; face < (is_cube() ? 6U : 1U); ++face)
            if (!(image_at(level, face) == expected))
                return false;
        return true;
    }

    [[nodiscard]] DataType scalar_at(GLint level) const
    {
        const bool has_depth = parameter(level, GL_TEXTURE_DEPTH_SIZE) != 0;
        if (parameter(level, GL_TEXTURE_STENCIL_SIZE) != 0 &&
            (!has_depth || parameter(GL_DEPTH_STENCIL_TEXTURE_MODE) == GL_STENCIL_INDEX))
            return DataType_Uint;
        const GLint type = has_depth ? GL_FLOAT : parameter(level, GL_TEXTURE_RED_TYPE);
        if (type == GL_UNSIGNED_INT)
            return DataType_Uint;
        return type == GL_INT ? DataType_Int : DataType_Float;
    }

    // The texture's own filters may need mipmaps that it lacks, or blend integers. Either makes it incomplete.
    [[nodiscard]] bool may_be_incomplete_as_image(GLint level) const
    {
        const GLint minifying = parameter(GL_TEXTURE_MIN_FILTER);
        const bool wants_mipmaps = minifying != GL_NEAREST && minifying != GL_LINEAR;
        const bool blends = (minifying != GL_NEAREST && minifying != GL_NEAREST_MIPMAP_NEAREST) ||
                            parameter(GL_TEXTURE_MAG_FILTER) != GL_NEAREST;
        return (wants_mipmaps && !m_is_immutable) || (blends && scalar_at(level) != DataType_Float);
    }

private:
    [[nodiscard]] bool is_cube() const { return m_target == GL_TEXTURE_CUBE_MAP; }

    void read_range(const TextureTarget& target)
    {
        // Asking about a level that no texture can have is an error.
        const GLint most =
            m_is_immutable ? parameter(GL_TEXTURE_IMMUTABLE_LEVELS) - 1 : halvings(get_integer(target.size_limit));
        base = parameter(GL_TEXTURE_BASE_LEVEL);
        last = lesser(parameter(GL_TEXTURE_MAX_LEVEL), most);
        const GLint first = lesser(base, most);
        if (m_is_immutable)
        {
            base = first;
            last = greater(last, first);
            return;
        }
        const Image image = image_at(first);
        const GLint longest = (std::max)({image.width, image.height, m_target == GL_TEXTURE_3D ? image.depth : 1});
        last = lesser(last, first + halvings(longest));
    }

    [[nodiscard]] Image half_of(const Image& image) const
    {
        const auto half = [](GLint size) { return greater(size / 2, 1); };
        return {half(image.width), half(image.height), m_target == GL_TEXTURE_3D ? half(image.depth) : image.depth,
                image.format};
    }

    static GLint halvings(GLint size)
    {
        return static_cast<GLint>(log2_up(power_of_two_within(static_cast<uint32_t>(size))));
    }

    [[nodiscard]] GLint parameter(GLenum name) const { return texture_parameter(m_target, name); }

    [[nodiscard]] GLint parameter(GLint level, GLenum name, GLenum face = 0) const
    {
        GLint value = 0;
        const GLenum target = is_cube() ? GL_TEXTURE_CUBE_MAP_POSITIVE_X + face : m_target;
        GLU_COMPUTE_GL(glGetTexLevelParameteriv(target, level, name, &value));
        return value;
    }

    GLenum m_target;
    BorrowedUnit m_unit;
    bool m_is_immutable = false;
};

} // namespace detail
GLU_COMPUTE_END
