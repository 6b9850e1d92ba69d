#pragma once

#include "Mapping.hpp"
#include "Operator.hpp"
#include "detail/operand/Format.hpp"

GLU_COMPUTE_BEGIN

namespace detail
{
class Checks;
class ViewChecks;
namespace functor_base
{
class Functor;
}
} // namespace detail

/// One value in a buffer, `offset` bytes in. Counts are uints.
class Location
{
public:
    explicit Location(GLuint buffer, size_t offset = 0) : m_buffer(buffer), m_offset(offset) {}

private:
    friend class detail::Checks;

    GLuint m_buffer;
    size_t m_offset;
};

/// A sequence of elements in a buffer that the caller owns. Element i lies at
/// `offset + (i / width) * row_pitch + (i % width) * stride`, all in bytes and, unless packed, multiples of 4.
/// Bytes between the elements are never written and never affect a result.
///
/// An input may also be computed as it is loaded. Such a view keeps its own share of a Mapping or a Predicate.
class View
{
public:
    View(GLuint buffer, size_t count) : m_buffer(buffer), m_width(count) {}

    /// `height` rows of `width` elements, as one row-major sequence. The last row needs no padding.
    View(GLuint buffer, size_t width, size_t height, size_t row_pitch)
        : m_buffer(buffer), m_width(width), m_height(height), m_row_pitch(row_pitch), m_is_pitched(true)
    {
    }

    /// The uints 0, 1, 2, ..., which lie in no buffer.
    static View counting(size_t count)
    {
        View view(0, count);
        view.m_form = detail::Form::Counting;
        return view;
    }

    /// The first `width` x `height` texels of one level of a 2D texture, in row-major order. The element type picks the
    /// channels, and must be of the format's kind: floats, signed or unsigned integers.
    static View of_texture(GLuint texture, size_t width, size_t height, int level = 0)
    {
        View view(0, width);
        view.m_form = detail::Form::Texture;
        view.m_height = height;
        view.m_texture = texture;
        view.m_level = level;
        return view;
    }

    /// The same view with its first element `offset` bytes into the buffer.
    [[nodiscard]] View at(size_t offset) const
    {
        View view = *this;
        view.m_offset = offset;
        return view;
    }

    /// The same view with `stride` bytes from one element to the next, as for one field of an array of structs.
    [[nodiscard]] View strided(size_t stride) const
    {
        View view = *this;
        view.m_stride = stride;
        view.m_is_strided = true;
        return view;
    }

    /// The same view with its size as a capacity. The count is read on the GPU, and clamped to the capacity.
    [[nodiscard]] View counted_by(Location count) const
    {
        View view = *this;
        view.m_count = count;
        view.m_is_counted = true;
        return view;
    }

    /// The same view with each component stored as `packing`. Offset, stride and pitch are then multiples of that size.
    [[nodiscard]] View packed(Packing packing) const
    {
        View view = *this;
        view.m_packing = packing;
        view.m_is_packed = true;
        return view;
    }

    /// The same view with each element replaced by what `mapping` makes of it. A view takes one mapping.
    [[nodiscard]] View mapped(const Mapping& mapping) const
    {
        View view = *this;
        view.m_has_second_mapping = m_mapping.get() != nullptr;
        view.m_mapping = mapping.m_text;
        view.m_from = mapping.m_from;
        view.m_to = mapping.m_to;
        return view;
    }

    /// The same view without the elements that fail `predicate`; the others keep their indices. A view takes one
    /// filter. It sees mapped elements if it comes after mapped().
    [[nodiscard]] View where(const Predicate& predicate) const
    {
        View view = *this;
        view.m_has_second_filter = m_filter.get() != nullptr;
        view.m_filter = predicate.m_text;
        view.m_filters_mapped = m_mapping.get() != nullptr;
        return view;
    }

private:
    friend class detail::Checks;
    friend class detail::ViewChecks;
    friend class detail::functor_base::Functor;

    detail::Form m_form = detail::Form::Words;
    GLuint m_buffer;
    size_t m_width;
    size_t m_height = 1;
    size_t m_offset = 0;
    size_t m_stride = 0;
    size_t m_row_pitch = 0;
    Location m_count{0};
    Packing m_packing = Packing::U8;
    GLuint m_texture = 0;
    int m_level = 0;

    detail::SharedText m_mapping;
    detail::SharedText m_filter;
    DataType m_from = DataType_Uint;
    DataType m_to = DataType_Uint;
    bool m_filters_mapped = false;
    bool m_has_second_mapping = false;
    bool m_has_second_filter = false;

    // Not std::optional, whose copies set off g++'s -Wmaybe-uninitialized in the caller's code.
    bool m_is_strided = false;
    bool m_is_pitched = false;
    bool m_is_counted = false;
    bool m_is_packed = false;
    bool m_is_imaginary = false; // For reserve(), which has no buffers.
};

/// Cuts a view into segments that are each reduced, scanned, counted or sorted alone. Segments end at the view's count.
class Segments
{
public:
    /// Segments of `size` elements; the last may be shorter. `of_size(width)` takes each row alone.
    static Segments of_size(size_t size) { return {size, View(0, 0), false}; }

    /// n segments from n + 1 rising uints on the GPU: segment s is [offsets[s], offsets[s + 1]).
    static Segments from_offsets(View offsets) { return {0, offsets, true}; }

private:
    friend class detail::Checks;

    Segments(size_t size, const View& offsets, bool ragged) : m_size(size), m_offsets(offsets), m_is_ragged(ragged) {}

    size_t m_size;
    View m_offsets;
    bool m_is_ragged;
};

GLU_COMPUTE_END
