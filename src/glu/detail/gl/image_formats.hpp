#pragma once

#include "../base/platform.hpp"

GLU_COMPUTE_BEGIN
namespace detail
{

// How many channels the format has if a shader can store to it, and otherwise 0.
inline uint32_t storable_channels(GLenum format)
{
    const auto is_among = [=](auto... formats) { return ((format == static_cast<GLenum>(formats)) || ...); };
    if (is_among(GL_R8, GL_R16, GL_R8_SNORM, GL_R16_SNORM, GL_R16F, GL_R32F, GL_R8I, GL_R16I, GL_R32I, GL_R8UI,
                 GL_R16UI, GL_R32UI))
        return 1;
    if (is_among(GL_RG8, GL_RG16, GL_RG8_SNORM, GL_RG16_SNORM, GL_RG16F, GL_RG32F, GL_RG8I, GL_RG16I, GL_RG32I,
                 GL_RG8UI, GL_RG16UI, GL_RG32UI))
        return 2;
    if (is_among(GL_RGBA8, GL_RGBA16, GL_RGBA8_SNORM, GL_RGBA16_SNORM, GL_RGBA16F, GL_RGBA32F, GL_RGBA8I, GL_RGBA16I,
                 GL_RGBA32I, GL_RGBA8UI, GL_RGBA16UI, GL_RGBA32UI, GL_RGB10_A2, GL_RGB10_A2UI))
        return 4;
    return format == GL_R11F_G11F_B10F ? 3 : 0;
}

// For messages, of the formats that a shader cannot store to. Rare ones go by their number.
inline std::string unstorable_format_name(GLenum format)
{
    // clang-format off
#define GLU_COMPUTE_NAME(name) {name, #name}
    constexpr std::pair<GLenum, const char*> names[] = {
        GLU_COMPUTE_NAME(GL_RED), GLU_COMPUTE_NAME(GL_RG), GLU_COMPUTE_NAME(GL_RGB), GLU_COMPUTE_NAME(GL_RGBA),
        GLU_COMPUTE_NAME(GL_RGB8), GLU_COMPUTE_NAME(GL_RGB16), GLU_COMPUTE_NAME(GL_RGB8_SNORM),
        GLU_COMPUTE_NAME(GL_RGB16_SNORM), GLU_COMPUTE_NAME(GL_RGB16F), GLU_COMPUTE_NAME(GL_RGB32F),
        GLU_COMPUTE_NAME(GL_RGB8I), GLU_COMPUTE_NAME(GL_RGB16I), GLU_COMPUTE_NAME(GL_RGB32I),
        GLU_COMPUTE_NAME(GL_RGB8UI), GLU_COMPUTE_NAME(GL_RGB16UI), GLU_COMPUTE_NAME(GL_RGB32UI),
        GLU_COMPUTE_NAME(GL_SRGB8), GLU_COMPUTE_NAME(GL_SRGB8_ALPHA8), GLU_COMPUTE_NAME(GL_RGB565),
        GLU_COMPUTE_NAME(GL_RGB5_A1), GLU_COMPUTE_NAME(GL_RGBA4), GLU_COMPUTE_NAME(GL_RGB10),
        GLU_COMPUTE_NAME(GL_RGB9_E5), GLU_COMPUTE_NAME(GL_DEPTH_COMPONENT), GLU_COMPUTE_NAME(GL_DEPTH_COMPONENT16),
        GLU_COMPUTE_NAME(GL_DEPTH_COMPONENT24), GLU_COMPUTE_NAME(GL_DEPTH_COMPONENT32),
        GLU_COMPUTE_NAME(GL_DEPTH_COMPONENT32F), GLU_COMPUTE_NAME(GL_DEPTH_STENCIL),
        GLU_COMPUTE_NAME(GL_DEPTH24_STENCIL8), GLU_COMPUTE_NAME(GL_DEPTH32F_STENCIL8),
        GLU_COMPUTE_NAME(GL_STENCIL_INDEX8), GLU_COMPUTE_NAME(GL_COMPRESSED_RED_RGTC1),
        GLU_COMPUTE_NAME(GL_COMPRESSED_RG_RGTC2), GLU_COMPUTE_NAME(GL_COMPRESSED_RGBA_BPTC_UNORM),
        GLU_COMPUTE_NAME(GL_COMPRESSED_SRGB_ALPHA_BPTC_UNORM),
    };
#undef GLU_COMPUTE_NAME
    // clang-format on
    for (const auto& [known, name] : names)
        if (known == format)
            return name;
    char number[16]{};
    std::snprintf(number, sizeof number, "0x%04X", format);
    return number;
}

} // namespace detail
GLU_COMPUTE_END
