#pragma once

#include "../base/platform.hpp"

GLU_COMPUTE_BEGIN
namespace detail
{

struct UniformType
{
    enum Scalar : uint8_t
    {
        Float,
        Double,
        Int, // Also bool.
        Uint
    };

    Scalar scalar = Float;
    size_t bytes = 0; // Zero for a sampler and the like, which is no plain value.
    void (*upload)(GLint location, GLsizei count, const void* data) = nullptr; // To the current program.

    // Reads one element.
    void download(GLuint program, GLint location, void* data) const
    {
        switch (scalar)
        {
        case Float:
            return GLU_COMPUTE_GL(glGetUniformfv(program, location, static_cast<GLfloat*>(data)));
        case Double:
            return GLU_COMPUTE_GL(glGetUniformdv(program, location, static_cast<GLdouble*>(data)));
        case Int:
            return GLU_COMPUTE_GL(glGetUniformiv(program, location, static_cast<GLint*>(data)));
        case Uint:
            return GLU_COMPUTE_GL(glGetUniformuiv(program, location, static_cast<GLuint*>(data)));
        }
    }
};

// OpenGL has a function for each type, and GLU_COMPUTE_GL needs it spelt out.
// clang-format off
#define GLU_COMPUTE_VECTOR(type, scalar, T, n, suffix)                                                                 \
    case type: return {UniformType::scalar, sizeof(T) * (n), [](GLint at, GLsizei count, const void* data)             \
        { GLU_COMPUTE_GL(glUniform##n##suffix(at, count, static_cast<const T*>(data))); }};
#define GLU_COMPUTE_VECTORS(base, scalar, T, suffix)                                                                   \
    GLU_COMPUTE_VECTOR(base, scalar, T, 1, suffix)        GLU_COMPUTE_VECTOR(base##_VEC2, scalar, T, 2, suffix)        \
    GLU_COMPUTE_VECTOR(base##_VEC3, scalar, T, 3, suffix) GLU_COMPUTE_VECTOR(base##_VEC4, scalar, T, 4, suffix)
#define GLU_COMPUTE_MATRICES(shape, n)                                                                                 \
    case GL_FLOAT_MAT##shape: return {UniformType::Float, size_t{4} * (n), [](GLint at, GLsizei count, const void* data) \
        { GLU_COMPUTE_GL(glUniformMatrix##shape##fv(at, count, GL_FALSE, static_cast<const GLfloat*>(data))); }};      \
    case GL_DOUBLE_MAT##shape: return {UniformType::Double, size_t{8} * (n), [](GLint at, GLsizei count, const void* data) \
        { GLU_COMPUTE_GL(glUniformMatrix##shape##dv(at, count, GL_FALSE, static_cast<const GLdouble*>(data))); }};

inline UniformType uniform_type(GLenum type)
{
    switch (type)
    {
    GLU_COMPUTE_VECTORS(GL_FLOAT, Float, GLfloat, fv)
    GLU_COMPUTE_VECTORS(GL_DOUBLE, Double, GLdouble, dv)
    GLU_COMPUTE_VECTORS(GL_INT, Int, GLint, iv)
    GLU_COMPUTE_VECTORS(GL_BOOL, Int, GLint, iv)
    GLU_COMPUTE_VECTORS(GL_UNSIGNED_INT, Uint, GLuint, uiv)
    GLU_COMPUTE_MATRICES(2, 4)   GLU_COMPUTE_MATRICES(2x3, 6)  GLU_COMPUTE_MATRICES(2x4, 8)
    GLU_COMPUTE_MATRICES(3x2, 6) GLU_COMPUTE_MATRICES(3, 9)    GLU_COMPUTE_MATRICES(3x4, 12)
    GLU_COMPUTE_MATRICES(4x2, 8) GLU_COMPUTE_MATRICES(4x3, 12) GLU_COMPUTE_MATRICES(4, 16)
    default: return {};
    }
}
// clang-format on

#undef GLU_COMPUTE_VECTOR
#undef GLU_COMPUTE_VECTORS
#undef GLU_COMPUTE_MATRICES

} // namespace detail
GLU_COMPUTE_END
