// glu::Search finds where each of many queries belongs among sorted keys, as std::lower_bound and upper_bound do.
//
//     glu::Search search(glu::DataType_Uint);
//     search.lower_bound(glu::View(keys, count), glu::View::counting(count), glu::View(offsets, count));

#pragma once

#include "detail/call/Call.hpp"
#include "detail/plan/search.hpp"

GLU_COMPUTE_BEGIN

/// Keys have any type that RadixSort takes, and `sorted` must be in RadixSort's ascending order. `out` gets one uint
/// for each query. Both `queries` and `sorted` may have counted_by(). If `sorted` is out of order, each result is still
/// at most the number of keys.
class Search : public detail::Functor
{
public:
    explicit Search(DataType key, Config config = {}) : Functor(std::move(config)), m_key(key) {}

    /// How many keys are less than each query: among `1 3 3 7`, the queries `3 9` give `1 4`.
    bool lower_bound(View sorted, View queries, View out) { return search(sorted, queries, out, false); }

    /// How many keys are less than or equal to each query: among `1 3 3 7`, the queries `3 9` give `3 4`.
    bool upper_bound(View sorted, View queries, View out) { return search(sorted, queries, out, true); }

    /// Prepares for up to `max_count` keys. No such call then allocates, and a call on dense views compiles nothing.
    bool reserve(size_t max_count)
    {
        const View all = imaginary(max_count);
        return reserve([&] { lower_bound(all, all, all); });
    }
    using Functor::reserve;

private:
    bool search(const View& sorted, const View& queries, const View& out, bool upper)
    {
        using namespace detail;
        Call call(*this, "glu::Search");
        const OrderedKeys keys{call.counted("sorted", sorted, call.scalar("keys", m_key)), m_key};
        const Operand sought = call.counted("queries", queries, m_key);
        const Operand output = call.matching("out", out, DataType_Uint, sought.count, Writes);
        return call.run([&](Plan& plan) { plan_search(plan, keys, sought, output, upper); });
    }

    DataType m_key;
};

GLU_COMPUTE_END
