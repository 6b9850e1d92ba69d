#include "report.hpp"

#include <iomanip>
#include <iostream>
#include <sstream>
#include <stdexcept>

namespace bench
{
namespace
{
constexpr const char* legend = R"(
Times are medians in microseconds a call, by the GPU's timer; * marks the wall clock. Peer: CUB, or for a row with
another layout, count or path, glu's own plain call. Ratio: the peer's time over glu's. Target: for an H100; ! marks a
miss; keys alone and indices must also match the time of pairs. Portable: its time and its share of glu's speed. Copy: a
copy shader that moves the least bytes that the work needs. CPU: the time for a warm call to return. Scratch: as a share
of the input.

)";

/// Nothing for 0, which stands for not measured.
std::string fixed(double value, int decimals)
{
    std::ostringstream text;
    text << std::fixed << std::setprecision(decimals) << value;
    return value > 0 ? text.str() : "";
}

double ratio(double numerator, double denominator)
{
    return denominator > 0 ? numerator / denominator : 0;
}

std::string time_cell(const GluResult& glu)
{
    return time_text(glu.microseconds) + (glu.microseconds > 0 && glu.microseconds == glu.timing.wall ? "*" : "");
}

std::string time_and_ratio_cell(const GluResult& glu, double other_us)
{
    const std::string speed = fixed(ratio(other_us, glu.microseconds), 2);
    return time_cell(glu) + (speed.empty() ? "" : " (" + speed + ")");
}

std::string target_cell(const Targets& targets, const RowResult& result)
{
    std::string cell;
    const auto add = [&](double target, const std::string& text, bool missed)
    {
        if (target > 0)
        {
            cell += (cell.empty() ? "" : ", ") + text + (missed ? " !" : "");
        }
    };
    const double glu_us = result.glu.microseconds;
    const double portable_us = result.portable.microseconds;
    add(targets.min_ratio, fixed(targets.min_ratio, 2),
        result.peer_us > 0 && result.peer_us < targets.min_ratio * glu_us);
    add(targets.max_us, fixed(targets.max_us, 0) + " us", glu_us > targets.max_us);
    add(result.ceiling_us, time_text(result.ceiling_us) + " us", glu_us > result.ceiling_us);
    if (portable_us > 0)
    {
        add(targets.min_portable_share, "portable " + fixed(targets.min_portable_share, 2),
            glu_us < targets.min_portable_share * portable_us);
        add(targets.max_portable_us, "portable " + fixed(targets.max_portable_us, 0) + " us",
            portable_us > targets.max_portable_us);
    }
    return cell;
}

std::string scratch_cell(const RowResult& result)
{
    const double share = ratio(static_cast<double>(result.glu.scratch_bytes), static_cast<double>(result.input_bytes));
    return share > 0 ? fixed(100 * share, share < 0.1 ? 2 : 0) + "%" : "";
}

std::string check_cell(const RowResult& result)
{
    std::string faults;
    for (const std::string& fault : result.faults)
    {
        faults += (faults.empty() ? "" : "; ") + fault;
    }
    return result.too_large ? "skipped: past the block limit" : faults.empty() ? "ok" : faults;
}

void print_profile(const std::string& variant, const GluResult& glu)
{
    for (const DispatchTime& dispatch : glu.dispatches)
    {
        print_cells({"- " + dispatch.kernel, time_text(dispatch.microseconds), dispatch.groups + " groups", variant});
    }
}
} // namespace

std::string time_text(double time)
{
    return fixed(time, time < 1000 ? 1 : 0);
}

void print_cells(const Cells& cells)
{
    std::cout << "| " << std::left << std::setw(35) << cells.front() << std::right;
    for (size_t i = 1; i < cells.size(); i++)
    {
        std::cout << " | " << std::setw(7) << cells[i];
    }
    std::cout << " |\n" << std::flush;
}

void print_heading(const Cells& heading)
{
    Cells rule(heading.size(), "------:");
    rule.front() = "---";
    print_cells(heading);
    print_cells(rule);
}

Report::Report(const Settings& settings, const std::string& gl_device, const std::string& cub_device,
               const std::string& csv_path)
    : m_settings(settings)
{
    if (!csv_path.empty())
    {
        m_csv.open(csv_path);
        if (!m_csv)
        {
            throw std::runtime_error("cannot write " + csv_path);
        }
    }
    m_csv << "row,count,glu_us,cub_us,dense_us,portable_us,copy_us,wall_us,cpu_us,scratch_bytes,input_bytes,right";

    std::cout << "glu on " << gl_device << "\n"
              << (cub_device.empty() ? "Without CUB" : cub_device + ", as CUDA graphs; its sorts take a DoubleBuffer")
              << "\n";
    Cells heading = {"Row", "glu", "Peer", "Ratio", "Target"};
    for (const Variant& tuning : settings.tunings)
    {
        heading.push_back("Tune " + std::to_string(&tuning - settings.tunings.data() + 1));
        std::cout << heading.back() << ", with its ratio: " << tuning.name << "\n";
        m_csv << ",\"" << tuning.name << '"';
    }
    heading.insert(heading.end(), {"Portable", "Copy", "CPU", "Scratch", "Check"});
    m_csv << '\n';

    std::cout << legend;
    print_heading(heading);
}

void Report::add(const Row& row, const RowResult& result)
{
    print_row(row, result);
    print_profiles(result);
    if (!result.too_large)
    {
        write_csv(row, result);
    }
}

void Report::print_row(const Row& row, const RowResult& result) const
{
    Cells cells = {row.name, time_cell(result.glu), time_text(result.peer_us),
                   fixed(ratio(result.peer_us, result.glu.microseconds), 2), target_cell(row.targets, result)};
    for (const GluResult& tuned : result.tuned)
    {
        cells.push_back(time_and_ratio_cell(tuned, result.peer_us));
    }
    cells.insert(cells.end(), {time_and_ratio_cell(result.portable, result.glu.microseconds), time_text(result.copy_us),
                               time_text(result.glu.timing.cpu), scratch_cell(result), check_cell(result)});
    print_cells(cells);
}

void Report::print_profiles(const RowResult& result) const
{
    print_profile("glu", result.glu);
    for (size_t i = 0; i < result.tuned.size(); i++)
    {
        print_profile(m_settings.tunings[i].name, result.tuned[i]);
    }
    print_profile("portable", result.portable);
}

void Report::write_csv(const Row& row, const RowResult& result)
{
    const bool peer_is_cub = row.peer.empty();
    m_csv << row.name << ',' << result.count;
    for (const double microseconds :
         {result.glu.microseconds, peer_is_cub ? result.peer_us : 0, peer_is_cub ? 0 : result.peer_us,
          result.portable.microseconds, result.copy_us, result.glu.timing.wall, result.glu.timing.cpu})
    {
        m_csv << ',' << fixed(microseconds, 2);
    }
    m_csv << ',' << result.glu.scratch_bytes << ',' << result.input_bytes << ',' << result.faults.empty();
    for (const GluResult& tuned : result.tuned)
    {
        m_csv << ',' << fixed(tuned.microseconds, 2);
    }
    m_csv << '\n' << std::flush;
}
} // namespace bench
