// Workloads whose input is mapped, filtered, packed or a texture.
#include "checks.hpp"
#include "textures.hpp"
#include "workload_parts.hpp"

#include <array>
#include <cmath>
#include <memory>

namespace bench
{
namespace
{
uint32_t cheaply_mapped(uint32_t x)
{
    return 3 * x + 1;
}

/// The call on the first operand's words, mapped as above.
template <typename Functor, typename Run, typename... Arguments>
auto calling_on_mapped(size_t count, Run run, Arguments... arguments)
{
    const glu::Mapping mapping(glu::DataType_Uint, glu::DataType_Uint, "3u * x + 1u");
    const auto run_on_mapped = [=](Functor& functor, const BufferNames& buffers)
    { return run(functor, glu::View(buffers[0], count).mapped(mapping), buffers[1]); };
    return calling<Functor>(run_on_mapped, glu::DataType_Uint, arguments...);
}

/// Checks a result as that of the plain workload on words that were mapped ahead.
Workload checked_as_mapped(Workload work)
{
    work.check = [plain = work.check, count = work.count](Pointers before, const Pointers& after)
    {
        std::vector<uint32_t> mapped(count);
        std::transform(as(before[0]), as(before[0]) + count, mapped.begin(), cheaply_mapped);
        before[0] = mapped.data();
        return plain(before, after);
    };
    work.cub_jobs.clear();
    return work;
}

template <typename Functor>
bool into_location(Functor& functor, const glu::View& in, GLuint result)
{
    return functor(in, glu::Location(result));
}

template <typename T>
Workload reduce_packed(size_t words, glu::Packing packing)
{
    const size_t count = words * word / sizeof(T);
    Workload work = reduce_uints(Layout::dense(words));
    work.count = count;
    work.cub_jobs.clear();
    const auto run = [=](glu::Reduce& sum, const BufferNames& buffers)
    { return sum(glu::View(buffers[0], count).packed(packing), glu::Location(buffers[1])); };
    work.make_call = calling<glu::Reduce>(run, glu::DataType_Uint, glu::ReduceOperator_Sum);
    work.check = [=](const Pointers& before, const Pointers& after)
    {
        const auto term = [&](size_t i) { return as<T>(before[0])[i]; };
        return static_cast<uint32_t>(parallel_sum(count, term)) == *as(after[1]);
    };
    return work;
}

/// The half floats -1, 0 and 1, whose sums are exact in any order.
constexpr std::array<uint32_t, 3> unit_halves = {0xbc00, 0, 0x3c00};

uint32_t two_unit_halves(uint64_t seed, size_t i, size_t count)
{
    const uint32_t bits = uniform_word(seed, i, count);
    return unit_halves[bits % 3] | unit_halves[bits / 3 % 3] << 16;
}

/// A cloud of vec4s, on a grid so fine that few depths tie, yet on which every depth is exact and none is 0. The second
/// half mirrors the first, so just half are in front.
uint32_t splat_component(uint64_t seed, size_t i, size_t words)
{
    const size_t axis = i % 4;
    const auto draw = [&](size_t k)
    { return static_cast<int32_t>(uniform_word(seed + k, i % (words / 2), words) >> 13); };
    const int32_t steps = 2 * (draw(0) - draw(1)) + (axis == 2 ? 1 : 0);
    return float_bits((i < words / 2 ? steps : -steps) / 16384.0);
}

/// Every index is of a splat in front, and (depth, index) falls and rises strictly, so none repeats.
bool is_back_to_front(size_t count, size_t splat_words, const float* positions, const uint32_t* order,
                      uint32_t in_front)
{
    const auto depth = [&](size_t i)
    { return std::inner_product(view_direction, view_direction + 3, positions + splat_words * order[i], 0.0F); };
    const auto follows = [&](size_t i)
    { return i == 0 || std::pair(depth(i), order[i - 1]) < std::pair(depth(i - 1), order[i]); };
    return in_front == count / 2 &&
           parallel_all(in_front, [&](size_t i) { return order[i] < count && depth(i) > 0; }) &&
           parallel_all(in_front, follows);
}
} // namespace

Workload reduce_mapped(size_t count)
{
    Workload work = checked_as_mapped(reduce_uints(Layout::dense(count)));
    work.make_call = calling_on_mapped<glu::Reduce>(count, into_location<glu::Reduce>, glu::ReduceOperator_Sum);
    return work;
}

Workload count_mapped(size_t count)
{
    Workload work = checked_as_mapped(count_half(Layout::dense(count)));
    const glu::Predicate is_selected("x < " + std::to_string(select_below) + "u");
    work.make_call = calling_on_mapped<glu::CountIf>(count, into_location<glu::CountIf>, is_selected);
    return work;
}

Workload scan_mapped(size_t count)
{
    Workload work = checked_as_mapped(scan_uints(Layout::dense(count)));
    const auto run = [=](glu::BlellochScan& sums, const glu::View& in, GLuint out)
    { return sums(in, glu::View(out, count)); };
    work.make_call =
        calling_on_mapped<glu::BlellochScan>(count, run, glu::ReduceOperator_Sum, glu::ScanKind::Exclusive);
    return work;
}

Workload reduce_bytes(size_t words)
{
    return reduce_packed<uint8_t>(words, glu::Packing::U8);
}

Workload reduce_shorts(size_t words)
{
    return reduce_packed<uint16_t>(words, glu::Packing::U16);
}

Workload reduce_texture(size_t words)
{
    const size_t texels = words / 2;
    const size_t width = size_t{1} << static_cast<int>(std::ceil(std::log2(texels) / 2));
    Workload work = over(Layout::dense(texels), 2 * word, 0,
                         {generated(Role::Input, words, two_unit_halves), output(4)}, CubAlgorithm::Reduce);
    work.cub_jobs.clear();

    const auto frames =
        std::make_shared<Textures>(Textures::Shape{GL_RGBA16F, GL_RGBA, GL_HALF_FLOAT, width, texels / width});
    const auto run = [=](glu::Reduce& sum, const BufferNames& buffers)
    { return sum(glu::View::of_texture(frames->of(buffers[0]), width, texels / width), glu::Location(buffers[1])); };
    work.make_call = calling<glu::Reduce>(run, glu::DataType_Vec4, glu::ReduceOperator_Sum);
    work.check = [=](const Pointers& before, const Pointers& after)
    {
        std::array<float, 4> sums{};
        for (size_t i = 0; i < 4 * texels; i++)
        {
            const uint32_t half = as<uint16_t>(before[0])[i];
            sums[i % 4] += static_cast<float>((half == unit_halves[2]) - (half == unit_halves[0]));
        }
        return std::equal(sums.begin(), sums.end(), as<float>(after[1]));
    };
    return work;
}

Workload sort_order_of_shorts(size_t count)
{
    Workload work =
        over(Layout::dense(count), sizeof(uint16_t), word,
             {generated(Role::Input, (count + 1) / 2, uniform_word), output(count)}, CubAlgorithm::SortPairs);
    work.cub_jobs.clear();
    const auto run = [=](glu::RadixSort& sort, const BufferNames& buffers)
    { return sort.indices(glu::View(buffers[0], count).packed(glu::Packing::U16), glu::View(buffers[1], count)); };
    work.make_call = calling<glu::RadixSort>(run, glu::DataType_Uint, glu::DataType_Uint);
    work.check = [=](const Pointers& before, const Pointers& after)
    {
        const std::vector<uint32_t> keys(as<uint16_t>(before[0]), as<uint16_t>(before[0]) + count);
        return is_sorting_order(count, keys.data(), as(after[1]));
    };
    return work;
}

Workload splat_frame(size_t count, size_t splat_words)
{
    const auto generate = [=](uint32_t* words, uint64_t seed)
    {
        const auto fill = [=](size_t begin, size_t end)
        {
            for (size_t i = begin; i < end; i++)
                words[i / 4 * splat_words + i % 4] = splat_component(seed, i, 4 * count);
        };
        parallel_ranges(4 * count, fill);
    };
    const Operand splats{Role::Input, splat_words * count, generate};
    Workload work =
        over(Layout::dense(count), 4 * word, word / 2, {splats, output(count), output(1)}, CubAlgorithm::SplatFrame);
    if (splat_words != 4)
        work.cub_jobs.clear();
    const glu::Mapping depth(glu::DataType_Vec4, glu::DataType_Float, "dot(view, x.xyz)", "uniform vec3 view;");
    const glu::Predicate in_front("x > 0.0");
    const auto run = [=](glu::RadixSort& sort, const BufferNames& buffers)
    {
        const glu::View dense(buffers[0], count);
        const glu::View positions = splat_words != 4 ? dense.strided(splat_words * word) : dense;
        return sort.set("view", view_direction) &&
               sort.indices(positions.mapped(depth).where(in_front), glu::View(buffers[1], count),
                            glu::Location(buffers[2]), {glu::Order::Descending});
    };
    work.make_call = calling<glu::RadixSort>(run, glu::DataType_Float, glu::DataType_Uint);
    work.check = [=](const Pointers& before, const Pointers& after)
    { return is_back_to_front(count, splat_words, as<float>(before[0]), as(after[1]), *as(after[2])); };
    return work;
}
} // namespace bench
