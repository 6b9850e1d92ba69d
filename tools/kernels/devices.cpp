#include "devices.hpp"

#include <glad/gl.h>

#include <array>
#include <map>

namespace kernels
{
namespace
{
constexpr GLenum sm_count_nv = 0x933b;

const std::array extensions = {"GL_KHR_shader_subgroup", "GL_NV_gpu_shader5", "GL_NV_shader_subgroup_partitioned",
                               "GL_NV_shader_thread_group"};

const std::map<GLenum, const char*> strings = {
    {GL_VENDOR, "NVIDIA Corporation"},
    {GL_RENDERER, "NVIDIA H100"},
    {GL_VERSION, "4.6.0 NVIDIA 580"},
};

const std::map<GLenum, GLint> integers = {
    {GL_NUM_EXTENSIONS, static_cast<GLint>(extensions.size())},
    {GL_MAX_COMPUTE_SHARED_MEMORY_SIZE, 48 << 10},
    {GL_MAX_COMPUTE_SHADER_STORAGE_BLOCKS, 16},
    {GL_MAX_SHADER_STORAGE_BLOCK_SIZE, 0x7fffffff},
    {GL_SHADER_STORAGE_BUFFER_OFFSET_ALIGNMENT, 16},
    {GL_SUBGROUP_SIZE_KHR, 32},
    {GL_SUBGROUP_SUPPORTED_STAGES_KHR, GL_COMPUTE_SHADER_BIT},
    {GL_SUBGROUP_SUPPORTED_FEATURES_KHR, 0x1ff},
    {sm_count_nv, 132},
};

template <typename Integer>
void answer_from_table(void(GLAD_API_PTR*& get)(GLenum, Integer*))
{
    static const auto real = get;
    get = [](GLenum name, Integer* value)
    {
        if (integers.count(name) != 0)
            *value = integers.at(name);
        else
            real(name, value);
    };
}
} // namespace

void pose_as_nvidia()
{
    static const auto real_string = glGetString;
    glGetString = [](GLenum name)
    { return strings.count(name) != 0 ? reinterpret_cast<const GLubyte*>(strings.at(name)) : real_string(name); };
    glGetStringi = [](GLenum, GLuint index) { return reinterpret_cast<const GLubyte*>(extensions.at(index)); };
    answer_from_table(glGetIntegerv);
    answer_from_table(glGetInteger64v);
}
} // namespace kernels
