#include "input.hpp"

#include <algorithm>
#include <ostream>

namespace test
{
namespace
{
size_t random_length(Ragged kind)
{
    if (kind == Ragged::Tiny)
        return random_below(5);
    return random_below(kind == Ragged::Medium ? 601 : size_t{1} << random_below(15));
}

Words make_offsets(Ragged kind, uint32_t count)
{
    if (kind == Ragged::Huge)
        return {0, count};
    if (kind == Ragged::Empty)
        return Words(300, count / 2);
    if (kind == Ragged::Garbage)
    {
        Words offsets(60);
        for (uint32_t& offset : offsets)
            offset = static_cast<uint32_t>(
                one_of(std::array<size_t, 5>{random_below(count + 1), random_below(40), rng()(), UINT32_MAX, 0}));
        return offsets;
    }

    const uint32_t margin = kind == Ragged::Inner ? count / 5 : 0;
    const uint32_t end = kind == Ragged::PastTheEnd ? count + 5000 : count - margin;
    Words offsets = {margin};
    while (offsets.back() < end)
        offsets.push_back(std::min(end, offsets.back() + static_cast<uint32_t>(random_length(kind))));
    offsets.push_back(kind == Ragged::PastTheEnd ? UINT32_MAX : end);
    return offsets;
}
} // namespace

Input Input::counted(size_t count) const
{
    Input input = *this;
    input.gpu_count = static_cast<uint32_t>(count);
    return input;
}

Input Input::shaped(Shape key_shape) const
{
    Input input = *this;
    input.shape = key_shape;
    return input;
}

Input Input::from(const Computed& how) const
{
    Input input = *this;
    input.computed = how;
    return input;
}

std::ostream& operator<<(std::ostream& out, const Input& input)
{
    const Computed& how = input.computed;
    out << input.capacity << std::array{"", " packed", " texture", " counting"}[static_cast<size_t>(how.storage)];
    if (how.storage == Storage::Packed)
        out << " (" << static_cast<int>(how.packing) << ")";
    out << (how.through ? " indirect" : "");
    out << (how.filter == Where::BeforeMapping ? " filtered" : "") << (how.mapped ? " mapped" : "")
        << (how.filter == Where::AfterMapping ? " filtered" : "") << " elements";
    if (input.gpu_count)
        out << " counted as " << *input.gpu_count;
    return out << " of shape " << static_cast<int>(input.shape) << " in " << input.first << " and " << input.others;
}

std::vector<size_t> tile_edges()
{
    std::vector<size_t> counts = {0, 1, 2, 3, 5, 33};
    for (size_t tile = 256; tile <= 16384; tile *= 2)
        counts.insert(counts.end(), {tile - 1, tile, tile + 1});
    const detail::Tuning gpu;
    for (const size_t tile :
         {gpu.tile_sort.threads * gpu.tile_sort.items, gpu.sample_sort.threads * gpu.sample_sort.finish_items,
          gpu.sample_sort.threads * gpu.sample_sort.small_finish_items, gpu.radix_sort.threads * gpu.radix_sort.items})
        counts.insert(counts.end(), {tile - 1, tile, tile + 1, 2 * tile - 1, 2 * tile, 2 * tile + 1});
    return counts;
}

std::vector<size_t> gpu_counts(size_t capacity)
{
    return {capacity, 0, 1, capacity / 100, capacity / 2048 * 1024, capacity - 1, capacity + 1, UINT32_MAX};
}

std::ostream& operator<<(std::ostream& out, const Cuts& cuts)
{
    if (cuts.size != 0)
        return out << "segments of " << cuts.size;
    return out << (cuts.count_on_gpu ? "counted " : "") << "ragged segments of kind " << static_cast<int>(cuts.ragged)
               << " in " << cuts.layout;
}

std::vector<Cuts> all_cuts()
{
    std::vector<Cuts> cuts = {1, 3, 32, 33, 257, 2048, 4099, 1 << 20};
    cuts.insert(cuts.end(), all_ragged.begin(), all_ragged.end());
    return cuts;
}

Segmentation::Segmentation(const Cuts& cuts, size_t capacity, size_t size) : m_cuts(cuts)
{
    const auto add_range = [&](size_t begin, size_t end) {
        m_ranges.push_back({std::min(begin, size), std::min(std::max(begin, end), size)});
    };

    if (cuts.size != 0)
    {
        for (size_t begin = 0; begin < capacity; begin += cuts.size)
            add_range(begin, begin + cuts.size);
        return;
    }

    Words offsets = make_offsets(cuts.ragged, static_cast<uint32_t>(capacity));
    offsets.resize(cuts.layout.fit(offsets.size()), Words::value_type{offsets.back()});
    std::optional<uint32_t> gpu_count;
    if (cuts.count_on_gpu)
        gpu_count = static_cast<uint32_t>(random_below(offsets.size() + 2));
    m_offsets.emplace("offsets", DataType_Uint, cuts.layout, elements_of(offsets), gpu_count);
    for (size_t i = 1; i < m_offsets->size(); ++i)
        add_range(offsets[i - 1], offsets[i]);
}

Segments Segmentation::segments() const
{
    return m_offsets ? Segments::from_offsets(m_offsets->view()) : Segments::of_size(m_cuts.size);
}
} // namespace test
