// Millions of elements: only here do a GPU's own tile sizes fill it, with many workgroups in flight at once.
#include "harness/checks.hpp"

namespace test
{
SHORT_TEST("large: enough to fill a GPU, for the self-check")
{
    const size_t count = driver().is_thorough ? 2000003 : 20003;
    ReduceCheck(affine_maps()).whole(count);
    ScanCheck(affine_maps(), ScanKind::Inclusive).with_total(count);
    SortCheck().pairs(Input(count).shaped(Shape::Morton));
}

LARGE_TEST("large: reduce and scan")
{
    in_every_mode();
    ReduceCheck(affine_maps()).whole(17000003);
    ReduceCheck(builtin(DataType_Vec4, ReduceOperator_Min)).whole({3000001, aligned_rows});
    ScanCheck(builtin(DataType_Uint)).in_place(17000003);
    ScanCheck(affine_maps()).with_total(Input(5000001, {0, 0, 1920, 512}, shifted).counted(4999999));
    ScanCheck(matrices(), ScanKind::Inclusive).whole(3000001);
}

LARGE_TEST("large: count, compact, reduce by key and gather")
{
    in_every_mode();
    CountCheck(positive_off_thirds()).whole(6000001);
    CompactCheck compact(positive_off_thirds());
    compact.elements(6000001);
    compact.partition(Input(4000001).counted(3000001), 0.1);
    RunsCheck runs(DataType_Uint64, affine_maps());
    for (const double length : {3.0, 100000.0})
        runs.reduce(4000001, length);
    CopyCheck(96).gather(1000001, 500000);
}

LARGE_TEST("large: a million tiny segments, a huge one, and a mix")
{
    in_every_mode();
    ReduceCheck reduce(affine_maps());
    ScanCheck scan(affine_maps());
    SortCheck sort;
    for (const Cuts& cuts : {Cuts(32), Cuts(2048), Cuts(700001), Cuts(Ragged::Tiny), Cuts(Ragged::Huge),
                             Cuts(Ragged::Mixed), Cuts(Ragged::Garbage)})
    {
        reduce.segments(2100001, cuts);
        scan.segments(2100001, cuts);
        sort.pair_segments(2100001, cuts);
    }
}

LARGE_TEST("large: sort every shape at the sizes of a frame")
{
    in_every_mode();
    SortCheck sort(DataType_Float);
    for (const Shape shape : all_shapes)
        for (const size_t count : {70001, 260003, 1040001})
            sort.pairs(Input(count).shaped(shape));
}

LARGE_TEST("large: powers of two, of narrow and wide keys")
{
    in_every_mode();
    for (const DataType key : {DataType_Uint, DataType_Uint64})
    {
        SortCheck sort(key);
        for (const size_t count : {1 << 19, 1 << 20})
            for (const Shape shape : {Shape::Uniform, Shape::Dozen})
                sort.pairs(Input(count).shaped(shape));
    }
}

LARGE_TEST("large: the most keys for each kind of sample")
{
    in_every_mode();
    SortCheck sort;
    for (const size_t count : {276480, 276481, 1122000, 1 << 24})
        sort.pairs(Input(count).shaped(Shape::Blocks));
}

LARGE_TEST("large: buckets overflow among millions")
{
    in_every_mode();
    const Adjustment overflow([](Device& device) { device.hooks.last_splitter = 2; });
    SortCheck sort;
    for (const size_t count : {3000001, 12000001})
        sort.pairs(Input(count).shaped(Shape::Clusters));
}

LARGE_TEST("large: sort millions of pairs")
{
    in_every_mode();
    SortCheck sort;
    sort.pairs(17000003);
    for (const Shape shape : {Shape::Depths, Shape::Dozen, Shape::Outlier})
        sort.pairs(Input(4200001).shaped(shape), {Order::Descending});
}

LARGE_TEST("large: sort millions of other keys and values")
{
    in_every_mode();
    SortCheck(DataType_Int).keys(Input(5000001, {0, 0, 1920, 512}).counted(4500001));
    SortCheck(DataType_Double, DataType_Vec3).pairs({2500001, dense, strided});
    SortCheck(DataType_Uint64).indices(Input(2500001).shaped(Shape::Morton));
}
} // namespace test
