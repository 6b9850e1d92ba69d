// One class per functor and one method per overload. Each makes data, calls the functor, and compares every buffer with
// what the standard library computes.
#pragma once

#include "driver.hpp"
#include "folds.hpp"
#include "recorder.hpp"
#include "source.hpp"

namespace test
{
class ReduceCheck
{
public:
    explicit ReduceCheck(const Fold& fold);

    Trace whole(const Input& input);
    Trace segments(const Input& input, const Cuts& cuts);

private:
    Fold m_fold;
    Reduce m_reduce;
};

class ScanCheck
{
public:
    explicit ScanCheck(const Fold& fold, ScanKind kind = ScanKind::Exclusive);

    Trace whole(const Input& input) { return scan(input, false, false, {}); }
    Trace with_total(const Input& input) { return scan(input, false, true, {}); }
    Trace in_place(const Input& input) { return scan(input, true, true, {}); }
    Trace segments(const Input& input, const Cuts& cuts) { return scan(input, false, false, cuts); }
    Trace segments_in_place(const Input& input, const Cuts& cuts) { return scan(input, true, false, cuts); }

private:
    Trace scan(const Input& input, bool in_place, bool with_total, const std::optional<Cuts>& cuts);

    Fold m_fold;
    ScanKind m_kind;
    BlellochScan m_scan;
};

class SortCheck
{
public:
    explicit SortCheck(DataType key = DataType_Uint, DataType value = DataType_Uint);

    Trace keys(const Input& input, const SortOptions& options = {}) { return sort(input, false, {}, options); }
    Trace pairs(const Input& input, const SortOptions& options = {}) { return sort(input, true, {}, options); }
    Trace key_segments(const Input& input, const Cuts& cuts, const SortOptions& options = {})
    {
        return sort(input, false, cuts, options);
    }
    Trace pair_segments(const Input& input, const Cuts& cuts, const SortOptions& options = {})
    {
        return sort(input, true, cuts, options);
    }
    Trace indices(const Input& input, const SortOptions& options = {}) { return order(input, false, {}, options); }
    Trace kept_indices(const Input& input, const SortOptions& options = {}) { return order(input, true, {}, options); }
    Trace index_segments(const Input& input, const Cuts& cuts, const SortOptions& options = {})
    {
        return order(input, false, cuts, options);
    }

private:
    Trace order(const Input& input, bool with_count, const std::optional<Cuts>& cuts, const SortOptions& options);
    Trace sort(const Input& input, bool with_values, const std::optional<Cuts>& cuts, const SortOptions& options);

    DataType m_key;
    DataType m_value;
    RadixSort m_sort;
};

/// `share` is how many of the elements match, from 0 to 1.
class CountCheck
{
public:
    explicit CountCheck(const Filter& filter);

    Trace whole(const Input& input, double share = 0.5);
    Trace segments(const Input& input, const Cuts& cuts, double share = 0.5);

private:
    Filter m_filter;
    CountIf m_count;
};

/// The size of an output that may be too short; by default that of the input.
using Room = std::optional<size_t>;

class CompactCheck
{
public:
    explicit CompactCheck(const Filter& filter);

    Trace elements(const Input& input, double share = 0.5, Room room = {})
    {
        return compact(Output::Elements, input, share, room);
    }
    Trace indices(const Input& input, double share = 0.5, Room room = {})
    {
        return compact(Output::Indices, input, share, room);
    }
    Trace partition(const Input& input, double share = 0.5, Room room = {})
    {
        return compact(Output::Partition, input, share, room);
    }
    /// The new count replaces the old one.
    Trace in_place(const Input& input, double share = 0.5);
    /// Of `record_bytes` each, whose keys are a field of theirs.
    Trace records(const Input& input, size_t record_bytes, double share = 0.5, Room room = {})
    {
        return compact_records(input, record_bytes, share, room.value_or(input.capacity));
    }
    Trace records_in_place(const Input& input, size_t record_bytes, double share = 0.5)
    {
        return compact_records(input, record_bytes, share, {});
    }

private:
    enum class Output
    {
        Elements,
        Indices,
        Partition
    };

    Trace compact(Output output, const Input& input, double share, Room room);
    Trace compact_records(const Input& input, size_t record_bytes, double share, Room room_apart);

    Filter m_filter;
    Compact m_compact;
};

/// `run_length` is the mean length of a run of equal keys.
class RunsCheck
{
public:
    RunsCheck(DataType key, const Fold& fold);

    Trace reduce(const Input& input, double run_length = 5, Room room = {});
    Trace unique(const Input& input, double run_length = 5, Room room = {});
    Trace count(const Input& input, double run_length = 5);

private:
    DataType m_key;
    Fold m_fold;
    ReduceByKey m_reduce;
};

class CopyCheck
{
public:
    explicit CopyCheck(DataType type);
    explicit CopyCheck(size_t element_bytes);

    Trace copy(const Input& input);
    /// `input` describes the indices; a few of them are out of range.
    Trace gather(const Input& input, const Input& source);
    /// `input` describes the elements. No two indices are equal, and some are out of range.
    Trace scatter(const Input& input, size_t room);
    /// To a pool of `room` elements, which holds `held`.
    Trace append(const Input& input, size_t room, size_t held);
    /// The first three for computed inputs, which need a type.
    Trace copy_computed(const Input& input);
    Trace gather_computed(const Input& input, const Input& source);
    Trace scatter_computed(const Input& input, size_t room);

private:
    DataType m_type = DataType_Uint;
    size_t m_bytes;
    Copy m_copy;
};
} // namespace test
