#pragma once

#include "detail/platform.hpp"

GLU_COMPUTE_BEGIN

namespace detail
{
class Checks;
}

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
/// `offset + (i / width) * row_pitch + (i % width) * stride`, all in bytes and multiples of 4.
/// Bytes between the elements are never written and never affect a result.
class View
{
public:
    View(GLuint buffer, size_t count) : m_buffer(buffer), m_width(count) {}

    /// `height` rows of `width` elements, as one row-major sequence. The last row needs no padding.
    View(GLuint buffer, size_t width, size_t height, size_t row_pitch)
        : m_buffer(buffer), m_width(width), m_height(height), m_row_pitch(row_pitch)
    {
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
        return view;
    }

    /// The same view with its size as a capacity. The count is read on the GPU, and clamped to the capacity.
    [[nodiscard]] View counted_by(Location count) const
    {
        View view = *this;
        view.m_count = count;
        return view;
    }

private:
    friend class detail::Checks;

    GLuint m_buffer;
    size_t m_width;
    size_t m_height = 1;
    size_t m_offset = 0;
    std::optional<size_t> m_stride;
    std::optional<size_t> m_row_pitch;
    std::optional<Location> m_count;
};

/// Cuts a view into segments that are each reduced, scanned, counted or sorted alone. Segments end at the view's count.
class Segments
{
public:
    /// Segments of `size` elements; the last may be shorter. `of_size(width)` takes each row alone.
    static Segments of_size(size_t size) { return {size, std::nullopt}; }

    /// n segments from n + 1 rising uints on the GPU: segment s is [offsets[s], offsets[s + 1]).
    static Segments from_offsets(View offsets) { return {0, offsets}; }

private:
    friend class detail::Checks;

    Segments(size_t size, const std::optional<View>& offsets) : m_size(size), m_offsets(offsets) {}

    size_t m_size;
    std::optional<View> m_offsets;
};

GLU_COMPUTE_END
