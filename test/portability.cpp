// Devices and compilers other than the one at hand.
#include "harness/designs.hpp"
#include "harness/ranking_checks.hpp"
#include "harness/sources.hpp"

#include <filesystem>
#include <fstream>

namespace test
{
namespace
{
void check_every_kernel(size_t count)
{
    ReduceCheck reduce(affine_maps());
    ScanCheck scan(affine_maps());
    SortCheck sort;
    reduce.whole(count);
    scan.with_total(count);
    for (const Cuts& cuts : {Cuts(33), Cuts(Ragged::Mixed)})
    {
        reduce.segments(count, cuts);
        scan.segments(count, cuts);
        sort.pair_segments(count, cuts);
    }
    CountCheck(positive_off_thirds()).whole(count);
    CompactCheck(positive_off_thirds()).elements(count);
    RunsCheck(DataType_Uint, affine_maps()).reduce(count);
    CopyCheck(DataType_Uint).copy(count);
    CopyCheck(96).gather(count, 500);
    CopyCheck(96).scatter(500, 500);
    HistogramCheck(DataType_Float).count(count, 256, Interval{0, 1});
    SearchCheck().lower_bound(count, 500);
    TopKCheck top;
    top.whole(count, 8);
    top.whole(count, 100);
    top.quantile(count, 0.5);
    for (const Design design : all_designs)
        ForcedSort(design).pairs(design == Design::Tile || design == Design::ByRank ? 701 : count);
}

/// Gives a program's shader to glslangValidator, to compile and link.
void validate(GLuint program, const std::filesystem::path& file)
{
    GLuint shader = 0;
    glGetAttachedShaders(program, 1, nullptr, &shader);
    std::string source(1 << 20, '\0');
    glGetShaderSource(shader, static_cast<GLsizei>(source.size()), nullptr, source.data());
    std::ofstream(file) << source.c_str();
    CHECK(std::system(("glslangValidator --quiet -l \"" + file.string() + '"').c_str()) == 0);
}
} // namespace

TEST("portability: every kernel with a group limit of 3")
{
    in_every_mode_if_thorough();
    const Adjustment three_groups([](Device& device) { device.max_groups = 3; });
    check_every_kernel(40001);
}

// It is the linker that objects, so a driver with more would pass whatever the tiles.
TEST_NEEDING("a driver with only 32 KiB of shared memory", device_as_read().shared_bytes == 32768,
             "portability: a GPU's tiles shrink to fit the least shared memory")
{
    in_every_mode_if_thorough();
    const Adjustment gpu_tiles(
        [](Device& device)
        {
            device.tuning = {};
            device.compiles_at_dispatch = false; // So that no machine code is generated.
        });
    const OwnPool own_programs; // Those of other tests would have their code generated.
    const size_t count = 1100000;
    const ShaderStorageBuffer first(32 * count);
    const ShaderStorageBuffer second(32 * count);
    const ShaderStorageBuffer offsets(8);
    const View in(first.handle(), count);
    const View out(second.handle(), count);
    const auto rehearse = [&](auto functor)
    {
        run([&] { return functor.reserve(count); });
        for (const Segments& segments : {Segments::of_size(1000), Segments::from_offsets(View(offsets.handle(), 2))})
            run([&] { return functor.reserve([&] { functor(in, out, segments); }); });
    };

    for (const DataType type : {DataType_Uint, DataType_UVec2, DataType_UVec3, DataType_UVec4, DataType_DVec4})
    {
        CAPTURE(type);
        rehearse(Reduce(type, ReduceOperator_Sum, config()));
        rehearse(BlellochScan(type, ReduceOperator_Sum, ScanKind::Exclusive, config()));
        run([&] { return Compact(type, Predicate("true"), config()).reserve(count); });
        for (const DataType key : {DataType_Uint, DataType_Uint64})
            run([&] { return ReduceByKey(key, type, ReduceOperator_Sum, config()).reserve(count); });
    }
    rehearse(RadixSort(DataType_Uint, DataType_Uint, config()));
    rehearse(RadixSort(DataType_Uint64, DataType_Uint, config()));
}

TEST_NEEDING("glslangValidator", std::system("glslangValidator -dumpversion") == 0,
             "portability: glslangValidator accepts every kernel")
{
    in_every_mode_if_thorough();
    const auto folder = std::filesystem::temp_directory_path() / ("glu_test_" + std::to_string(std::random_device()()));
    std::filesystem::create_directory(folder);

    size_t programs = 0;
    const OwnPool from_source;
    const Hook<glLinkProgram> link = [&](GLuint program)
    {
        ++programs;
        validate(program, folder / "kernel.comp");
        glLinkProgram(program);
    };
    check_every_kernel(40001);
    CHECK(programs > 0);
    std::filesystem::remove_all(folder);
}
} // namespace test
