#include "harness/checks.hpp"

#include <limits>

namespace test
{
SHORT_TEST("reduce by key: counts around every tile size")
{
    RunsCheck runs(DataType_Uint, affine_maps());
    for (const size_t count : tile_edges())
        runs.reduce(count);
}

TEST("reduce by key: runs of any length")
{
    in_every_mode_if_thorough();
    RunsCheck runs(DataType_Uint, affine_maps());
    for (const double length : {1.0, 2.0, 40.0, 3000.0, 1e9})
        for (const size_t count : {0, 1, 70001})
        {
            runs.reduce(count, length);
            runs.unique(count, length);
            runs.count(count, length);
        }
}

TEST("reduce by key: every key type, over layouts and counts on the GPU")
{
    struct Row
    {
        DataType key;
        Fold fold;
        Layout first;
        Layout others;
    };
    for (const Row& row : {Row{DataType_Int, builtin(DataType_Vec3), strided, pitched},
                           Row{DataType_Float, builtin(DataType_Int64, ReduceOperator_Min), pitched, dense},
                           Row{DataType_Uint64, builtin(DataType_Double), dense, shifted},
                           Row{DataType_Int64, builtin(DataType_Float, ReduceOperator_Max), aligned_rows, strided},
                           Row{DataType_Double, matrices(), shifted, aligned_rows},
                           Row{DataType_UVec2, builtin(DataType_Float), strided_rows, aligned}})
    {
        use_next_mode();
        RunsCheck runs(row.key, row.fold);
        for (const size_t count : gpu_counts(12001))
            runs.reduce(Input(12001, row.first, row.others).counted(count), 1 + static_cast<double>(count % 50));
    }

    RunsCheck runs(DataType_Uint64, builtin(DataType_Uint));
    runs.unique(Input(12001, pitched, strided).counted(9001));
    runs.count(Input(12001, strided).counted(9001));
}

TEST("reduce by key: writing stops at the end of the outputs, and the count is the full number")
{
    RunsCheck runs(DataType_Uint, affine_maps());
    for (const size_t room : {0, 1, 1024, 3001})
    {
        runs.reduce(20003, 5, room);
        runs.unique(20003, 5, room);
    }
}

TEST("reduce by key: float keys compare by value, and a run keeps its first key")
{
    const float nan = std::numeric_limits<float>::quiet_NaN();
    const Operand keys("keys", DataType_Float, dense, elements_of<float>({-0.0f, 0.0f, nan, nan, 1e-45f, 0.0f, -0.0f}));
    const Operand values("values", DataType_Uint, dense, elements_of({1, 2, 4, 8, 16, 32, 64}));
    Operand out_keys("out_keys", DataType_Float, dense, 7);
    Operand sums("sums", DataType_Uint, dense, 7);
    Operand count("count", DataType_Uint, dense, 1);

    ReduceByKey reduce(DataType_Float, DataType_Uint, ReduceOperator_Sum, config());
    run([&] { return reduce(keys.view(), values.view(), out_keys.view(), sums.view(), count.location()); });
    out_keys.expect(elements_of<float>({-0.0f, nan, nan, 1e-45f, 0.0f}));
    sums.expect(elements_of({3, 4, 8, 16, 96}));
    count.expect({{5}});
}
} // namespace test
