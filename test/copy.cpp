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

SHORT_TEST("scatter: an index out of range is dropped")
{
    CopyCheck splats(96);
    splats.scatter(3001, 2500);
    splats.scatter(10, 0);
    splats.scatter(0, 10);
}

TEST("scatter: other sizes and layouts, with a count on the GPU")
{
    CopyCheck words(DataType_Uint);
    CopyCheck records(20);
    for (const size_t count : gpu_counts(5000))
    {
        words.scatter(Input(5000, strided, pitched).counted(count), 7000);
        records.scatter(Input(5000, pitched, strided_rows).counted(count), 5000);
    }
    CopyCheck(DataType_Vec3).scatter_computed(Input(3001).from({Storage::Packed}), 2000);
}

SHORT_TEST("scatter: of equal indices, one record wins whole")
{
    for (const size_t words : {2, 3, 4, 25})
        for (const auto& shape : {std::pair<uint32_t, uint32_t>{86, 1}, {40000, 7}})
        {
            const uint32_t count = shape.first;
            const uint32_t places = shape.second;
            Words records;
            Words indices;
            for (uint32_t i = 0; i < count; ++i)
            {
                records.insert(records.end(), words, i);
                indices.push_back(i % places);
            }
            const ShaderStorageBuffer in(records);
            const ShaderStorageBuffer to(indices);
            const ShaderStorageBuffer out(Words(words * places, count));
            Copy copy(4 * words, config());
            run(
                [&] {
                    return copy.scatter(View(in.handle(), count), View(to.handle(), count), View(out.handle(), places));
                });

            const Words written = out.get_data<uint32_t>();
            for (uint32_t place = 0; place < places; ++place)
            {
                const uint32_t* record = &written[place * words];
                CHECK(Words(record, record + words) == Words(words, record[0]));
                CHECK(indices.at(record[0]) == place);
            }
        }
}

TEST("scatter: one of equal indices wins, and a count on the indices counts")
{
    const Operand indices("indices", DataType_Uint, dense, elements_of<uint32_t>({3, 1, 3, 0, 2}), 4);
    const ShaderStorageBuffer out(Words(4, 9));
    Copy copy(DataType_Uint, config());
    run([&] { return copy.scatter(View::counting(5), indices.view(), View(out.handle(), 4)); });
    const Words written = out.get_data<uint32_t>();
    CHECK((written == Words{3, 1, 9, 0} || written == Words{3, 1, 9, 2}));

    check_refused(ErrorCode::TooShort, {"indices has 5"},
                  [&] { return copy.scatter(View::counting(6), indices.view(), View(out.handle(), 4)); });
    check_refused(ErrorCode::Overlap, {"out", "indices"},
                  [&] { return copy.scatter(View::counting(5), indices.view(), indices.view()); });

    // Only the indices that it uses count as an operand.
    const ShaderStorageBuffer both(Words{1, 0, 9, 9});
    run([&] { return copy.scatter(View::counting(2), View(both.handle(), 4), View(both.handle(), 2).at(8)); });
    CHECK(both.get_data<uint32_t>() == Words{1, 0, 1, 0});
}
} // namespace test
