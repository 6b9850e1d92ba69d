#pragma once

#include <functional>
#include <string>
#include <vector>

namespace bench
{
struct DispatchTime
{
    std::string kernel; // the program's label
    std::string groups;
    double microseconds; // with the cost of a barrier and a timestamp, about 3 to 5 on NVIDIA
};

/// The median GPU time of each dispatch of a labelled program that `run` makes. The benchmark's own have no label.
std::vector<DispatchTime> profile_dispatches(const std::function<void()>& run);
} // namespace bench
