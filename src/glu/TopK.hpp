// glu::TopK finds the k least or greatest keys of a view or of each segment, or the key of one rank, without sorting
// all.
//
//     glu::TopK top(glu::DataType_Float);
//     top.indices(glu::View(keys, count), glu::View(offsets, 16), glu::Order::Descending);
//     top.quantile(glu::View(keys, count), 0.5, glu::Location(result));

#pragma once

#include "Order.hpp"
#include "detail/base/floating_point.hpp"
#include "detail/call/Call.hpp"
#include "detail/plan/top_k.hpp"

GLU_COMPUTE_BEGIN

/// Keys are RadixSort's, in its order, and stay as they are.
class TopK : public detail::Functor
{
public:
    explicit TopK(DataType key, Config config = {}) : Functor(std::move(config)), m_key(key) {}

    /// The first entries of the stable sorted order, as many as `out` holds: keys `2 1 2 0` give `3 1 0` for k = 3.
    /// Places left over get 0xffffffff. With k = 1 this is argmin or argmax.
    bool indices(View keys, View out, Order order = Order::Ascending) { return first(keys, out, nullptr, order); }

    /// The same for each segment, which gets an equal share of `out`. Indices are into all of `keys`.
    bool indices(View keys, View out, Segments segments, Order order = Order::Ascending)
    {
        return first(keys, out, &segments, order);
    }

    /// The key of rank `floor(q * (n - 1))` among the n keys, where -0 ranks below +0. With none, `out` stays as it is.
    bool quantile(View keys, double q, Location out)
    {
        using namespace detail;
        Call call(*this, "glu::TopK");
        const Operand input = call.filtered("keys", keys, call.scalar("keys", m_key));
        const Operand output = call.location("out", out, m_key);
        if (!is_finite(q) || q < 0 || q > 1)
            call.refuse(ErrorCode::BadArgument, "q is ", q, ", not from 0 to 1");
        return call.run(input, [&](Plan& plan, const Operand& part)
                        { RadixSelect(plan, order_of(part, m_key)).add_quantile(q, output); });
    }

    /// After this, a quantile or a k of up to 1,024 on up to `max_count` dense keys neither compiles nor allocates. For
    /// segments or a greater k, give reserve() the calls.
    bool reserve(size_t max_count)
    {
        const View all = imaginary(max_count);
        const auto plain = [&]
        {
            quantile(all, 0, imaginary());
            for (const size_t k : {1U, 16U, 17U, 1024U})
                indices(all, imaginary(k));
        };
        return reserve_for(plain, [] {});
    }
    using Functor::reserve;

private:
    bool first(const View& keys, const View& out, const Segments* segments, Order order)
    {
        using namespace detail;
        Call call(*this, "glu::TopK");
        const Operand input = call.filtered("keys", keys, call.scalar("keys", m_key));
        TopJob job{order_of(input, m_key, order == Order::Descending), 0, call.limited("out", out, DataType_Uint)};
        if (segments)
            job.order.segments = call.segments(*segments, input);

        const uint32_t shares = segments ? job.order.segments->count : 1;
        job.k = shares != 0 ? job.out.count / shares : 0;
        if (job.k * shares != job.out.count)
            call.refuse(ErrorCode::BadArgument, "out has ", job.out.count, " elements, which ", shares,
                        " segments do not divide");
        const auto planner = [&](Plan& plan, const Operand& part)
        {
            job.order.keys = part;
            plan_top_k(plan, job);
        };
        return call.run(input, planner);
    }

    DataType m_key;
};

GLU_COMPUTE_END
