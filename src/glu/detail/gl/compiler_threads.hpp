#pragma once

#include "queries.hpp"
#include "window_system.hpp"

GLU_COMPUTE_BEGIN
namespace detail
{

// From KHR_parallel_shader_compile and its ARB twin.
constexpr GLenum max_compiler_threads = 0x91b0;
constexpr GLenum completion_status = 0x91b1;

// The engine may have turned the driver's compiler threads off.
inline bool can_compile_in_parallel()
{
    return (has_extension("GL_KHR_parallel_shader_compile") || has_extension("GL_ARB_parallel_shader_compile")) &&
           get_integer(max_compiler_threads) != 0;
}

// Gives the program a compute shader, which it returns.
inline GLuint attach_shader(GLuint program, const char* text)
{
    const GLuint shader = GLU_COMPUTE_GL(glCreateShader(GL_COMPUTE_SHADER));
    GLU_COMPUTE_GL(glShaderSource(shader, 1, &text, nullptr));
    GLU_COMPUTE_GL(glCompileShader(shader));
    GLU_COMPUTE_GL(glAttachShader(program, shader));
    GLU_COMPUTE_GL(glDeleteShader(shader)); // It lives on while it is attached.
    return shader;
}

// The same, and then links the program. It asks nothing that would wait for the compiler.
inline GLuint start_link(GLuint program, const char* text)
{
    const GLuint shader = attach_shader(program, text);
    GLU_COMPUTE_GL(glLinkProgram(program));
    return shader;
}

// NVIDIA's driver starts out reporting no limit on its compiler threads, but uses none until a limit is set. Setting a
// limit again waits 200 ms for the threads to end. So glu sets a huge limit once, which it can recognise later.
inline void wake_compiler_threads()
{
    constexpr GLuint no_limit = ~0U;
    if (static_cast<GLuint>(get_integer(max_compiler_threads)) != no_limit)
        return;
    if (const auto set_limit = find_function("glMaxShaderCompilerThreadsARB"))
        set_limit(no_limit - 1);
}

} // namespace detail
GLU_COMPUTE_END
