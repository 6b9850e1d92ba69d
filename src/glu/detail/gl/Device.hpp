#pragma once

#include "../base/numbers.hpp"
#include "../tuning/Tuning.hpp"
#include "queries.hpp"

GLU_COMPUTE_BEGIN
namespace detail
{

// The storage bindings that glu uses: all that OpenGL guarantees.
constexpr uint8_t max_bindings = 8;

// Only tests change these.
struct TestHooks
{
    bool pool_programs = true;
    uint32_t first_epoch = 1;
};

// What the driver offers, and what glu chooses to use of it.
struct Device
{
    GLint version = 0; // 46 for OpenGL 4.6.
    uint32_t max_groups = 0;
    uint32_t max_blocks = 0;
    uint32_t shared_bytes = 0;
    size_t offset_alignment = 0;
    size_t max_block_bytes = 0;
    uint32_t multiprocessors = 132;
    uint32_t lanes = 0;
    bool subgroups = false;
    bool full_subgroups = false; // Known ahead, so kernels need not check.
    bool forward_progress = false;
    bool atomic_rank = true; // Shared atomics tend to be served in lane order: see digit_sort.glsl.
    bool caps_loops = false; // llvmpipe silently ends an invocation's loops after 65,535 iterations in all.
    Tuning tuning;
    TestHooks hooks;
};

// Lets tests lower limits and force designs, and the benchmark try other tunings.
inline std::function<void(Device&)> adjust_device;

// The size of a subgroup, or 0 unless compute shaders have the operations that the collectives use.
inline uint32_t read_lanes()
{
    // From KHR_shader_subgroup, which a loader's header may lack.
    constexpr GLenum subgroup_size = 0x9532;
    constexpr GLenum supported_stages = 0x9533;
    constexpr GLenum supported_features = 0x9534;
    constexpr GLint basic_arithmetic_and_shuffle_relative = 0x01 | 0x04 | 0x20;

    const bool usable = has_extension("GL_KHR_shader_subgroup") &&
                        (get_integer(supported_stages) & GL_COMPUTE_SHADER_BIT) != 0 &&
                        (~get_integer(supported_features) & basic_arithmetic_and_shuffle_relative) == 0;
    return usable ? static_cast<uint32_t>(get_integer(subgroup_size)) : 0;
}

// From the version string, because asking an old context for GL_MAJOR_VERSION raises an error. 0 for OpenGL ES.
inline GLint read_version()
{
    const std::string_view text = get_string(GL_VERSION);
    return text.size() >= 3 && text[1] == '.' ? (text[0] - '0') * 10 + (text[2] - '0') : 0;
}

inline Device read_device(bool force_portable)
{
    const std::string_view renderer = get_string(GL_RENDERER);
    GLint max_groups = 0;
    GLint64 max_block_bytes = 0;
    GLU_COMPUTE_GL(glGetIntegeri_v(GL_MAX_COMPUTE_WORK_GROUP_COUNT, 0, &max_groups));
    GLU_COMPUTE_GL(glGetInteger64v(GL_MAX_SHADER_STORAGE_BLOCK_SIZE, &max_block_bytes));

    Device device;
    device.version = read_version();
    device.max_groups = static_cast<uint32_t>(max_groups);
    device.max_blocks = static_cast<uint32_t>(get_integer(GL_MAX_COMPUTE_SHADER_STORAGE_BLOCKS));
    device.shared_bytes = static_cast<uint32_t>(get_integer(GL_MAX_COMPUTE_SHARED_MEMORY_SIZE));
    // A range that starts on 16 bytes keeps a view's alignment for wide loads.
    device.offset_alignment = static_cast<size_t>(std::lcm(get_integer(GL_SHADER_STORAGE_BUFFER_OFFSET_ALIGNMENT), 16));
    device.max_block_bytes = static_cast<size_t>(lesser(max_block_bytes, 0xfffffff0));
    device.lanes = read_lanes();
    device.subgroups = device.lanes >= 4; // Narrower ones gain nothing on the tree.
    // OpenGL does not promise that workgroups start in order, or that one runs on while another spins. On NVIDIA's GPUs
    // both hold, and CUB's scan relies on them too.
    device.forward_progress = get_string(GL_VENDOR) == "NVIDIA Corporation";
    device.full_subgroups = device.forward_progress;
    if (renderer.find("llvmpipe") != std::string_view::npos)
    {
        device.tuning = Tuning{Family::Software};
        device.multiprocessors = 32;
        device.caps_loops = true;
    }

    if (adjust_device)
        adjust_device(device);
    device.subgroups = device.subgroups && !force_portable;
    device.forward_progress = device.forward_progress && device.subgroups;
    device.full_subgroups = device.full_subgroups && device.subgroups;
    return device;
}

} // namespace detail
GLU_COMPUTE_END
