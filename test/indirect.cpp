// Views that are read through indices.
#include "harness/ranking_checks.hpp"

namespace test
{
namespace
{
constexpr Computed through(Storage storage, bool mapped = false, Where filter = Where::Nowhere)
{
    return {storage, mapped, filter, Packing::U16, true};
}

Words words_of(const View& view, size_t count)
{
    const ShaderStorageBuffer out(Words(count, 77));
    run([&] { return Copy(DataType_Uint, config())(view, View(out.handle(), count)); });
    return out.get_data<uint32_t>();
}
} // namespace

SHORT_TEST("through: a reduce, at several counts")
{
    ReduceCheck compose(affine_maps());
    for (const size_t count : gpu_counts(20011))
        compose.whole(Input(20011).from(through(Storage::Words, true, Where::AfterMapping)).counted(count));
    compose.whole(Input(0).from(through(Storage::Words, true, Where::AfterMapping)).counted(5));
}

TEST("through: every functor, from every kind of table")
{
    const Input input(12000, pitched);
    use_next_mode();
    ScanCheck(builtin(DataType_DVec4)).segments(input.from(through(Storage::Words)), Ragged::Mixed);
    use_next_mode();
    SortCheck(DataType_Float)
        .kept_indices(input.from(through(Storage::Words, false, Where::BeforeMapping)).counted(11000));
    use_next_mode();
    CompactCheck(positive(DataType_Int)).indices(input.from(through(Storage::Packed)));
    use_next_mode();
    RunsCheck(DataType_Uint, builtin(DataType_Vec2)).reduce(input.from(through(Storage::Words)).counted(11000));
    use_next_mode();
    HistogramCheck(DataType_Uint).count(input.from(through(Storage::Counting)), 300);
    use_next_mode();
    TopKCheck().whole(input.from(through(Storage::Texture)), 10);
    use_next_mode();
    const Input both = Input(3000, columns_of(30)).from(through(Storage::Words, true));
    CopyCheck(DataType_Vec3).gather_computed(both, both.counted(2000));
}

TEST("through: the indices may be computed, and each count limits its own view")
{
    const ShaderStorageBuffer table(Words{10, 11, 12, 13});
    const ShaderStorageBuffer bytes(Words{0x09000302});
    const ShaderStorageBuffer three(Words{3});
    const View all(table.handle(), 4);
    const View picks = View(bytes.handle(), 4).packed(Packing::U8);
    const Location count(three.handle());
    CHECK(words_of(all.through(picks), 4) == Words{12, 13, 10, 0});
    CHECK(words_of(all.counted_by(count).through(picks), 4) == Words{12, 0, 10, 0});
    CHECK(words_of(all.through(picks.counted_by(count)), 4) == Words{12, 13, 10, 77});
    CHECK(words_of(all.through(picks).counted_by(count), 4) == Words{12, 13, 10, 77});
    CHECK(words_of(View(0, 0).through(picks), 4) == Words{0, 0, 0, 0});

    // Wherever it stands in the chain, the mapping sees the gathered element and its position.
    const View backwards = View::counting(5).mapped({DataType_Uint, DataType_Uint, "3u - x"});
    const Mapping tagged(DataType_Uint, DataType_Uint, "100u * i + x");
    CHECK(words_of(all.through(backwards).mapped(tagged), 5) == Words{13, 112, 211, 310, 400});
    CHECK(words_of(all.mapped(tagged).through(backwards), 5) == Words{13, 112, 211, 310, 400});
}

TEST("through: records of any size, with no allocation once warm")
{
    const Operand records("records", 44, strided, 50);
    const Words picks = {49, 50, 0, 7, UINT32_MAX};
    const Operand indices("indices", DataType_Uint, dense, elements_of(picks));
    Operand out("out", 44, dense, picks.size());
    for (size_t i = 0; i < picks.size(); ++i)
        out.expect_copy(i, records, picks[i]);
    Copy copy(size_t{44}, config());
    const auto call = [&] { return copy(records.view().through(indices.view()), out.view()); };
    run(call);
    check_warm(run(call));
}

TEST("through: more records than any buffer holds")
{
    const Operand records("records", 64, dense, 10);
    Operand pool("pool", 64, dense, 10, 0);
    const View endless = records.view().through(View::counting(1 << 30));
    Copy copy(size_t{64}, config());
    run([&] { return copy.append(endless, pool.view(), pool.counter().location()); });
    for (size_t i = 0; i < 10; ++i)
        pool.expect_copy(i, records, i);
    pool.counter().expect({{10}});
    check_refused(ErrorCode::TooLarge, {"in has 1073741824"},
                  [&] { return copy.scatter(endless, View::counting(1 << 30), pool.view()); });
}

SHORT_TEST("through: what is refused")
{
    const Operand in("in", DataType_Uint, dense, 8);
    const Operand indices("indices", DataType_Uint, dense, 8);
    const Operand out("out", DataType_Uint, dense, 8);
    const View picked = in.view().through(indices.view());
    Copy copy(DataType_Uint, config());
    const auto refuse = [&](ErrorCode code, const std::vector<std::string>& words, const View& from, const View& to)
    { check_refused(code, words, [&] { return copy(from, to); }); };
    refuse(ErrorCode::BadArgument, {"in has a second through()"}, picked.through(indices.view()), out.view());
    refuse(ErrorCode::BadArgument, {"in has a second through()"}, in.view().through(picked), out.view());
    refuse(ErrorCode::BadArgument, {"out is written", "through"}, out.view(), picked);
    refuse(ErrorCode::BadArgument, {"through()", "filter"}, in.view().through(indices.view().where(Predicate("true"))),
           out.view());
    refuse(ErrorCode::BadArgument, {"through()", "DataType_Float", "DataType_Uint"},
           in.view().through(indices.view().mapped({DataType_Uint, DataType_Float, "1.0"})), out.view());
    refuse(ErrorCode::OutOfBounds, {"through()"}, in.view().through(View(indices.buffer(), 1000)), out.view());
    refuse(ErrorCode::Overlap, {"out", "overlaps in"}, picked, in.view());
    refuse(ErrorCode::Overlap, {"out", "through()"}, picked, indices.view());
}
} // namespace test
