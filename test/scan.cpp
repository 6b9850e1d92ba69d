#include "harness/checks.hpp"

namespace test
{
SHORT_TEST("scan: counts around every tile size")
{
    in_every_mode();
    ScanCheck sum(builtin(DataType_Uint));
    for (const size_t count : tile_edges())
        sum.in_place(count);
    sum.in_place(300001);
}

SHORT_TEST("scan: operands keep their order")
{
    in_every_mode_if_thorough();
    ScanCheck compose(affine_maps(), ScanKind::Inclusive);
    for (const size_t count : {0, 1, 7, 1000, 4097, 70001, 300001})
        compose.with_total(count);
}

TEST("scan: every type and every operator")
{
    for (size_t row = 0; row < all_types.size(); ++row)
    {
        use_next_mode();
        const ScanKind kind = row % 2 == 0 ? ScanKind::Exclusive : ScanKind::Inclusive;
        ScanCheck(builtin(all_types[row], all_operators[(row + row / 4 + 2) % 4]), kind).with_total(20003);
    }
}

TEST("scan: elements of several words pass whole between workgroups")
{
    in_every_mode_if_thorough();
    ScanCheck multiply(matrices());
    for (const size_t count : {100003, 30001})
        multiply.whole(count);
}

TEST("scan: the widest elements, with a segment's flag beside them")
{
    use(Mode::Portable);
    ScanCheck(builtin(DataType_DVec4)).segments(3001, Ragged::Medium);
}

TEST("scan: every layout, in and out")
{
    for (size_t row = 1; row < all_layouts.size(); ++row)
    {
        use_next_mode();
        ScanCheck(affine_maps()).whole({20001, all_layouts[row], all_layouts[(row + 3) % all_layouts.size()]});
    }
    ScanCheck(affine_maps()).in_place({20001, strided_rows});
}

TEST("scan: a count on the GPU")
{
    in_every_mode_if_thorough();
    ScanCheck compose(affine_maps());
    for (const size_t capacity : {100, 70001})
        for (const size_t count : gpu_counts(capacity))
            compose.with_total(Input(capacity).counted(count));
}

SHORT_TEST("scan: segments")
{
    ScanCheck compose(affine_maps());
    for (const Cuts& cuts : all_cuts())
        compose.segments(40001, cuts);
}

TEST("scan: segments of other layouts and counts, in place")
{
    in_every_mode_if_thorough();
    ScanCheck multiply(matrices(), ScanKind::Inclusive);
    for (const Cuts& cuts :
         {Cuts(37), Cuts(5000), Cuts(Ragged::Inner, strided, true), Cuts(Ragged::Garbage, strided, true)})
        for (const size_t count : {0, 9000, 30000})
            multiply.segments_in_place(Input(20000, pitched).counted(count), cuts);
}

TEST("scan: no segments, empty ones, and one that no workgroup could take alone")
{
    ScanCheck compose(affine_maps());
    compose.segments(0, 4);
    compose.segments(0, Ragged::Empty);
    compose.segments(1000003, Ragged::Huge);
}

TEST("scan and reduce: float sums give the same bits on every run")
{
    in_every_mode();
    const size_t count = driver().is_software ? 200003 : 5000003;
    std::vector<float> terms(count);
    for (float& term : terms)
        term = std::normal_distribution<float>()(rng()) * std::lognormal_distribution<float>(0, 3)(rng());
    const ShaderStorageBuffer in(terms);

    BlellochScan scan(DataType_Float, ReduceOperator_Sum, ScanKind::Inclusive, config());
    Reduce reduce(DataType_Float, ReduceOperator_Sum, config());
    const auto results = [&]
    {
        const ShaderStorageBuffer out(4 * (count + 1));
        run([&] { return scan(View(in.handle(), count), View(out.handle(), count)); });
        run([&] { return reduce(View(in.handle(), count), Location(out.handle(), 4 * count)); });
        return out.get_data<uint32_t>();
    };
    const Words first = results();
    for (int round = 0; round < 8; ++round)
        CHECK(results() == first);

    scan.release();
    reduce.release();
    CHECK(results() == first);
}
} // namespace test
