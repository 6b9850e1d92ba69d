#include "harness/checks.hpp"

namespace test
{
SHORT_TEST("copy: counts around every tile size")
{
    CopyCheck words(DataType_Uint);
    for (const size_t count : tile_edges())
        words.copy(count);
}

TEST("copy: between any two layouts")
{
    CopyCheck words(DataType_Float);
    for (const Layout& from : all_layouts)
        for (const Layout& to : all_layouts)
            words.copy({5003, from, to});
}

TEST("copy: rows of any width")
{
    CopyCheck words(DataType_Uint);
    for (const size_t width : {1, 2, 3, 4, 7, 255, 256, 1920, 16385, 65537})
        for (const size_t padding : {0, 4, 512})
        {
            const Layout rows = {0, 0, width, padding};
            words.copy({20000, rows, dense});
            words.copy({rows.fit(width + 3000), dense, rows});
        }
}

TEST("copy: records of any size, with a count on the GPU")
{
    for (const size_t bytes : {8, 12, 96, 1028})
    {
        CopyCheck records(bytes);
        for (const size_t count : gpu_counts(2100))
            records.copy(Input(2100, bytes == 96 ? dense : strided, bytes == 12 ? pitched : aligned).counted(count));
    }
}

SHORT_TEST("gather: an index out of range gives zeros")
{
    CopyCheck splats(96);
    splats.gather(3001, 500);
    splats.gather(10, 0);
    splats.gather(0, 10);
}

TEST("gather: other sizes and layouts, with counts on the GPU")
{
    CopyCheck words(DataType_Uint);
    CopyCheck records(20);
    for (const size_t count : gpu_counts(5000))
    {
        words.gather(Input(5000, strided, pitched).counted(count), Input(777, shifted));
        records.gather(Input(3000, pitched, dense), Input(5000, strided_rows).counted(count));
    }
}
} // namespace test
