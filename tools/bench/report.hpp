// The results, as a Markdown table on stdout and as CSV. Each row is flushed, so a run that is cut short keeps them.
#pragma once

#include "measure.hpp"

#include <fstream>

namespace bench
{
using Cells = std::vector<std::string>;

/// Nothing for 0, which stands for not measured.
std::string time_text(double time);

void print_heading(const Cells& heading);
void print_cells(const Cells& cells);

class Report
{
public:
    /// Prints the heading. An empty `csv_path` writes no CSV.
    Report(const Settings& settings, const std::string& gl_device, const std::string& cub_device,
           const std::string& csv_path);

    void add(const Row& row, const RowResult& result);

private:
    void print_row(const Row& row, const RowResult& result) const;
    void print_profiles(const RowResult& result) const;
    void write_csv(const Row& row, const RowResult& result);

    const Settings& m_settings;
    std::ofstream m_csv;
};
} // namespace bench
