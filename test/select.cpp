// CountIf and Compact.
#include "harness/checks.hpp"

#include <algorithm>

namespace test
{
SHORT_TEST("count: counts around every tile size")
{
    CountCheck count_if(positive_off_thirds());
    for (const size_t count : tile_edges())
        count_if.whole(count);
    for (const double share : {0.0, 0.01, 1.0})
        count_if.whole(100003, share);
}

TEST("count: other types and layouts, with a count on the GPU")
{
    for (const auto& [type, layout] : {std::pair{DataType_Float, pitched},
                                       {DataType_Vec3, dense},
                                       {DataType_Int64, shifted},
                                       {DataType_DVec2, strided}})
    {
        use_next_mode();
        CountCheck count_if(positive(type));
        for (const size_t count : gpu_counts(20001))
            count_if.whole(Input(20001, layout).counted(count));
    }
}

TEST("count: segments")
{
    in_every_mode_if_thorough();
    CountCheck count_if(positive_off_thirds());
    for (const Cuts& cuts : all_cuts())
        count_if.segments(Input(30000, aligned_rows, strided).counted(29001), cuts);
}

SHORT_TEST("compact: counts around every tile size")
{
    in_every_mode_if_thorough();
    CompactCheck compact(positive_off_thirds());
    for (const size_t count : tile_edges())
        compact.elements(count);
    compact.elements(200003);
}

TEST("compact: none, few, most and all elements match")
{
    in_every_mode_if_thorough();
    CompactCheck compact(positive(DataType_Float));
    for (const double share : {0.0, 0.0002, 0.5, 0.999, 1.0})
        for (const size_t count : {0, 200, 50003})
        {
            compact.indices(count, share);
            compact.partition(count, share);
        }
}

TEST("compact: writing stops at the end of the output, and the count is the full number")
{
    CompactCheck compact(positive(DataType_Float));
    for (const size_t room : {0, 1, 4096, 9001, 15000})
    {
        compact.elements(20003, 0.5, room);
        compact.indices(20003, 0.5, room);
        compact.partition(20003, 0.5, room);
    }
}

TEST("compact: other types and layouts, with a count on the GPU")
{
    CompactCheck vectors(positive(DataType_Vec3));
    CompactCheck doubles(positive(DataType_DVec4));
    CompactCheck integers(positive(DataType_Uint64));
    for (const size_t count : gpu_counts(20001))
    {
        vectors.elements(Input(20001, strided, pitched).counted(count));
        doubles.partition(Input(20001, aligned_rows, shifted).counted(count));
        integers.indices(Input(20001, shifted, strided_rows).counted(count));
    }
}

TEST("predicate: a uniform block that the engine binds changes the result with no recompile")
{
    const Predicate above("x > threshold", "layout(std140, binding = 3) uniform Frame { uint threshold; };");
    CountIf count_if(DataType_Uint, above, config());
    Compact compact(DataType_Uint, above, config());
    const Words numbers = iota(10000);
    const Operand in("in", DataType_Uint, dense, elements_of(numbers));

    size_t frames = 0;
    for (const uint32_t threshold : {9000, 17, 9999})
    {
        const Operand frame("frame", DataType_UVec4, dense, Elements{{threshold}});
        glBindBufferBase(GL_UNIFORM_BUFFER, 3, frame.buffer());
        Operand out("out", DataType_Uint, dense, numbers.size());
        Operand kept("kept", DataType_Uint, dense, 1);
        Operand counted("counted", DataType_Uint, dense, 1);

        const Trace trace = run(
            [&] { return compact(in.view(), out.view(), kept.location()) && count_if(in.view(), counted.location()); });
        CHECK((trace.programs_fetched != 0) == (frames++ == 0));

        const Words matches(std::upper_bound(numbers.begin(), numbers.end(), threshold), numbers.end());
        out.expect(elements_of(matches));
        kept.expect({uint_element(matches.size())});
        counted.expect({uint_element(matches.size())});
    }
}

TEST("predicate: it may use a storage block of the engine's, and sees no index past the count")
{
    in_every_mode();
    const Predicate noted("atomicMax(highest, i) != ~0u", "layout(std430, binding = 8) buffer B { uint highest; };");
    CountIf count_if(DataType_Uint, noted, config());
    Compact compact(DataType_Uint, noted, config());
    const ShaderStorageBuffer in(iota(1001));
    const ShaderStorageBuffer out(in.size());
    const ShaderStorageBuffer offsets(Words{0, 1001});
    const ShaderStorageBuffer count(4);
    const ShaderStorageBuffer highest(Words{0});
    highest.bind(8);

    const View all(in.handle(), 1001);
    CHECK(count_if(all, Location(count.handle())));
    CHECK(count_if(all, View(count.handle(), 1), Segments::from_offsets(View(offsets.handle(), 2))));
    CHECK(compact(all, View(out.handle(), 1001), Location(count.handle())));
    CHECK(count.get_data<uint32_t>() == Words{1001});
    CHECK(highest.get_data<uint32_t>() == Words{1000});
}
} // namespace test
