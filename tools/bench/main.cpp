// glu_bench: glu's speed beside CUB's, on the same inputs in the same run.
#include "cold.hpp"
#include "report.hpp"

#include "support/context.hpp"

#include <cmath>
#include <iostream>
#include <regex>
#include <stdexcept>

namespace
{
constexpr const char* usage = R"(usage: glu_bench [OPTION]... [PATTERN]...

Measures the rows whose names contain a match of any regular expression PATTERN, or all of them.

  --list                 print the rows' names and measure nothing
  --csv FILE             also write the results to FILE, for tools/plot.py
  --no-cub               leave out CUB
  --no-portable          leave out the portable path
  --quick                each kind of row once, at a tiny size: a test of the benchmark, not a measurement
  --tune NAME=VALUE,...  add a column for glu with these fields of its tuning, such as scan.rows; may be repeated
  --profile              add the GPU time of each dispatch of one call
  --cold                 another table: the time that first calls spend compiling; takes PATTERN, --list and --quick
  --cold-row NAME        one line of that table; --cold starts such a process for each

Exits with 1 where a result is wrong or a call fails.
)";

struct Options
{
    bench::Settings settings;
    std::vector<std::regex> patterns;
    std::string csv_path;
    std::string cold_row;
    bool cold = false;
    bool list = false;
    bool help = false;
};

Options parse_options(const std::vector<std::string>& arguments)
{
    Options options;
    for (size_t i = 0; i < arguments.size(); i++)
    {
        const std::string& argument = arguments[i];
        const bool has_value = i + 1 < arguments.size();
        if (argument == "--help")
            options.help = true;
        else if (argument == "--list")
            options.list = true;
        else if (argument == "--csv" && has_value)
            options.csv_path = arguments[++i];
        else if (argument == "--no-cub")
            options.settings.with_cub = false;
        else if (argument == "--no-portable")
            options.settings.with_portable = false;
        else if (argument == "--quick")
            options.settings.quick = true;
        else if (argument == "--tune" && has_value)
            options.settings.tunings.push_back(bench::Variant::parse(arguments[++i]));
        else if (argument == "--profile")
            options.settings.profile = true;
        else if (argument == "--cold")
            options.cold = true;
        else if (argument == "--cold-row" && has_value)
            options.cold_row = arguments[++i];
        else if (argument.rfind("--", 0) == 0)
            throw std::invalid_argument(argument + " is unknown or lacks its value; see --help");
        else
            options.patterns.emplace_back(argument);
    }
    return options;
}

template <typename Row>
std::vector<Row> select_rows(const std::vector<Row>& all, const std::vector<std::regex>& patterns)
{
    std::vector<Row> selected;
    for (const Row& row : all)
    {
        const auto matches = [&](const std::regex& pattern) { return std::regex_search(row.name, pattern); };
        if (patterns.empty() || std::any_of(patterns.begin(), patterns.end(), matches))
        {
            selected.push_back(row);
        }
    }
    if (selected.empty())
    {
        throw std::invalid_argument("no row matches; see --list");
    }
    return selected;
}

template <typename Row>
int list_rows(const std::vector<Row>& rows)
{
    for (const Row& row : rows)
    {
        std::cout << row.name << '\n';
    }
    return 0;
}

int run_cold(const Options& options, const std::string& program)
{
    const bench::Settings& settings = options.settings;
    if (!options.csv_path.empty() || !settings.tunings.empty() || settings.profile)
    {
        throw std::invalid_argument("--cold takes none of --csv, --tune and --profile");
    }
    const std::vector<bench::ColdRow> all = bench::all_cold_rows(settings.quick);
    if (!options.cold_row.empty())
    {
        bench::print_cold_row(select_rows(all, {std::regex("^" + options.cold_row + "$")}).front());
        return 0;
    }
    const std::vector<bench::ColdRow> selected = select_rows(all, options.patterns);
    if (options.list)
    {
        return list_rows(selected);
    }
    const std::string command = '"' + program + '"' + (settings.quick ? " --quick" : "") + " --cold-row ";
    return bench::print_cold_table(selected, command) == 0 ? 0 : 1;
}

int run(Options options, const std::string& program)
{
    if (options.help)
    {
        std::cout << usage;
        return 0;
    }
    if (options.cold || !options.cold_row.empty())
    {
        return run_cold(options, program);
    }
    const std::vector<bench::Row> all = bench::all_rows(options.settings.quick);
    const std::vector<bench::Row> selected = select_rows(all, options.patterns);
    if (options.list)
    {
        return list_rows(selected);
    }

    const bench::Stopwatch total;
    const support::Context context;
    bench::hold_cuda_context();
    const std::string cub_device = options.settings.with_cub ? bench::cub_description() : "";
    options.settings.with_cub = !cub_device.empty();
    bench::Measurer measurer(options.settings);
    bench::Report report(options.settings, context.description(), cub_device, options.csv_path);

    size_t failed = 0;
    for (const bench::Row& row : selected)
    {
        const bench::RowResult result = measurer.measure(row, all);
        report.add(row, result);
        failed += result.faults.empty() ? 0 : 1;
    }
    std::cout << '\n'
              << selected.size() << " rows in " << std::lround(total.microseconds() / 1e6) << " s, " << failed
              << " failed\n";
    return failed == 0 ? 0 : 1;
}
} // namespace

int main(int argc, char** argv)
{
    try
    {
        return run(parse_options({argv + 1, argv + argc}), argv[0]);
    }
    catch (const std::exception& error)
    {
        std::cerr << "glu_bench: " << error.what() << '\n';
        return 2;
    }
}
