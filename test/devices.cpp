// What the library makes of a driver, and of one that lets it down.
#include "harness/checks.hpp"
#include "harness/sources.hpp"

#include <map>
#include <set>

namespace test
{
namespace
{
/// The one shader that a long scan gives a driver with these names, and with subgroups of 32 lanes. It does not run.
std::string scan_for(const char* vendor, const char* renderer, const char* version, const char* extension = "GL_none")
{
    const auto text = [](const char* letters) { return reinterpret_cast<const GLubyte*>(letters); };
    const std::map<GLenum, GLint> integers = {{GL_NUM_EXTENSIONS, 2},
                                              {GL_SUBGROUP_SIZE_KHR, 32},
                                              {GL_SUBGROUP_SUPPORTED_STAGES_KHR, GL_COMPUTE_SHADER_BIT},
                                              {GL_SUBGROUP_SUPPORTED_FEATURES_KHR, 0xff},
                                              {0x933b, 28}}; // GL_SM_COUNT_NV
    const Hook<glGetString> names = [&](GLenum name) {
        return text(name == GL_VENDOR ? vendor : name == GL_RENDERER ? renderer : version);
    };
    const Hook<glGetStringi> extensions = [&](GLenum, GLuint i)
    { return text(i == 0 ? "GL_KHR_shader_subgroup" : extension); };
    const Hook<glGetIntegerv> numbers = [&](GLenum name, GLint* value)
    {
        if (integers.count(name) != 0)
            *value = integers.at(name);
        else
            glGetIntegerv(name, value);
    };
    std::string shader;
    const OwnPool from_source;
    const SourceEdit take(
        [&](std::string& source)
        { shader = std::exchange(source, "#version 430\nlayout(local_size_x = 1) in; void main() {}"); });
    const Hook<glUniform4uiv> no_arguments = [](auto...) {};
    const ShaderStorageBuffer out(4 << 22);
    auto adjust = std::exchange(detail::adjust_device, nullptr);
    CHECK(BlellochScan(DataType_Uint)(View::counting(1 << 22), View(out.handle(), 1 << 22)));
    detail::adjust_device = std::move(adjust);
    return shader;
}

bool has(const std::string& shader, const char* line)
{
    return shader.find(line) != std::string::npos;
}
} // namespace

TEST("devices: only NVIDIA's own driver gets a kernel whose workgroups wait for each other")
{
    const char* const extension = "GL_NV_shader_thread_group";
    const char* const waits = "#define k_waits 1";
    CHECK(has(scan_for("NVIDIA Corporation", "NVIDIA GeForce RTX 3060", "4.6.0 NVIDIA 580.1", extension), waits));
    CHECK(!has(scan_for("NVIDIA Corporation", "NV172", "4.6 (Core Profile) Mesa 26.1", extension), waits));
    CHECK(!has(scan_for("NVIDIA Corporation", "A layer", "4.6.0"), waits));
    for (const char* vendor : {"Mesa", "nouveau", "AMD", "ATI Technologies Inc.", "Intel", "Microsoft Corporation"})
        CHECK_MESSAGE(!has(scan_for(vendor, "", "4.6.0", extension), waits), std::string(vendor));
}

TEST("devices: a chip gets the same kernel through any layer, and another maker's chip gets another")
{
    const std::string nvidia = scan_for("Mesa", "NV172", "4.6");
    const std::string amd = scan_for("ATI Technologies Inc.", "Radeon RX 580 Series", "4.6");
    const std::string intel = scan_for("Intel", "Mesa Intel(R) UHD Graphics 630 (CFL GT2)", "4.6");
    const std::string software = scan_for("Mesa", "llvmpipe (LLVM 15.0.6, 256 bits)", "4.6");
    CHECK(std::set{nvidia, amd, intel, software}.size() == 4);
    CHECK((scan_for("Microsoft Corporation", "D3D12 (NVIDIA GeForce RTX 4070)", "4.6") == nvidia));
    CHECK((scan_for("Mesa", "zink Vulkan 1.3(AMD Radeon RX 7900 XTX (RADV NAVI31))", "4.6") == amd));
    CHECK((scan_for("Mesa", "zink Vulkan 1.4(llvmpipe (LLVM 15.0.6, 256 bits))", "4.6") == software));

    // An unknown chip gets the smallest tiles of a GPU, with no subgroups.
    CHECK((scan_for("freedreno", "FD690", "4.6") == intel));
    CHECK(has(intel, "#define k_lanes 0"));
}

TEST_NEEDING("parallel compiles", detail::has_extension("GL_KHR_parallel_shader_compile"),
             "devices: the compiler's threads are found without the loader, and the engine's limit on them stands")
{
    constexpr GLenum max_threads = 0x91b0;
    const auto set_threads = detail::find_function("glMaxShaderCompilerThreadsKHR");
    CHECK((set_threads != nullptr));
    const GLuint stated = bound(max_threads);
    for (const GLuint threads : {0u, 3u, stated})
    {
        set_threads(threads);
        const Device device = device_as_read();
        CHECK(device.compiles_in_parallel == (threads != 0 && !device.compiles_at_dispatch));
        CHECK(bound(max_threads) == threads);
    }
}

TEST_NEEDING("subgroups", driver().device.subgroups,
             "devices: a tuned kernel that does not build gives way to the portable one")
{
    const OwnPool from_source;
    bool is_broken = false;
    const SourceEdit spoil(
        [&](std::string& source)
        {
            if (is_broken && source.find("#define k_lanes 0") == std::string::npos)
                source += "\n#error an old driver\n";
        });
    const ShaderStorageBuffer numbers(iota(20001));
    const ShaderStorageBuffer sum(4);
    Reduce reduce(DataType_Uint, ReduceOperator_Sum, config());
    const auto check_sum = [&](const View& view, uint32_t expected, Path path)
    {
        Trace trace = run([&] { return reduce(view, Location(sum.handle())); });
        CHECK(sum.get_data<uint32_t>() == Words{expected});
        CHECK(reduce.path() == path);
        return trace;
    };

    // The first call leaves the state as the tuned kernels do.
    check_sum(View(numbers.handle(), 20001), 10000 * 20001, Path::Tuned);
    is_broken = true;
    check_sum(View(numbers.handle(), 10001).strided(8), 10000 * 10001, Path::Portable);
    check_warm(check_sum(View(numbers.handle(), 10001).strided(8), 10000 * 10001, Path::Portable));

    reduce.release();
    run([&] { return rehearse([&] { reduce.reserve(20001); }); });
    check_warm(check_sum(View(numbers.handle(), 20001), 10000 * 20001, Path::Portable));
}
} // namespace test
