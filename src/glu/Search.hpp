// glu::Search finds where each of many queries belongs among sorted keys, as std::lower_bound and upper_bound do.
//
//     glu::Search search(glu::DataType_Uint);
//     search.lower_bound(glu::View(keys, count), glu::View::counting(count), glu::View(offsets, count));

#pragma once

#include "detail/call/Call.hpp"
#include "detail/plan/search.hpp"

GLU_COMPUTE_BEGIN

/// Keys are RadixSort's, and `sorted` rises as that sorts them. The queries set the count, and `out` gets a uint for
/// each. `counted_by` on `sorted` counts too. If it is not sorted, each result is still at most its count.
class Search : public detail::Functor
{
public:
    explicit Search(DataType key, Config config = {}) : Functor(std::move(config)), m_key(key) {}

    /// How many keys are less than each query: among `1 3 3 7`, the queries `3 9` give `1 4`.
    bool lower_bound(View sorted, View queries, View out) { return search(sorted, queries, out, false); }

    /// How many are less or equal: the same gives `3 4`.
    bool upper_bound(View sorted, View queries, View out) { return search(sorted, queries, out, true); }

    /// After this, no call on up to `max_count` keys allocates, and none on dense views compiles.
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
