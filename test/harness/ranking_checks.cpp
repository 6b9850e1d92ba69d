#include "ranking_checks.hpp"

#include <algorithm>
#include <cmath>
#include <limits>

namespace test
{
namespace
{
long double number_of(DataType type, const Element& element)
{
    return visit_scalar(type, [&](auto zero) { return static_cast<long double>(component<decltype(zero)>(element)); });
}

/// The kept indices of the range, in stable sorted order, with the NaNs last.
Words ranked(DataType type, const Source& keys, Range range, Order order)
{
    std::vector<std::pair<uint64_t, uint32_t>> entries;
    for (size_t i = range.begin; i < range.end; ++i)
    {
        const Element& key = keys.elements()[i];
        const uint64_t ordered = ordered_form(type, key) ^ (order == Order::Ascending ? 0 : UINT64_MAX);
        if (keys.keeps(i))
            entries.emplace_back(std::isnan(number_of(type, key)) ? UINT64_MAX : ordered, i);
    }
    std::sort(entries.begin(), entries.end());
    Words indices;
    for (const auto& entry : entries)
        indices.push_back(entry.second);
    return indices;
}

/// The least T in the bin that starts at edge k. The bounds must have few enough bits for the sum to be exact.
template <typename T>
long double edge_of(const Interval& range, size_t bins, long double k)
{
    const auto divisor = static_cast<long double>(bins);
    const long double sum = range.low * (divisor - k) + range.high * k;
    const long double edge = sum / divisor;
    const long double rest = std::fma(-edge, divisor, sum);
    if constexpr (std::is_integral_v<T>)
        return std::ceil(edge) + (std::ceil(edge) == edge && rest > 0 ? 1 : 0);
    else
    {
        // Rounding twice goes wrong only if the first lands right between two Ts.
        const auto below = static_cast<T>(std::nextafter(edge, -HUGE_VALL));
        const auto above = static_cast<T>(std::nextafter(edge, HUGE_VALL));
        return edge - below == above - edge && rest != 0 ? (rest > 0 ? above : below) : static_cast<T>(edge);
    }
}

template <typename T>
Element near_an_edge(const Interval& range, size_t bins)
{
    using Limits = std::numeric_limits<T>;
    const long double k = static_cast<long double>(random_below(bins + 3)) - (chance(0.3) ? 0.625L : 1);
    const long double step = std::is_integral_v<T> ? static_cast<long double>(random_below(3)) - 1 : 0;
    const auto edge =
        static_cast<T>(std::clamp<long double>(edge_of<T>(range, bins, k) + step, Limits::lowest(), Limits::max()));
    if (chance(0.02))
        return element_of(chance(0.5) ? Limits::lowest() : Limits::max());
    if constexpr (std::is_floating_point_v<T>)
        if (chance(0.6))
            return element_of(chance(0.05) ? special_float<T>()
                                           : std::nextafter(edge, chance(0.5) ? Limits::lowest() : Limits::max()));
    return element_of(edge);
}
} // namespace

HistogramCheck::HistogramCheck(DataType type) : m_type(type), m_histogram(type, config()) {}

Trace HistogramCheck::count(const Input& input, size_t bins, const std::optional<Interval>& range)
{
    bins = input.others.fit(bins);
    const Interval interval = range.value_or(Interval{0, static_cast<double>(bins)});
    INFO("histogram: ", info(m_type).name, ", ", input, ", ", bins, " bins over ", interval.low, " to ", interval.high);
    Elements elements;
    const size_t longest_run = one_of(std::array<size_t, 3>{1, 9, 5000});
    while (elements.size() < input.capacity)
        elements.resize(std::min(elements.size() + 1 + random_below(longest_run), input.capacity),
                        visit_scalar(m_type, [&](auto zero) { return near_an_edge<decltype(zero)>(interval, bins); }));
    const Source in("in", m_type, input, elements);

    std::vector<long double> edges;
    for (size_t k = 0; k <= bins; ++k)
        edges.push_back(visit_scalar(m_type, [&](auto zero) { return edge_of<decltype(zero)>(interval, bins, k); }));
    Words expected(bins);
    for (size_t i = 0; i < in.size(); ++i)
    {
        const long double x = number_of(m_type, in.elements()[i]);
        if (in.keeps(i) && x >= edges.front() && (detail::is_floating(m_type) ? x <= edges.back() : x < edges.back()))
            ++expected.at(static_cast<size_t>(std::upper_bound(edges.begin(), edges.end() - 1, x) - edges.begin() - 1));
    }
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
    while (!order.empty() && std::isnan(number_of(m_key, elements[order.back()])))
        order.pop_back();
    std::stable_partition(order.begin(), order.end(),
                          [&](uint32_t i) { return std::signbit(number_of(m_key, elements[i])); });
    if (!order.empty())
        out.expect({elements[order[static_cast<size_t>(q * static_cast<double>(order.size() - 1) + 1e-7)]]});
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
