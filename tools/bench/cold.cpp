#include "cold.hpp"

#include "checks.hpp"
#include "report.hpp"

#include "support/context.hpp"

#include <cstdlib>
#include <iostream>

namespace bench
{
namespace
{
constexpr const char* legend = R"(
Each row is a new process with the driver's disk cache off. Times are milliseconds by the wall clock, until the GPU has
finished. growing: the slowest call after the first, at one call a frame, and the programs of them all. rehearse_async:
the slowest call, at one a frame until it is ready. Target: for an H100; ! marks a miss.

)";

constexpr std::chrono::milliseconds frame(16);

size_t linked_programs = 0;

void count_links()
{
    static const PFNGLLINKPROGRAMPROC link = glad_glLinkProgram;
    glad_glLinkProgram = [](GLuint program)
    {
        linked_programs++;
        link(program);
    };
}

void set_environment(const char* name, const char* value)
{
#ifdef _WIN32
    _putenv_s(name, value);
#else
    setenv(name, value, 1);
#endif
}

void require(bool holds, const char* fault)
{
    if (!holds)
    {
        throw std::runtime_error(fault);
    }
}

ColdCost cost_of(const std::function<bool()>& call)
{
    glFinish();
    const size_t linked_before = linked_programs;
    const Stopwatch wall;
    const bool accepted = call();
    glFinish();
    const ColdCost cost = {wall.microseconds() / 1000, linked_programs - linked_before};
    require(accepted, "glu refused the call");
    support::throw_on_gl_error();
    return cost;
}

/// Words on the host and on the GPU.
struct Words
{
    Words(const GlKernels& kernels, size_t size, Generator generator) : count(size), host((size + 3) / 4 * 4)
    {
        generate_words(host.data(), count, generator, count);
        // A shader writes them, since a driver may put off an upload until the buffer's first use.
        kernels.copy(buffer.name(), support::Buffer(host).name(), host.size() * sizeof(uint32_t));
    }

    glu::View view() const { return {buffer.name(), count}; }
    std::vector<uint32_t> read() const { return buffer.read<uint32_t>(count); }

    size_t count;
    std::vector<uint32_t> host;
    support::Buffer buffer{host.size() * sizeof(uint32_t)};
};

class Pairs
{
public:
    Pairs(const GlKernels& kernels, size_t count)
        : m_keys(kernels, count, uniform_word),
          m_values(kernels, count, [](uint64_t, size_t i, size_t) { return static_cast<uint32_t>(i); })
    {
    }

    ColdCost sort_with(glu::RadixSort& sort) const
    {
        return cost_of([&] { return sort(m_keys.view(), m_values.view()); });
    }

    void require_sorted() const
    {
        require(is_sorted_pairs(Layout::dense(m_keys.count), {0, static_cast<uint32_t>(m_keys.count)},
                                m_keys.host.data(), m_keys.read().data(), m_values.read().data()),
                "WRONG RESULT");
    }

private:
    Words m_keys;
    Words m_values;
};

ColdCost reserve(size_t count)
{
    const GlKernels kernels; // as in every row, the driver's compiler is loaded before the clock starts
    glu::RadixSort sort;
    return cost_of([&] { return sort.reserve(count); });
}

ColdCost sort_after_reserve(size_t count)
{
    const GlKernels kernels;
    const Pairs pairs(kernels, count);
    glu::RadixSort sort;
    require(sort.reserve(count), "glu refused the call");
    const ColdCost cost = pairs.sort_with(sort);
    pairs.require_sorted();
    return cost;
}

/// The slowest of calls that come one a frame, and the programs of them all.
class Frames
{
public:
    ColdCost cost;

    void add(const ColdCost& call)
    {
        cost = {std::max(cost.milliseconds, call.milliseconds), cost.programs + call.programs};
        std::this_thread::sleep_until(m_start + frame);
        m_start = std::chrono::steady_clock::now();
    }

private:
    std::chrono::steady_clock::time_point m_start = std::chrono::steady_clock::now();
};

ColdCost rehearse_async(size_t count)
{
    const GlKernels kernels;
    glu::RadixSort sort;
    auto readiness = glu::Readiness::Compiling;
    const auto poll = [&]
    {
        readiness = glu::rehearse_async([&] { sort.reserve(count); });
        return readiness != glu::Readiness::Refused;
    };
    Frames frames;
    while (readiness == glu::Readiness::Compiling)
    {
        frames.add(cost_of(poll));
    }
    return frames.cost;
}

/// The first sort by the last of `functors` that are alive together.
ColdCost first_sort(size_t count, size_t functors)
{
    const GlKernels kernels;
    std::vector<glu::RadixSort> sorts(functors);
    ColdCost cost;
    for (glu::RadixSort& sort : sorts)
    {
        const Pairs pairs(kernels, count);
        cost = pairs.sort_with(sort);
        pairs.require_sorted();
    }
    return cost;
}

// Inputs are made before the first frame and checked after the last, or a compile in the background would gain time.
ColdCost growing_sort(const std::vector<size_t>& counts)
{
    const GlKernels kernels;
    std::vector<Pairs> inputs;
    inputs.reserve(counts.size());
    for (const size_t count : counts)
    {
        inputs.emplace_back(kernels, count);
    }

    glu::RadixSort sort;
    inputs.front().sort_with(sort);
    Frames later;
    for (size_t i = 1; i < inputs.size(); i++)
    {
        later.add(inputs[i].sort_with(sort));
    }
    for (const Pairs& pairs : inputs)
    {
        pairs.require_sorted();
    }
    return later.cost;
}

ColdCost first_reduce(size_t count)
{
    const GlKernels kernels;
    const Words input(kernels, count, uniform_word);
    const Words sum(kernels, 1, uniform_word);
    glu::Reduce reduce(glu::DataType_Uint, glu::ReduceOperator_Sum);
    const ColdCost cost = cost_of([&] { return reduce(input.view(), glu::Location(sum.buffer.name())); });
    require(is_sum(Layout::dense(count), input.host.data(), sum.read().front()), "WRONG RESULT");
    return cost;
}

ColdCost first_scan(size_t count)
{
    const GlKernels kernels;
    const Words words(kernels, count, uniform_word);
    glu::BlellochScan scan(glu::DataType_Uint, glu::ReduceOperator_Sum, glu::ScanKind::Exclusive);
    const ColdCost cost = cost_of([&] { return scan(words.view(), words.view()); });
    require(is_exclusive_scan(Layout::dense(count), words.host.data(), words.read().data()), "WRONG RESULT");
    return cost;
}

template <typename Number>
std::string target_cell(Number measured, const std::optional<Number>& limit)
{
    return limit ? std::to_string(static_cast<size_t>(*limit)) + (measured > *limit ? " !" : "") : "";
}
} // namespace

std::vector<ColdRow> all_cold_rows(bool quick)
{
    using Counts = std::vector<size_t>;
    const size_t large = quick ? 100 : 6'000'000;
    const Counts firsts = quick ? Counts{100} : Counts{100, 3'000, 30'000, 600'000, 6'000'000, 16'000'000};
    const Counts growth =
        quick ? Counts{100, 200} : Counts{100, 900, 3'000, 8'000, 30'000, 120'000, 300'000, 600'000, 6'000'000};
    const auto name = [](const char* kind, size_t count) { return kind + ("/n" + std::to_string(count)); };

    std::vector<ColdRow> rows = {{name("sort/reserve", large), [=] { return reserve(large); }, 2500, 12}};
    for (const size_t count : firsts)
    {
        rows.push_back({name("sort/first", count), [=] { return first_sort(count, 1); }, 1000, {}});
    }
    rows.push_back({name("sort/growing", growth.back()), [=] { return growing_sort(growth); }, frame.count(), {}});
    rows.push_back({name("sort/after_reserve", large), [=] { return sort_after_reserve(large); }, frame.count(), 0});
    rows.push_back({name("sort/rehearse_async", large), [=] { return rehearse_async(large); }, frame.count(), {}});
    rows.push_back({name("sort/second_functor", large), [=] { return first_sort(large, 2); }, {}, 0});
    rows.push_back({name("reduce/first", large), [=] { return first_reduce(large); }, {}, {}});
    rows.push_back({name("scan/first", large), [=] { return first_scan(large); }, {}, {}});
    return rows;
}

size_t print_cold_table(const std::vector<ColdRow>& rows, const std::string& command)
{
    std::cout << "glu on " << support::Context().description() << '\n' << legend;
    print_heading({"Row", "ms", "Target", "Programs", "Target"});
    size_t failed = 0;
    for (const ColdRow& row : rows)
    {
        if (std::system((command + row.name).c_str()) != 0)
        {
            print_cells({row.name, "failed", "", "", ""});
            failed++;
        }
    }
    return failed;
}

void print_cold_row(const ColdRow& row)
{
    set_environment("__GL_SHADER_DISK_CACHE", "0");
    set_environment("MESA_SHADER_CACHE_DISABLE", "true");
    const support::Context context;
    count_links();

    const ColdCost cost = row.measure();
    print_cells({row.name, time_text(cost.milliseconds), target_cell(cost.milliseconds, row.max_milliseconds),
                 std::to_string(cost.programs), target_cell(cost.programs, row.max_programs)});
}
} // namespace bench
