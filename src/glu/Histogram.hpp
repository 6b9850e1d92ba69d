// glu::Histogram counts how many elements of a view fall in each of up to 2^24 bins.
//
//     glu::Histogram histogram(glu::DataType_Float);
//     histogram(glu::View(values, count), glu::View(counters, 256), -8.0, 8.0);

#pragma once

#include "detail/call/Call.hpp"
#include "detail/plan/histogram.hpp"

GLU_COMPUTE_BEGIN

/// Elements are scalars. `counts` has a uint for each bin, and is overwritten. NaNs, and elements that fall in no bin,
/// are not counted.
class Histogram : public detail::Functor
{
public:
    explicit Histogram(DataType type, Config config = {}) : Functor(std::move(config)), m_type(type) {}

    /// An integer is its own bin: `2 0 2 9` in three bins gives `1 0 2`.
    bool operator()(View in, View counts) { return count(in, counts, nullptr); }

    /// Bins of equal width: x is in bin `floor((x - low) * bins / (high - low))`. Integers are counted in [low, high),
    /// and floats and doubles in [low, high]. Each edge between bins is rounded to the float or double type, and a
    /// value on an edge goes in the bin above.
    bool operator()(View in, View counts, double low, double high)
    {
        const detail::EvenBins range{low, high};
        return count(in, counts, &range);
    }

    /// Prepares so that no call on dense views compiles or allocates. The exception is thousands of bins in a buffer
    /// that is mapped, or with Config::validate off: such a call may still allocate.
    bool reserve(size_t max_count)
    {
        const auto plain = [&]
        {
            if ((*this)(imaginary(max_count), imaginary(1), 0, 1) && !detail::is_floating(m_type))
                (*this)(imaginary(max_count), imaginary(1));
        };
        return reserve(plain);
    }
    using Functor::reserve;

private:
    bool count(const View& in, const View& counts, const detail::EvenBins* range)
    {
        using namespace detail;
        Call call(*this, "glu::Histogram", range != nullptr);
        const Operand input = call.filtered("in", in, call.scalar("elements", m_type));
        const Operand bins = call.limited("counts", counts, DataType_Uint);
        if (bins.count == 0)
            call.refuse(ErrorCode::BadArgument, "counts has 0 elements, so there are no bins");
        if (bins.count > max_bins)
            call.refuse(ErrorCode::TooLarge, "counts has ", bins.count, " bins, but the limit is ", max_bins);
        if (!range && is_floating(m_type))
            call.refuse(ErrorCode::BadArgument, "elements of ", info_of(m_type).name, " need a range for their bins");
        if (range && !(range->low < range->high && std::isfinite(range->high - range->low)))
            call.refuse(ErrorCode::BadArgument, "the range from ", range->low, " to ", range->high, " is ",
                        range->low >= range->high ? "empty" : "not finite");
        return call.run([&](Plan& plan) { plan_histogram(plan, m_type, input, bins, range); });
    }

    DataType m_type;
};

GLU_COMPUTE_END
