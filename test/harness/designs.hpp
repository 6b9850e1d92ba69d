#pragma once

#include "checks.hpp"

namespace test
{
enum class Design
{
    Tile,    // one dispatch
    Buckets, // two
    Blocked, // onesweep with a look-back in blocks where workgroups may wait, else as the next
    Radix,   // onesweep where workgroups may wait, else count, scan and scatter
};

inline constexpr std::array all_designs = {Design::Tile, Design::Buckets, Design::Blocked, Design::Radix};

/// A SortCheck that is held to one design, and proves from the programs' labels that each call took it.
class ForcedSort
{
public:
    explicit ForcedSort(Design design, DataType key = DataType_Uint, DataType value = DataType_Uint)
        : m_design(design), m_sort(key, value),
          m_adjustment(
              [=](Device& device)
              {
                  device.tuning.tile_sort.most_keys = design == Design::Tile ? UINT32_MAX : 0;
                  device.tuning.sample_sort.most_keys = design == Design::Buckets ? UINT32_MAX : 0;
                  device.tuning.radix_sort.blocked_max = design == Design::Blocked ? UINT32_MAX : 0;
              })
    {
    }

    /// Enough to fill several tiles, or most of the only one.
    size_t count() const
    {
        if (m_design == Design::Tile)
            return 901;
        return driver().is_thorough ? 40011 : 6011;
    }

    void keys(const Input& input, const SortOptions& options = {}) { check(m_sort.keys(input, options)); }
    void pairs(const Input& input, const SortOptions& options = {}) { check(m_sort.pairs(input, options)); }
    void indices(const Input& input, const SortOptions& options = {}) { check(m_sort.indices(input, options)); }

private:
    void check(const Trace& trace) const
    {
        INFO("kernels: ", trace.kernels);
        CHECK(trace.ran("tile_sort") == (m_design == Design::Tile));
        CHECK(trace.ran("bucket_finish") == (m_design == Design::Buckets));
        CHECK(trace.ran("radix_histogram") == (m_design >= Design::Blocked && current_mode() == Mode::Waiting));
        CHECK(trace.ran("radix_count") == (m_design >= Design::Blocked && current_mode() != Mode::Waiting));
    }

    Design m_design;
    SortCheck m_sort;
    Adjustment m_adjustment;
};
} // namespace test
