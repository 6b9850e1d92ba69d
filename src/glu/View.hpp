#pragma once

#include "Mapping.hpp"
#include "Operator.hpp"
#include "detail/operand/ViewSpec.hpp"

GLU_COMPUTE_BEGIN

namespace detail
{
class Checks;
namespace functor_base
{
class Functor;
}
} // namespace detail

/// One value in a buffer, `offset` bytes in. A count is stored as a uint.
class Location
{
public:
    explicit Location(GLuint buffer, size_t offset = 0) : m_buffer(buffer), m_offset(offset) {}

private:
    friend class View;
    friend class detail::Checks;

    GLuint m_buffer;
    size_t m_offset;
};

/// A sequence of elements in a buffer that the caller owns. Element i lies at
/// `offset + (i / width) * row_pitch + (i % width) * stride`, all in bytes and, unless packed, multiples of 4.
/// Bytes between the elements are never written and never affect a result.
///
/// An input may also be computed as it is loaded. The view keeps the GLSL of its Mapping or Predicate alive.
class View
{
public:
    View(GLuint buffer, size_t count)
    {
        m_spec.name = buffer;
        m_spec.region.width = count;
    }

    /// `height` rows of `width` elements, as one row-major sequence. The last row needs no padding, and a `row_pitch`
    /// of 0 means that no row is padded.
    View(GLuint buffer, size_t width, size_t height, size_t row_pitch) : View(buffer, width)
    {
        m_spec.region.height = height;
        m_spec.row_pitch = row_pitch;
        m_spec.is_pitched = true;
    }

    /// The uints 0, 1, 2, ..., which lie in no buffer.
    static View counting(size_t count)
    {
        View view(0, count);
        view.m_spec.form = detail::Form::Counting;
        return view;
    }

    /// Texels of a 2D, rectangle, 2D array, cube map or 3D texture, in the order of x, then y, then z. The element type
    /// sets how many channels are used, and must match the format: float, signed integer or unsigned integer.
    static View of_texture(GLuint texture, TextureRegion region)
    {
        View view(texture, 0);
        view.m_spec.form = detail::Form::Texture;
        view.m_spec.region = region;
        return view;
    }

    /// The first `width` x `height` texels of one level of a 2D texture.
    static View of_texture(GLuint texture, size_t width, size_t height, int level = 0)
    {
        View view = of_texture(texture, {0, 0, 0, width, height, 1, level});
        view.m_spec.is_likely_2d = true;
        return view;
    }

    /// The same view with its first element `offset` bytes into the buffer.
    [[nodiscard]] View at(size_t offset) const
    {
        View view = *this;
        view.m_spec.offset = offset;
        return view;
    }

    /// The same view with `stride` bytes from one element to the next, as for one field of an array of structs.
    [[nodiscard]] View strided(size_t stride) const
    {
        View view = *this;
        view.m_spec.stride = stride;
        view.m_spec.is_strided = true;
        return view;
    }

    /// The same view with its count read from `count` on the GPU. The view's own size is then the upper limit.
    [[nodiscard]] View counted_by(Location count) const
    {
        View view = *this;
        detail::ViewSpec& counted = m_is_indirect ? view.m_indices : view.m_spec;
        counted.count_buffer = count.m_buffer;
        counted.count_offset = count.m_offset;
        counted.is_counted = true;
        return view;
    }

    /// The same rows or texels in column-major order: element i is at row `i % height` of column `i / height`. So
    /// `Segments::of_size(height)` takes each column alone.
    [[nodiscard]] View transposed() const
    {
        View view = *this;
        detail::ViewSpec& ordered = m_is_indirect ? view.m_indices : view.m_spec;
        ordered.is_transposed = !ordered.is_transposed;
        return view;
    }

    /// An input whose element i is element `indices[i]` of this view, or zeros if this view has no such element. The
    /// indices are uints, and their number is the new view's count. A mapping or a filter sees the gathered element as
    /// `x`, and its position in `indices` as `i`.
    [[nodiscard]] View through(View indices) const
    {
        View view = *this;
        view.m_indices = indices.m_spec;
        view.m_is_indirect = true;
        if (m_is_indirect || indices.m_is_indirect)
            view.m_spec.repeated = "through()";
        return view;
    }

    /// The same view with each component stored as `packing`. Offset, stride and pitch must then be multiples of the
    /// packed component's size.
    [[nodiscard]] View packed(Packing packing) const
    {
        View view = *this;
        view.m_spec.packing = packing;
        view.m_spec.is_packed = true;
        return view;
    }

    /// The same view with each element replaced by what `mapping` makes of it. A view takes one mapping.
    [[nodiscard]] View mapped(const Mapping& mapping) const
    {
        View view = *this;
        view.m_spec.mapping = mapping.m_text;
        view.m_spec.from = mapping.m_from;
        view.m_spec.to = mapping.m_to;
        if (m_spec.mapping.get())
            view.m_spec.repeated = "mapping";
        return view;
    }

    /// The same view without the elements that fail `predicate`; the others keep their indices. A view takes one
    /// filter. If where() comes after mapped(), the predicate sees the mapped elements.
    [[nodiscard]] View where(const Predicate& predicate) const
    {
        View view = *this;
        view.m_spec.filter = predicate.m_text;
        view.m_spec.filters_mapped = m_spec.mapping.get() != nullptr;
        if (m_spec.filter.get())
            view.m_spec.repeated = "filter";
        return view;
    }

private:
    friend class detail::Checks;
    friend class detail::functor_base::Functor;

    detail::ViewSpec m_spec;
    detail::ViewSpec m_indices;
    bool m_is_indirect = false;
};

/// Cuts a view into segments that are each reduced, scanned, counted or sorted alone. No segment reaches past the
/// view's count.
class Segments
{
public:
    /// Segments of `size` elements; the last may be shorter. `of_size(width)` takes each row alone.
    static Segments of_size(size_t size) { return {size, View(0, 0), false}; }

    /// n segments from n + 1 non-decreasing uints on the GPU: segment s is [offsets[s], offsets[s + 1]).
    static Segments from_offsets(View offsets) { return {0, offsets, true}; }

private:
    friend class detail::Checks;

    Segments(size_t size, const View& offsets, bool ragged) : m_size(size), m_offsets(offsets), m_is_ragged(ragged) {}

    size_t m_size;
    View m_offsets;
    bool m_is_ragged;
};

GLU_COMPUTE_END
