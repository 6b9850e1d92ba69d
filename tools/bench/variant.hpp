#pragma once

#include "workloads.hpp"

#include "support/tuning.hpp"

#include <string>

namespace bench
{
/// A change to what glu believes about the device. May be empty.
using Adjustment = std::function<void(glu::detail::Device&)>;

/// One way to run glu, which is one column of the table.
struct Variant
{
    std::string name;
    bool force_portable = false;
    support::TuningChanges tuning;

    /// From "name=value,name=value". Throws std::invalid_argument on anything else.
    static Variant parse(const std::string& settings);

    /// A new functor. The tuning, then the adjustment, stay in force until the next call of this function.
    GluCall make_call(const Workload& workload, const Adjustment& adjust) const;
};
} // namespace bench
