// glu::Copy moves elements between any two layouts, or gathers or scatters them through indices. On large buffers it
// can also be many times faster than glCopyBufferSubData.
//
//     glu::Copy pack(glu::DataType_Vec4);
//     pack(glu::View(matrix, width, height, row_pitch), glu::View(values, width * height));

#pragma once

#include "detail/call/Call.hpp"
#include "detail/plan/scatter.hpp"

GLU_COMPUTE_BEGIN

/// The output may be a texture. The output must not overlap an input, except as operator() allows.
class Copy : public detail::Functor
{
public:
    explicit Copy(DataType type, Config config = {}) : Functor(std::move(config)), m_type(type) {}

    /// For records of any multiple of 4 bytes, up to 1 GiB.
    explicit Copy(size_t element_bytes, Config config = {})
        : Functor(std::move(config)), m_is_record(true), m_bytes(element_bytes)
    {
    }

    /// `out[i] = in[i]`. `out` may be the same bytes or texels as `in`, so that a mapping on `in` works in place.
    bool operator()(View in, View out)
    {
        detail::Call call(*this, "glu::Copy");
        const auto input = call.counted("in", in, element(call));
        const auto output = call.matching_or_same("out", out, element(call), input);
        return call.run([&](detail::Plan& plan) { plan_copy(plan, input, output); });
    }

    /// `out[i] = in[indices[i]]`, for each uint in `indices`. An index out of range gives zeros.
    bool gather(View in, View indices, View out)
    {
        detail::Call call(*this, "glu::Copy");
        const auto picks = call.counted("indices", indices, DataType_Uint);
        const auto input = call.counted("in", in, element(call));
        const auto output = call.matching("out", out, element(call), picks.count, detail::Stores);
        return call.run([&](detail::Plan& plan) { plan_copy(plan, detail::Operand::indirect(input, picks), output); });
    }

    /// `out[indices[i]] = in[i]`. An index out of range is dropped. Either `in` or `indices` may have counted_by(). If
    /// several elements have the same index, any one of them is stored, never a mix of their words.
    bool scatter(View in, View indices, View out)
    {
        detail::Call call(*this, "glu::Copy");
        const auto input = call.counted("in", in, element(call));
        if (input.table && uint64_t{input.count} * input.words > 2 * detail::max_elements)
            call.refuse(ErrorCode::TooLarge, "in has ", input.count, " elements of ", 4 * input.words,
                        " bytes, but the limit is 8 GiB");
        const auto places = call.counted_matching("indices", indices, DataType_Uint, input.count);
        const auto output = call.limited("out", out, element(call), detail::max_elements, detail::Stores);
        return call.run([&](detail::Plan& plan) { plan_scatter(plan, input, places, output); });
    }

    /// Copies `in` to `out` from element `count` on, and adds the number copied to `count`. Stops at the end of `out`.
    bool append(View in, View out, Location count)
    {
        detail::Call call(*this, "glu::Copy");
        const auto input = call.counted("in", in, element(call));
        const auto output = call.limited("out", out, element(call), detail::max_elements, detail::Stores);
        const auto length = call.location("count", count, DataType_Uint);
        return call.run([&](detail::Plan& plan) { plan_append(plan, input, output, length); });
    }

    /// Prepares for views of up to `max_count` elements. No such call then allocates, and operator() on dense views
    /// compiles nothing.
    bool reserve(size_t max_count)
    {
        const View all = imaginary(max_count);
        return reserve_for([&] { (*this)(all, all); }, [&] { scatter(all, all, all); });
    }
    using Functor::reserve;

private:
    detail::ElementType element(detail::Call& call) const
    {
        return m_is_record ? call.record("the element size", m_bytes) : m_type;
    }

    DataType m_type = DataType_Uint;
    bool m_is_record = false;
    size_t m_bytes = 0; // Of a record, which has no type.
};

GLU_COMPUTE_END
