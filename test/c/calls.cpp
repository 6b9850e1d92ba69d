// Each call reaches its C++ twin with its arguments in their places. What that then does is glu_test's business.
#include "fixture.hpp"

namespace test
{
namespace
{
constexpr uint32_t count = 60;
constexpr uint32_t segment = 20;

struct Calls : Fixture
{
    Calls() { equal.size = segment; }

    /// What `of` makes of each segment of `words`, joined.
    template <typename Function>
    static Words for_segments(const Words& words, const Function& of)
    {
        Words joined;
        for (auto first = words.begin(); first != words.end(); first += segment)
            for (const uint32_t word : of(Words(first, first + segment)))
                joined.push_back(word);
        return joined;
    }

    /// Indices into `data`, stably sorted by what `rank` makes of their elements.
    Words ordered(Words indices, uint32_t (*rank)(uint32_t)) const
    {
        std::stable_sort(indices.begin(), indices.end(),
                         [&](uint32_t a, uint32_t b) { return rank(data[a]) < rank(data[b]); });
        return indices;
    }

    Words picked(Words indices) const
    {
        std::transform(indices.begin(), indices.end(), indices.begin(), [&](uint32_t i) { return data[i]; });
        return indices;
    }

    const Words data = random_words(count, 16);
    const Words all = counting(count);
    const Array in{data};
    const Array out{count};
    const Array result{2};
    glu_segments equal{};
};

uint32_t rising(uint32_t x)
{
    return x;
}

uint32_t falling(uint32_t x)
{
    return ~x;
}

bool is_large(uint32_t x)
{
    return x > 9;
}

Words sum_of(const Words& words)
{
    return {std::accumulate(words.begin(), words.end(), 0U)};
}

TEST_CASE_FIXTURE(Calls, "reduce")
{
    const Functor sum = glu_reduce_create(GLU_TYPE_UINT, nullptr, nullptr);
    RUN(glu_reduce(sum, &in.view, &result.last));
    CHECK(result.holds({blank, sum_of(data)[0]}));
    RUN(glu_reduce_segments(sum, &in.view, &out.view, &equal));
    CHECK(out.holds(for_segments(data, sum_of)));

    const Array offsets(Words{0, 7, 7, count});
    glu_segments ragged{};
    ragged.offsets = &offsets.view;
    RUN(glu_reduce_segments(sum, &in.view, &out.view, &ragged));
    CHECK(out.holds({sum_of({data.begin(), data.begin() + 7})[0], 0, sum_of({data.begin() + 7, data.end()})[0]}));
}

TEST_CASE_FIXTURE(Calls, "operators")
{
    glu_operator greatest{};
    greatest.built_in = GLU_OPERATOR_MAX;
    const Functor maximum = glu_reduce_create(GLU_TYPE_UINT, &greatest, nullptr);
    RUN(glu_reduce(maximum, &in.view, &result.last));
    CHECK(result.holds({blank, *std::max_element(data.begin(), data.end())}));

    std::string expression = "least(a, b)";
    glu_operator own{};
    own.expression = expression.c_str();
    own.identity = "99u";
    own.preamble = "uint least(uint a, uint b) { return min(a, b); }";
    const Functor minimum = glu_reduce_create(GLU_TYPE_UINT, &own, nullptr);
    expression.assign(expression.size(), '?');
    const Array large(Words{50, 40, 60});
    RUN(glu_reduce(minimum, &large.view, &result.last));
    CHECK(result.holds({blank, 40}));
}

TEST_CASE_FIXTURE(Calls, "scan")
{
    Words sums(count);
    std::exclusive_scan(data.begin(), data.end(), sums.begin(), 0U);
    const Functor exclusive = glu_scan_create(GLU_TYPE_UINT, nullptr, GLU_SCAN_EXCLUSIVE, nullptr);
    RUN(glu_scan(exclusive, &in.view, &out.view, nullptr));
    CHECK(out.holds(sums));
    const Array again(count);
    RUN(glu_scan(exclusive, &in.view, &again.view, &result.last));
    CHECK(again.holds(sums));
    CHECK(result.holds({blank, sum_of(data)[0]}));

    glu_operator product{};
    product.built_in = GLU_OPERATOR_MUL;
    const Functor inclusive = glu_scan_create(GLU_TYPE_UINT, &product, GLU_SCAN_INCLUSIVE, nullptr);
    const auto products = [](Words words)
    {
        std::partial_sum(words.begin(), words.end(), words.begin(), std::multiplies<>());
        return words;
    };
    RUN(glu_scan_segments(inclusive, &in.view, &out.view, &equal));
    CHECK(out.holds(for_segments(data, products)));
}

TEST_CASE_FIXTURE(Calls, "sort")
{
    const Functor sort = glu_sort_create(GLU_TYPE_UINT, GLU_TYPE_UINT, nullptr);
    glu_sort_options options{};
    options.order = GLU_ORDER_DESCENDING;
    const Words whole = ordered(all, falling);
    const Words parts = for_segments(all, [&](const Words& part) { return ordered(part, falling); });

    for (const bool has_values : {false, true})
        for (const bool has_segments : {false, true})
        {
            const Array keys(data);
            const Array values(all);
            const glu_view* optional = has_values ? &values.view : nullptr;
            RUN(has_segments ? glu_sort_segments(sort, &keys.view, optional, &equal, &options)
                             : glu_sort(sort, &keys.view, optional, &options));
            const Words& order = has_segments ? parts : whole;
            CHECK(keys.holds(picked(order)));
            CHECK(values.holds(has_values ? order : all));
        }

    const Predicate large = glu_predicate_create("x > 9u", nullptr);
    glu_view filtered = in.view;
    filtered.filter = large;
    Words kept;
    std::copy_if(whole.begin(), whole.end(), std::back_inserter(kept), [&](uint32_t i) { return is_large(data[i]); });
    RUN(glu_sort_indices_filtered(sort, &filtered, &out.view, &result.last, &options));
    CHECK(out.holds(kept));
    CHECK(result.holds({blank, static_cast<uint32_t>(kept.size())}));
    RUN(glu_sort_indices_segments(sort, &in.view, &out.view, &equal, &options));
    CHECK(out.holds(parts));

    RUN(glu_sort_indices(sort, &in.view, &out.view, nullptr));
    CHECK(out.holds(ordered(all, rising)));
    options = {};
    options.begin_bit = 1;
    RUN(glu_sort_indices(sort, &in.view, &out.view, &options));
    CHECK(out.holds(ordered(all, [](uint32_t x) { return x >> 1; })));
    options.end_bit = 3;
    RUN(glu_sort_indices(sort, &in.view, &out.view, &options));
    CHECK(out.holds(ordered(all, [](uint32_t x) { return x >> 1 & 3; })));
}

TEST_CASE_FIXTURE(Calls, "a key's type and a value's keep their places")
{
    const Array keys(Words{1, ~0U});
    const Array pairs(Words{10, 11, 20, 21});
    glu_view values = pairs.view;
    values.count = 2;
    const Functor sort = glu_sort_create(GLU_TYPE_INT, GLU_TYPE_UVEC2, nullptr);
    RUN(glu_sort(sort, &keys.view, &values, nullptr));
    CHECK(pairs.holds({20, 21, 10, 11}));

    const Functor by_key = glu_reduce_by_key_create(GLU_TYPE_VEC4, GLU_TYPE_UINT, nullptr, &config);
    glu_view wide = in.view;
    wide.count = 1;
    CHECK_REFUSED(GLU_ERROR_BAD_ARGUMENT, "not DataType_Vec4",
                  glu_reduce_by_key_count_runs(by_key, &wide, &result.last));
}

TEST_CASE_FIXTURE(Calls, "count_if")
{
    const auto matches = [](const Words& words)
    { return Words{static_cast<uint32_t>(std::count_if(words.begin(), words.end(), is_large))}; };
    const Functor large = glu_count_if_create(GLU_TYPE_UINT, "x > limit", "const uint limit = 9u;", nullptr);
    RUN(glu_count_if(large, &in.view, &result.last));
    CHECK(result.holds({blank, matches(data)[0]}));
    RUN(glu_count_if_segments(large, &in.view, &out.view, &equal));
    CHECK(out.holds(for_segments(data, matches)));
}

TEST_CASE_FIXTURE(Calls, "compact")
{
    Words parted = all;
    const auto rest =
        std::stable_partition(parted.begin(), parted.end(), [&](uint32_t i) { return is_large(data[i]); });
    const Words matches(parted.begin(), rest);

    const Functor large = glu_compact_create(GLU_TYPE_UINT, "x > limit", "const uint limit = 9u;", nullptr);
    for (const auto& step : {std::pair{&glu_compact, picked(matches)},
                             {glu_compact_indices, matches},
                             {glu_compact_partition, picked(parted)}})
    {
        const Array total(2);
        RUN(step.first(large, &in.view, &out.view, &total.last));
        CHECK(out.holds(step.second));
        CHECK(total.holds({blank, static_cast<uint32_t>(matches.size())}));
    }
}

TEST_CASE_FIXTURE(Calls, "copy")
{
    const Functor copy = glu_copy_create(GLU_TYPE_UINT, nullptr);
    RUN(glu_copy(copy, &in.view, &out.view));
    CHECK(out.holds(data));

    const Words order = ordered(all, rising);
    const Array indices(order);
    RUN(glu_copy_gather(copy, &in.view, &indices.view, &out.view));
    CHECK(out.holds(picked(order)));
    const Array back(count);
    RUN(glu_copy_scatter(copy, &out.view, &indices.view, &back.view));
    CHECK(back.holds(data));

    const Functor records = glu_copy_create_for_records(20, nullptr);
    const Array room(count);
    glu_view two = in.view;
    glu_view places = room.view;
    two.count = places.count = 2;
    RUN(glu_copy(records, &two, &places));
    CHECK(room.holds({data.begin(), data.begin() + 10}));
}

TEST("a pool")
{
    const Array pool(Words{1, 10, 2, 20, 3, 30, 4, 40});
    const Array newborn(Words{5, 50});
    const Array alive(Words{3});
    const auto records_of = [](const Array& words)
    {
        glu_view records = words.view;
        records.count /= 2;
        return records;
    };
    const glu_view all = records_of(pool);
    const glu_view fresh = records_of(newborn);
    glu_view keys = all;
    keys.stride = 8;
    keys.counted_by = alive.last;
    const Functor odd = glu_compact_create(GLU_TYPE_UINT, "x % 2u == 1u", nullptr, nullptr);
    CHECK(glu_compact_records(odd, &keys, &all, &all, 8, &alive.last));
    CHECK(glu_copy_append(Functor(glu_copy_create_for_records(8, nullptr)), &fresh, &all, &alive.last));
    CHECK(pool.holds({1, 10, 3, 30, 5, 50, 4, 40}));
    CHECK(alive.holds({3}));
}

TEST_CASE_FIXTURE(Calls, "reduce_by_key")
{
    const Words sorted = picked(ordered(all, rising));
    Words distinct;
    Words ends;
    std::unique_copy(sorted.begin(), sorted.end(), std::back_inserter(distinct));
    for (const uint32_t key : distinct)
        ends.push_back(static_cast<uint32_t>(std::upper_bound(sorted.begin(), sorted.end(), key) - sorted.begin() - 1));
    const Words runs{blank, static_cast<uint32_t>(distinct.size())};

    glu_operator greatest{};
    greatest.built_in = GLU_OPERATOR_MAX;
    const Functor by_key = glu_reduce_by_key_create(GLU_TYPE_UINT, GLU_TYPE_UINT, &greatest, nullptr);
    const Array keys(sorted), values(all), out_values(count);
    RUN(glu_reduce_by_key(by_key, &keys.view, &values.view, &out.view, &out_values.view, &result.last));
    CHECK(out.holds(distinct));
    CHECK(out_values.holds(ends));
    CHECK(result.holds(runs));

    const Array only_keys(count), their_count(2), only_count(2);
    RUN(glu_reduce_by_key_unique(by_key, &keys.view, &only_keys.view, &their_count.last));
    CHECK(only_keys.holds(distinct));
    CHECK(their_count.holds(runs));
    RUN(glu_reduce_by_key_count_runs(by_key, &keys.view, &only_count.last));
    CHECK(only_count.holds(runs));
}

TEST_CASE_FIXTURE(Calls, "histogram")
{
    const auto between = [&](uint32_t low, uint32_t high)
    {
        const auto is_inside = [=](uint32_t x) { return x >= low && x < high; };
        return static_cast<uint32_t>(std::count_if(data.begin(), data.end(), is_inside));
    };
    const Functor histogram = glu_histogram_create(GLU_TYPE_UINT, nullptr);
    RUN(glu_histogram(histogram, &in.view, &result.view));
    CHECK(result.holds({between(0, 1), between(1, 2)}));
    RUN(glu_histogram_range(histogram, &in.view, &result.view, 4, 14));
    CHECK(result.holds({between(4, 9), between(9, 14)}));
}

TEST_CASE_FIXTURE(Calls, "top_k")
{
    const auto best_two = [&](const Words& indices)
    {
        Words order = ordered(indices, falling);
        order.resize(2);
        return order;
    };
    const Functor top = glu_top_k_create(GLU_TYPE_UINT, nullptr);
    RUN(glu_top_k_indices(top, &in.view, &result.view, GLU_ORDER_DESCENDING));
    CHECK(result.holds(best_two(all)));
    const Array shares(2 * count / segment);
    RUN(glu_top_k_indices_segments(top, &in.view, &shares.view, &equal, GLU_ORDER_DESCENDING));
    CHECK(shares.holds(for_segments(all, best_two)));
    RUN(glu_top_k_quantile(top, &in.view, 0.25, &out.last));
    CHECK(out.read().back() == picked(ordered(all, rising))[(count - 1) / 4]);
}

TEST_CASE_FIXTURE(Calls, "search")
{
    const Words sorted{1, 3, 3, 7, 12};
    Words lower;
    Words upper;
    for (const uint32_t query : data)
    {
        const auto [first, last] = std::equal_range(sorted.begin(), sorted.end(), query);
        lower.push_back(static_cast<uint32_t>(first - sorted.begin()));
        upper.push_back(static_cast<uint32_t>(last - sorted.begin()));
    }
    const Array keys(sorted);
    const Functor search = glu_search_create(GLU_TYPE_UINT, nullptr);
    RUN(glu_search_lower_bound(search, &keys.view, &in.view, &out.view));
    CHECK(out.holds(lower));
    RUN(glu_search_upper_bound(search, &keys.view, &in.view, &out.view));
    CHECK(out.holds(upper));
}
} // namespace
} // namespace test
