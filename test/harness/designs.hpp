#pragma once

#include "checks.hpp"

namespace test
{
enum class Design
{
    Tile,        // one workgroup
    ByRank,      // one dispatch, with a workgroup for each block of keys
    SmallSample, // the sample sort, whose workgroups each sort a sample for themselves
    LargeSample, // the same, with one sample that they draw together
    Radix,       // onesweep where workgroups may wait, else count, scan and scatter
};

inline constexpr std::array all_designs = {Design::Tile, Design::ByRank, Design::SmallSample, Design::LargeSample,
                                           Design::Radix};

inline Adjustment forcing(Design design)
{
    return Adjustment(
        [=](Device& device)
        {
            const auto most_for = [&](bool is_allowed) { return is_allowed ? UINT32_MAX : 0; };
            device.hooks.most_on_chip = most_for(design == Design::Tile);
            device.tuning.rank_sort.most_keys = design == Design::ByRank ? 1 << 20 : 0;
            device.hooks.most_for_small_sample = most_for(design <= Design::SmallSample);
            device.hooks.most_for_large_sample = most_for(design != Design::Radix);
            device.tuning.radix_sort.least_for_two_passes = UINT32_MAX;
        });
}

/// A SortCheck that is held to one design, and proves from the programs' labels that each call took it.
class ForcedSort
{
public:
    explicit ForcedSort(Design design, DataType key = DataType_Uint, DataType value = DataType_Uint)
        : m_design(design), m_sort(key, value), m_adjustment(forcing(design))
    {
    }

    /// Enough to fill several tiles, or most of the only one.
    size_t count() const
    {
        if (m_design == Design::Tile || m_design == Design::ByRank)
            return 701;
        return driver().is_thorough && m_design != Design::SmallSample ? 20011 : 6011;
    }

    void keys(const Input& input, const SortOptions& options = {}) { check(input, m_sort.keys(input, options)); }
    void pairs(const Input& input, const SortOptions& options = {}) { check(input, m_sort.pairs(input, options)); }
    void indices(const Input& input, const SortOptions& options = {}) { check(input, m_sort.indices(input, options)); }

    void kept_indices(const Input& input, const SortOptions& options = {})
    {
        check(input, m_sort.kept_indices(input, options));
    }

private:
    void check(const Input& input, const Trace& trace) const
    {
        INFO("kernels: ", trace.kernels);
        CHECK(trace.ran("tile_sort") == (m_design == Design::Tile));
        // Mapped and filtered keys are left to the next design.
        const bool is_by_rank =
            m_design == Design::ByRank && !input.computed.mapped && input.computed.filter == Where::Nowhere;
        CHECK(trace.ran("rank_sort") == is_by_rank);
        CHECK(trace.ran("sample_finish") == (m_design != Design::Tile && m_design != Design::Radix && !is_by_rank));
        // Without waiting, a large sample takes two more dispatches. More keys may need one though the design does not.
        const auto splits = std::count(trace.kernels.begin(), trace.kernels.end(), "sample_split");
        if (input.capacity <= count() && device().max_groups >= 65535)
            CHECK((splits == 3) == (m_design == Design::LargeSample && current_mode() != Mode::Waiting));
        CHECK(trace.ran("radix_histogram") == (m_design == Design::Radix && current_mode() == Mode::Waiting));
        CHECK(trace.ran("radix_count") == (m_design == Design::Radix && current_mode() != Mode::Waiting));
    }

    Design m_design;
    SortCheck m_sort;
    Adjustment m_adjustment;
};
} // namespace test
