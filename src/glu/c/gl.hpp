// Takes the place of a GL loader, and so comes before the rest of the library.

#pragma once

#include "own_namespace.hpp"

#include "../detail/base/abi.hpp"
#include "gl_constants.hpp"
#include "gl_functions.hpp"

#include <cstddef>
#include <cstdint>

#ifdef _WIN32
#define GLU_COMPUTE_GL_CONVENTION __stdcall
#else
#define GLU_COMPUTE_GL_CONVENTION
#endif

// Tells TextureCheck that the function is there.
#ifndef glBindTextures
#define glBindTextures glBindTextures
#endif

GLU_COMPUTE_BEGIN

using GLbitfield = unsigned;
using GLboolean = unsigned char;
using GLdouble = double;
using GLenum = unsigned;
using GLfloat = float;
using GLint = int;
using GLint64 = int64_t;
using GLintptr = ptrdiff_t;
using GLsizei = int;
using GLsizeiptr = ptrdiff_t;
using GLubyte = unsigned char;
using GLuint = unsigned;
using GLuint64 = uint64_t;

namespace detail::c_layer
{

struct GlFunctions
{
// NOLINTNEXTLINE(bugprone-macro-parentheses): the arguments are parts of a declaration.
#define GLU_COMPUTE_DECLARE(Result, name, parameters) Result(GLU_COMPUTE_GL_CONVENTION* name) parameters = nullptr;
    GLU_COMPUTE_GL_FUNCTIONS(GLU_COMPUTE_DECLARE)
#undef GLU_COMPUTE_DECLARE

    [[nodiscard]] bool is_loaded() const
    {
        return glDispatchCompute != nullptr;
    }

    // Returns the name of a function that is missing, or null.
    template <typename Find>
    const char* load(Find find)
    {
        // The only function from after OpenGL 4.3. A context of that version has no use for it.
        glBindTextures = bind_nothing;
#define GLU_COMPUTE_LOAD(Result, name, parameters)                                                                     \
    if (!take(name, find(#name)))                                                                                      \
        return #name;
        GLU_COMPUTE_GL_FUNCTIONS(GLU_COMPUTE_LOAD)
#undef GLU_COMPUTE_LOAD
        return nullptr;
    }

private:
    static void GLU_COMPUTE_GL_CONVENTION bind_nothing(GLuint, GLsizei, const GLuint*) {}

    template <typename Function, typename Found>
    static bool take(Function& function, Found found)
    {
        if (found)
            function = reinterpret_cast<Function>(found);
        return function != nullptr;
    }
};

inline GlFunctions gl;

} // namespace detail::c_layer
GLU_COMPUTE_END
