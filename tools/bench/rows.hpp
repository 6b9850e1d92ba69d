#pragma once

#include "variant.hpp"

#include <string>

namespace bench
{
struct Row
{
    std::string name; // ends in the log2 of its size
    std::function<Workload()> make_workload;
    double min_ratio = 0;       // the target for the peer's time over glu's, if there is one
    double max_us = 0;          // the target for glu's time, if there is one
    std::string peer;           // the row that this one is compared with; empty for CUB
    bool with_portable = false; // the portable path is measured too
    bool by_wall_clock = false; // the work is mostly the CPU's
    Adjustment adjust;          // for this row's functors alone, on top of --tune
};

/// Every row of the table, or with `quick` each kind of row once at a small size. The targets are for an H100.
std::vector<Row> all_rows(bool quick);
} // namespace bench
