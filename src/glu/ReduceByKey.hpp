// glu::ReduceByKey folds the values of each run of equal keys. After a sort, that is each distinct key.
//
//     glu::ReduceByKey sum(glu::DataType_Uint, glu::DataType_Float, glu::ReduceOperator_Sum);
//     sum(glu::View(keys, count), glu::View(values, count), glu::View(out_keys, count), glu::View(out_values, count),
//         glu::Location(result));

#pragma once

#include "detail/Call.hpp"
#include "detail/plan_scan.hpp"
#include "embedded/reduce_by_key.hpp"

GLU_COMPUTE_BEGIN

/// Keys are scalars or UVec2. Floats compare by value: -0 equals +0 and a NaN equals nothing. A run's key is its first.
/// If an output is too short, writing stops at its end and `count` is still the full number of runs.
class ReduceByKey : public detail::Functor
{
public:
    ReduceByKey(DataType key, DataType value, Operator op, Config config = {})
        : Functor(std::move(config), {value, std::move(op)}), m_key(key)
    {
    }

    /// Keys `4 4 9 4` and values `1 2 3 4` give keys `4 9 4`, values `3 3 4` and a count of 3.
    bool operator()(View keys, View values, View out_keys, View out_values, Location count)
    {
        return find_runs(keys, &values, &out_keys, &out_values, count);
    }

    /// Only the keys and the count.
    bool unique(View keys, View out_keys, Location count)
    {
        return find_runs(keys, nullptr, &out_keys, nullptr, count);
    }

    /// Only the count.
    bool count_runs(View keys, Location count) { return find_runs(keys, nullptr, nullptr, nullptr, count); }

    /// After this, no call on up to `max_count` elements allocates, and a plain one on a dense view compiles nothing.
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
        const uint32_t key_words = call.words_of(m_key);
        const uint32_t value_words = values ? call.words_of(code().type) : 0;
        if (!is_scalar(m_key) && m_key != DataType_UVec2)
            call.refuse(ErrorCode::BadArgument, "keys must be scalars or DataType_UVec2, not ", info_of(m_key).name);

        const Operand input = call.counted("keys", keys, key_words);
        std::optional<Operand> terms;
        std::optional<Operand> firsts;
        std::optional<Operand> totals;
        if (values)
            terms = call.matching("values", *values, value_words, input.count, Reads);
        if (out_keys)
            firsts = call.limited("out_keys", *out_keys, key_words, input.count);
        if (out_values)
            totals = call.limited("out_values", *out_values, value_words, input.count);
        const Operand runs = call.location("count", count, 1);

        const auto add_operands = [&](Dispatch& dispatch)
        {
            dispatch.define("FLOAT_KEY", is_floating(m_key)).view("values", terms, Chunked).view("total", runs, Writes);
            dispatch.view("out", firsts, Writes).argument("u_room", firsts ? firsts->count : 0);
            dispatch.view("out_values", totals, Writes).argument("u_value_room", totals ? totals->count : 0);
        };
        const auto planner = [&](Plan& plan, const Operand& part)
        {
            ScanShape shape;
            shape.terms =
                values ? Terms::of_operator(value_words, code().commutes).with_tally() : Terms::of_tally(false);
            shape.chunk = greater(chunk_for(key_words), chunk_for(value_words));
            shape.element_words = greater(key_words, value_words);
            shape.staged_words = out_keys ? key_words + value_words : 0;
            shape.rows = plan.tuning.segmented_rows;
            plan_scan(plan, kernels::reduce_by_key, shape, part, add_operands);
        };
        return call.run(input, planner);
    }

    DataType m_key;
};

GLU_COMPUTE_END
