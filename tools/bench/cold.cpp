#include "cold.hpp"

#include "checks.hpp"
#include "report.hpp"

#include "support/context.hpp"

#include <cstdlib>
#include <cstring>
#include <iostream>

namespace bench
{
namespace
{
constexpr const char* legend = R"(
Each row is a new process, with the driver's disk cache off unless its name has "cache". Times are milliseconds by the wall
clock, until the GPU has finished. Target: for an H100; ! marks a miss.

)";

constexpr int frame_ms = 16;
constexpr int first_sort_ms = 1500;
constexpr int first_call_ms = 600;

struct ColdCost
{
    double milliseconds = 0;
    size_t programs = 0; // linked
};

void print_line(const std::string& name, const ColdCost& cost, int target_ms)
{
    const std::string target = std::to_string(target_ms) + (cost.milliseconds > target_ms ? " !" : "");
    print_cells({name, time_text(cost.milliseconds), target_ms != 0 ? target : "", std::to_string(cost.programs)});
}

std::string with_count(const std::string& name, size_t count)
{
    return name + "/n" + std::to_string(count);
}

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

/// A rehearsal, the sort after it, and that of a second functor once the engine has linked a program of its own.
void measure_reserve(const std::string& name, size_t count)
{
    const GlKernels kernels; // as in every row, the driver's compiler is loaded before the clock starts
    std::array<glu::RadixSort, 2> sorts;
    print_line(name, cost_of([&] { return sorts[0].reserve(count); }), first_sort_ms);
    for (glu::RadixSort& sort : sorts)
    {
        const WarmUp engines_program;
        const Pairs pairs(kernels, count);
        print_line(&sort == sorts.data() ? "- the sort after it" : "- a second functor's", pairs.sort_with(sort),
                   frame_ms);
        pairs.require_sorted();
    }
}

/// At one poll a frame.
void measure_polls(const std::string& name, size_t count, int target_ms)
{
    const GlKernels kernels;
    glu::RadixSort sort;
    auto readiness = glu::Readiness::Compiling;
    const auto poll = [&]
    {
        readiness = glu::rehearse_async([&] { sort.reserve(count); });
        return readiness != glu::Readiness::Refused;
    };
    ColdCost slowest;
    const Stopwatch all;
    while (readiness == glu::Readiness::Compiling)
    {
        const auto next_frame = std::chrono::steady_clock::now() + std::chrono::milliseconds(frame_ms);
        const ColdCost cost = cost_of(poll);
        slowest = {std::max(slowest.milliseconds, cost.milliseconds), slowest.programs + cost.programs};
        std::this_thread::sleep_until(next_frame);
    }
    print_line(name, {all.microseconds() / 1000, slowest.programs}, 0);
    print_line("- its slowest poll", slowest, target_ms);
}

// Inputs are made before the first call and checked after the last, or a compile in the background would gain time.
void measure_growing_sort(const std::string& name, const std::vector<size_t>& counts)
{
    const GlKernels kernels;
    std::vector<Pairs> inputs;
    inputs.reserve(counts.size());
    for (const size_t count : counts)
    {
        inputs.emplace_back(kernels, count);
    }
    glu::RadixSort sort;
    for (size_t i = 0; i < counts.size(); i++)
    {
        print_line(with_count(name, counts[i]), inputs[i].sort_with(sort), i == 0 ? first_sort_ms : frame_ms);
    }
    for (const Pairs& pairs : inputs)
    {
        pairs.require_sorted();
    }
}

/// The README's frame, on particles of 8 floats. Each is a whole number from -32,768 on, so that depths are exact.
void measure_growing_frame(const std::string& name, const std::vector<size_t>& counts)
{
    constexpr size_t floats = 8;
    const auto coordinate = [](uint64_t seed, size_t i, size_t count)
    { return float_bits(static_cast<int16_t>(uniform_word(seed, i, count))); };
    const GlKernels kernels;
    const Words particles(kernels, floats * counts.back(), coordinate);
    const Words order(kernels, counts.back(), uniform_word);
    const Words command(kernels, 1, uniform_word);
    const std::array<float, 4> view_z{view_direction[0], view_direction[1], view_direction[2], 0};

    const glu::Mapping depth(glu::DataType_Vec3, glu::DataType_Float, "dot(view_z, vec4(x, 1.0))",
                             "uniform vec4 view_z;");
    const glu::Predicate in_front("x > 0.1");
    glu::RadixSort sort(glu::DataType_Float);
    for (const size_t count : counts)
    {
        const auto visible =
            glu::View(particles.buffer.name(), count).strided(4 * floats).mapped(depth).where(in_front);
        const auto draw = [&]
        {
            return sort.set("view_z", view_z) &&
                   sort.indices(visible, glu::View(order.buffer.name(), count), glu::Location(command.buffer.name()),
                                {glu::Order::Descending});
        };
        print_line(with_count(name, count), cost_of(draw), count == counts.front() ? first_sort_ms : frame_ms);
    }

    std::vector<std::pair<float, uint32_t>> expected;
    for (uint32_t i = 0; i < counts.back(); i++)
    {
        std::array<float, 3> position{};
        std::memcpy(position.data(), &particles.host[floats * i], sizeof position);
        if (const float z = std::inner_product(position.begin(), position.end(), view_z.begin(), 0.0F); z > 0)
        {
            expected.emplace_back(-z, i);
        }
    }
    std::sort(expected.begin(), expected.end());
    const auto is_drawn = [](const auto& entry, uint32_t index) { return entry.second == index; };
    require(command.read().front() == expected.size() &&
                std::equal(expected.begin(), expected.end(), order.read().begin(), is_drawn),
            "WRONG RESULT");
}

/// The workload then runs as in the other table, which checks its result.
void measure_first_call(const std::string& name, Workload work, int target_ms)
{
    work.make_call = [&, make_call = work.make_call](bool force_portable)
    {
        GluCall call = make_call(force_portable);
        call.run = [&, run = call.run, is_first = true](const BufferNames& buffers) mutable
        {
            if (std::exchange(is_first, false))
            {
                print_line(name, cost_of([&] { return run(buffers); }), target_ms);
                return true;
            }
            return run(buffers);
        };
        return call;
    };
    Settings settings;
    settings.with_cub = false;
    settings.quick = true;
    Row row;
    row.make_workload = [&] { return work; };
    const std::vector<std::string> faults = Measurer(settings).measure(row, {}).faults;
    require(faults.empty(), faults.empty() ? "" : faults.front().c_str());
}
} // namespace

std::vector<ColdRow> all_cold_rows(bool quick)
{
    using Counts = std::vector<size_t>;
    const size_t large = quick ? 100 : 6'000'000;
    const Counts growth = quick ? Counts{100, 200} : Counts{100, 3'000, 30'000, 600'000, 6'000'000};
    const auto polls = [=](int target_ms)
    { return [=](const std::string& name) { measure_polls(name, large, target_ms); }; };
    std::vector<ColdRow> rows = {
        {"frame/growing", [=](const std::string& name) { measure_growing_frame(name, growth); }},
        {"sort/growing", [=](const std::string& name) { measure_growing_sort(name, growth); }},
        {"sort/reserve", [=](const std::string& name) { measure_reserve(name, large); }},
        {"sort/rehearse_async", polls(100)},
        {"sort/rehearse_async/fills_cache", polls(0), true},
        {"sort/rehearse_async/warm_cache", polls(frame_ms), true}};

    const size_t count = quick ? 1 << 10 : 1 << 20;
    const Layout dense = Layout::dense(count);
    const auto add_first = [&](const std::string& call, const std::function<Workload()>& make,
                               int target_ms = first_call_ms) {
        rows.push_back(
            {"first/" + call, [=](const std::string& name) { measure_first_call(name, make(), target_ms); }});
    };
    add_first(
        "sort_64", [=] { return sort_pairs64(dense); }, first_sort_ms);
    add_first(
        "sort_segments",
        [=] {
            return sort_segments(count, {"rows", 32});
        },
        first_sort_ms);
    add_first("reduce", [=] { return reduce_uints(dense); });
    add_first("reduce_segments", [=] { return reduce_segments(count, {"rows", 32}); });
    add_first("scan", [=] { return scan_uints(dense); });
    add_first("scan_pitched", [=] { return scan_uints(Layout::pitched(2 * count)); });
    add_first("count", [=] { return count_half(dense); });
    add_first("compact", [=] { return compact_half(dense); });
    add_first("bykey", [=] { return reduce_by_key(dense); });
    add_first("copy", [=] { return copy_uints(dense); });
    add_first("histogram", [=] { return histogram_floats(count, 256); });
    add_first("search", [=] { return search_uints(count, false); });
    add_first(
        "top", [=] { return top_k(count, key_shapes().front(), 1000); }, 0);
    return rows;
}

size_t print_cold_table(const std::vector<ColdRow>& rows, const std::string& command)
{
    std::cout << "glu on " << support::Context().description() << '\n' << legend;
    print_heading({"Row", "ms", "Target", "Programs"});
    size_t failed = 0;
    for (const ColdRow& row : rows)
    {
        if (std::system((command + row.name).c_str()) != 0)
        {
            print_cells({row.name, "failed", "", ""});
            failed++;
        }
    }
    return failed;
}

void print_cold_row(const ColdRow& row)
{
    if (!row.has_disk_cache)
    {
        set_environment("__GL_SHADER_DISK_CACHE", "0");
        set_environment("MESA_SHADER_CACHE_DISABLE", "true");
    }
    const support::Context context;
    count_links();
    row.measure(row.name);
}
} // namespace bench
