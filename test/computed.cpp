// Inputs that are mapped, filtered, counting or packed. Each row costs a program or two, so together they pair every
// functor with every kind, and leave the other combinations to the random cases.
#include "harness/checks.hpp"
#include "harness/sources.hpp"

#include <cmath>

namespace test
{
namespace
{
constexpr Computed mapped{Storage::Words, true};
constexpr Computed filtered{Storage::Words, false, Where::BeforeMapping};
constexpr Computed filtered_then_mapped{Storage::Words, true, Where::BeforeMapping};
constexpr Computed mapped_then_filtered{Storage::Words, true, Where::AfterMapping};
constexpr Computed counting{Storage::Counting};

constexpr Computed packed_as(Packing packing, Where filter = Where::Nowhere)
{
    return {Storage::Packed, false, filter, packing};
}

/// Calls `check` on counts around a tile, and with a count on the GPU that cuts a chunk.
void at_several_counts(const Computed& how, const Layout& layout, const std::function<void(const Input&)>& check)
{
    for (const size_t count : {0, 1, 17, 2047, 2048, 20011})
        check(Input(20011, layout).from(how).counted(count));
}

/// What `view` holds, as floats.
std::vector<float> floats_of(const View& view, size_t count)
{
    const ShaderStorageBuffer out(count * sizeof(float));
    run([&] { return Copy(DataType_Float, config())(view, View(out.handle(), count)); });
    return out.get_data<float>();
}
} // namespace

SHORT_TEST("computed: a reduce that is mapped, filtered or packed")
{
    ReduceCheck sum(builtin(DataType_Uint));
    ReduceCheck compose(affine_maps());
    at_several_counts(filtered_then_mapped, dense, [&](const Input& input) { compose.whole(input); });
    at_several_counts(packed_as(Packing::U8), dense, [&](const Input& input) { sum.whole(input); });
    for (const size_t count : {0, 1, 15, 16, 31, 100003})
        sum.whole(Input(count).from(packed_as(Packing::U8)));
}

TEST("computed: reduces and counts, by segments too")
{
    in_every_mode_if_thorough();
    ReduceCheck compose(affine_maps());
    CountCheck count_if(positive_off_thirds());
    for (const Cuts& cuts : {Cuts(48), Cuts(33), Cuts(Ragged::Mixed)})
    {
        compose.segments(Input(9000, aligned_rows).from(packed_as(Packing::U16, Where::AfterMapping)).counted(8001),
                         cuts);
        count_if.segments(Input(9000, strided).from(mapped_then_filtered), cuts);
    }
    at_several_counts(filtered, dense, [&](const Input& input) { count_if.whole(input); });
    ReduceCheck(builtin(DataType_Uint64)).whole(Input(70001).from(packed_as(Packing::U16)));
}

SHORT_TEST("computed: compaction leaves out what the filter drops, and keeps the view's indices")
{
    CompactCheck compact(positive_off_thirds());
    at_several_counts(mapped_then_filtered, dense, [&](const Input& input) { compact.indices(input); });
}

TEST("computed: a partition has only what the filter keeps")
{
    in_every_mode_if_thorough();
    CompactCheck compact(positive(DataType_Int));
    at_several_counts(packed_as(Packing::I8, Where::BeforeMapping), dense,
                      [&](const Input& input) { compact.partition(input); });
    compact.partition(Input(5000).from(packed_as(Packing::I8, Where::BeforeMapping)).counted(5000), 0.5, 2000);
}

TEST("computed: a mapping that each program rounds its own way still gives a permutation")
{
    uint32_t programs = 0;
    const OwnPool from_source;
    const SourceEdit edit([&](std::string& source) { replace_all(source, "ROUNDING", std::to_string(++programs)); });
    const Mapping unsteady(DataType_Uint, DataType_UVec2, "uvec2(x, x % 7u + ROUNDING)");

    const uint32_t count = 20011;
    const ShaderStorageBuffer out(8 * count);
    const ShaderStorageBuffer total(4);
    Compact compact(DataType_UVec2, Predicate("x.y > 4u"), config());
    const View in = View::counting(count).mapped(unsteady);
    run([&] { return compact.partition(in, View(out.handle(), count), Location(total.handle())); });

    Words indices;
    for (const auto& element : out.get_data<std::array<uint32_t, 2>>())
        indices.push_back(element[0]);
    std::sort(indices.begin(), indices.end());
    CHECK(indices == iota(count));
}

TEST("computed: scans and runs")
{
    in_every_mode_if_thorough();
    ScanCheck scan(builtin(DataType_Vec2));
    at_several_counts(mapped, pitched, [&](const Input& input) { scan.with_total(input); });
    ScanCheck(affine_maps()).segments(Input(20000).from(counting), Ragged::Mixed);
    RunsCheck runs(DataType_Int64, builtin(DataType_UVec4));
    at_several_counts(packed_as(Packing::I8), dense, [&](const Input& input) { runs.reduce(input); });
}

TEST("computed: every packing, as elements of every width and in every layout")
{
    const std::array<std::tuple<Packing, DataType, Layout>, 8> rows = {{{Packing::U8, DataType_UVec3, dense},
                                                                        {Packing::U8, DataType_Float, strided_rows},
                                                                        {Packing::I8, DataType_IVec4, shifted},
                                                                        {Packing::I8, DataType_Int64, pitched},
                                                                        {Packing::U16, DataType_Vec3, strided},
                                                                        {Packing::I16, DataType_IVec2, aligned},
                                                                        {Packing::F16, DataType_Vec4, aligned_rows},
                                                                        {Packing::F16, DataType_DVec2, shifted}}};
    for (const auto& [packing, type, layout] : rows)
    {
        use_next_mode();
        const Input input = Input(3001, layout).from(packed_as(packing));
        CopyCheck(type).copy_computed(input);
        ReduceCheck(builtin(type, ReduceOperator_Max)).whole(input);
    }
}

SHORT_TEST("computed: every half float and every normalised value")
{
    std::vector<uint16_t> all(65536);
    std::iota(all.begin(), all.end(), uint16_t{0});
    const ShaderStorageBuffer buffer(all);
    const View view(buffer.handle(), all.size());
    const std::vector<float> halves = floats_of(view.packed(Packing::F16), all.size());
    const std::vector<float> shorts = floats_of(view.packed(Packing::UNorm16), all.size());
    const std::vector<float> bytes = floats_of(view.strided(2).packed(Packing::UNorm8), all.size());

    size_t wrong = 0;
    for (const int bits : all)
    {
        const int exponent = bits >> 10 & 31;
        const float fraction = static_cast<float>(bits & 1023) + (exponent != 0 ? 1024.f : 0.f);
        const float magnitude = exponent != 31 ? std::ldexp(fraction, std::max(exponent, 1) - 25) : INFINITY;
        const bool is_nan = exponent == 31 && (bits & 1023) != 0;
        wrong += (is_nan ? std::isnan(halves[bits]) : halves[bits] == (bits >> 15 ? -magnitude : magnitude)) ? 0 : 1;
        wrong +=
            std::abs(shorts[bits] - bits / 65535.0) < 2e-7 && std::abs(bytes[bits] - bits % 256 / 255.0) < 2e-7 ? 0 : 1;
    }
    CHECK(wrong == 0);
    CHECK(std::vector{shorts.front(), shorts.back(), bytes.front(), bytes.back()} == std::vector<float>{0, 1, 0, 1});
}

TEST("computed: halves that a mapping widens")
{
    const ShaderStorageBuffer halves(std::vector<uint16_t>{0x3c00, 0xc100, 0x4400, 0xe670});
    const Mapping widen(DataType_Vec2, DataType_Double, "double(x.x) - double(x.y)");
    Operand out("out", DataType_Double, dense, 2);
    const View view = View(halves.handle(), 2).packed(Packing::F16).mapped(widen);
    run([&] { return Copy(DataType_Double, config())(view, out.view()); });
    out.expect(elements_of<double>({1 + 2.5, 4 + 1648}));
}

SHORT_TEST("computed: copies and gathers")
{
    CopyCheck(DataType_Uint).copy_computed(Input(5000, dense, strided).from(counting));
    CopyCheck(DataType_Vec3)
        .gather_computed(Input(5000).from(packed_as(Packing::U16)), Input(700).from(mapped).counted(650));
}

TEST("computed: offsets of segments, and records that a mapping makes")
{
    Operand sums("sums", DataType_Uint, dense, 4);
    const View squares = View::counting(5).mapped(Mapping(DataType_Uint, DataType_Uint, "x * x"));
    Reduce sum(DataType_Uint, ReduceOperator_Sum, config());
    run([&] { return sum(View::counting(10), sums.view(), Segments::from_offsets(squares)); });
    sums.expect(elements_of({0, 1 + 2 + 3, 4 + 5 + 6 + 7 + 8, 9}));

    Operand pairs("pairs", DataType_UVec2, dense, 2);
    const View made = View::counting(2).mapped(Mapping(DataType_Uint, DataType_UVec2, "uvec2(x, 7u)"));
    run([&] { return Copy(size_t{8}, config())(made, pairs.view()); });
    pairs.expect({{0, 7}, {1, 7}});
}

TEST("computed: a scan may write over the elements that it maps")
{
    Operand words("words", DataType_Uint, dense, elements_of({0x0102, 0x030000, 0, 0x01010101}));
    const Mapping add_bytes(DataType_UVec4, DataType_Uint, "x.x + x.y + x.z + x.w");
    BlellochScan scan(DataType_Uint, ReduceOperator_Sum, ScanKind::Inclusive, config());
    run([&] { return scan(words.view().packed(Packing::U8).mapped(add_bytes), words.view()); });
    words.expect(elements_of({3, 6, 6, 10}));
}

TEST("computed: preambles share one scope, and equal ones count once")
{
    const std::string shared = "const uint three = 3u;\nuint triple(uint x) { return three * x; }";
    const View view = View::counting(10)
                          .where(Predicate("x < three + one", "const uint one = 1u;"))
                          .mapped(Mapping(DataType_Uint, DataType_Uint, "triple(x) + one", shared));
    Operand total("total", DataType_Uint, dense, 1);
    run([&]
        { return Reduce(DataType_Uint, Operator("a + b", "three - 3u", shared), config())(view, total.location()); });
    total.expect({{1 + 4 + 7 + 10}});
}

TEST("computed: a view outlives its mapping and predicate, and a warm call allocates nothing")
{
    std::optional<Mapping> twice(std::in_place, DataType_Uint, DataType_Uint, std::string(100, ' ') + "2u * x");
    std::optional<Predicate> small(std::in_place, std::string(100, ' ') + "x < 10u");
    const View view = View::counting(1000).mapped(*twice).where(*small);
    Operand total("total", DataType_Uint, dense, 1);
    Reduce sum(DataType_Uint, ReduceOperator_Sum, config());
    const auto in_one_line = [&] { return sum(View::counting(1000).mapped(*twice).where(*small), total.location()); };
    run(in_one_line);
    CHECK(run(in_one_line).heap_allocations == 0);

    twice.reset();
    small.reset();
    const Trace trace = run([&] { return sum(view, total.location()); });
    CHECK(trace.heap_allocations + trace.programs_fetched + trace.buffer_allocations == 0);
    total.expect({{2 + 4 + 6 + 8}});
}
} // namespace test
