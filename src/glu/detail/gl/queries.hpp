#pragma once

#include "../base/platform.hpp"

GLU_COMPUTE_BEGIN
namespace detail
{

inline GLint get_integer(GLenum name)
{
    GLint value = 0;
    GLU_COMPUTE_GL(glGetIntegerv(name, &value));
    return value;
}

inline bool is_linked(GLuint program)
{
    GLint linked = GL_FALSE;
    GLU_COMPUTE_GL(glGetProgramiv(program, GL_LINK_STATUS, &linked));
    return linked == GL_TRUE;
}

inline std::string_view as_text(const GLubyte* text)
{
    return text ? reinterpret_cast<const char*>(text) : "";
}

inline std::string_view get_string(GLenum name)
{
    return as_text(GLU_COMPUTE_GL(glGetString(name)));
}

inline bool has_extension(std::string_view name)
{
    const auto extensions = static_cast<GLuint>(get_integer(GL_NUM_EXTENSIONS));
    for (GLuint i = 0; i < extensions; ++i)
        if (as_text(GLU_COMPUTE_GL(glGetStringi(GL_EXTENSIONS, i))) == name)
            return true;
    return false;
}

} // namespace detail
GLU_COMPUTE_END
