#pragma once

#include "Texture.hpp"

GLU_COMPUTE_BEGIN
namespace detail
{

// Whether the texture could be bound to its own target, whichever that is. That takes OpenGL 4.4.
inline bool bind_to_own_target([[maybe_unused]] GLuint texture, [[maybe_unused]] GLint version)
{
#if defined(GL_VERSION_4_4) || defined(glBindTextures)
    if (version >= 44)
    {
        GLU_COMPUTE_GL(glBindTextures(first_texture_unit, 1, &texture));
        return true;
    }
#endif
    return false;
}

// Null if the name is no texture. OpenGL 4.5 could be asked, but Intel's Windows driver is reported to reject that
// query. So this binds the texture, looks where it has gone, and puts back what it has displaced.
inline const TextureTarget* find_target(GLuint texture, GLint version)
{
    if (if_texture(texture) == 0)
        return nullptr;
    BorrowedUnit unit;
    unit.borrow(first_texture_unit, texture_targets[0]);
    const auto bound_to = [](const TextureTarget& target) { return static_cast<GLuint>(get_integer(target.binding)); };
    std::array<GLuint, std::size(texture_targets)> displaced{};
    std::transform(std::begin(texture_targets), std::end(texture_targets), displaced.begin(), bound_to);

    const bool is_bound = bind_to_own_target(texture, version);
    for (size_t i = 0; i < displaced.size(); ++i)
    {
        const TextureTarget& target = texture_targets[i];
        if (!is_bound)
            GLU_COMPUTE_GL(glBindTexture(target.name, texture));
        if (bound_to(target) == texture)
        {
            const GLuint engines = if_texture(displaced[i]);
            GLU_COMPUTE_GL(glBindTexture(target.name, engines));
            return &target;
        }
        // On OpenGL 4.3 a wrong target shows only as a failed bind. Clear that error, to hide it from the engine.
        if (!is_bound)
            GLU_COMPUTE_GL(glGetError());
    }
    return nullptr;
}

} // namespace detail
GLU_COMPUTE_END
