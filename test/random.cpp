// Property tests. A seed picks one functor, overload and set of layouts, which bounds the programs to compile, and then
// a series of sizes, counts, segments and data for it. Replaying the seed repeats the series, and so the functor's
// history.
#include "harness/ranking_checks.hpp"
#include "harness/settings.hpp"

namespace test
{
namespace
{
using Property = std::function<void(const Input&)>;

/// Each power of two is as likely as any other, and half of the counts lie right beside one.
size_t random_count(size_t max_bits)
{
    const size_t power = size_t{1} << random_below(max_bits);
    return chance(0.5) ? power + random_below(power) : power + random_below(3) - 1;
}

bool draws_only_floats = false;

template <typename Types>
DataType random_type(const Types& types)
{
    return draws_only_floats ? DataType_Float : one_of(types);
}

Layout random_layout()
{
    if (chance(0.5))
        return one_of(all_layouts);
    if (chance(0.3))
        return columns_of(random_count(8) + 1);
    return {4 * random_below(200), 4 * random_below(4), chance(0.5) ? 0 : random_count(11) + 1, 4 * random_below(20),
            4 * random_below(3)};
}

Fold random_fold()
{
    if (draws_only_floats)
        return builtin(DataType_Float, chance(0.5) ? ReduceOperator_Min : ReduceOperator_Max);
    if (chance(0.4))
        return chance(0.5) ? affine_maps() : matrices();
    const DataType type = random_type(all_types);
    return builtin(type, one_of(all_operators));
}

Filter random_filter()
{
    return !draws_only_floats && chance(0.3) ? positive_off_thirds() : positive(random_type(all_types));
}

double random_share()
{
    return one_of(std::array{0.0, 0.001, 0.1, 0.5, 0.99, 1.0});
}

Room random_room(const Input& input)
{
    return chance(0.7) ? Room{} : random_below(input.capacity + 1);
}

SortOptions random_options(DataType key)
{
    SortOptions options = {chance(0.5) ? Order::Ascending : Order::Descending};
    if (chance(0.3))
    {
        options.end_bit = static_cast<unsigned>(random_below(8 * info(key).bytes + 1));
        options.begin_bit = static_cast<unsigned>(random_below(options.end_bit + 1));
    }
    return options;
}

std::function<Cuts()> random_cutter()
{
    if (chance(0.4))
        return [] { return Cuts(random_count(14) + 1); };
    return [layout = one_of(all_layouts), counted = chance(0.3)] { return Cuts(one_of(all_ragged), layout, counted); };
}

/// Keeps a check alive from case to case, and calls it by the one of `overloads` that the seed picks.
template <typename Check>
Property pick_overload(Check check, const std::vector<std::function<void(Check&, const Input&)>>& overloads)
{
    return [kept = std::make_shared<Check>(std::move(check)), overload = one_of(overloads)](const Input& input)
    { overload(*kept, input); };
}

Property reduce_property()
{
    const auto cuts = random_cutter();
    return pick_overload(ReduceCheck(random_fold()),
                         {[](auto& reduce, auto& input) { reduce.whole(input); },
                          [=](auto& reduce, auto& input) { reduce.segments(input, cuts()); }});
}

Property scan_property()
{
    const auto cuts = random_cutter();
    const ScanKind kind = chance(0.5) ? ScanKind::Exclusive : ScanKind::Inclusive;
    return pick_overload(ScanCheck(random_fold(), kind),
                         {[](auto& scan, auto& input) { scan.with_total(input); },
                          [](auto& scan, auto& input) { scan.in_place(input); },
                          [=](auto& scan, auto& input) { scan.segments(input, cuts()); },
                          [=](auto& scan, auto& input) { scan.segments_in_place(input, cuts()); }});
}

Property sort_property()
{
    const auto cuts = random_cutter();
    const DataType key = random_type(key_types);
    return pick_overload(SortCheck(key, chance(0.5) ? DataType_Uint : random_type(all_types)),
                         {[=](auto& sort, auto& input) { sort.keys(input, random_options(key)); },
                          [=](auto& sort, auto& input) { sort.pairs(input, random_options(key)); },
                          [=](auto& sort, auto& input) { sort.indices(input, random_options(key)); },
                          [=](auto& sort, auto& input) { sort.index_segments(input, cuts(), random_options(key)); },
                          [=](auto& sort, auto& input) { sort.key_segments(input, cuts(), random_options(key)); },
                          [=](auto& sort, auto& input) { sort.pair_segments(input, cuts(), random_options(key)); }});
}

Property count_property()
{
    const auto cuts = random_cutter();
    return pick_overload(CountCheck(random_filter()),
                         {[](auto& count, auto& input) { count.whole(input, random_share()); },
                          [=](auto& count, auto& input) { count.segments(input, cuts(), random_share()); }});
}

Property compact_property()
{
    return pick_overload(
        CompactCheck(random_filter()),
        {[](auto& compact, auto& input) { compact.elements(input, random_share(), random_room(input)); },
         [](auto& compact, auto& input) { compact.indices(input, random_share(), random_room(input)); },
         [](auto& compact, auto& input) { compact.partition(input, random_share(), random_room(input)); }});
}

Property pool_property()
{
    const Filter filter = random_filter();
    const size_t bytes = info(filter.type).bytes + 4 * random_count(5);
    return pick_overload(CompactCheck(filter),
                         {[](auto& compact, auto& input) { compact.in_place(input, random_share()); },
                          [=](auto& compact, auto& input) { compact.records_in_place(input, bytes, random_share()); },
                          [=](auto& compact, auto& input)
                          { compact.records(input, bytes, random_share(), random_room(input)); }});
}

Property runs_property()
{
    const auto length = [] { return static_cast<double>(random_count(14) + 1); };
    const DataType key = !draws_only_floats && chance(0.15) ? DataType_UVec2 : random_type(key_types);
    return pick_overload(RunsCheck(key, random_fold()),
                         {[=](auto& runs, auto& input) { runs.reduce(input, length(), random_room(input)); },
                          [=](auto& runs, auto& input) { runs.unique(input, length(), random_room(input)); },
                          [=](auto& runs, auto& input) { runs.count(input, length()); }});
}

Property copy_property()
{
    const Layout source = random_layout();
    return pick_overload(CopyCheck(4 * (random_count(5) + 1)),
                         {[](auto& copy, auto& input) { copy.copy(input); },
                          [=](auto& copy, auto& input) {
                              copy.gather(input, {random_count(12), source});
                          },
                          [](auto& copy, auto& input) { copy.scatter(input, random_count(15)); },
                          [](auto& copy, auto& input) { copy.append(input, random_count(15), random_count(14)); }});
}

Property histogram_property()
{
    const DataType type = random_type(key_types);
    const bool is_even = type == DataType_Float || type == DataType_Double || chance(0.5);
    return [is_even, check = std::make_shared<HistogramCheck>(type)](const Input& input)
    {
        const double low = (static_cast<double>(random_below(2000)) - 1000) / 4;
        const Interval range{low, low + static_cast<double>(random_count(16) + 1) / 4};
        check->count(input, random_count(15) + 1, is_even ? std::optional(range) : std::nullopt);
    };
}

Property top_k_property()
{
    const auto cuts = random_cutter();
    const auto order = [] { return chance(0.5) ? Order::Ascending : Order::Descending; };
    // Segments may be as many as the keys, and each takes k places.
    const auto k_of_each = [](const Input& input) { return random_count(input.capacity < 2000 ? 8 : 3); };
    return pick_overload(TopKCheck(random_type(key_types)),
                         {[=](auto& top, auto& input) { top.whole(input, random_count(14), order()); },
                          [=](auto& top, auto& input) { top.segments(input, cuts(), k_of_each(input), order()); },
                          [](auto& top, auto& input) { top.quantile(input, random_share()); }});
}

Property search_property()
{
    const auto queries = [layout = random_layout()](const Input& input)
    { return Input(random_count(12), layout, input.others).from(input.computed); };
    return pick_overload(SearchCheck(random_type(key_types)),
                         {[=](auto& search, auto& input) { search.lower_bound(input, queries(input)); },
                          [=](auto& search, auto& input) { search.upper_bound(input, queries(input)); }});
}

constexpr size_t reading_calls = 11;
constexpr size_t filtering_calls = 6; // They come first.

/// One of the calls that only read their input, on a computed one.
Property reading_property(size_t functor, const Computed& how)
{
    const auto cuts = random_cutter();
    const DataType type = random_type(all_types);
    const DataType key = random_type(key_types);
    const auto pick = [&]
    {
        switch (functor)
        {
        case 0:
            return reduce_property();
        case 1:
            return count_property();
        case 2:
            return compact_property();
        case 3:
            return histogram_property();
        case 4:
            return top_k_property();
        case 5:
            return pick_overload(SortCheck(key),
                                 {[=](auto& sort, auto& input) { sort.kept_indices(input, random_options(key)); }});
        case 6:
            return pick_overload(SortCheck(key),
                                 {[=](auto& sort, auto& input) { sort.indices(input, random_options(key)); },
                                  [=](auto& sort, auto& input)
                                  { sort.index_segments(input, cuts(), random_options(key)); }});
        case 7:
            return search_property();
        case 8:
            return runs_property();
        case 9:
            return pick_overload(ScanCheck(random_fold()),
                                 {[](auto& scan, auto& input) { scan.with_total(input); },
                                  [=](auto& scan, auto& input) { scan.segments(input, cuts()); }});
        default:
            return pick_overload(CopyCheck(type),
                                 {[](auto& copy, auto& input) { copy.copy_computed(input); },
                                  [](auto& copy, auto& input) { copy.gather_computed(input, input); },
                                  [](auto& copy, auto& input) { copy.scatter_computed(input, random_count(15)); }});
        }
    };
    return [how, property = pick()](const Input& input) { property(input.from(how)); };
}

Property computed_property()
{
    Computed how{
        one_of(std::array{Storage::Words, Storage::Packed, Storage::Packed, Storage::Texture, Storage::Counting})};
    how.mapped = how.storage == Storage::Words || chance(0.4);
    how.packing = how.mapped && chance(0.3) ? Packing::F16 : static_cast<Packing>(random_below(4));
    how.through = chance(0.3);
    const size_t functor = random_below(reading_calls);
    if (functor < filtering_calls)
        how.filter = one_of(std::array{Where::Nowhere, Where::BeforeMapping, Where::AfterMapping});
    return reading_property(functor, how);
}

/// Moves the thresholds between the sort's designs down among the counts that are drawn, and the call counter to where
/// it wraps within the series.
Adjustment random_tuning(size_t cases)
{
    const auto skipped_epochs = static_cast<uint32_t>(65534 - random_below(cases / 2));
    const bool early_radix = chance(0.5);
    const bool large_sample = chance(0.5);
    const bool overflows = chance(0.3);
    const bool by_rank = chance(0.5);
    return Adjustment(
        [=](Device& device)
        {
            device.hooks.skipped_epochs = skipped_epochs;
            if (early_radix)
                device.hooks.most_for_small_sample = device.hooks.most_for_large_sample = 6000;
            if (large_sample)
                device.hooks.most_for_small_sample = 0;
            if (by_rank)
                device.tuning.rank_sort.most_keys = 3072;
            if (overflows)
                device.hooks.last_splitter = 1;
        });
}

using Makers = std::vector<Property (*)()>;

const Makers plain_makers = {sort_property,    reduce_property, scan_property, sort_property, count_property,
                             compact_property, runs_property,   sort_property, pool_property, copy_property};
const Makers ranking_makers = {top_k_property, histogram_property, top_k_property, search_property};

void run_seed(size_t seed, const Makers& makers, size_t cases, const std::function<void()>& between_cases)
{
    rng().seed(seed);
    use(one_of(driver().modes));
    const Adjustment tuning = random_tuning(cases);
    const Property property = makers[seed % makers.size()]();
    const Layout first = random_layout();
    const Layout others = random_layout();
    const bool counted = chance(0.4);

    for (size_t i = 0; i < cases; ++i)
    {
        CAPTURE(i);
        const size_t max_bits = !driver().is_software && chance(0.02) ? 20 : 15;
        Input input = Input(random_count(max_bits), first, others).shaped(one_of(all_shapes));
        if (counted)
            input = input.counted(chance(0.5) ? one_of(gpu_counts(input.capacity)) : random_below(input.capacity + 1));
        between_cases();
        property(input);
    }
}

void run_seeds(const std::string& flag, const Makers& makers, size_t default_seeds, size_t cases,
               const std::function<void()>& between_cases)
{
    const size_t first = setting("GLU_TEST_SEED", driver().device.subgroups ? 1 : 6); // so that two drivers draw ten
    for (size_t seed = first; seed < first + setting("GLU_TEST_SEEDS", default_seeds); ++seed)
    {
        INFO("to replay: GLU_TEST_SEED=", seed, " GLU_TEST_SEEDS=1 glu_test ", flag);
        run_seed(seed, makers, cases, between_cases);
    }
}
} // namespace

TEST("random cases")
{
    run_seeds("-tc='random cases'", plain_makers, driver().is_thorough ? 20 : 5, 30, [] {});
}

TEST("random histograms, selections and searches")
{
    run_seeds("-tc='random histograms*'", ranking_makers, driver().is_thorough ? 12 : 4, 20, [] {});
}

TEST("random computed inputs")
{
    run_seeds("-tc='random computed inputs'", {computed_property}, driver().is_thorough ? 20 : 5, 20, [] {});
}

TEST("random NaNs, infinities and denormals, in the mapping and the filter of every functor")
{
    draws_only_floats = true;
    for (size_t functor = 0; functor < reading_calls; ++functor)
    {
        CAPTURE(functor);
        use_next_mode();
        const Where filter = functor < filtering_calls ? Where::AfterMapping : Where::Nowhere;
        const Property property = reading_property(functor, {Storage::Words, true, filter});
        for (int repeat = 0; repeat < 12; ++repeat)
            property(Input(random_count(14)).shaped(chance(0.7) ? Shape::Extremes : Shape::Uniform));
    }
    draws_only_floats = false;
}

TEST_IN("soak", "soak")
{
    // Nobody waits for this work, so each case starts behind a busy queue and after another functor's dispatches.
    const size_t count = driver().is_software ? 1000 : 1 << 20;
    const ShaderStorageBuffer busy(iota(count));
    const ShaderStorageBuffer copy(busy.size());
    BlellochScan scan(DataType_Uint);
    run([&] { return scan.reserve(count); });
    const auto other_work = [&]
    {
        glBindBuffer(GL_COPY_READ_BUFFER, busy.handle());
        glBindBuffer(GL_COPY_WRITE_BUFFER, copy.handle());
        glCopyBufferSubData(GL_COPY_READ_BUFFER, GL_COPY_WRITE_BUFFER, 0, 0, 4000);
        CHECK(scan(busy.handle(), count));
    };
    Makers makers = plain_makers;
    makers.insert(makers.end(), ranking_makers.begin(), ranking_makers.end());
    makers.insert(makers.end(), 3, computed_property);
    run_seeds("--soak", makers, 100, 1000, other_work);
    MESSAGE(std::to_string(1000 * setting("GLU_TEST_SEEDS", 100)), " cases");
}
} // namespace test
