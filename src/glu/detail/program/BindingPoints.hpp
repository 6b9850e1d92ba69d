#pragma once

#include "../gl/Device.hpp"
#include "../gl/Texture.hpp"
#include "Uniforms.hpp"
#include "UserBlocks.hpp"

GLU_COMPUTE_BEGIN
namespace detail
{

// Where a program takes its operands. A preamble's blocks and images keep their bindings, and the operands use others.
class BindingPoints
{
public:
    // What a kernel takes, and how many storage blocks the device has for it.
    struct Needs
    {
        GLuint blocks;
        GLuint textures;
        bool has_image;
        GLuint most_blocks;
    };

    std::array<GLuint, max_own_blocks> storage{}; // For each of a dispatch's bindings. In ascending order.
    GLuint image_unit = 0;

    BindingPoints() { std::iota(storage.begin(), storage.end(), 0U); }

    // How many binding points, from 0, that many operands span.
    [[nodiscard]] GLuint span(size_t operands) const { return operands != 0 ? storage[operands - 1] + 1 : 0; }

    // Moves the operands off the preamble's bindings, once the program has linked. Returns why that fails, or "".
    std::string make_way(GLuint program, const Needs& needs, const std::vector<UserBlock>& blocks,
                         const std::vector<Uniform>& uniforms)
    {
        std::vector<GLuint> taken;
        for (const UserBlock& block : blocks)
            if (block.is_storage())
                taken.push_back(block.binding);
        if (needs.blocks + taken.size() > needs.most_blocks)
            return joined("the preambles have ", taken.size(), " storage blocks and the call needs ", needs.blocks,
                          ", but the device has bindings for ", needs.most_blocks);
        move_own_blocks(program, taken);
        return share_units(program, needs, uniforms);
    }

private:
    void move_own_blocks(GLuint program, const std::vector<GLuint>& taken)
    {
        GLuint next = 0;
        for (GLuint& binding : storage)
        {
            while (std::count(taken.begin(), taken.end(), next) != 0)
                ++next;
            binding = next++;
        }
        for (Resource block{program, GL_SHADER_STORAGE_BLOCK, 0}; block.exists(); ++block.index)
            if (const GLuint slot = binding_of(block); is_own(block) && storage[slot] != slot)
                GLU_COMPUTE_GL(glShaderStorageBlockBinding(program, block.index, storage[slot]));
    }

    std::string share_units(GLuint program, const Needs& needs, const std::vector<Uniform>& uniforms)
    {
        std::vector<GLuint> image_units;
        for (const Uniform& uniform : uniforms)
            for (const GLuint unit : uniform.units)
                if (uniform.is_image)
                    image_units.push_back(unit);
                else if (unit - first_texture_unit < needs.textures)
                    return joined("the preamble's sampler ", uniform.name, " has binding ", unit,
                                  ", but texture views take the units from ", first_texture_unit);

        // A program with more images than there are units would not have linked.
        while (std::count(image_units.begin(), image_units.end(), image_unit) != 0)
            ++image_unit;
        if (needs.has_image && image_unit != 0)
            GLU_COMPUTE_GL(
                glProgramUniform1i(program, uniform_location(program, "glu_image"), static_cast<GLint>(image_unit)));
        return "";
    }
};

} // namespace detail
GLU_COMPUTE_END
