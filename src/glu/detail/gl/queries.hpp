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

inline GLint get_integer(GLenum name, GLuint index)
{
    GLint value = 0;
    GLU_COMPUTE_GL(glGetIntegeri_v(name, index, &value));
    return value;
}

inline GLint program_parameter(GLuint program, GLenum name)
{
    GLint value = 0;
    GLU_COMPUTE_GL(glGetProgramiv(program, name, &value));
    return value;
}

inline bool is_linked(GLuint program)
{
    return program_parameter(program, GL_LINK_STATUS) == GL_TRUE;
}

// An active uniform or block of a linked program.
struct Resource
{
    GLuint program;
    GLenum kind;
    GLuint index;

    [[nodiscard]] bool exists() const
    {
        GLint count = 0;
        GLU_COMPUTE_GL(glGetProgramInterfaceiv(program, kind, GL_ACTIVE_RESOURCES, &count));
        return index < static_cast<GLuint>(count);
    }

    [[nodiscard]] std::string name() const
    {
        char text[1024]{};
        GLU_COMPUTE_GL(glGetProgramResourceName(program, kind, index, sizeof text, nullptr, text));
        return text;
    }

    [[nodiscard]] GLint property(GLenum which) const
    {
        GLint value = 0;
        GLU_COMPUTE_GL(glGetProgramResourceiv(program, kind, index, 1, &which, 1, nullptr, &value));
        return value;
    }
};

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
