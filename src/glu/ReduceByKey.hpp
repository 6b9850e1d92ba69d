// glu::ReduceByKey folds the values of each run of equal keys. After a sort, that is each distinct key.
//
//     glu::ReduceByKey sum(glu::DataType_Uint, glu::DataType_Float, glu::ReduceOperator_Sum);
//     sum(glu::View(keys, count), glu::View(values, count), glu::View(out_keys, count), glu::View(out_values, count),
//         glu::Location(result));

#pragma once

#include "detail/call/Call.hpp"
#include "detail/plan/reduce_by_key.hpp"

GLU_COMPUTE_BEGIN

/// Keys are scalars or UVec2. Floats compare by value: -0 equals +0 and a NaN equals nothing. Each run outputs its
/// first key. If an output is too short, writing stops at its end and `count` is still the full number of runs.
class ReduceByKey : public detail::Functor
{
public:
    ReduceByKey(DataType key, DataType value, const Operator& op, Config config = {})
        : Functor(std::move(config)), m_key(key), m_operator(value, op)
    {
    }

    /// Keys `4 4 9 4` and values `1 2 3 4` give keys `4 9 4`, values `3 3 4` and a count of 3.
    bool operator()(View keys, View values, View out_keys, View out_values, Location count)
    {
        return find_runs(keys, &values, &out_keys, &out_values, count);
    }

    /// Writes only each run's key, and the number of runs.
    bool unique(View keys, View out_keys, Location count)
    {
        return find_runs(keys, nullptr, &out_keys, nullptr, count);
    }

    /// Writes only the number of runs.
    bool count_runs(View keys, Location count) { return find_runs(keys, nullptr, nullptr, nullptr, count); }

    /// Prepares for up to `max_count` elements. No such call then allocates, and operator() on dense views compiles
    /// nothing.
    bool reserve(size_t max_count)
    {
        const View all = imaginary(max_count);
        return reserve_for([&] { (*this)(all, all, all, all, imaginary()); }, [&] { unique(all, all, imaginary()); });
    }
    using Functor::reserve;

private:
    bool find_runs(const View& keys, const View* values, const View* out_keys, const View* out_values,
                   const Location& count)
    {
        using namespace detail;
        Call call(*this, "glu::ReduceByKey");
        const Operand input = call.counted("keys", keys, m_key);
        if (!is_scalar(m_key) && m_key != DataType_UVec2)
            call.refuse(ErrorCode::BadArgument, "keys must be scalars or DataType_UVec2, not ", info_of(m_key).name);

        ReduceByKeyJob job;
        job.float_keys = is_floating(m_key);
        job.op = call.function(m_operator);
        if (values)
            job.values = m_operator.terms(call.matching("values", *values, m_operator.type(), input.count, Reads));
        if (out_keys)
            job.out_keys = call.limited("out_keys", *out_keys, m_key, input.count);
        if (out_values)
            job.out_values = call.limited("out_values", *out_values, m_operator.type(), input.count);
        job.runs = call.location("count", count, DataType_Uint);
        return call.run([&](Plan& plan) { plan_reduce_by_key(plan, job, input); });
    }

    DataType m_key;
    detail::UserCode m_operator;
};

GLU_COMPUTE_END
