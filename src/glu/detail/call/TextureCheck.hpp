#pragma once

#include "../gl/Device.hpp"
#include "../gl/bind_if_2d.hpp"
#include "../operand/Operand.hpp"
#include "Verdict.hpp"

GLU_COMPUTE_BEGIN
namespace detail
{

// Refuses a texture view whose texels a shader would read as zeros, or as undefined.
class TextureCheck
{
public:
    TextureCheck(Verdict& verdict, const Operand& operand) : m_verdict(verdict), m_operand(operand)
    {
        m_unit.borrow(first_texture_unit);
    }

    // A shader counts levels from the base.
    GLuint lod_of(int level, const Device& device)
    {
        if (!bind(device))
            return refuse(ErrorCode::BadArgument, "which is not a 2D texture");
        const Levels levels = readable_levels();
        if (level < levels.base || level > levels.last)
            return refuse(ErrorCode::OutOfBounds, "whose levels are ", levels.base, " to ", levels.last, ", not ",
                          level);

        const Image image = image_at(level);
        const size_t width = m_operand.texels.width;
        const size_t height = m_operand.count / width;
        if (width > static_cast<size_t>(image.width) || height > static_cast<size_t>(image.height))
            return refuse(ErrorCode::OutOfBounds, "whose level ", level, " has ", image.width, " x ", image.height,
                          " texels, not ", width, " x ", height);
        for (GLint other = levels.base + 1; level != levels.base && other <= levels.last && !m_immutable; ++other)
            if (!image_at(other).is_half_of(image_at(other - 1)))
                return refuse(ErrorCode::BadArgument, "whose mipmaps are incomplete from level ", other,
                              ": define them all, or lower its GL_TEXTURE_MAX_LEVEL");

        const Format& format = m_operand.format;
        if (const DataType kind = scalar_at(level); kind != format.stored_scalar())
            return refuse(ErrorCode::BadArgument, "whose format gives ", info_of(kind).glsl, "s, but ",
                          info_of(format.type).name, " is read through ", format.glsl_prefix(), "sampler2D");
        return static_cast<GLuint>(level - levels.base);
    }

private:
    struct Levels
    {
        GLint base;
        GLint last;
    };

    struct Image
    {
        GLint width;
        GLint height;
        GLint format;

        [[nodiscard]] bool is_half_of(const Image& above) const
        {
            return width == greater(above.width / 2, 1) && height == greater(above.height / 2, 1) &&
                   format == above.format;
        }
    };

    template <typename... Parts>
    GLuint refuse(ErrorCode code, const Parts&... parts)
    {
        m_verdict.refuse(code, m_operand.name, " names texture ", m_texture, ", ", parts...);
        return 0;
    }

    // Whether the name is a 2D texture, which is then bound.
    bool bind(const Device& device)
    {
        if (GLU_COMPUTE_GL(glIsTexture(m_texture)) != GL_TRUE || !bind_if_2d(m_texture, device.version))
            return false;
        m_immutable = parameter(GL_TEXTURE_IMMUTABLE_FORMAT) != 0;
        return true;
    }

    [[nodiscard]] Levels readable_levels() const
    {
        // Asking about a level that no texture can have is an error.
        const GLint most =
            m_immutable ? parameter(GL_TEXTURE_IMMUTABLE_LEVELS) - 1 : halvings(get_integer(GL_MAX_TEXTURE_SIZE));
        const GLint base = parameter(GL_TEXTURE_BASE_LEVEL);
        const GLint last = lesser(parameter(GL_TEXTURE_MAX_LEVEL), most);
        if (m_immutable)
            return {lesser(base, most), greater(last, lesser(base, most))};
        const Image image = image_at(lesser(base, most));
        return {base, lesser(last, lesser(base, most) + halvings(greater(image.width, image.height)))};
    }

    [[nodiscard]] static DataType scalar_at(GLint level)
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

    static GLint halvings(GLint size)
    {
        return static_cast<GLint>(log2_up(power_of_two_within(static_cast<uint32_t>(size))));
    }

    static Image image_at(GLint level)
    {
        return {parameter(level, GL_TEXTURE_WIDTH), parameter(level, GL_TEXTURE_HEIGHT),
                parameter(level, GL_TEXTURE_INTERNAL_FORMAT)};
    }

    static GLint parameter(GLenum name)
    {
        GLint value = 0;
        GLU_COMPUTE_GL(glGetTexParameteriv(GL_TEXTURE_2D, name, &value));
        return value;
    }

    static GLint parameter(GLint level, GLenum name)
    {
        GLint value = 0;
        GLU_COMPUTE_GL(glGetTexLevelParameteriv(GL_TEXTURE_2D, level, name, &value));
        return value;
    }

    Verdict& m_verdict;
    const Operand& m_operand;
    GLuint m_texture = m_operand.texels.texture;
    BorrowedUnit m_unit;
    bool m_immutable = false;
};

} // namespace detail
GLU_COMPUTE_END
