// The workloads that place keys among others: in bins, by rank, in a sorted view, or at given indices.
#include "parallel.hpp"
#include "workload_parts.hpp"

#include "support/gl_objects.hpp"

namespace bench
{
namespace
{
/// Element i is `word_at(seed, i)`.
template <typename WordAt>
Operand input_of(size_t count, WordAt word_at)
{
    const auto generate = [=](uint32_t* data, uint64_t seed)
    {
        parallel_ranges(count,
                        [&](size_t begin, size_t end)
                        {
                            for (size_t i = begin; i < end; i++)
                            {
                                data[i] = static_cast<uint32_t>(word_at(seed, i));
                            }
                        });
    };
    return {Role::Input, count, generate};
}

/// Random keys that rise, as each stays in its own stretch of the range.
Operand sorted_input(size_t count)
{
    const uint64_t stretch = (uint64_t{1} << 32) / count;
    return input_of(count, [=](uint64_t seed, size_t i) { return i * stretch + mix(seed + i) % stretch; });
}

/// With no call yet. `bin_of` takes a T.
template <typename T, typename BinOf>
Workload histogram(const Operand& input, uint32_t bins, CubAlgorithm counterpart, BinOf bin_of)
{
    Workload work = over(Layout::dense(input.words), word, 0, {input, output(bins)}, counterpart);
    work.cub_jobs.front().segments = bins;
    work.check = [=](const Pointers& before, const Pointers& after)
    {
        std::vector<uint32_t> counts(bins);
        std::for_each_n(as<T>(before[0]), input.words, [&](T x) { counts.at(bin_of(x))++; });
        return std::equal(counts.begin(), counts.end(), as(after[1]));
    };
    return work;
}

/// Of keys of the shape, into `out_words`, with no call for CUB.
template <typename Run>
Workload selection(size_t count, const KeyShape& shape, size_t out_words, Run run)
{
    const Operand keys = generated(Role::Input, count, shape.generate);
    Workload work = over(Layout::dense(count), word, 0, {keys, output(out_words)}, CubAlgorithm::SortPairs);
    work.cub_jobs.clear();
    work.make_call = calling<glu::TopK>(run, shape.is_float ? glu::DataType_Float : glu::DataType_Uint);
    return work;
}

/// (key, index) rises strictly within each segment's k, and exactly k of its keys come no later than the last of them.
/// Float keys are positive, so their bits order them.
bool is_top(size_t count, size_t segment_size, size_t k, const uint32_t* keys, const uint32_t* top)
{
    const auto entry = [&](size_t i) { return std::pair(keys[i], i); };
    const auto is_inside = [&](size_t place) { return top[place] / segment_size == place / k; };
    const auto rises = [&](size_t place) { return place % k == 0 || entry(top[place - 1]) < entry(top[place]); };
    const auto is_taken = [&](size_t i) { return entry(i) <= entry(top[i / segment_size * k + k - 1]); };
    const size_t places = count / segment_size * k;
    return parallel_all(places, is_inside) && parallel_all(places, rises) && parallel_sum(count, is_taken) == places;
}

/// Each uint is its own bin.
Workload count_uints(const Operand& input, uint32_t bins)
{
    Workload work = histogram<uint32_t>(input, bins, CubAlgorithm::Histogram, [](uint32_t x) { return x; });
    const auto run = [bins, count = input.words](glu::Histogram& counter, const BufferNames& buffers)
    { return counter(glu::View(buffers[0], count), glu::View(buffers[1], bins)); };
    work.make_call = calling<glu::Histogram>(run, glu::DataType_Uint);
    return work;
}
} // namespace

Workload histogram_uints(size_t count, uint32_t bins, uint32_t bins_in_use)
{
    return count_uints(input_of(count, [=](uint64_t seed, size_t i) { return mix(seed + i) % bins_in_use; }), bins);
}

Workload histogram_hot_bins(size_t count, uint32_t bins)
{
    const auto bin_at = [=](uint64_t seed, size_t i)
    {
        const uint64_t bits = mix(seed + i);
        return (bits % 10 != 0 ? mix(seed - (bits >> 62)) : bits >> 8) % bins;
    };
    return count_uints(input_of(count, bin_at), bins);
}

Workload histogram_to_host(size_t count, uint32_t bins)
{
    Workload work = histogram_uints(count, bins, bins);
    work.make_call = [=, plain = work.make_call](bool force_portable)
    {
        constexpr GLbitfield access = GL_MAP_READ_BIT | GL_MAP_PERSISTENT_BIT;
        const auto bytes = static_cast<GLsizeiptr>(bins * word);
        const auto mapped = std::make_shared<support::Buffer>(size_t{0});
        glBufferStorage(GL_COPY_WRITE_BUFFER, bytes, nullptr, access);
        const void* counts = glMapBufferRange(GL_COPY_WRITE_BUFFER, 0, bytes, access);

        GluCall call = plain(force_portable);
        call.run = [=, run = call.run](const BufferNames& buffers) { return run({buffers[0], mapped->name()}); };
        call.collect = [=](const BufferNames& buffers)
        {
            glFinish();
            glBindBuffer(GL_COPY_WRITE_BUFFER, buffers[1]);
            glBufferSubData(GL_COPY_WRITE_BUFFER, 0, bytes, counts);
        };
        return call;
    };
    return work;
}

Workload histogram_floats(size_t count, uint32_t bins)
{
    const auto fraction = [](uint64_t seed, size_t i)
    { return float_bits(static_cast<double>(mix(seed + i) >> 40) * 0x1p-24); };
    const auto bin_of = [=](double x) { return static_cast<size_t>(x * bins); };
    Workload work = histogram<float>(input_of(count, fraction), bins, CubAlgorithm::HistogramFloat, bin_of);
    const auto run = [=](glu::Histogram& counter, const BufferNames& buffers)
    { return counter(glu::View(buffers[0], count), glu::View(buffers[1], bins), 0, 1); };
    work.make_call = calling<glu::Histogram>(run, glu::DataType_Float);
    return work;
}

Workload top_k(size_t count, const KeyShape& shape, size_t k, size_t segment_size)
{
    const size_t size = segment_size != 0 ? segment_size : count;
    const size_t places = count / size * k;
    const auto run = [=](glu::TopK& top, const BufferNames& buffers)
    {
        const glu::View keys(buffers[0], count);
        const glu::View out(buffers[1], places);
        return segment_size != 0 ? top.indices(keys, out, glu::Segments::of_size(size)) : top.indices(keys, out);
    };
    Workload work = selection(count, shape, places, run);
    work.check = [=](const Pointers& before, const Pointers& after)
    { return is_top(count, size, k, as(before[0]), as(after[1])); };
    return work;
}

Workload top_k_of_any_ties(size_t count, const KeyShape& shape, size_t k)
{
    Workload work = top_k(count, shape, k);
    work.cub_jobs = {{shape.is_float ? CubAlgorithm::TopKFloat : CubAlgorithm::TopK, count, k}};
    work.check = [=](const Pointers& before, const Pointers& after)
    {
        std::vector<uint32_t> least(k);
        std::partial_sort_copy(as(before[0]), as(before[0]) + count, least.begin(), least.end());
        const auto has_key = [&](uint32_t key, uint32_t index) { return index < count && as(before[0])[index] == key; };
        return std::equal(least.begin(), least.end(), as(after[1]), has_key);
    };
    return work;
}

Workload median_key(size_t count, const KeyShape& shape)
{
    const auto run = [=](glu::TopK& top, const BufferNames& buffers)
    { return top.quantile(glu::View(buffers[0], count), 0.5, glu::Location(buffers[1])); };
    Workload work = selection(count, shape, 1, run);
    work.check = [=](const Pointers& before, const Pointers& after)
    {
        const uint32_t* keys = as(before[0]);
        const uint32_t found = *as(after[1]);
        const size_t rank = (count - 1) / 2;
        return parallel_sum(count, [&](size_t i) { return keys[i] < found; }) <= rank &&
               parallel_sum(count, [&](size_t i) { return keys[i] <= found; }) > rank;
    };
    return work;
}

Workload search_uints(size_t count, bool queries_are_sorted)
{
    const Operand queries = queries_are_sorted ? sorted_input(count) : generated(Role::Input, count, uniform_word);
    Workload work = over(Layout::dense(count), 2 * word, word, {sorted_input(count), queries, output(count)},
                         CubAlgorithm::LowerBound);
    const auto run = [=](glu::Search& search, const BufferNames& buffers)
    {
        return search.lower_bound(glu::View(buffers[0], count), glu::View(buffers[1], count),
                                  glu::View(buffers[2], count));
    };
    work.make_call = calling<glu::Search>(run, glu::DataType_Uint);
    work.check = [=](const Pointers& before, const Pointers& after)
    {
        const uint32_t* keys = as(before[0]);
        const auto is_bound = [&](size_t i)
        {
            const uint32_t query = as(before[1])[i];
            const size_t place = as(after[2])[i];
            return place <= count && (place == 0 || keys[place - 1] < query) &&
                   (place == count || keys[place] >= query);
        };
        return parallel_all(count, is_bound);
    };
    return work;
}

Workload scatter_uints(size_t power_of_two)
{
    const size_t count = power_of_two;
    // Each step can be undone, so this is a permutation.
    const auto shuffled = [=](uint64_t seed, uint64_t i)
    {
        for (uint64_t round = 0; round < 3; round++)
        {
            i = (i * (mix(seed + round) | 1) + seed) % count;
            i ^= i >> 11;
        }
        return i;
    };
    const Operand input = generated(Role::Input, count, uniform_word);
    Workload work = over(Layout::dense(count), 2 * word, word, {input, input_of(count, shuffled), output(count)},
                         CubAlgorithm::Scatter);
    const auto run = [=](glu::Copy& copy, const BufferNames& buffers)
    { return copy.scatter(glu::View(buffers[0], count), glu::View(buffers[1], count), glu::View(buffers[2], count)); };
    work.make_call = calling<glu::Copy>(run, glu::DataType_Uint);
    work.check = [=](const Pointers& before, const Pointers& after)
    { return parallel_all(count, [&](size_t i) { return as(after[2])[as(before[1])[i]] == as(before[0])[i]; }); };
    return work;
}
} // namespace bench
