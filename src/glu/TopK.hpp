// glu::TopK finds the k least or greatest keys of a view or of each segment, or the key of one rank, with no full sort.
//
//     glu::TopK top(glu::DataType_Float);
//     top.indices(glu::View(keys, count), glu::View(offsets, 16), glu::Order::Descending);
//     top.quantile(glu::View(keys, count), 0.5, glu::Location(result));

#pragma once

#include "Order.hpp"
#include "detail/call/Call.hpp"
#include "detail/plan/top_k.hpp"

GLU_COMPUTE_BEGIN

/// Keys have any type that RadixSort takes, and are left unchanged. They rank in RadixSort's order, except that NaNs
/// come last in both directions.
class TopK : public detail::Functor
{
public:
    explicit TopK(DataType key, Config config = {}) : Functor(std::move(config)), m_key(key) {}

    /// Writes the indices of the first k keys in stable sorted order, where k is the size of `out`: keys `2 1 2 0` give
    /// `3 1 0` for k = 3. With fewer than k keys, the rest of `out` gets 0xffffffff. k = 1 is argmin or argmax.
    bool indices(View keys, View out, Order order = Order::Ascending) { return first(keys, out, nullptr, order); }

    /// The same for each segment, which gets an equal share of `out`. Indices are into all of `keys`.
    bool indices(View keys, View out, Segments segments, Order order = Order::Ascending)
    {
        return first(keys, out, &segments, order);
    }

    /// The key of rank `floor(q * (n - 1))` among the n keys that are not NaN, where -0 ranks below +0. If n is 0,
    /// `out` stays as it is. Rounding in q does not lower the rank: among 101 keys, 0.95f gives rank 95.
    bool quantile(View keys, double q, Location out)
    {
        using namespace detail;
        Call call(*this, "glu::TopK", 1);
        const Operand input = call.filtered("keys", keys, call.scalar("keys", m_key));
        const Operand output = call.location("out", out, m_key);
        if (!std::isfinite(q) || q < 0 || q > 1)
            call.refuse(ErrorCode::BadArgument, "q is ", q, ", not from 0 to 1");
        return call.run([&](Plan& plan) { RadixSelect(plan, {input, m_key}).add_quantile(q, output); });
    }

    /// After this, a quantile or a k of up to 1,024 on up to `max_count` dense keys neither compiles nor allocates. For
    /// segments or a greater k, pass reserve() a function that makes the calls.
    bool reserve(size_t max_count)
    {
        const View all = imaginary(max_count);
        const auto plain = [&]
        {
            quantile(all, 0, imaginary());
            indices(all, imaginary(1024));
        };
        return reserve(plain);
    }
    using Functor::reserve;

private:
    bool first(const View& keys, const View& out, const Segments* segments, Order order)
    {
        using namespace detail;
        Call call(*this, "glu::TopK");
        const Operand input = call.filtered("keys", keys, call.scalar("keys", m_key));
        TopJob job{{input, m_key, order == Order::Descending}, call.limited("out", out, DataType_Uint)};
        job.nans_last = true;
        if (segments)
            job.segments = call.segments(*segments, input);

        const uint32_t shares = segments ? job.segments->count : 1;
        const uint32_t k = shares != 0 ? job.out.count / shares : 0;
        if (k * shares != job.out.count)
            call.refuse(ErrorCode::BadArgument, "out has ", job.out.count, " elements, which ", shares,
                        " segments do not divide");
        return call.run([&](Plan& plan) { plan_top_k(plan, job, k); });
    }

    DataType m_key;
};

GLU_COMPUTE_END
