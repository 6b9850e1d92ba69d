#include "harness/ranking_checks.hpp"

#include <cmath>

namespace test
{
SHORT_TEST("top k: each design, and a quantile")
{
    TopKCheck top;
    CHECK(top.whole(50001, 1).ran("top_one"));
    CHECK(top.whole(50001, 9).ran("top_few"));
    CHECK(top.segments(50001, 1000, 16, Order::Descending).ran("top_few"));
    CHECK(top.whole(50001, 100).ran("rank_list"));
    CHECK(top.whole(50001, 1100).ran("take_first"));
    CHECK(top.segments(3000, 500, 100).ran("list_all"));
    top.quantile(50001, 0.5);
}

TEST("top k: every shape of keys, in both orders")
{
    in_every_mode_if_thorough();
    TopKCheck top(DataType_Float);
    for (const Shape shape : all_shapes)
    {
        const Input input = Input(20011).shaped(shape);
        for (const Order order : {Order::Ascending, Order::Descending})
            for (const size_t k : {1, 16, 100})
                top.whole(input, k, order);
        top.quantile(input, 0.5);
        top.quantile(input, 0.99);
    }
}

TEST("top k: any k, also more than there are keys")
{
    TopKCheck top;
    for (const size_t count : {0, 4, 63, 1025, 9001})
        for (const size_t k : {0, 1, 2, 16, 17, 256, 257, 1024, 1025, 9001, 9500})
            top.whole(Input(count).shaped(k % 2 == 0 ? Shape::Extremes : Shape::Uniform), k, Order::Descending);
}

TEST("top k: counts around every tile size")
{
    TopKCheck top;
    for (const size_t count : tile_edges())
    {
        top.whole(Input(count).shaped(Shape::Reversed), 1);
        top.whole(Input(count).shaped(Shape::Reversed), 5);
        top.whole(Input(count).shaped(Shape::Reversed), 70);
        top.quantile(count, 1);
    }
}

TEST("top k: keys of every type")
{
    for (const DataType key : key_types)
    {
        use_next_mode();
        TopKCheck top(key);
        for (const Shape shape : {Shape::Uniform, Shape::Extremes, Shape::Exponential})
        {
            const Input input = Input(12001).shaped(shape);
            top.whole(input, 1, Order::Descending);
            top.whole(input, 7, Order::Descending);
            top.whole(input, 100, chance(0.5) ? Order::Ascending : Order::Descending);
            for (const double q : {0.0, 0.3, 0.5, 1.0})
                top.quantile(input, q);
        }
    }
}

TEST("top k: every kind of segments")
{
    TopKCheck top;
    for (const Cuts& cuts : all_cuts())
    {
        const bool is_tiny = cuts.size != 0 ? cuts.size < 20 : cuts.ragged == Ragged::Tiny;
        top.segments(Input(is_tiny ? 600 : 20003).shaped(one_of(all_shapes)), cuts, 3, Order::Descending);
        top.segments(is_tiny ? 600 : 3003, cuts, 65);
    }
}

TEST("top k: layouts, a filter and counts on the GPU")
{
    TopKCheck top(DataType_Int);
    for (const size_t count : gpu_counts(20000))
    {
        // Among the extremes is the greatest key, which must still come before the places left over.
        const Input input = Input(20000, pitched, strided)
                                .from({Storage::Words, true, Where::AfterMapping})
                                .counted(count)
                                .shaped(Shape::Extremes);
        top.whole(input, 300);
        top.quantile(input, 0.25);
        top.segments(input, {Ragged::Mixed, strided, true}, 20);
        top.segments(input, 90, 70);
    }
}

TEST("top k: packed keys")
{
    TopKCheck top(DataType_Uint64);
    const Input input = Input(9003).from({Storage::Packed});
    top.whole(input, 9, Order::Descending);
    top.whole(input, 200);
    top.quantile(input, 0.7);
}

TEST("top k: a filter that keeps few keys, or none")
{
    TopK top(DataType_Uint, config());
    const View keys = View::counting(50000).where(Predicate("x % 20000u == rest", "uniform uint rest;"));
    for (const uint32_t rest : {777, 20000})
    {
        top.set("rest", rest);
        for (const size_t k : {1, 5, 100})
        {
            Words expected = rest == 777 ? Words{40777, 20777, 777} : Words{};
            expected.resize(k, UINT32_MAX);
            Operand out("out", DataType_Uint, dense, k);
            out.expect(elements_of(expected));
            run([&] { return top.indices(keys, out.view(), Order::Descending); });
        }
        Operand median("out", DataType_Uint, dense, 1);
        if (rest == 777)
            median.expect({uint_element(20777)});
        run([&] { return top.quantile(keys, 0.5, median.location()); });
    }
}

TEST("top k: keys that hide from the pivot take more passes")
{
    const Adjustment little_room(
        [](Device& device)
        {
            detail::RankListTuning& list = device.tuning.rank_list;
            list.room = list.threads = list.ranked = 64;
        });
    for (const DataType key : {DataType_Uint, DataType_Double})
    {
        TopKCheck top(key);
        for (const Shape shape : all_shapes)
            top.whole(Input(9001).shaped(shape), 600, chance(0.5) ? Order::Ascending : Order::Descending);
    }
}

SHORT_TEST("top k: NaNs of either sign rank last in both orders, and a quantile skips them")
{
    TopK top(DataType_Float, config());
    const ShaderStorageBuffer out(12);
    for (const float nan : {NAN, -NAN})
    {
        const ShaderStorageBuffer keys(std::vector<float>{5, nan, 8, 1, 2, 3, nan, nan});
        const auto first = [&](size_t k, Order order)
        {
            run([&] { return top.indices(View(keys.handle(), 3), View(out.handle(), k), order); });
            Words indices = out.get_data<uint32_t>();
            indices.resize(k);
            return indices;
        };
        CHECK(first(1, Order::Ascending) == Words{0});
        CHECK(first(1, Order::Descending) == Words{2});
        CHECK(first(3, Order::Descending) == Words{2, 0, 1});

        // With only NaNs, the result stays as it is.
        for (const View& some : {View(keys.handle(), 5).at(12), View(keys.handle(), 2).at(24)})
        {
            run([&] { return top.quantile(some, 0.5, Location(out.handle())); });
            CHECK(out.get_data<float>()[0] == 2);
        }
    }
}

TEST("top k: the rounding of q costs no rank, and gains none")
{
    TopK top(DataType_Uint, config());
    const std::tuple<double, size_t, size_t> cases[] = {
        {0.95F, 101, 95},         {0.9F, 101, 90},  {0.29, 101, 29},        {0.57, 101, 57},   {0.9999F, 10001, 9999},
        {0.95F, 1000001, 950000}, {5.0F / 6, 7, 5}, {1.0 / 3, 4, 1},        {1.0 / 49, 50, 1}, {0.0003, 10001, 3},
        {1e-300, 9, 0},           {1, 1, 0},        {0.5, 1000000, 499999}, {0.2899, 101, 28}, {0.999999, 101, 99}};
    for (const auto& [q, count, rank] : cases)
    {
        Operand out("out", DataType_Uint, dense, 1);
        out.expect({uint_element(rank)});
        run([&, q = q, count = count] { return top.quantile(View::counting(count), q, out.location()); });
    }
}

TEST("top k: a small k needs little scratch")
{
    constexpr size_t count = 600'000;
    TopKCheck top;
    for (const size_t k : {1, 16, 1000})
        top.whole(count, k);
    top.quantile(count, 0.5);
    CHECK(top.scratch_bytes() < 4 * count / 20);
}

TEST("top k: bad arguments are refused")
{
    const Operand keys("keys", DataType_Uint, dense, 100);
    const Operand out("out", DataType_Uint, dense, 10);
    TopK top(DataType_Uint, config());
    TopK vectors(DataType_UVec2, config());
    for (const double q : {-0.001, 1.5, std::nan("")})
        check_refused(ErrorCode::BadArgument, {"q is", "0 to 1"},
                      [&] { return top.quantile(keys.view(), q, out.location()); });
    check_refused(ErrorCode::BadArgument, {"10 elements", "4 segments"},
                  [&] { return top.indices(keys.view(), out.view(), Segments::of_size(25)); });
    check_refused(ErrorCode::BadArgument, {"0 segments"},
                  [&] { return top.indices(View(0, 0), out.view(), Segments::of_size(25)); });
    check_refused(ErrorCode::BadArgument, {"scalars"},
                  [&] { return vectors.indices(View(keys.buffer(), 9), out.view()); });
    check_refused(ErrorCode::Overlap, {"out", "keys"},
                  [&] { return top.indices(keys.view(), View(keys.buffer(), 1)); });
    check_refused(ErrorCode::Overlap, {"out", "keys"}, [&] { return top.quantile(keys.view(), 0, keys.location()); });
}

LARGE_TEST("top k: millions of keys")
{
    TopKCheck top;
    for (const Shape shape : {Shape::Uniform, Shape::Reversed, Shape::Dozen})
    {
        const Input input = Input(3'000'001).shaped(shape);
        top.whole(input, shape == Shape::Dozen ? 1 : 16);
        top.whole(input, shape == Shape::Reversed ? 700'000 : 1000);
        top.quantile(input, 0.5);
    }
    top.segments(3'000'001, Ragged::Mixed, 8);
}
} // namespace test
