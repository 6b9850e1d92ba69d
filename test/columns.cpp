// Transposed views.
#include "harness/ranking_checks.hpp"

namespace test
{
namespace
{
struct Matrix
{
    size_t width;
    size_t height;

    Input columns(const Layout& others) const { return {width * height, columns_of(width), others}; }
    Input columns() const { return columns(columns_of(width)); }
};

// Short, tall enough for bands, and with a last strip and a last tile that are not full.
constexpr std::array<Matrix, 7> matrices_to_try{
    {{1, 1}, {1000, 1}, {700, 3}, {1, 9000}, {3, 20011}, {131, 77}, {300, 530}}};
} // namespace

SHORT_TEST("columns: a scan and a reduce of each, at any shape and count")
{
    in_every_mode_if_thorough();
    ScanCheck scan(affine_maps());
    ReduceCheck reduce(affine_maps());
    for (const Matrix& matrix : matrices_to_try)
        for (const size_t count : {matrix.width * matrix.height, matrix.width * matrix.height * 2 / 3})
        {
            CHECK(scan.segments_in_place(matrix.columns().counted(count), matrix.height).ran("columns"));
            CHECK(reduce.segments(matrix.columns(dense).counted(count), matrix.height).ran("columns"));
        }
}

TEST("columns: wide types, computed inputs, and only the output transposed")
{
    const Matrix matrix{37, 1100};
    use_next_mode();
    ScanCheck(builtin(DataType_DVec4), ScanKind::Inclusive).segments(matrix.columns(dense), matrix.height);
    use_next_mode();
    CHECK(ScanCheck(matrices()).segments({37 * 1100, dense, columns_of(37)}, matrix.height).ran("columns"));
    use_next_mode();
    CountCheck(positive_off_thirds())
        .segments(matrix.columns().from({Storage::Packed, true, Where::AfterMapping}), 1100);
    use_next_mode();
    ReduceCheck(builtin(DataType_Float, ReduceOperator_Max)).segments(matrix.columns(), matrix.height);
    ScanCheck(builtin(DataType_Uint)).segments(Matrix{5, 0}.columns(), 1);
}

TEST("columns: segments of another size")
{
    const Input input = Matrix{41, 300}.columns();
    ScanCheck scan(affine_maps());
    ReduceCheck reduce(affine_maps());
    for (const size_t size : {41, 600})
    {
        scan.segments_in_place(input.counted(12000), size);
        reduce.segments(Matrix{41, 300}.columns(dense).counted(12000), size);
    }
}

TEST("columns: reserve covers their scratch, which is small")
{
    constexpr size_t count = 1 << 18;
    const ShaderStorageBuffer in(Words(count, 1));
    const ShaderStorageBuffer out(4 * count);
    Reduce sum(DataType_Uint, ReduceOperator_Sum, config());
    run([&] { return sum.reserve(count); });
    CHECK(sum.scratch_bytes() < in.size() / 16);
    for (const size_t width : {2, 512})
    {
        const View columns = View(in.handle(), width, count / width, 0).transposed();
        const auto call = [&] { return sum(columns, View(out.handle(), width), Segments::of_size(count / width)); };
        CHECK(run(call).buffer_allocations == 0);
        CHECK(out.get_data<uint32_t>()[width - 1] == count / width);
    }
}

SHORT_TEST("columns: a transposing copy, either way")
{
    CopyCheck copy(DataType_Uint);
    for (const Matrix& matrix : matrices_to_try)
    {
        const size_t count = matrix.width * matrix.height;
        copy.copy(matrix.columns(dense).counted(count - count / 5));
        copy.copy({count, dense, columns_of(matrix.width)});
    }
    CopyCheck(size_t{20}).copy(Matrix{131, 77}.columns(columns_of(50)));
}

TEST("columns: every other functor is right on them")
{
    const Input input = Matrix{61, 100}.columns(columns_of(7));
    SortCheck().pairs(input);
    SortCheck().key_segments(input, 100);
    CompactCheck(positive(DataType_Float)).elements(input);
    RunsCheck(DataType_Uint, builtin(DataType_Uint)).reduce(input);
    HistogramCheck(DataType_Uint).count(input, 70);
    TopKCheck().whole(input, 14);
    SearchCheck().lower_bound(input, Input(350, columns_of(7), columns_of(5)));
}

SHORT_TEST("columns: a pitch of 0, and what is refused")
{
    const Operand in("in", DataType_Uint, dense, elements_of({1, 2, 3, 4, 5, 6}));
    Operand out("out", DataType_Uint, dense, 6);
    const View rows(in.buffer(), 3, 2, 0);
    Copy copy(DataType_Uint, config());
    run([&] { return copy(rows.transposed(), out.view()); });
    out.expect(elements_of({1, 4, 2, 5, 3, 6}));

    for (const View& flat : {in.view(), View::counting(6), rows.through(in.view())})
        check_refused(ErrorCode::BadArgument, {"is transposed", "no rows"},
                      [&] { return copy(flat.transposed(), out.view()); });
    check_refused(ErrorCode::Overlap, {"out", "in"}, [&] { return copy(rows.transposed(), rows); });
    check_refused(ErrorCode::Overlap, {"out", "in"},
                  [&] {
                      return BlellochScan(DataType_Uint, ReduceOperator_Sum, ScanKind::Exclusive,
                                          config())(rows, rows.transposed());
                  });
}
} // namespace test
