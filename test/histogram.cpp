#include "harness/hook.hpp"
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
        use_next_mode();
        HistogramCheck bins(type);
        for (const Interval range :
             {Interval{0, 1000}, {-8, 8}, {0.25, 0.75}, {-2.5, 70.25}, {-0x1p33, 0x1p34}, {0, 0x1p32}, {3e9, 3e9 + 7}})
            for (const size_t how_many : {1, 10, 255, 4096})
                bins.count(3001, how_many, range);
        for (const Interval range : {Interval{0.1, 0.3}, {-0.7, 1.1}, {0x1p24, 0x1p24 + 60}, {-0x1p63, 0x1p63}})
            for (const size_t how_many : {2, 10, 60})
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

SHORT_TEST("histogram: white is in the last bin, and an integer that equals high in none")
{
    const ShaderStorageBuffer pixels(std::vector<uint8_t>{0, 100, 255, 255});
    const ShaderStorageBuffer counts(16);
    const View bytes = View(pixels.handle(), 4).packed(Packing::UNorm8);
    run([&] { return Histogram(DataType_Float, config())(bytes, View(counts.handle(), 4), 0, 1); });
    CHECK(counts.get_data<uint32_t>() == Words{1, 1, 0, 2});
    CHECK(even_counts<double>(DataType_Double, {1, std::nextafter(1.0, 2.0)}, 2, 0, 1) == Words{0, 1});
    CHECK(even_counts<int32_t>(DataType_Int, {-1, 0, 3, 4}, 2, 0, 4) == Words{1, 1});
}

SHORT_TEST("histogram: a value that equals an edge, rounded to its own type, is in the bin above")
{
    const std::vector<double> tenths{0, 0.1, 0.2, 0.3, 0.4, 0.5, 0.6, 0.7, 0.8, 0.9};
    CHECK(even_counts<double>(DataType_Double, tenths, 10, 0, 1) == Words(10, 1));
    CHECK(even_counts<float>(DataType_Float, {tenths.begin(), tenths.end()}, 10, 0, 1) == Words(10, 1));
    CHECK(even_counts<float>(DataType_Float, {1}, 2, 0.9, 1.1) == Words{0, 1});
    CHECK(even_counts<double>(DataType_Double, {1}, 2, 0.9, 1.1) == Words{0, 1});
    CHECK(even_counts<float>(DataType_Float, {0.9F, 1.1F}, 2, 0.9, 1.1) == Words{1, 1});
}

TEST("histogram: ranges far wider or narrower than the type's")
{
    CHECK(even_counts<float>(DataType_Float, {-0.0F, -FLT_TRUE_MIN, NAN}, 3, 0, 1) == Words{1, 0, 0});
    CHECK(even_counts<float>(DataType_Float, {-FLT_MAX, FLT_MAX, INFINITY, -INFINITY}, 3, -1e300, 1e300) ==
          Words{0, 2, 0});
    CHECK(even_counts<float>(DataType_Float, {0, FLT_MAX, INFINITY, 1}, 2, 1e100, 1e101) == Words{0, 0});
    CHECK(even_counts<double>(DataType_Double, {0, DBL_TRUE_MIN, 3 * DBL_TRUE_MIN}, 4, 0, 4 * DBL_TRUE_MIN) ==
          Words{1, 1, 0, 1});
    CHECK(even_counts<uint32_t>(DataType_Uint, {0, 1, 2, UINT32_MAX}, 4, 1 - 1e-12, 1 + 2e-12) == Words{0, 1, 0, 0});
    CHECK(even_counts<uint32_t>(DataType_Uint, {0, 1}, 2, 1e-300, 2e-300) == Words{0, 0});
    CHECK(even_counts<int32_t>(DataType_Int, {-7, -1, 0, 1, 9}, 2, -1e30, 1e30) == Words{2, 3});
    CHECK(even_counts<int64_t>(DataType_Int64, {-7, -1, 0, INT64_MAX}, 3, -5, 1e300) == Words{3, 0, 0});
}

TEST("histogram: a few hot bins among many")
{
    Words elements(300'000);
    Words expected(65536);
    for (uint32_t& x : elements)
        ++expected[x = static_cast<uint32_t>(chance(0.9) ? 8192 * random_below(5) : random_below(expected.size()))];
    CHECK(even_counts(DataType_Uint, elements, expected.size(), 0, 65536) == expected);
}

TEST_NEEDING("buffer storage", glBufferStorage != nullptr, "histogram: no kernel does atomics on a mapped output")
{
    constexpr size_t most_bins = 65536;
    constexpr GLbitfield access = GL_MAP_READ_BIT | GL_MAP_PERSISTENT_BIT;
    GLuint buffer = 0;
    glGenBuffers(1, &buffer);
    glBindBuffer(GL_ARRAY_BUFFER, buffer);
    glBufferStorage(GL_ARRAY_BUFFER, 4 * most_bins, nullptr, access);
    const auto* counts = static_cast<const uint32_t*>(glMapBufferRange(GL_ARRAY_BUFFER, 0, 4 * most_bins, access));

    // All atomics are on the block `counts`.
    size_t counting_dispatches = 0;
    const Hook<glDispatchCompute> watch = [&](auto... groups)
    {
        const GLuint program = bound(GL_CURRENT_PROGRAM);
        const GLuint block = glGetProgramResourceIndex(program, GL_SHADER_STORAGE_BLOCK, "glu_own_counts_Units");
        GLint counted_in = 0;
        if (block != GL_INVALID_INDEX)
        {
            const GLint binding = detail::Resource{program, GL_SHADER_STORAGE_BLOCK, block}.property(GL_BUFFER_BINDING);
            glGetIntegeri_v(GL_SHADER_STORAGE_BUFFER_BINDING, static_cast<GLuint>(binding), &counted_in);
            ++counting_dispatches;
        }
        CHECK(static_cast<GLuint>(counted_in) != buffer);
        glDispatchCompute(groups...);
    };
    Histogram histogram(DataType_Uint, config());
    const Mapping third(DataType_Uint, DataType_Uint, "x / 3u");
    for (const size_t bins : {size_t{256}, most_bins})
    {
        run([&] { return histogram(View::counting(3 * bins).mapped(third), View(buffer, bins)); });
        glFinish();
        CHECK(Words(counts, counts + bins) == Words(bins, 3));
    }
    CHECK(counting_dispatches == 2);
    glDeleteBuffers(1, &buffer);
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
    range_is("from 2 to 2 is empty", 2, 2);
    range_is("from 3 to -0.5 is empty", 3, -0.5);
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
