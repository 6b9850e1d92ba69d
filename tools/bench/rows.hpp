#pragma once

#include "variant.hpp"

#include <string>

namespace bench
{
/// What a row should reach on an H100. A zero or an empty name sets no target.
struct Targets
{
    double min_ratio = 0; // the peer's time over glu's
    double max_us = 0;
    std::string no_slower_than;    // another row
    double min_portable_share = 0; // of glu's speed
    double max_portable_us = 0;
};

struct Row
{
    std::string name; // ends in the log2 of its size, or in n and its exact count
    std::function<Workload()> make_workload;
    std::function<Workload()> make_cub_workload; // where CUB has no such call, what one would ask of it
    Targets targets;
    std::string peer;           // the row that this one is compared with; empty for CUB
    bool with_portable = false; // the portable path is measured too
    bool by_wall_clock = false; // the work is mostly the CPU's
    Adjustment adjust;          // for this row's functors alone, on top of --tune
};

/// Every row of the table, or with `quick` each kind of row once at a small size.
std::vector<Row> all_rows(bool quick);
} // namespace bench
