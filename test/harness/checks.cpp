#include "checks.hpp"

#include <algorithm>
#include <numeric>

namespace test
{
namespace
{
template <typename Vector>
auto iterator_at(Vector& vector, size_t index)
{
    return vector.begin() + static_cast<ptrdiff_t>(index);
}

Element fold_of(const Fold& fold, const Elements& elements, Range range)
{
    return std::accumulate(iterator_at(elements, range.begin), iterator_at(elements, range.end), fold.identity,
                           fold.combine);
}

Elements folds_of(const Fold& fold, const Elements& elements, const std::vector<Range>& ranges)
{
    Elements results;
    for (const Range& range : ranges)
        results.push_back(fold_of(fold, elements, range));
    return results;
}

Elements scan_of(const Fold& fold, ScanKind kind, const Elements& elements, Range range)
{
    Elements results(range.end - range.begin);
    const auto begin = iterator_at(elements, range.begin);
    const auto end = iterator_at(elements, range.end);
    if (kind == ScanKind::Inclusive)
        std::inclusive_scan(begin, end, results.begin(), fold.combine, fold.identity);
    else
        std::exclusive_scan(begin, end, results.begin(), fold.identity, fold.combine);
    return results;
}

/// Where each element comes from once every range is sorted.
Words sorted_order(DataType type, const Elements& keys, const std::vector<Range>& ranges, const SortOptions& options)
{
    const unsigned bits = std::min(options.end_bit, 64u) - options.begin_bit;
    std::vector<uint64_t> digits(keys.size());
    for (size_t i = 0; bits != 0 && i < keys.size(); ++i)
        digits[i] = ordered_form(type, keys[i]) >> options.begin_bit << (64 - bits);

    Words order = iota(keys.size());
    const bool ascending = options.order == Order::Ascending;
    for (const Range& range : ranges)
        std::stable_sort(order.data() + range.begin, order.data() + range.end,
                         [ascending, digit = digits.data()](uint32_t a, uint32_t b)
                         { return ascending ? digit[a] < digit[b] : digit[a] > digit[b]; });
    return order;
}

Elements permuted(const Elements& elements, const Words& order)
{
    Elements results(order.size());
    std::transform(order.begin(), order.end(), results.begin(), [&](uint32_t i) { return elements[i]; });
    return results;
}

std::vector<Range> runs_of(DataType type, const Elements& keys)
{
    std::vector<Range> runs;
    for (size_t i = 0; i < keys.size(); ++i)
    {
        if (i == 0 || !keys_equal(type, keys[i - 1], keys[i]))
            runs.push_back({i, i});
        ++runs.back().end;
    }
    return runs;
}

Elements first_of_each(const Elements& keys, const std::vector<Range>& runs)
{
    Elements firsts;
    for (const Range& run : runs)
        firsts.push_back(keys[run.begin]);
    return firsts;
}

/// The filter's verdicts as ones and zeros.
Elements match_flags(const Filter& filter, const Source& in)
{
    Elements flags(in.size());
    for (size_t i = 0; i < in.size(); ++i)
        flags[i] = uint_element(in.keeps(i) && filter.matches(in.elements()[i], i) ? 1 : 0);
    return flags;
}

Words matches_among(const Filter& filter, const Elements& elements)
{
    Words matches = iota(elements.size());
    const auto misses = [&](uint32_t i) { return !filter.matches(elements[i], i); };
    matches.erase(std::remove_if(matches.begin(), matches.end(), misses), matches.end());
    return matches;
}

Operand first_operand(const char* name, DataType type, const Input& input, const Elements& elements)
{
    return {name, type, input.first, elements, input.gpu_count};
}

Operand one_value(const char* name, DataType type = DataType_Uint)
{
    return {name, type, shifted, 1};
}

std::string describe(const std::optional<Cuts>& cuts)
{
    return cuts ? doctest::toString(*cuts).c_str() : "whole";
}

std::string describe(const SortOptions& options)
{
    return (options.order == Order::Ascending ? "ascending from bit " : "descending from bit ") +
           std::to_string(options.begin_bit) + " to " + std::to_string(options.end_bit);
}

/// At least `count` indices, of which those below `room` are distinct.
Words distinct_places(size_t count, size_t room)
{
    Words places = iota(std::max(count, room + 1));
    std::shuffle(places.begin(), places.end(), rng());
    for (uint32_t& place : places)
        place |= chance(0.05) ? one_of(std::array{UINT32_MAX, 1U << 30}) : 0;
    return places;
}
} // namespace

ReduceCheck::ReduceCheck(const Fold& fold) : m_fold(fold), m_reduce(fold.type, fold.op, config()) {}

Trace ReduceCheck::whole(const Input& input)
{
    INFO("reduce: ", m_fold.name, ", ", input);
    const Source in("in", m_fold.type, input, m_fold.make_data(input.capacity));
    Operand out = one_value("out", m_fold.type);
    out.expect({fold_of(m_fold, in.elements_or(m_fold.identity), {0, in.size()})});
    return run([&] { return m_reduce(in.view(), out.location()); });
}

Trace ReduceCheck::segments(const Input& input, const Cuts& cuts)
{
    INFO("reduce: ", m_fold.name, ", ", input, ", ", cuts);
    const Source in("in", m_fold.type, input, m_fold.make_data(input.capacity));
    const Segmentation parts(cuts, in);
    Operand out("out", m_fold.type, input.others, parts.capacity());
    if (parts.is_garbage())
        out.expect_anything();
    else
        out.expect(folds_of(m_fold, in.elements_or(m_fold.identity), parts.ranges()));
    return run([&] { return m_reduce(in.view(), out.view(), parts.segments()); });
}

ScanCheck::ScanCheck(const Fold& fold, ScanKind kind)
    : m_fold(fold), m_kind(kind), m_scan(fold.type, fold.op, kind, config())
{
}

Trace ScanCheck::scan(const Input& input, bool in_place, bool with_total, const std::optional<Cuts>& cuts)
{
    INFO("scan: ", m_fold.name, ", ", input, ", ", describe(cuts), ", inclusive: ", m_kind == ScanKind::Inclusive);
    const Elements data = m_fold.make_data(input.capacity);
    std::optional<Source> source;
    if (!in_place)
        source.emplace("in", m_fold.type, input, data);
    Operand out = in_place ? first_operand("in", m_fold.type, input, data)
                           : Operand("out", m_fold.type, input.others, input.capacity);
    const View in = source ? source->view() : out.view();
    const Elements elements = source ? source->elements() : out.elements();

    if (cuts)
    {
        const Segmentation parts = source ? Segmentation(*cuts, *source) : Segmentation(*cuts, out);
        for (const Range& range : parts.ranges())
            out.expect(scan_of(m_fold, m_kind, elements, range), range.begin);
        if (parts.is_garbage())
            out.expect_anything();
        return run([&] { return m_scan(in, out.view(), parts.segments()); });
    }

    out.expect(scan_of(m_fold, m_kind, elements, {0, elements.size()}));
    if (!with_total)
        return run([&] { return m_scan(in, out.view()); });
    Operand total = one_value("total", m_fold.type);
    total.expect({fold_of(m_fold, elements, {0, elements.size()})});
    return run([&] { return m_scan(in, out.view(), total.location()); });
}

SortCheck::SortCheck(DataType key, DataType value) : m_key(key), m_value(value), m_sort(key, value, config()) {}

Trace SortCheck::sort(const Input& input, bool with_values, const std::optional<Cuts>& cuts, const SortOptions& options)
{
    INFO("sort: ", info(m_key).name, " keys, ", with_values ? info(m_value).name : "no", " values, ", input, ", ",
         describe(cuts), ", ", describe(options));
    Operand keys = first_operand("keys", m_key, input, make_keys(m_key, input.shape, input.capacity));
    Operand values("values", m_value, input.others, with_values ? input.capacity : 0);
    const Segmentation parts(cuts.value_or(input.capacity + 1), keys);

    if (parts.is_garbage())
    {
        keys.expect_anything();
        values.expect_anything();
    }
    else
    {
        const Words order = sorted_order(m_key, keys.elements(), parts.ranges(), options);
        keys.expect(permuted(keys.elements(), order));
        if (with_values)
            values.expect(permuted(values.elements(), order));
    }

    if (cuts && with_values)
        return run([&] { return m_sort(keys.view(), values.view(), parts.segments(), options); });
    if (cuts)
        return run([&] { return m_sort(keys.view(), parts.segments(), options); });
    if (with_values)
        return run([&] { return m_sort(keys.view(), values.view(), options); });
    return run([&] { return m_sort(keys.view(), options); });
}

Trace SortCheck::order(const Input& input, bool with_count, const std::optional<Cuts>& cuts, const SortOptions& options)
{
    INFO("sorted indices: ", info(m_key).name, " keys, ", input, ", ", describe(cuts), ", ", describe(options));
    const Source keys("keys", m_key, input, make_keys(m_key, input.shape, input.capacity));
    const Segmentation parts(cuts.value_or(input.capacity + 1), keys);
    Operand out("out", DataType_Uint, input.others, keys.capacity());
    Operand count = one_value("count");

    if (parts.is_garbage())
        out.expect_anything();
    else
    {
        Words order = sorted_order(m_key, keys.elements(), parts.ranges(), options);
        order.erase(std::remove_if(order.begin(), order.end(), [&](uint32_t i) { return !keys.keeps(i); }),
                    order.end());
        out.expect(elements_of(order));
        if (with_count)
            count.expect({uint_element(order.size())});
    }

    if (cuts)
        return run([&] { return m_sort.indices(keys.view(), out.view(), parts.segments(), options); });
    if (with_count)
        return run([&] { return m_sort.indices(keys.view(), out.view(), count.location(), options); });
    return run([&] { return m_sort.indices(keys.view(), out.view(), options); });
}

CountCheck::CountCheck(const Filter& filter) : m_filter(filter), m_count(filter.type, filter.predicate, config()) {}

Trace CountCheck::whole(const Input& input, double share)
{
    INFO("count: ", m_filter.name, ", ", input, ", share ", share);
    const Source in("in", m_filter.type, input, m_filter.make_data(input.capacity, share));
    Operand count = one_value("count");
    count.expect({fold_of(builtin(DataType_Uint), match_flags(m_filter, in), {0, in.size()})});
    return run([&] { return m_count(in.view(), count.location()); });
}

Trace CountCheck::segments(const Input& input, const Cuts& cuts, double share)
{
    INFO("count: ", m_filter.name, ", ", input, ", ", cuts, ", share ", share);
    const Source in("in", m_filter.type, input, m_filter.make_data(input.capacity, share));
    const Segmentation parts(cuts, in);
    Operand counts("counts", DataType_Uint, input.others, parts.capacity());
    if (parts.is_garbage())
        counts.expect_anything();
    else
        counts.expect(folds_of(builtin(DataType_Uint), match_flags(m_filter, in), parts.ranges()));
    return run([&] { return m_count(in.view(), counts.view(), parts.segments()); });
}

CompactCheck::CompactCheck(const Filter& filter) : m_filter(filter), m_compact(filter.type, filter.predicate, config())
{
}

Trace CompactCheck::compact(Output output, const Input& input, double share, Room room)
{
    INFO("compact to output ", output, ": ", m_filter.name, ", ", input, ", share ", share);
    const Source in("in", m_filter.type, input, m_filter.make_data(input.capacity, share));
    Operand out("out", output == Output::Indices ? DataType_Uint : m_filter.type, input.others,
                room.value_or(input.capacity));
    Operand count = one_value("count");

    const Elements& elements = in.elements();
    Words order = iota(in.size());
    order.erase(std::remove_if(order.begin(), order.end(), [&](uint32_t i) { return !in.keeps(i); }), order.end());
    const auto misses =
        std::stable_partition(order.begin(), order.end(), [&](uint32_t i) { return m_filter.matches(elements[i], i); });
    const Words matches(order.begin(), misses);
    count.expect({uint_element(matches.size())});

    if (output == Output::Indices)
    {
        out.expect(elements_of(matches));
        return run([&] { return m_compact.indices(in.view(), out.view(), count.location()); });
    }
    if (output == Output::Partition)
    {
        out.expect(permuted(elements, order));
        return run([&] { return m_compact.partition(in.view(), out.view(), count.location()); });
    }
    out.expect(permuted(elements, matches));
    return run([&] { return m_compact(in.view(), out.view(), count.location()); });
}

Trace CompactCheck::in_place(const Input& input, double share)
{
    INFO("compact in place: ", m_filter.name, ", ", input, ", share ", share);
    Operand pool("pool", m_filter.type, input.first, m_filter.make_data(input.capacity, share),
                 input.gpu_count.value_or(input.capacity));
    const Words matches = matches_among(m_filter, pool.elements());
    pool.expect(permuted(pool.elements(), matches));
    pool.expect_anything(matches.size());
    pool.counter().expect({uint_element(matches.size())});
    return run([&] { return m_compact(pool.view(), pool.view(), pool.counter().location()); });
}

Trace CompactCheck::compact_records(const Input& input, size_t record_bytes, double share, Room room_apart)
{
    INFO("compact records of ", record_bytes, " bytes: ", m_filter.name, ", ", input, ", share ", share);
    Operand pool("pool", record_bytes, input.first, input.capacity, input.gpu_count.value_or(input.capacity));
    Elements keys = m_filter.make_data(input.capacity, share);
    const View field = pool.set_last_field(m_filter.type, keys);
    keys.resize(pool.size());
    const Words matches = matches_among(m_filter, keys);
    pool.counter().expect({uint_element(matches.size())});

    std::optional<Operand> apart;
    Operand& out = room_apart ? apart.emplace("out", record_bytes, input.others, *room_apart) : pool;
    for (size_t i = 0; i < std::min(matches.size(), out.capacity()); ++i)
        out.expect_copy(i, pool, matches[i]);
    if (!room_apart)
        pool.expect_anything(matches.size());
    return run([&]
               { return m_compact.records(field, pool.view(), out.view(), record_bytes, pool.counter().location()); });
}

RunsCheck::RunsCheck(DataType key, const Fold& fold)
    : m_key(key), m_fold(fold), m_reduce(key, fold.type, fold.op, config())
{
}

Trace RunsCheck::reduce(const Input& input, double run_length, Room room)
{
    INFO("reduce by ", info(m_key).name, " key: ", m_fold.name, ", ", input, ", runs of ", run_length);
    const Source keys("keys", m_key, input, make_runs(m_key, run_length, input.capacity));
    const Input of_values = Input(input.capacity, input.others).from(input.computed);
    const Source values("values", m_fold.type, of_values, m_fold.make_data(of_values.capacity));
    Operand out_keys("out_keys", m_key, input.others, room.value_or(input.capacity));
    Operand out_values("out_values", m_fold.type, input.first, room.value_or(input.capacity));
    Operand count = one_value("count");

    const std::vector<Range> runs = runs_of(m_key, keys.elements());
    out_keys.expect(first_of_each(keys.elements(), runs));
    out_values.expect(folds_of(m_fold, values.elements(), runs));
    count.expect({uint_element(runs.size())});
    return run([&]
               { return m_reduce(keys.view(), values.view(), out_keys.view(), out_values.view(), count.location()); });
}

Trace RunsCheck::unique(const Input& input, double run_length, Room room)
{
    INFO("unique: ", info(m_key).name, " keys, ", input, ", runs of ", run_length);
    const Source keys("keys", m_key, input, make_runs(m_key, run_length, input.capacity));
    Operand out_keys("out_keys", m_key, input.others, room.value_or(input.capacity));
    Operand count = one_value("count");

    const std::vector<Range> runs = runs_of(m_key, keys.elements());
    out_keys.expect(first_of_each(keys.elements(), runs));
    count.expect({uint_element(runs.size())});
    return run([&] { return m_reduce.unique(keys.view(), out_keys.view(), count.location()); });
}

Trace RunsCheck::count(const Input& input, double run_length)
{
    INFO("count runs: ", info(m_key).name, " keys, ", input, ", runs of ", run_length);
    const Source keys("keys", m_key, input, make_runs(m_key, run_length, input.capacity));
    Operand count = one_value("count");
    count.expect({uint_element(runs_of(m_key, keys.elements()).size())});
    return run([&] { return m_reduce.count_runs(keys.view(), count.location()); });
}

CopyCheck::CopyCheck(DataType type) : m_type(type), m_bytes(info(type).bytes), m_copy(type, config()) {}

CopyCheck::CopyCheck(size_t element_bytes) : m_bytes(element_bytes), m_copy(element_bytes, config()) {}

Trace CopyCheck::copy(const Input& input)
{
    INFO("copy: ", m_bytes, " bytes each, ", input);
    const Operand in("in", m_bytes, input.first, input.capacity, input.gpu_count);
    Operand out("out", m_bytes, input.others, input.capacity);
    for (size_t i = 0; i < in.size(); ++i)
        out.expect_copy(i, in, i);
    return run([&] { return m_copy(in.view(), out.view()); });
}

Trace CopyCheck::gather(const Input& input, const Input& source)
{
    INFO("gather: ", m_bytes, " bytes each, ", input, ", from ", source);
    const Operand in("in", m_bytes, source.first, source.capacity, source.gpu_count);
    Words picks(input.capacity);
    for (uint32_t& pick : picks)
    {
        // Times an element's size, a large power of two wraps round to the start of the buffer.
        const std::array<size_t, 4> strays = {in.size(), UINT32_MAX, size_t{1} << 30, rng()()};
        pick = static_cast<uint32_t>(chance(0.05) ? one_of(strays) : random_below(in.capacity() + 1));
    }
    const Operand indices = first_operand("indices", DataType_Uint, input, elements_of(picks));
    Operand out("out", m_bytes, input.others, input.capacity);
    for (size_t i = 0; i < indices.size(); ++i)
        out.expect_copy(i, in, picks[i]);
    return run([&] { return m_copy.gather(in.view(), indices.view(), out.view()); });
}

Trace CopyCheck::append(const Input& input, size_t room, size_t held)
{
    INFO("append: ", m_bytes, " bytes each, ", input, ", to ", held, " of ", room);
    const Operand in("in", m_bytes, input.first, input.capacity, input.gpu_count);
    Operand pool("pool", m_bytes, input.others, room, static_cast<uint32_t>(held));
    const size_t copied = std::min(in.size(), pool.capacity() - pool.size());
    for (size_t i = 0; i < copied; ++i)
        pool.expect_copy(held + i, in, i);
    pool.counter().expect({uint_element(held + copied)});
    return run([&] { return m_copy.append(in.view(), pool.view(), pool.counter().location()); });
}

Trace CopyCheck::copy_computed(const Input& input)
{
    INFO("copy: ", info(m_type).name, ", ", input);
    const Source in("in", m_type, input, builtin(m_type, ReduceOperator_Max).make_data(input.capacity));
    Operand out("out", m_type, input.others, input.capacity);
    out.expect(in.elements());
    return run([&] { return m_copy(in.view(), out.view()); });
}

Trace CopyCheck::gather_computed(const Input& input, const Input& source)
{
    INFO("gather: ", info(m_type).name, ", ", input, ", from ", source);
    const Source in("in", m_type, source, builtin(m_type, ReduceOperator_Max).make_data(source.capacity));
    Elements picks(input.capacity);
    std::generate(picks.begin(), picks.end(), [&] { return uint_element(random_below(in.capacity() + 9)); });
    const Source indices("indices", DataType_Uint, input, picks);
    Operand out("out", m_type, input.others, input.capacity);
    for (size_t i = 0; i < indices.size(); ++i)
    {
        const uint32_t pick = indices.elements()[i][0];
        out.expect({pick < in.size() ? in.elements()[pick] : Element{}}, i);
    }
    return run([&] { return m_copy.gather(in.view(), indices.view(), out.view()); });
}

Trace CopyCheck::scatter(const Input& input, size_t room)
{
    INFO("scatter: ", m_bytes, " bytes each, ", input, ", into ", room);
    const Operand in("in", m_bytes, input.first, input.capacity, input.gpu_count);
    Operand out("out", m_bytes, input.others, room);
    const Words places = distinct_places(input.capacity, out.capacity());
    for (size_t i = 0; i < in.size(); ++i)
        if (places[i] < out.capacity())
            out.expect_copy(places[i], in, i);
    const Operand indices("indices", DataType_Uint, shifted, elements_of(places));
    return run([&] { return m_copy.scatter(in.view(), indices.view(), out.view()); });
}

Trace CopyCheck::scatter_computed(const Input& input, size_t room)
{
    INFO("scatter: ", info(m_type).name, ", ", input, ", into ", room);
    const Source in("in", m_type, input, builtin(m_type, ReduceOperator_Max).make_data(input.capacity));
    Operand out("out", m_type, input.others, room);
    const Words places = distinct_places(input.capacity, out.capacity());
    for (size_t i = 0; i < in.size(); ++i)
        if (places[i] < out.capacity())
            out.expect({in.elements()[i]}, places[i]);
    const Source indices("indices", DataType_Uint, Input(places.size()).from({Storage::Words, true}),
                         elements_of(places));
    return run([&] { return m_copy.scatter(in.view(), indices.view(), out.view()); });
}
} // namespace test
