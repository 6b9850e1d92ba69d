#include "workloads.hpp"

#include "checks.hpp"
#include "workload_parts.hpp"

#include <string>

namespace bench
{
namespace
{
glu::Predicate is_selected()
{
    return glu::Predicate("x < " + std::to_string(select_below) + "u");
}

template <typename T>
Workload reduce(const Layout& layout, glu::DataType type, Generator generator, CubAlgorithm counterpart)
{
    Workload work =
        over(layout, word, 0, {generated(Role::Input, layout.storage(), generator), output(1)}, counterpart);
    const auto run = [=](glu::Reduce& sum, const BufferNames& buffers)
    { return sum(view(layout, buffers, 0), glu::Location(buffers[1])); };
    work.make_call = calling<glu::Reduce>(run, type, glu::ReduceOperator_Sum);
    work.check = [=](const Pointers& before, const Pointers& after)
    { return is_sum(layout, as<T>(before[0]), *as<T>(after[1])); };
    return work;
}

template <typename T>
Workload scan(const Layout& layout, glu::DataType type, Generator generator, CubAlgorithm counterpart)
{
    const size_t words = layout.storage();
    Workload work = over(layout, word, word, {generated(Role::Input, words, generator), output(words)}, counterpart);
    const auto run = [=](glu::BlellochScan& sums, const BufferNames& buffers)
    { return sums(view(layout, buffers, 0), view(layout, buffers, 1)); };
    work.make_call = calling<glu::BlellochScan>(run, type, glu::ReduceOperator_Sum, glu::ScanKind::Exclusive);
    work.check = [=](const Pointers& before, const Pointers& after)
    { return is_exclusive_scan(layout, as<T>(before[0]), as<T>(after[1])); };
    return work;
}

/// `Bits` is the unsigned type of the key's size.
template <typename Bits>
Workload sort_with_indices(const Layout& layout, glu::DataType type, Generator generator, CubAlgorithm counterpart)
{
    constexpr size_t pair = sizeof(Bits) + word;
    const Operand keys = generated(Role::InPlace, layout.storage() * sizeof(Bits) / word, generator);
    Workload work = over(layout, pair, pair, {keys, {Role::Indices, layout.storage(), {}}}, counterpart);
    const auto run = [=](glu::RadixSort& sort, const BufferNames& buffers)
    { return sort(view(layout, buffers, 0, sizeof(Bits)), view(layout, buffers, 1)); };
    work.make_call = calling<glu::RadixSort>(run, type, glu::DataType_Uint);
    work.check = [=](const Pointers& before, const Pointers& after)
    {
        const std::vector<uint32_t> whole = {0, static_cast<uint32_t>(layout.count)};
        return is_sorted_pairs(layout, whole, as<Bits>(before[0]), as<Bits>(after[0]), as(after[1]));
    };
    return work;
}

/// The functor is called on two views of the same count.
template <typename Functor, typename... Arguments>
Workload after(History history, Workload work, Arguments... arguments)
{
    const auto run = [history, count = work.count](Functor& functor, const BufferNames& buffers)
    {
        const auto call = [&](size_t n) { return functor(glu::View(buffers[0], n), glu::View(buffers[1], n)); };
        const bool is_new = functor.scratch_bytes() == 0;
        return (!is_new || (history == History::Rehearsal ? functor.reserve(count) : call(100))) && call(count);
    };
    work.make_call = calling<Functor>(run, arguments...);
    return work;
}

std::vector<uint32_t> offsets_of(size_t count, const SegmentShape& shape)
{
    return shape.size == 0 ? ragged_offsets(count) : equal_offsets(count, shape.size);
}

glu::Segments segments_of(const SegmentShape& shape, size_t segments, GLuint offsets)
{
    return shape.size == 0 ? glu::Segments::from_offsets(glu::View(offsets, segments + 1))
                           : glu::Segments::of_size(shape.size);
}
} // namespace

Workload reduce_uints(const Layout& layout)
{
    return reduce<uint32_t>(layout, glu::DataType_Uint, uniform_word, CubAlgorithm::Reduce);
}

Workload reduce_floats(const Layout& layout)
{
    return reduce<float>(layout, glu::DataType_Float, unit_float, CubAlgorithm::ReduceFloat);
}

Workload scan_uints(const Layout& layout)
{
    return scan<uint32_t>(layout, glu::DataType_Uint, uniform_word, CubAlgorithm::Scan);
}

Workload scan_floats(const Layout& layout)
{
    return scan<float>(layout, glu::DataType_Float, unit_float, CubAlgorithm::ScanFloat);
}

Workload count_half(const Layout& layout)
{
    const Operand input = generated(Role::Input, layout.storage(), uniform_word);
    Workload work = over(layout, word, 0, {input, output(1)}, CubAlgorithm::Count);
    const auto run = [=](glu::CountIf& count, const BufferNames& buffers)
    { return count(view(layout, buffers, 0), glu::Location(buffers[1])); };
    work.make_call = calling<glu::CountIf>(run, glu::DataType_Uint, is_selected());
    work.check = [=](const Pointers& before, const Pointers& after)
    { return is_count_below(layout, as(before[0]), select_below, *as(after[1])); };
    return work;
}

Workload compact_half(const Layout& layout)
{
    const Operand input = generated(Role::Input, layout.storage(), uniform_word);
    Workload work = over(layout, word, word / 2, {input, output(input.words), output(1)}, CubAlgorithm::Compact);
    const auto run = [=](glu::Compact& compact, const BufferNames& buffers)
    { return compact(view(layout, buffers, 0), view(layout, buffers, 1), glu::Location(buffers[2])); };
    work.make_call = calling<glu::Compact>(run, glu::DataType_Uint, is_selected());
    work.check = [=](const Pointers& before, const Pointers& after)
    { return is_compacted_below(layout, as(before[0]), select_below, as(after[1]), *as(after[2])); };
    return work;
}

Workload reduce_by_key(const Layout& layout)
{
    const Operand keys = generated(Role::Input, layout.storage(), run_key);
    const Operand values = generated(Role::Input, keys.words, uniform_word);
    Workload work = over(layout, 2 * word, 0, {keys, values, output(keys.words), output(keys.words), output(1)},
                         CubAlgorithm::ReduceByKey);
    const auto run = [=](glu::ReduceByKey& sum, const BufferNames& buffers)
    {
        return sum(view(layout, buffers, 0), view(layout, buffers, 1), view(layout, buffers, 2),
                   view(layout, buffers, 3), glu::Location(buffers[4]));
    };
    work.make_call = calling<glu::ReduceByKey>(run, glu::DataType_Uint, glu::DataType_Uint, glu::ReduceOperator_Sum);
    work.check = [=](const Pointers& before, const Pointers& after)
    { return is_summed_by_key(layout, as(before[0]), as(before[1]), as(after[2]), as(after[3]), *as(after[4])); };
    return work;
}

Workload copy_uints(const Layout& layout)
{
    const Operand input = generated(Role::Input, layout.storage(), uniform_word);
    Workload work = over(layout, word, word, {input, output(input.words)}, CubAlgorithm::Copy);
    const auto run = [=](glu::Copy& copy, const BufferNames& buffers)
    { return copy(view(layout, buffers, 0), view(layout, buffers, 1)); };
    work.make_call = calling<glu::Copy>(run, glu::DataType_Uint);
    work.check = [=](const Pointers& before, const Pointers& after)
    { return is_copy(layout, as(before[0]), as(after[1])); };
    return work;
}

Workload sort_keys(const Layout& layout)
{
    const Operand keys = generated(Role::InPlace, layout.storage(), uniform_word);
    Workload work = over(layout, word, word, {keys}, CubAlgorithm::SortKeys);
    const auto run = [=](glu::RadixSort& sort, const BufferNames& buffers) { return sort(view(layout, buffers, 0)); };
    work.make_call = calling<glu::RadixSort>(run, glu::DataType_Uint, glu::DataType_Uint);
    work.check = [=](const Pointers& before, const Pointers& after)
    { return is_sorted_keys(layout, as(before[0]), as(after[0])); };
    return work;
}

Workload sort_pairs(const Layout& layout, const KeyShape& shape)
{
    return sort_with_indices<uint32_t>(layout, shape.is_float ? glu::DataType_Float : glu::DataType_Uint,
                                       shape.generate,
                                       shape.is_float ? CubAlgorithm::SortFloatPairs : CubAlgorithm::SortPairs);
}

Workload sort_pairs64(const Layout& layout)
{
    return sort_with_indices<uint64_t>(layout, glu::DataType_Uint64, uniform_word, CubAlgorithm::SortPairs64);
}

// CUB has no such call, so it sorts the keys with values that count up.
Workload sort_order(size_t count)
{
    Workload work = sort_pairs(Layout::dense(count), key_shapes().front());
    work.least_traffic = count * 2 * word;
    const auto run = [=](glu::RadixSort& sort, const BufferNames& buffers)
    { return sort.indices(glu::View(buffers[0], count), glu::View(buffers[1], count)); };
    work.make_call = calling<glu::RadixSort>(run, glu::DataType_Uint, glu::DataType_Uint);
    work.check = [=](const Pointers& before, const Pointers& after)
    { return is_sorting_order(count, as(before[0]), as(after[1])); };
    return work;
}

Workload sort_segments(size_t count, const SegmentShape& shape)
{
    const Layout layout = Layout::dense(count);
    const std::vector<uint32_t> offsets = offsets_of(count, shape);
    const size_t segments = offsets.size() - 1;

    Workload work = sort_pairs(layout, key_shapes().front());
    work.operands.push_back(fixed_input(offsets));
    work.cub_jobs = {{CubAlgorithm::SegmentedSort, count, segments},
                     {CubAlgorithm::SegmentedRadixSort, count, segments}};
    const auto run = [=](glu::RadixSort& sort, const BufferNames& buffers)
    { return sort(view(layout, buffers, 0), view(layout, buffers, 1), segments_of(shape, segments, buffers[2])); };
    work.make_call = calling<glu::RadixSort>(run, glu::DataType_Uint, glu::DataType_Uint);
    work.check = [=](const Pointers& before, const Pointers& after)
    { return is_sorted_pairs(layout, offsets, as(before[0]), as(after[0]), as(after[1])); };
    return work;
}

Workload reduce_segments(size_t count, const SegmentShape& shape)
{
    const Layout layout = Layout::dense(count);
    const std::vector<uint32_t> offsets = offsets_of(count, shape);
    const size_t segments = offsets.size() - 1;

    const Operand input = generated(Role::Input, count, uniform_word);
    Workload work =
        over(layout, word, 0, {input, output(segments), fixed_input(offsets)}, CubAlgorithm::SegmentedReduce);
    work.cub_jobs.front().segments = segments;
    const auto run = [=](glu::Reduce& sum, const BufferNames& buffers) {
        return sum(view(layout, buffers, 0), glu::View(buffers[1], segments), segments_of(shape, segments, buffers[2]));
    };
    work.make_call = calling<glu::Reduce>(run, glu::DataType_Uint, glu::ReduceOperator_Sum);
    work.check = [=](const Pointers& before, const Pointers& after)
    { return is_segment_sums(offsets, as(before[0]), as(after[1])); };
    return work;
}

Workload sort_after(History history, size_t count)
{
    return after<glu::RadixSort>(history, sort_pairs(Layout::dense(count), key_shapes().front()), glu::DataType_Uint,
                                 glu::DataType_Uint);
}

Workload scan_after(History history, size_t count)
{
    return after<glu::BlellochScan>(history, scan_uints(Layout::dense(count)), glu::DataType_Uint,
                                    glu::ReduceOperator_Sum, glu::ScanKind::Exclusive);
}

Workload with_fresh_functor(Workload workload)
{
    workload.cub_jobs.clear();
    workload.make_call = [make_call = workload.make_call](bool force_portable)
    {
        return GluCall{[=](const BufferNames& buffers) { return make_call(force_portable).run(buffers); },
                       [] { return size_t{0}; }};
    };
    return workload;
}
} // namespace bench
