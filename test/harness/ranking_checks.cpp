#include "ranking_checks.hpp"

#include <algorithm>
#include <cmath>
#include <limits>

namespace test
{
namespace
{
/// The kept indices of the range, in stable sorted order.
Words ranked(DataType type, const Source& keys, Range range, Order order)
{
    std::vector<std::pair<uint64_t, uint32_t>> entries;
    for (size_t i = range.begin; i < range.end; ++i)
        if (keys.keeps(i))
            entries.emplace_back(ordered_form(type, keys.elements()[i]) ^ (order == Order::Ascending ? 0 : UINT64_MAX),
                                 i);
    std::sort(entries.begin(), entries.end());
    Words indices;
    for (const auto& entry : entries)
        indices.push_back(entry.second);
    return indices;
}

long double number_of(DataType type, const Element& element)
{
    return visit_scalar(type, [&](auto zero) { return static_cast<long double>(component<decltype(zero)>(element)); });
}

/// Floats in the range keep to a grid on which Histogram is exact.
template <typename T>
Element near_an_edge(const Interval& range, size_t bins)
{
    const long double magnitude = std::max(std::fabs(range.low), std::fabs(range.high));
    const long double step = std::is_integral_v<T> ? 1 : std::ldexp(1.0L, std::ilogb(magnitude) - 26);
    const long double edge = static_cast<long double>(random_below(bins + 3)) - 1;
    const long double place = range.low + (edge + (chance(0.3) ? 0.4L : 0)) * (range.high - range.low) / bins;
    const long double near_by = (std::round(place / step) + static_cast<long double>(random_below(3)) - 1) * step;
    using Limits = std::numeric_limits<T>;
    if (chance(0.03))
        return element_of(one_of(std::array<T, 5>{Limits::lowest(), Limits::max(), Limits::infinity(),
                                                  Limits::quiet_NaN(), static_cast<T>(-Limits::quiet_NaN())}));
    return element_of(static_cast<T>(std::clamp<long double>(near_by, Limits::lowest(), Limits::max())));
}
} // namespace

HistogramCheck::HistogramCheck(DataType type) : m_type(type), m_histogram(type, config()) {}

Trace HistogramCheck::count(const Input& input, size_t bins, const std::optional<Interval>& range)
{
    bins = input.others.fit(bins);
    const auto [low, high] = range.value_or(Interval{0, static_cast<double>(bins)});
    const Interval interval{low, high};
    INFO("histogram: ", info(m_type).name, ", ", input, ", ", bins, " bins over ", interval.low, " to ", interval.high);
    Elements elements;
    const size_t longest_run = one_of(std::array<size_t, 3>{1, 9, 5000});
    while (elements.size() < input.capacity)
        elements.resize(std::min(elements.size() + 1 + random_below(longest_run), input.capacity),
                        visit_scalar(m_type, [&](auto zero) { return near_an_edge<decltype(zero)>(interval, bins); }));
    const Source in("in", m_type, input, elements);

    Words expected(bins);
    for (size_t i = 0; i < in.size(); ++i)
        if (const long double x = number_of(m_type, in.elements()[i]); in.keeps(i) && x >= low && x < high)
            ++expected.at(static_cast<size_t>((x - low) * bins / (high - low)));
    Operand counts("counts", DataType_Uint, input.others, bins);
    counts.expect(elements_of(expected));

    const View view = in.view();
    return run(
        [&] {
            return range ? m_histogram(view, counts.view(), range->low, range->high) : m_histogram(view, counts.view());
        });
}

TopKCheck::TopKCheck(DataType key) : m_key(key), m_top(key, config()) {}

Trace TopKCheck::first(const Input& input, size_t k, const std::optional<Cuts>& cuts, Order order)
{
    k = input.others.fit(k);
    INFO("top ", k, ": ", info(m_key).name, ", ", input, ", order ", order, ", ", cuts.value_or(0));
    const Source keys("keys", m_key, input, make_keys(m_key, input.shape, input.capacity));
    const Segmentation parts(cuts.value_or(input.capacity + 1), keys);
    Operand out("out", DataType_Uint, input.others, k * (cuts ? parts.capacity() : 1));

    size_t place = 0;
    if (parts.is_garbage())
        out.expect_anything();
    else
        for (const Range& range : cuts ? parts.ranges() : std::vector<Range>{{0, keys.size()}})
        {
            Words best = ranked(m_key, keys, range, order);
            best.resize(k, UINT32_MAX);
            out.expect(elements_of(best), k * place++);
        }

    const View view = keys.view();
    if (cuts)
        return run([&] { return m_top.indices(view, out.view(), parts.segments(), order); });
    return run([&] { return m_top.indices(view, out.view(), order); });
}

Trace TopKCheck::quantile(const Input& input, double q)
{
    INFO("quantile ", q, ": ", info(m_key).name, ", ", input);
    const Source keys("keys", m_key, input, make_keys(m_key, input.shape, input.capacity));
    Operand out("out", m_key, shifted, 1);

    const Elements& elements = keys.elements();
    Words order = ranked(m_key, keys, {0, keys.size()}, Order::Ascending);
    std::stable_partition(order.begin(), order.end(),
                          [&](uint32_t i) { return std::signbit(number_of(m_key, elements[i])); });
    if (!order.empty())
        out.expect({elements[order[static_cast<size_t>(q * static_cast<double>(order.size() - 1))]]});
    const View view = keys.view();
    return run([&] { return m_top.quantile(view, q, out.location()); });
}

SearchCheck::SearchCheck(DataType key) : m_key(key), m_search(key, config()) {}

Trace SearchCheck::search(const Input& sorted, const Input& queries, bool upper)
{
    INFO("search: ", info(m_key).name, ", upper ", upper, ", in ", sorted, ", for ", queries);
    const auto before = [this](const Element& a, const Element& b)
    { return ordered_form(m_key, a) < ordered_form(m_key, b); };
    // Packing narrows the keys, so they are sorted as they come out of it.
    Elements keys = Source("keys", m_key, sorted, make_keys(m_key, sorted.shape, sorted.capacity)).elements();
    std::stable_sort(keys.begin(), keys.end(), before);
    keys.resize(sorted.capacity);
    const Source haystack("sorted", m_key, sorted, keys);
    keys = haystack.elements();

    Elements sought = make_keys(m_key, chance(0.5) ? Shape::Extremes : Shape::Uniform, queries.capacity);
    for (Element& query : sought)
        query = keys.empty() || chance(0.3) ? query : keys[random_below(keys.size())];
    const Source needles("queries", m_key, queries, sought);
    Operand out("out", DataType_Uint, queries.others, queries.capacity);

    if (!std::is_sorted(keys.begin(), keys.end(), before))
        out.expect_anything();
    else
        for (size_t i = 0; i < needles.size(); ++i)
        {
            const auto [first, last] = std::equal_range(keys.begin(), keys.end(), needles.elements()[i], before);
            out.expect({uint_element(static_cast<size_t>((upper ? last : first) - keys.begin()))}, i);
        }
    if (upper)
        return run([&] { return m_search.upper_bound(haystack.view(), needles.view(), out.view()); });
    return run([&] { return m_search.lower_bound(haystack.view(), needles.view(), out.view()); });
}
} // namespace test
