#pragma once

#include "workloads.hpp"

#include <string>

namespace bench
{
/// One way to run glu, which is one column of the table.
struct Variant
{
    std::string name;
    bool force_portable = false;
    std::vector<std::pair<std::string, uint32_t>> tuning;

    /// From "name=value,name=value". Throws std::invalid_argument on anything else.
    static Variant parse(const std::string& settings);

    /// A new functor. The tuning stays in force until the next call of this function.
    GluCall make_call(const Workload& workload) const;
};
} // namespace bench
