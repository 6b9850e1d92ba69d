// glu::RadixSort sorts keys, or keys with values, in place and stably: a whole view, or each of its segments.
//
//     glu::RadixSort sort(glu::DataType_Float);
//     sort(glu::View(keys, count), glu::View(values, count), {glu::Order::Descending});
//     sort(glu::View(matrix, width, height, row_pitch), glu::Segments::of_size(width));

#pragma once

#include "Order.hpp"
#include "detail/call/Call.hpp"
#include "detail/plan/sort/sort.hpp"
#include "utilities.hpp"

GLU_COMPUTE_BEGIN

/// Only bits [begin_bit, end_bit) of a key's order-preserving unsigned form are compared.
struct SortOptions
{
    Order order = Order::Ascending;
    unsigned begin_bit = 0;
    unsigned end_bit = ~0U; ///< The default means up to the key's last bit.
};

/// Keys are Uint, Int, Float, Uint64, Int64 or Double; values are any DataType. Equal keys keep their order, in a
/// descending sort too. -0 ties with +0, a NaN sorts beyond the infinity of its sign, and every key keeps its bits.
class RadixSort : public detail::Functor
{
public:
    RadixSort() : RadixSort(DataType_Uint) {}

    explicit RadixSort(DataType key, DataType value = DataType_Uint, Config config = {})
        : Functor(std::move(config)), m_key(key), m_value(value)
    {
    }

    /// `2 1 2 0` becomes `0 1 2 2`.
    bool operator()(View keys, SortOptions options = {}) { return sort(keys, {}, options); }

    /// Keys `2 1 2 0` turn values `a b c d` into `d b a c`.
    bool operator()(View keys, View values, SortOptions options = {}) { return sort(keys, {&values}, options); }

    /// Sorts each segment separately. Elements in no segment stay as they are.
    bool operator()(View keys, Segments segments, SortOptions options = {})
    {
        return sort(keys, {nullptr, &segments}, options);
    }

    bool operator()(View keys, View values, Segments segments, SortOptions options = {})
    {
        return sort(keys, {&values, &segments}, options);
    }

    /// Writes the sorted order as uint indices, and leaves the keys unchanged: keys `2 1 2 0` give `3 1 0 2`.
    bool indices(View keys, View out, SortOptions options = {})
    {
        return sort(keys, {nullptr, nullptr, &out}, options);
    }

    /// Writes the order of the keys that where() keeps, and their number to `count`. The rest of `out` stays as it is.
    bool indices(View keys, View out, Location count, SortOptions options = {})
    {
        return sort(keys, {nullptr, nullptr, &out, &count}, options);
    }

    /// Writes each segment's order, as indices into `keys`. An element in no segment gets its own index.
    bool indices(View keys, View out, Segments segments, SortOptions options = {})
    {
        return sort(keys, {nullptr, &segments, &out}, options);
    }

    /// Sorts in ascending order by the lowest 4 * `num_steps` bits, or by all bits if `num_steps` is 0.
    bool operator()(GLuint keys, GLuint values, size_t count, size_t num_steps = 0)
    {
        SortOptions options;
        if (num_steps != 0 && num_steps < 2 * size_of(m_key))
            options.end_bit = 4 * static_cast<unsigned>(num_steps);
        return (*this)(View(keys, count), View(values, count), options);
    }

    /// Prepares for up to `max_count` elements. No such call then allocates, and a sort of dense keys with dense values
    /// and no segments compiles nothing.
    bool reserve(size_t max_count)
    {
        const View all = imaginary(max_count);
        const Segments ragged = Segments::from_offsets(imaginary(2));
        const auto others = [&] { indices(all, all) && indices(all, all, ragged) && (*this)(all, all, ragged); };
        return reserve_for([&] { (*this)(all, all); }, others);
    }
    using Functor::reserve;

    /// Another name for reserve().
    bool prepare_internal_buffers(size_t count) { return reserve(count); }

private:
    // What an overload has beside its keys.
    struct Others
    {
        const View* values = nullptr;
        const Segments* segments = nullptr;
        const View* order = nullptr;
        const Location* count = nullptr;
    };

    bool sort(const View& keys, const Others& others, SortOptions options)
    {
        using namespace detail;
        Call call(*this, "glu::RadixSort");
        const uint32_t key_bits = 32 * call.words_of(m_key);
        if (!is_scalar(m_key))
            call.refuse(ErrorCode::BadArgument, "keys must be scalars, not ", info_of(m_key).name);

        SortJob job;
        job.key_type = m_key;
        job.descending = options.order == Order::Descending;
        job.begin_bit = options.begin_bit;
        job.end_bit = options.end_bit == SortOptions{}.end_bit ? key_bits : options.end_bit;
        if (job.begin_bit > job.end_bit || job.end_bit > key_bits)
            call.refuse(ErrorCode::BadArgument, "the bit range [", job.begin_bit, ", ", job.end_bit,
                        ") is not a range within a key's ", key_bits, " bits");

        const auto [values, segments, order, count] = others;
        const Operand input =
            count ? call.filtered("keys", keys, m_key) : call.counted("keys", keys, m_key, order ? Reads : Writes);
        if (values)
            job.values = call.matching("values", *values, m_value, input.count, Writes);
        if (order)
            job.order = call.matching("out", *order, DataType_Uint, input.count, Writes);
        if (count)
            job.total = call.location("count", *count, DataType_Uint);
        if (segments)
            job.segments = call.segments(*segments, input);
        job.end_bit = lesser(job.end_bit, input.significant_bits());
        job.begin_bit = lesser(job.begin_bit, job.end_bit);
        job.keys = input;
        return call.run([&](Plan& plan) { plan_sort(plan, job); });
    }

    DataType m_key;
    DataType m_value;
};

GLU_COMPUTE_END
