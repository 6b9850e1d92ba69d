#include "harness/checks.hpp"

#include <numeric>

namespace test
{
SHORT_TEST("reduce: counts around every tile size")
{
    in_every_mode_if_thorough();
    ReduceCheck sum(builtin(DataType_Uint));
    for (const size_t count : tile_edges())
        sum.whole(count);
    sum.whole(300001);
}

SHORT_TEST("reduce: operands keep their order")
{
    in_every_mode();
    ReduceCheck compose(affine_maps());
    for (const size_t count : {0, 1, 7, 1000, 4097, 70001, 300001})
        compose.whole(count);
}

TEST("reduce: every type and every operator")
{
    // Types of one scalar are spread over the operators; the scan's table pairs them differently.
    for (size_t row = 0; row < all_types.size(); ++row)
    {
        use_next_mode();
        ReduceCheck reduce(builtin(all_types[row], all_operators[(row + row / 4) % 4]));
        for (const size_t count : {0, 1, 40003})
            reduce.whole(count);
    }
}

TEST("reduce: 64-bit integers carry, and compare by both words")
{
    for (const DataType type : {DataType_Uint64, DataType_Int64})
        for (const ReduceOperator op : all_operators)
        {
            use_next_mode();
            ReduceCheck reduce(builtin(type, op));
            for (const size_t count : {0, 2, 2, 2, 2, 200})
                reduce.whole(count);
        }
}

TEST("reduce: every layout")
{
    ReduceCheck compose(affine_maps());
    for (const Layout& layout : all_layouts)
        for (const size_t count : {0, 3, 1025, 50001})
            compose.whole({count, layout});
    ReduceCheck(matrices()).whole({20001, strided_rows});
    ReduceCheck(builtin(DataType_Vec3)).whole({20001, {16, 4}}); // a std430 array
}

TEST("reduce: a count on the GPU")
{
    in_every_mode_if_thorough();
    ReduceCheck compose(affine_maps());
    for (const size_t capacity : {100, 70001})
        for (const size_t count : gpu_counts(capacity))
            compose.whole(Input(capacity).counted(count));
}

SHORT_TEST("reduce: segments")
{
    ReduceCheck compose(affine_maps());
    for (const Cuts& cuts : all_cuts())
        compose.segments(40001, cuts);
}

TEST("reduce: segments of other layouts and counts")
{
    in_every_mode_if_thorough();
    ReduceCheck multiply(driver().is_thorough ? matrices() : builtin(DataType_UVec2, ReduceOperator_Mul));
    for (const Cuts& cuts :
         {Cuts(37), Cuts(5000), Cuts(Ragged::Mixed, strided, true), Cuts(Ragged::Garbage, strided, true)})
        for (const size_t count : {0, 9000, 30000})
            multiply.segments(Input(20000, pitched, strided).counted(count), cuts);
}

TEST("reduce: no segments, empty ones, and one that no workgroup could take alone")
{
    ReduceCheck compose(affine_maps());
    compose.segments(0, 4);
    compose.segments(0, Ragged::Empty);
    compose.segments(1000003, Ragged::Huge);
}

TEST("reduce: the result may lie inside the input")
{
    const Fold fold = affine_maps();
    Reduce reduce(fold.type, fold.op, config());
    for (const size_t count : {10, 70001})
    {
        Operand data("data", fold.type, dense, fold.make_data(count));
        const Elements elements = data.elements();
        run([&] { return reduce(data.view(), Location(data.buffer(), 28)); });
        data.expect({std::accumulate(elements.begin(), elements.end(), fold.identity, fold.combine)}, 7);
    }
}
} // namespace test
