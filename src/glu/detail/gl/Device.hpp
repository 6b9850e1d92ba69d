#pragma once

#include "../base/text.hpp"
#include "../tuning/Tuning.hpp"
#include "TestHooks.hpp"
#include "compiler_threads.hpp"

GLU_COMPUTE_BEGIN
namespace detail
{

// Storage blocks of a kernel. Only indirect views can take it past what OpenGL guarantees.
constexpr uint8_t guaranteed_blocks = 8;
constexpr uint8_t max_own_blocks = 16;
constexpr uint8_t max_blocks = 32; // Including the preambles' blocks.

// What the driver offers, and what glu chooses to use of it.
struct Device
{
    GLint version = 0; // 46 for OpenGL 4.6.
    uint32_t max_groups = 0;
    uint32_t shared_bytes = 0;
    uint32_t storage_blocks = 0; // How many a kernel can use, on as many bindings.
    size_t offset_alignment = 0;
    size_t max_block_bytes = 0;
    GLint max_debug_groups = 0;
    uint32_t multiprocessors = 0;
    uint32_t lanes = 0;
    bool subgroups = false;
    bool full_subgroups = false; // Known ahead, so kernels need not check.
    bool forward_progress = false;
    bool atomic_rank = true; // Shared atomics tend to be served in lane order: see digit_sort.glsl.
    bool caps_loops = false; // llvmpipe silently ends an invocation's loops after 65,535 iterations in all.
    bool compiles_in_parallel = false;
    bool has_idle_compiler_threads = false; // See wake_compiler_threads().
    bool compiles_at_dispatch = false;      // llvmpipe generates a program's code only then.
    Tuning tuning;
    TestHooks hooks;

    // `lanes` must be set first.
    void tune_for(Family family)
    {
        tuning = Tuning{family};
        // Only NVIDIA's driver reports this number. The defaults are those of each maker's mid-range card; for Intel
        // they count subslices.
        multiprocessors = Table{family}.pick(48, 60, 24, 32);
        // Narrower subgroups are no faster than the tree scan. Intel's compilers report 32 lanes but mostly use 8 or
        // 16, and a kernel would then fall back to the tree anyway.
        subgroups = lanes >= 4 && family != Family::Intel;
        // With fewer than 32 lanes, as on the other families, ranking by atomics would fail its check on every tile.
        atomic_rank = family == Family::Nvidia || family == Family::Amd;
    }

    [[nodiscard]] Device portable() const
    {
        Device device = *this;
        device.subgroups = device.full_subgroups = device.forward_progress = false;
        return device;
    }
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
    constexpr GLint basic_arithmetic_and_shuffles = 0x01 | 0x04 | 0x10 | 0x20;

    const bool usable = has_extension("GL_KHR_shader_subgroup") &&
                        (get_integer(supported_stages) & GL_COMPUTE_SHADER_BIT) != 0 &&
                        (~get_integer(supported_features) & basic_arithmetic_and_shuffles) == 0;
    return usable ? static_cast<uint32_t>(get_integer(subgroup_size)) : 0;
}

// From the version string, because asking an old context for GL_MAJOR_VERSION raises an error. 0 for OpenGL ES.
inline GLint read_version()
{
    const std::string_view text = get_string(GL_VERSION);
    return text.size() >= 3 && text[1] == '.' ? (text[0] - '0') * 10 + (text[2] - '0') : 0;
}

inline bool has_context()
{
    return GLU_COMPUTE_IS_LOADED && read_version() >= 43;
}

inline bool is_opengl_es()
{
    return GLU_COMPUTE_HAS_GET_STRING && starts_with(get_string(GL_VERSION), "OpenGL ES");
}

// Goes by the chip, not the driver. An unknown chip gets Intel's tuning, which has the smallest tiles of any GPU.
inline Family read_family()
{
    const std::string names = joined(get_string(GL_VENDOR), " ", get_string(GL_RENDERER));
    const auto has = [&](auto... words) { return ((names.find(words) != std::string::npos) || ...); };
    if (has("llvmpipe", "softpipe", "SwiftShader", "Microsoft Basic Render"))
        return Family::Software;
    if (has("NVIDIA", "nouveau", "Mesa NV"))
        return Family::Nvidia;
    return has("AMD", "ATI ", "Radeon") ? Family::Amd : Family::Intel;
}

// Mesa can be told to give any vendor string, but it keeps its name in the version, and lacks this extension.
inline bool is_nvidias_driver()
{
    return get_string(GL_VENDOR) == "NVIDIA Corporation" && get_string(GL_VERSION).find("Mesa") == std::string::npos &&
           has_extension("GL_NV_shader_thread_group");
}

inline void read_limits(Device& device)
{
    GLint64 max_block_bytes = 0;
    GLU_COMPUTE_GL(glGetInteger64v(GL_MAX_SHADER_STORAGE_BLOCK_SIZE, &max_block_bytes));
    device.version = read_version();
    device.max_groups = static_cast<uint32_t>(get_integer(GL_MAX_COMPUTE_WORK_GROUP_COUNT, 0));
    device.storage_blocks =
        static_cast<uint32_t>((std::min)({get_integer(GL_MAX_COMPUTE_SHADER_STORAGE_BLOCKS),
                                          get_integer(GL_MAX_SHADER_STORAGE_BUFFER_BINDINGS), GLint{max_blocks}}));
    device.shared_bytes = static_cast<uint32_t>(get_integer(GL_MAX_COMPUTE_SHARED_MEMORY_SIZE));
    // A range that starts on 16 bytes keeps a view's alignment for wide loads.
    device.offset_alignment = static_cast<size_t>(std::lcm(get_integer(GL_SHADER_STORAGE_BUFFER_OFFSET_ALIGNMENT), 16));
    device.max_block_bytes = static_cast<size_t>(lesser(max_block_bytes, 0xfffffff0));
    device.max_debug_groups = get_integer(GL_MAX_DEBUG_GROUP_STACK_DEPTH);
}

inline Device read_device()
{
    Device device;
    read_limits(device);
    device.lanes = read_lanes();
    device.tune_for(read_family());
    const bool is_llvmpipe = get_string(GL_RENDERER).find("llvmpipe") != std::string_view::npos;
    device.caps_loops = device.compiles_at_dispatch = is_llvmpipe;
    device.compiles_in_parallel = !device.compiles_at_dispatch && can_compile_in_parallel();
    if (is_nvidias_driver())
    {
        constexpr GLenum sm_count = 0x933b; // From NV_shader_thread_group.
        device.multiprocessors = static_cast<uint32_t>(greater(get_integer(sm_count), 1));
        // OpenGL does not promise that workgroups start in order, or that one runs on while another spins. On NVIDIA's
        // GPUs both hold, and CUB's scan relies on them too.
        device.forward_progress = true;
        device.full_subgroups = true;
        device.has_idle_compiler_threads = device.compiles_in_parallel;
    }

    if (adjust_device)
        adjust_device(device);
    return device.subgroups ? device : device.portable();
}

} // namespace detail
GLU_COMPUTE_END
