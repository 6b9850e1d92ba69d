#include "harness/ranking_checks.hpp"

#include <cfloat>
#include <cmath>

namespace test
{
namespace
{
template <typename T>
Words even_counts(DataType type, const std::vector<T>& elements, size_t bins, double low, double high)
{
    const ShaderStorageBuffer in(elements);
    const ShaderStorageBuffer counts(Words(bins, 77));
    Histogram histogram(type, config());
    run([&] { return histogram(View(in.handle(), elements.size()), View(counts.handle(), bins), low, high); });
    return counts.get_data<uint32_t>();
}
} // namespace

SHORT_TEST("histogram: few bins and many")
{
    HistogramCheck bins(DataType_Uint);
    const size_t counters = device().tuning.histogram.counters;
    for (const size_t count : {0, 5, 4099, 70001})
        for (const size_t how_many : {size_t{1}, size_t{256}, counters, counters + 1, size_t{100003}})
            bins.count(count, how_many);
}

TEST("histogram: counts around every tile size")
{
    in_every_mode_if_thorough();
    HistogramCheck bins(DataType_Int);
    for (const size_t count : tile_edges())
        bins.count(count, 300);
}

TEST("histogram: even bins of every type, exact at their edges")
{
    for (const DataType type : key_types)
    {
        if (!start_row())
            continue;
        HistogramCheck bins(type);
        for (const Interval range :
             {Interval{0, 1000}, {-8, 8}, {0.25, 0.75}, {-2.5, 70.25}, {-0x1p33, 0x1p34}, {0, 0x1p32}, {3e9, 3e9 + 7}})
            for (const size_t how_many : {1, 10, 255, 4096})
                bins.count(3001, how_many, range);
    }
}

TEST("histogram: layouts, a filter and a count on the GPU")
{
    HistogramCheck floats(DataType_Float);
    HistogramCheck wide(DataType_Int64);
    for (const size_t count : gpu_counts(20000))
    {
        floats.count(
            Input(20000, aligned_rows, strided).from({Storage::Words, false, Where::AfterMapping}).counted(count),
            20000, Interval{-1, 3});
        wide.count(Input(20000, strided_rows, pitched).counted(count), 100);
    }
}

TEST("histogram: bytes, and a mapped texture")
{
    HistogramCheck uints(DataType_Uint);
    for (const size_t count : {0, 15, 16, 17, 30011})
        uints.count(Input(count).from({Storage::Packed}), 256);
    HistogramCheck(DataType_Float).count(Input(6000).from({Storage::Texture, true}), 64, Interval{-8, 8});
}

TEST("histogram: the range holds low and not high, whatever rounding says")
{
    const float under_one = std::nextafter(1.0F, 0.0F);
    CHECK(even_counts<float>(DataType_Float, {-0.0F, -FLT_TRUE_MIN, under_one, 1, NAN}, 3, 0, 1) == Words{1, 0, 1});
    CHECK(even_counts<float>(DataType_Float, {0.1F, 0.7F, 0.9F, 0.51F}, 2, 0.1, 0.9) == Words{1, 3});
    // As floats, 0.3 is a little more and 0.7 a little less.
    CHECK(even_counts<float>(DataType_Float, {0.3F, 0.7F, 0, 0}, 10, 0, 1) == Words{2, 0, 0, 1, 0, 0, 1, 0, 0, 0});
    CHECK(even_counts<float>(DataType_Float, {-FLT_MAX, FLT_MAX, INFINITY, -INFINITY}, 3, -1e300, 1e300) ==
          Words{0, 2, 0});
    CHECK(even_counts<float>(DataType_Float, {0, FLT_MAX, INFINITY, 1}, 2, 1e100, 1e101) == Words{0, 0});
    CHECK(even_counts<uint32_t>(DataType_Uint, {0, 1, 2, UINT32_MAX}, 4, 1 - 1e-12, 1 + 2e-12) == Words{0, 1, 0, 0});
}

TEST("histogram: bad bins and ranges are refused")
{
    const Operand in("in", DataType_Uint, dense, 100);
    const Operand counts("counts", DataType_Uint, dense, 10);
    Histogram uints(DataType_Uint, config());
    Histogram floats(DataType_Float, config());
    Histogram vectors(DataType_UVec2, config());
    const auto range_is = [&](const char* fault, double low, double high)
    {
        check_refused(ErrorCode::BadArgument, {"range", fault},
                      [&] { return floats(in.view(), counts.view(), low, high); });
    };
    range_is("[2, 2) is empty", 2, 2);
    range_is("[3, -0.5) is empty", 3, -0.5);
    range_is("not finite", 0, HUGE_VAL);
    range_is("not finite", std::nan(""), 1);
    range_is("not finite", -DBL_MAX, DBL_MAX);
    check_refused(ErrorCode::BadArgument, {"no bins"}, [&] { return uints(in.view(), View(counts.buffer(), 0)); });
    check_refused(ErrorCode::BadArgument, {"need a range"}, [&] { return floats(in.view(), counts.view()); });
    check_refused(ErrorCode::BadArgument, {"scalars"}, [&] { return vectors(View(in.buffer(), 9), counts.view()); });
    check_refused(ErrorCode::BadArgument, {"counts is written"}, [&] { return uints(in.view(), View::counting(4)); });
    check_refused(ErrorCode::Overlap, {"counts", "in"}, [&] { return uints(in.view(), View(in.buffer(), 4).at(396)); });

    const size_t too_many = (size_t{1} << 24) + 1;
    const ShaderStorageBuffer large(4 * too_many);
    check_refused(ErrorCode::TooLarge, {"16777217 bins"},
                  [&] { return uints(in.view(), View(large.handle(), too_many)); });
}

LARGE_TEST("histogram: millions of elements, and of bins")
{
    HistogramCheck(DataType_Uint).count(9'000'001, 256);
    HistogramCheck(DataType_Float).count(3'000'001, 1 << 22, Interval{-3, 7});
}
} // namespace test
