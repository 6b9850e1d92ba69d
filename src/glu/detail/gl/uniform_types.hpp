#pragma once

#include "../base/platform.hpp"

GLU_COMPUTE_BEGIN
namespace detail
{

// What a uniform, or a value for one, is made of.
enum class Scalar : uint8_t
{
    Unknown,
    Float,
    Double,
    Number, // Doubles that convert to whatever the uniform is made of.
    Int,    // Also bool.
    Uint,
    Int64
};

struct UniformType
{
    using Upload = void (*)(GLint location, GLsizei count, const void* data); // To the current program.

    Scalar scalar = Scalar::Unknown;
    size_t bytes = 0; // Zero for a sampler and the like, which is no plain value.
    Upload upload = nullptr;

    // Reads one element.
    void download(GLuint program, GLint location, void* data) const
    {
        switch (scalar)
        {
        case Scalar::Float:
            return GLU_COMPUTE_GL(glGetUniformfv(program, location, static_cast<GLfloat*>(data)));
        case Scalar::Double:
            return GLU_COMPUTE_GL(glGetUniformdv(program, location, static_cast<GLdouble*>(data)));
        case Scalar::Int:
            return GLU_COMPUTE_GL(glGetUniformiv(program, location, static_cast<GLint*>(data)));
        default:
            return GLU_COMPUTE_GL(glGetUniformuiv(program, location, static_cast<GLuint*>(data)));
        }
    }
};

// OpenGL has a function for each type, and GLU_COMPUTE_GL needs it spelt out. The lambda gets a name because nvcc
// fails on one inside a braced list.
// clang-format off
#define GLU_COMPUTE_CASE(type, scalar, n, suffix, ...)                                                                 \
    case type:                                                                                                         \
    {                                                                                                                  \
        const UniformType::Upload upload = [](GLint at, GLsizei count, const void* data)                               \
        { GLU_COMPUTE_GL(glUniform##suffix(at, count, __VA_ARGS__)); };                                                \
        return {Scalar::scalar, size_t{Scalar::scalar == Scalar::Double ? 8 : 4} * (n), upload};                       \
    }
#define GLU_COMPUTE_VECTORS(base, scalar, T, suffix)                                                                   \
    GLU_COMPUTE_CASE(base, scalar, 1, 1##suffix, static_cast<const T*>(data))                                          \
    GLU_COMPUTE_CASE(base##_VEC2, scalar, 2, 2##suffix, static_cast<const T*>(data))                                   \
    GLU_COMPUTE_CASE(base##_VEC3, scalar, 3, 3##suffix, static_cast<const T*>(data))                                   \
    GLU_COMPUTE_CASE(base##_VEC4, scalar, 4, 4##suffix, static_cast<const T*>(data))
#define GLU_COMPUTE_MATRICES(shape, n)                                                                                 \
    GLU_COMPUTE_CASE(GL_FLOAT_MAT##shape, Float, n, Matrix##shape##fv, GL_FALSE,                                       \
                     static_cast<const GLfloat*>(data))                                                                \
    GLU_COMPUTE_CASE(GL_DOUBLE_MAT##shape, Double, n, Matrix##shape##dv, GL_FALSE,                                     \
                     static_cast<const GLdouble*>(data))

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

#undef GLU_COMPUTE_CASE
#undef GLU_COMPUTE_VECTORS
#undef GLU_COMPUTE_MATRICES

} // namespace detail
GLU_COMPUTE_END
