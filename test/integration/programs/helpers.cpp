// The helpers that gl-radix-sort's programs get through any one of its three headers. The test names the header.

#include <glad/gl.h>

#ifndef HEADER
#define HEADER "RadixSort.hpp"
#endif
#include HEADER

#include "host.hpp"

using Words = std::vector<GLuint>;

static bool passes(host::Loader loader)
{
    GLU_CHECK_ARGUMENT(gladLoadGL(loader), "No OpenGL");

    const GLuint words[] = {10, 255};
    glu::ShaderStorageBuffer first(words, sizeof(words));
    glu::ShaderStorageBuffer buffer(std::move(first));
    buffer.resize(3 * sizeof(GLuint), true);
    GLU_CHECK_ARGUMENT(buffer.get_data<GLuint>()[1] == 255, "Resizing to %zu bytes lost the data", buffer.size());

    glu::measure_gl_elapsed_time([&] { buffer.clear(7); });
    buffer.write_data(words, sizeof(words));
    glu::print_buffer<GLuint>(buffer);
    glu::print_buffer_hex(buffer);

    GLint bound = 0;
    buffer.bind(1);
    glGetIntegeri_v(GL_SHADER_STORAGE_BUFFER_BINDING, 1, &bound);

    return buffer.get_data<GLuint>() == Words{10, 255, 7} && static_cast<GLuint>(bound) == buffer.handle() &&
           glu::ShaderStorageBuffer(64).size() == 64 &&
           std::string(glu::to_glsl_type_str(glu::DataType_UVec2)) == "uvec2" && glGetError() == GL_NO_ERROR;
}

static const host::Check check("helpers through " HEADER, passes);
