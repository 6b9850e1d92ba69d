#pragma once

#include "../base/platform.hpp"

GLU_COMPUTE_BEGIN
namespace detail
{

struct TextureTarget
{
    GLenum name;
    GLenum binding;        // The query for what is bound to it.
    const char* adjective; // For messages.
    const char* glsl = {}; // What follows `sampler` or `image`. Null if no view can have this target.
    GLenum size_limit = 0; // The query for its largest size, or 0 if it has no mipmaps.
    bool has_layers = false;
};

inline constexpr TextureTarget texture_targets[] = {
    {GL_TEXTURE_2D, GL_TEXTURE_BINDING_2D, "2D", "2D", GL_MAX_TEXTURE_SIZE},
    {GL_TEXTURE_3D, GL_TEXTURE_BINDING_3D, "3D", "3D", GL_MAX_3D_TEXTURE_SIZE, true},
    {GL_TEXTURE_2D_ARRAY, GL_TEXTURE_BINDING_2D_ARRAY, "2D array", "2DArray", GL_MAX_TEXTURE_SIZE, true},
    {GL_TEXTURE_CUBE_MAP, GL_TEXTURE_BINDING_CUBE_MAP, "cube map", "Cube", GL_MAX_CUBE_MAP_TEXTURE_SIZE, true},
    {GL_TEXTURE_RECTANGLE, GL_TEXTURE_BINDING_RECTANGLE, "rectangle", "2DRect"},
    {GL_TEXTURE_1D, GL_TEXTURE_BINDING_1D, "1D"},
    {GL_TEXTURE_1D_ARRAY, GL_TEXTURE_BINDING_1D_ARRAY, "1D array"},
    {GL_TEXTURE_2D_MULTISAMPLE, GL_TEXTURE_BINDING_2D_MULTISAMPLE, "multisample"},
    {GL_TEXTURE_2D_MULTISAMPLE_ARRAY, GL_TEXTURE_BINDING_2D_MULTISAMPLE_ARRAY, "multisample array"},
    {GL_TEXTURE_BUFFER, GL_TEXTURE_BINDING_BUFFER, "buffer"},
    {GL_TEXTURE_CUBE_MAP_ARRAY, GL_TEXTURE_BINDING_CUBE_MAP_ARRAY, "cube map array"}};

// A checked region of a texture.
struct Texels
{
    GLuint texture = 0;
    const TextureTarget* target = texture_targets;
    GLint level = 0;
    GLuint lod = 0; // The same, as a sampler counts it: from the texture's base level.
    std::array<GLuint, 3> origin{};
    std::array<GLuint, 3> size{1, 1, 1};
    GLuint level_width = 1;
    GLenum format = 0;
    bool needs_nearest = false; // The texture's filters may make it incomplete, which drops image stores.

    // Whether element i is the same texel in both.
    [[nodiscard]] bool starts_like(const Texels& other) const
    {
        return texture == other.texture && level == other.level && origin == other.origin && size[0] == other.size[0] &&
               size[1] == other.size[1];
    }

    [[nodiscard]] bool meet(const Texels& other) const
    {
        bool do_meet = texture != 0 && texture == other.texture && level == other.level;
        for (size_t axis = 0; axis < 3; ++axis)
            do_meet = do_meet && origin[axis] < other.origin[axis] + other.size[axis] &&
                      other.origin[axis] < origin[axis] + size[axis];
        return do_meet;
    }
};

} // namespace detail
GLU_COMPUTE_END
