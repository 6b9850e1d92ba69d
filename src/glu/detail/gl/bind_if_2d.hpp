#pragma once

#include "Texture.hpp"

GLU_COMPUTE_BEGIN
namespace detail
{

inline bool is_bound_2d(GLuint texture)
{
    return static_cast<GLuint>(get_integer(GL_TEXTURE_BINDING_2D)) == texture;
}

#if defined(GL_VERSION_4_4) || defined(glBindTextures)
// glBindTextures() takes a texture of any target, and raises no error. What it displaces on another is put back.
inline bool bind_by_own_target(GLuint texture)
{
    struct Target
    {
        GLenum name;
        GLenum binding;
        GLint bound = 0;
    };
    Target others[] = {{GL_TEXTURE_1D, GL_TEXTURE_BINDING_1D},
                       {GL_TEXTURE_1D_ARRAY, GL_TEXTURE_BINDING_1D_ARRAY},
                       {GL_TEXTURE_2D_ARRAY, GL_TEXTURE_BINDING_2D_ARRAY},
                       {GL_TEXTURE_2D_MULTISAMPLE, GL_TEXTURE_BINDING_2D_MULTISAMPLE},
                       {GL_TEXTURE_2D_MULTISAMPLE_ARRAY, GL_TEXTURE_BINDING_2D_MULTISAMPLE_ARRAY},
                       {GL_TEXTURE_3D, GL_TEXTURE_BINDING_3D},
                       {GL_TEXTURE_BUFFER, GL_TEXTURE_BINDING_BUFFER},
                       {GL_TEXTURE_CUBE_MAP, GL_TEXTURE_BINDING_CUBE_MAP},
                       {GL_TEXTURE_CUBE_MAP_ARRAY, GL_TEXTURE_BINDING_CUBE_MAP_ARRAY},
                       {GL_TEXTURE_RECTANGLE, GL_TEXTURE_BINDING_RECTANGLE}};
    for (Target& target : others)
        target.bound = get_integer(target.binding);
    GLU_COMPUTE_GL(glBindTextures(first_texture_unit, 1, &texture));
    if (is_bound_2d(texture))
        return true;
    for (const Target& target : others)
        if (get_integer(target.binding) != target.bound)
        {
            const GLuint displaced = if_texture(static_cast<GLuint>(target.bound));
            GLU_COMPUTE_GL(glBindTexture(target.name, displaced));
        }
    return false;
}
#endif

// Binds a 2D texture to glu's first unit, which must be the active one, or returns false for any other texture. OpenGL
// 4.5 could be asked for the target, but Intel's Windows driver is reported to reject that query.
inline bool bind_if_2d(GLuint texture, [[maybe_unused]] GLint version)
{
#if defined(GL_VERSION_4_4) || defined(glBindTextures)
    if (version >= 44)
        return bind_by_own_target(texture);
#endif
    // OpenGL 4.3 tells only by a bind that fails. That error is not the engine's to find.
    GLU_COMPUTE_GL(glBindTexture(GL_TEXTURE_2D, texture));
    if (!is_bound_2d(texture))
        GLU_COMPUTE_GL(glGetError());
    return is_bound_2d(texture);
}

} // namespace detail
GLU_COMPUTE_END
