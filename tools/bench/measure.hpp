// Measures one row: makes its inputs, runs each variant of glu and then CUB on them, and checks the results.
#pragma once

#include "gl_runner.hpp"
#include "profile.hpp"
#include "rows.hpp"
#include "variant.hpp"

#include <map>
#include <memory>
#include <optional>
#include <set>

namespace bench
{
struct GluResult
{
    double microseconds = 0; // 0 where it did not run
    GlTiming timing;
    size_t scratch_bytes = 0;
    std::vector<DispatchTime> dispatches;
};

/// Times are microseconds a call, and 0 where nothing was measured.
struct RowResult
{
    size_t count = 0;
    size_t input_bytes = 0;
    GluResult glu;
    GluResult portable;
    std::vector<GluResult> tuned; // one for each --tune
    double peer_us = 0;           // CUB's, or that of the row's peer
    double ceiling_us = 0;        // that of the row that this one should be no slower than
    double copy_us = 0;           // a copy shader's, moving the least that the work must read and write
    bool too_large = false;       // for this device's storage blocks
    std::vector<std::string> faults;
};

struct Settings
{
    bool with_cub = true;
    bool with_portable = true;
    bool profile = false;
    bool quick = false;
    std::vector<Variant> tunings;
};

/// Host memory that the rows share, since faulting in fresh pages would cost more than the GPU's work.
class HostArena
{
public:
    /// Ends all earlier allocations.
    void reset(size_t bytes);
    void* allocate(size_t bytes);

private:
    std::unique_ptr<std::byte[]> m_memory;
    size_t m_capacity = 0;
    size_t m_used = 0;
};

class Measurer
{
public:
    explicit Measurer(const Settings& settings);

    RowResult measure(const Row& row, const std::vector<Row>& all);

private:
    /// A workload with its inputs made, and room for one call's results.
    struct Prepared
    {
        Workload workload;
        Batch batch;
        Pointers results;
        std::vector<Digest> right_digests; // of a result that has passed the check

        bool is_right() const { return workload.check(batch.slots.back(), results); }
    };

    Batch plan_batch(const std::vector<Operand>& operands, bool is_lone = false) const;
    std::optional<Prepared> prepare(Workload workload);
    GluResult run_glu(const Row& row, Prepared& prepared, GlRunner& runner, const Variant& variant, RowResult& result);
    void run_cub(const CubJob& job, const Prepared& prepared, RowResult& result);
    double time_peer(const std::string& name, const std::vector<Row>& all);
    double time_copy(size_t bytes);

    const Settings& m_settings;
    GlKernels m_kernels;
    std::optional<WarmUp> m_warm_up;
    HostArena m_arena;
    std::set<CubAlgorithm> m_checked_cub;
    std::map<std::string, double> m_row_us;
    std::map<size_t, double> m_copy_us;
};
} // namespace bench
