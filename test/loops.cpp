// Long loops in the user's GLSL. llvmpipe silently ends all of a thread's loops after 65,535 steps in all.
#include "harness/checks.hpp"

#include <numeric>

namespace test
{
namespace
{
/// slowly(x) is x, after that many steps, and something else if they are cut short.
std::string slowly(int steps)
{
    return "uint slowly(uint x) { uint y = x; for (uint n = 0u; n < " + std::to_string(steps) +
           "u; ++n) y += y < x + 2000000u ? 1u : 2u; return y - " + std::to_string(steps) + "u; }";
}

/// The numbers from 0, as a mapping makes them in 1,000 steps each.
struct SlowNumbers
{
    explicit SlowNumbers(uint32_t n) : count(n) {}

    /// The first `n` of the output, after the call.
    Words after(size_t n, const std::function<bool()>& call) const
    {
        run(call);
        Words words = buffer.get_data<uint32_t>();
        words.resize(n);
        return words;
    }

    View out(size_t n) const { return {buffer.handle(), n}; }

    uint32_t count;
    View in = View::counting(count).mapped(Mapping(DataType_Uint, DataType_Uint, "slowly(x)", slowly(1000)));
    Predicate is_odd{"slowly(x) % 2u == 1u", slowly(1000)};
    ShaderStorageBuffer buffer{size_t{4} * count};
    ShaderStorageBuffer tally{4};
    Location result{buffer.handle()};
    Location counter{tally.handle()};
};

/// With few workgroups, a thread gets as many of few elements as it otherwise would of millions.
Adjustment few_workgroups()
{
    return Adjustment(
        [](Device& device)
        {
            device.multiprocessors = 1;
            device.tuning.copy.waves = device.tuning.scan.spans = 1;
            device.tuning.select.spans = device.tuning.select.collect_threads;
        });
}
} // namespace

TEST("loops: 1,000 steps hold in reduces, scans and what builds on them")
{
    const Adjustment few = few_workgroups();
    const SlowNumbers n(60'000);
    Words sums(n.count);
    const Words numbers = iota(n.count);
    std::inclusive_scan(numbers.begin(), numbers.end(), sums.begin());

    Reduce sum(DataType_Uint, ReduceOperator_Sum, config());
    CHECK(n.after(1, [&] { return sum(n.in, n.result); }) == Words{sums.back()});
    CHECK(n.after(1, [&] { return sum(n.in, n.out(15), Segments::of_size(4096)); }) == Words{sums[4095]});
    const Segments singles = Segments::from_offsets(n.in);
    CHECK(n.after(n.count - 1, [&] { return sum(View::counting(n.count), n.out(n.count), singles); }) ==
          iota(n.count - 1));

    BlellochScan scan(DataType_Uint, ReduceOperator_Sum, ScanKind::Inclusive, config());
    CHECK(n.after(n.count, [&] { return scan(n.in, n.out(n.count)); }) == sums);
    CountIf count_odd(DataType_Uint, n.is_odd, config());
    CHECK(n.after(1, [&] { return count_odd(n.in.where(n.is_odd), n.result); }) == Words{n.count / 2});
    Compact keep_odd(DataType_Uint, n.is_odd, config());
    CHECK(n.after(n.count / 2, [&] { return keep_odd(n.in, n.out(n.count), n.counter); }).back() == n.count - 1);
    ReduceByKey by_key(DataType_Uint, DataType_Uint, ReduceOperator_Sum, config());
    CHECK(n.after(n.count, [&] { return by_key.unique(n.in, n.out(n.count), n.counter); }) == numbers);
    const ShaderStorageBuffer quads(iota(4 * size_t{n.count}));
    const View wide =
        View(quads.handle(), n.count).mapped(Mapping(DataType_UVec4, DataType_Uint, "slowly(x.x / 4u)", slowly(1000)));
    CHECK(n.after(n.count, [&] { return by_key.unique(wide, n.out(n.count), n.counter); }) == numbers);
    CHECK(n.after(n.count, [&] { return Copy(DataType_Uint, config())(n.in, n.out(n.count)); }) == numbers);
}

TEST("loops: 1,000 steps hold in sorts, histograms, selections and searches")
{
    const Adjustment few = few_workgroups();
    const SlowNumbers n(60'000);
    const Words numbers = iota(n.count);

    RadixSort sort(DataType_Uint, DataType_Uint, config());
    CHECK(n.after(n.count, [&] { return sort.indices(n.in, n.out(n.count), {Order::Descending}); }) ==
          Words(numbers.rbegin(), numbers.rend()));
    Histogram histogram(DataType_Uint, config());
    CHECK(n.after(60, [&] { return histogram(n.in, n.out(60), 0, n.count); }) == Words(60, 1000));
    TopK top(DataType_Uint, config());
    for (const ptrdiff_t k : {1, 8, 100})
        CHECK(n.after(k, [&] { return top.indices(n.in, n.out(k), Order::Descending); }) ==
              Words(numbers.rbegin(), numbers.rbegin() + k));
    CHECK(n.after(1, [&] { return top.quantile(n.in, 0.5, n.result); }) == Words{(n.count - 1) / 2});
    Search search(DataType_Uint, config());
    CHECK(n.after(3000, [&] { return search.lower_bound(n.in, View::counting(3000), n.out(3000)); }) == iota(3000));
}

TEST("loops: a long one is not unrolled, or it would not finish compiling")
{
    const SlowNumbers n(101);
    CountIf count_odd(DataType_Uint, Predicate("slowly(x) % 2u == 1u", slowly(3000)), config());
    CHECK(n.after(1, [&] { return count_odd(View::counting(n.count), n.result); }) == Words{50});
}

LARGE_TEST("loops: a top 8 of millions")
{
    const SlowNumbers n(8'000'000);
    const uint32_t last = n.count - 1;
    const Words best =
        n.after(8, [&] { return TopK(DataType_Uint, config()).indices(n.in, n.out(8), Order::Descending); });
    CHECK(best == Words{last, last - 1, last - 2, last - 3, last - 4, last - 5, last - 6, last - 7});
}
} // namespace test
