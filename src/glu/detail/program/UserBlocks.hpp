#pragma once

#include "../gl/compiler_threads.hpp"
#include "Uniforms.hpp"

GLU_COMPUTE_BEGIN
namespace detail
{

// A storage block or uniform block of a preamble.
struct UserBlock
{
    std::string name;
    GLenum kind;
    GLuint binding;
    bool is_read;

    [[nodiscard]] bool is_storage() const { return kind == GL_SHADER_STORAGE_BLOCK; }

    [[nodiscard]] bool lacks_buffer() const
    {
        const GLenum query = is_storage() ? GL_SHADER_STORAGE_BUFFER_BINDING : GL_UNIFORM_BUFFER_BINDING;
        return is_read && get_integer(query, binding) == 0;
    }
};

inline GLuint binding_of(const Resource& block)
{
    return static_cast<GLuint>(block.property(GL_BUFFER_BINDING));
}

// Mesa keeps every block of a standard layout active, and may report a block as unreferenced although it is read. It
// does drop a packed block that nothing reads, so this links the user's GLSL again with all its blocks packed.
inline void probe_for_reads(std::vector<UserBlock>& blocks, std::string user_shader)
{
    user_shader.insert(user_shader.find('\n'), "\n#define std140 packed\n#define std430 packed\n#define shared packed");
    const GLuint probe = GLU_COMPUTE_GL(glCreateProgram());
    // Mesa 22 keeps every function of the shader that has main(), called or not.
    attach_shader(probe, user_shader.c_str());
    start_link(probe, "#version 430\nvoid glu_call_all();\nvoid main() { glu_call_all(); }\n");
    if (is_linked(probe))
        for (UserBlock& block : blocks)
        {
            block.is_read = false;
            for (Resource used{probe, block.kind, 0}; used.exists(); ++used.index)
                block.is_read = block.is_read || used.name() == block.name;
        }
    GLU_COMPUTE_GL(glDeleteProgram(probe));
}

// The user's blocks that a linked program has kept. `user_shader` is as KernelSource gives it.
inline std::vector<UserBlock> read_user_blocks(GLuint program, const std::string& user_shader)
{
    std::vector<UserBlock> blocks;
    for (const GLenum kind : std::array<GLenum, 2>{GL_SHADER_STORAGE_BLOCK, GL_UNIFORM_BLOCK})
        for (Resource block{program, kind, 0}; block.exists(); ++block.index)
            if (!is_own(block))
                blocks.push_back(
                    {block.name(), kind, binding_of(block), block.property(GL_REFERENCED_BY_COMPUTE_SHADER) != 0});
    if (!std::all_of(blocks.begin(), blocks.end(), [](const UserBlock& block) { return block.is_read; }))
        probe_for_reads(blocks, user_shader);
    return blocks;
}

} // namespace detail
GLU_COMPUTE_END
