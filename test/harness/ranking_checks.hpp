// As checks.hpp, for the functors that place keys among others: in bins, by rank, or in a sorted view.
#pragma once

#include "checks.hpp"

namespace test
{
struct Interval
{
    double low;
    double high;
};

class HistogramCheck
{
public:
    explicit HistogramCheck(DataType type);

    /// Elements crowd at the edges of the bins, come in runs, and some are outside.
    Trace count(const Input& input, size_t bins, const std::optional<Interval>& range = {});

private:
    DataType m_type;
    Histogram m_histogram;
};

class TopKCheck
{
public:
    explicit TopKCheck(DataType key = DataType_Uint);

    Trace whole(const Input& input, size_t k, Order order = Order::Ascending) { return first(input, k, {}, order); }
    Trace segments(const Input& input, const Cuts& cuts, size_t k, Order order = Order::Ascending)
    {
        return first(input, k, cuts, order);
    }
    Trace quantile(const Input& input, double q);

    size_t scratch_bytes() const { return m_top.scratch_bytes(); }

private:
    Trace first(const Input& input, size_t k, const std::optional<Cuts>& cuts, Order order);

    DataType m_key;
    TopK m_top;
};

class SearchCheck
{
public:
    explicit SearchCheck(DataType key = DataType_Uint);

    /// Most queries are keys of `sorted`, which has the shape. Where a mapping leaves those out of order, any results
    /// do.
    Trace lower_bound(const Input& sorted, const Input& queries) { return search(sorted, queries, false); }
    Trace upper_bound(const Input& sorted, const Input& queries) { return search(sorted, queries, true); }

private:
    Trace search(const Input& sorted, const Input& queries, bool upper);

    DataType m_key;
    Search m_search;
};
} // namespace test
