// Compaction in place and of records, and appending.
#include "harness/checks.hpp"

namespace test
{
SHORT_TEST("pools: records leave and arrive, under one count")
{
    in_every_mode_if_thorough();
    CompactCheck compact(positive(DataType_Float));
    CopyCheck copy(size_t{48});
    for (const size_t count : {0, 1, 511, 512, 513, 20000, 30001})
    {
        compact.records_in_place(Input(30000).counted(count), 48, 0.9);
        copy.append(Input(3000).counted(2900), 22000, count);
    }
}

TEST("pools: a plain compaction in place, whether or not its predicate reads the element")
{
    in_every_mode();
    CompactCheck compact(positive(DataType_Vec4));
    for (const double share : {0.0, 0.01, 0.5, 1.0})
        for (const size_t count : gpu_counts(70001))
            compact.in_place(Input(70001).counted(count), share);

    const auto any = [](size_t count, double) { return random_elements(DataType_Uint, count); };
    CompactCheck(
        {"odd places", DataType_Uint, Predicate("i % 2u == 1u"), [](auto&, size_t i) { return i % 2 == 1; }, any})
        .in_place(Input(200000, pitched));
}

TEST("pools: records of any size and layout, in place or to a short output")
{
    // The last outgrows any tile.
    for (const auto& [bytes, layout] : {std::pair{4, dense}, {20, pitched}, {236, columns_of(7)}, {40000, shifted}})
    {
        use_next_mode();
        CompactCheck compact(positive_off_thirds());
        const Input input(bytes > 1000 ? 40 : 9000, layout, strided);
        for (const double share : {0.02, 1.0})
        {
            compact.records_in_place(input, bytes, share);
            compact.records(input, bytes, share, input.capacity / 4);
        }
        compact.records(Input(0, layout, strided), bytes);
    }
}

TEST("pools: the keys of records may be computed, and the count may be on either input")
{
    in_every_mode();
    Operand pool("pool", DataType_UVec2, dense, Elements{{1, 2}, {3, 4}, {5, 6}, {7, 8}, {9, 10}}, 4);
    const View keys = View::counting(5).where(Predicate("x != 1u"));
    Compact keep(DataType_Uint, Predicate("x > 0u"), config());
    run([&] { return keep.records(keys, pool.view(), pool.view(), 8, pool.counter().location()); });
    pool.expect({{5, 6}, {7, 8}});
    pool.expect_anything(2);
    pool.counter().expect({{2}});
}

TEST("pools: indices and a partition may replace the count too")
{
    in_every_mode();
    Compact odd(DataType_Uint, Predicate("x % 2u == 1u"), config());
    for (const bool partitions : {false, true})
    {
        const size_t count = 50000;
        Operand in("in", DataType_Uint, dense, elements_of(iota(2 * count)), count);
        Operand out("out", DataType_Uint, dense, 2 * count);
        const Location held = in.counter().location();
        run(
            [&] {
                return partitions ? odd.partition(in.view(), out.view(), held)
                                  : odd.indices(in.view(), out.view(), held);
            });
        Words order = iota(count);
        const auto evens = std::stable_partition(order.begin(), order.end(), [](uint32_t x) { return x % 2 == 1; });
        out.expect(elements_of(Words(order.begin(), partitions ? order.end() : evens)));
        in.counter().expect({{count / 2}});
    }
}

SHORT_TEST("pools: every call on empty views gives a count of 0")
{
    const View none(0, 0);
    Compact any(DataType_Uint, Predicate("true"), config());
    for (const auto call : {&Compact::operator(), &Compact::indices, &Compact::partition})
    {
        Operand count("count", DataType_Uint, dense, 1);
        run([&] { return (any.*call)(none, none, count.location()); });
        count.expect({{0}});
    }
}

TEST_NEEDING("workgroups that may wait", driver().modes.back() == Mode::Waiting,
             "pools: one pass takes no scratch copy")
{
    const ShaderStorageBuffer pool(Words(12 << 16));
    const ShaderStorageBuffer count(4);
    const View all(pool.handle(), 1 << 16);
    Compact keep(DataType_Float, Predicate("x > 0.0"), config());
    run([&] { return keep.records(all.strided(48), all, all, 48, Location(count.handle())); });
    CHECK(keep.scratch_bytes() < pool.size() / 50);
}

TEST("pools: an append stops at the end, from any count")
{
    CopyCheck copy(DataType_Vec3);
    for (const size_t held : {size_t{0}, size_t{999}, size_t{39990}, size_t{40000}, size_t{UINT32_MAX}})
        for (const size_t count : {0, 5, 30000})
            copy.append(Input(30000, pitched, columns_of(40)).counted(count), 40000, held);
}

TEST("pools: a copy maps a view onto itself")
{
    Operand data("data", DataType_Uint, strided_rows, elements_of(iota(30000)));
    const Mapping doubled(DataType_Uint, DataType_Float, "float(2u * x)");
    run([&] { return Copy(DataType_Float, config())(data.view().mapped(doubled), data.view()); });
    for (size_t i = 0; i < data.size(); ++i)
        data.expect({element_of(static_cast<float>(2 * i))}, i);
}

SHORT_TEST("pools: any other overlap is refused")
{
    const Operand pool("pool", DataType_Vec4, dense, 100);
    const Operand count("count", DataType_Uint, dense, 1);
    const View all(pool.buffer(), 99);
    const View field = all.strided(16);
    Compact keep(DataType_Float, Predicate("x > 0.0"), config());
    const auto refuse = [&](ErrorCode code, const std::vector<std::string>& words, View keys, View out, size_t bytes)
    { check_refused(code, words, [&] { return keep.records(keys, all, out, bytes, count.location()); }); };
    refuse(ErrorCode::Overlap, {"out", "keys"}, field, all.at(16), 16);
    refuse(ErrorCode::Overlap, {"out", "keys"}, field.at(16), all, 16);
    refuse(ErrorCode::Overlap, {"out", "keys"}, all, all, 16);
    refuse(ErrorCode::Overlap, {"out", "overlaps in"},
           View::counting(99).mapped({DataType_Uint, DataType_Float, "1.0"}), all.at(16), 16);
    refuse(ErrorCode::BadArgument, {"record_bytes is 6"}, field, all, 6);
    refuse(ErrorCode::TooShort, {"in has 99", "100"}, View(pool.buffer(), 100), all, 16);
    check_refused(ErrorCode::Overlap, {"out", "in"}, [&] { return keep.partition(all, all, count.location()); });

    Copy copy(DataType_Float, config());
    const Mapping first(DataType_Vec4, DataType_Float, "x.x");
    check_refused(ErrorCode::Overlap, {"out", "in"}, [&] { return copy(all.mapped(first), all); });
    check_refused(ErrorCode::Overlap, {"out", "in"}, [&] { return copy.append(all, all, count.location()); });
    check_refused(ErrorCode::Overlap, {"count", "out"}, [&] { return copy.append(all.at(400), all, pool.location()); });
}
} // namespace test
