#pragma once

#include "../gl/Device.hpp"
#include "../gl/TextureLevels.hpp"
#include "../gl/find_target.hpp"
#include "../gl/image_formats.hpp"
#include "../operand/Operand.hpp"
#include "../operand/ViewSpec.hpp"
#include "Verdict.hpp"

GLU_COMPUTE_BEGIN
namespace detail
{

// Refuses a texture view whose texels a shader would read as zeros or as undefined, or would fail to write.
class TextureCheck
{
public:
    TextureCheck(Verdict& verdict, Operand& operand, const ViewSpec& view)
        : m_verdict(verdict), m_operand(operand), m_texels(operand.texels), m_texture(view.name), m_region(view.region)
    {
    }

    // Gives the operand its texels. With no device to ask, the texture is assumed to be 2D, with a base level of 0.
    void fill_in(const Device* device, bool is_written)
    {
        const TextureTarget* target = device ? find_target(m_texture, device->version) : texture_targets;
        if (target && target->glsl)
        {
            m_texels.target = target;
            m_operand.format.target = static_cast<uint8_t>(target - texture_targets);
        }
        if (m_operand.count == 0)
            return;
        if (!target)
            return refuse(ErrorCode::BadArgument, "which is not a texture");
        if (!target->glsl)
            return refuse(ErrorCode::BadArgument, "which is a ", target->adjective,
                          " texture, and not a 2D, rectangle, 2D array, cube map or 3D one");

        const auto narrow = [](size_t n) { return static_cast<GLuint>(n); };
        m_texels.texture = m_texture;
        m_texels.level = m_region.level;
        m_texels.lod = static_cast<GLuint>(m_region.level);
        m_texels.origin = {narrow(m_region.x), narrow(m_region.y), narrow(m_region.z)};
        m_texels.size = {narrow(m_region.width), narrow(m_region.height), narrow(m_region.depth)};
        if (!device)
            return;
        const TextureLevels levels(m_texture, *target);
        check_region(levels);
        if (is_written && !m_verdict.is_refused())
            check_storable(levels);
        if (!m_verdict.is_refused())
            check_scalar(levels.scalar_at(m_region.level));
    }

    // For the rehearsal of a call that will have no device to ask.
    void require_plain_2d()
    {
        if (m_operand.count != 0 &&
            (m_texels.target != texture_targets || m_texels.lod != static_cast<GLuint>(m_texels.level)))
            refuse(ErrorCode::BadArgument, "which is not 2D with base level 0, as a call with validate off assumes: "
                                           "give it a TextureRegion");
    }

private:
    template <typename... Parts>
    void refuse(ErrorCode code, const Parts&... parts)
    {
        m_verdict.refuse(code, m_operand.name, " names texture ", m_texture, ", ", parts...);
    }

    void check_region(const TextureLevels& levels)
    {
        const TextureRegion& box = m_region;
        if (box.level < levels.base || box.level > levels.last)
            return refuse(ErrorCode::OutOfBounds, "whose levels are ", levels.base, " to ", levels.last, ", not ",
                          box.level);

        const TextureLevels::Image image = levels.image_at(box.level);
        const auto fits = [](size_t begin, size_t size, GLint room)
        { return size <= static_cast<size_t>(room) && begin <= static_cast<size_t>(room) - size; };
        if (!fits(box.x, box.width, image.width) || !fits(box.y, box.height, image.height) ||
            !fits(box.z, box.depth, image.depth))
            return refuse(ErrorCode::OutOfBounds, "whose level ", box.level, " has ", image.width, " x ", image.height,
                          " x ", image.depth, " texels, not ", box.width, " x ", box.height, " x ", box.depth,
                          " from (", box.x, ", ", box.y, ", ", box.z, ")");

        // Reading the base level does not need the other levels to be complete.
        for (GLint level = levels.base; level <= (box.level != levels.base ? levels.last : levels.base); ++level)
            if (!levels.is_complete_at(level))
                return level == levels.base ? refuse(ErrorCode::BadArgument, "whose six faces are not all alike")
                                            : refuse(ErrorCode::BadArgument, "whose mipmaps are incomplete from level ",
                                                     level, ": define them all, or lower its GL_TEXTURE_MAX_LEVEL");
        m_texels.lod = static_cast<GLuint>(box.level - levels.base);
        m_texels.level_width = static_cast<GLuint>(image.width);
        m_texels.format = static_cast<GLenum>(image.format);
    }

    void check_storable(const TextureLevels& levels)
    {
        const DataType type = m_operand.format.type;
        const uint32_t channels = storable_channels(m_texels.format);
        if (channels == 0)
            refuse(ErrorCode::BadArgument, "whose format ", unstorable_format_name(m_texels.format),
                   " does not support image stores");
        else if (info_of(type).words != components_of(type))
            refuse(ErrorCode::BadArgument, "whose channels cannot hold the 64 bits of ", info_of(type).name);
        else if (components_of(type) < channels)
            refuse(ErrorCode::BadArgument, "whose ", channels, " channels would all be overwritten, but ",
                   info_of(type).name, " has ", components_of(type));
        m_texels.needs_nearest = levels.may_be_incomplete_as_image(m_region.level);
    }

    void check_scalar(DataType scalar)
    {
        const Format& format = m_operand.format;
        if (scalar != format.stored_scalar())
            refuse(ErrorCode::BadArgument, "whose format gives ", info_of(scalar).glsl, "s, but ",
                   info_of(format.type).name, " goes through ", format.glsl_prefix(), "sampler", m_texels.target->glsl);
    }

    Verdict& m_verdict;
    Operand& m_operand;
    Texels& m_texels;
    GLuint m_texture;
    const TextureRegion& m_region;
};

} // namespace detail
GLU_COMPUTE_END
