#pragma once

#include "Operand.hpp"

GLU_COMPUTE_BEGIN
namespace detail
{

// Whether each element of `field` lies within the element of `record` that has its index.
inline bool is_field_of(const Operand& field, const Operand& record)
{
    const Footprint inner = field.footprint();
    const Footprint outer = record.footprint();
    return field.is_in_buffer() && record.is_in_buffer() && field.start.buffer == record.start.buffer &&
           inner.start >= outer.start && inner.start + inner.bytes <= outer.start + outer.bytes &&
           field.height == record.height && inner.has_steps_of(outer);
}

inline bool same_elements(const Operand& a, const Operand& b)
{
    if (a.is_texture() && b.is_texture())
        return a.height == b.height && a.texels.starts_like(b.texels);
    return is_field_of(a, b) && is_field_of(b, a);
}

// The sum of (first + i * step) / divisor for i < n, modulo 2^64. It counts the lattice points under a line: the whole
// part of the slope is an arithmetic series, and the rest is the same problem with the axes swapped, as in Euclid's
// algorithm.
inline uint64_t sum_of_quotients(uint64_t n, uint64_t first, uint64_t step, uint64_t divisor)
{
    if (n == 0)
        return 0;
    const uint64_t series = first / divisor * n + step / divisor * (n * (n - 1) / 2);
    const uint64_t top = first % divisor + step % divisor * n;
    return series + sum_of_quotients(top / divisor, top % divisor, divisor, step % divisor);
}

// Evenly spaced elements: a row or a column of a view. It has at least one.
struct Line
{
    uint64_t start;
    uint64_t step;
    uint64_t count;
    uint64_t bytes;

    static Line row_with(const Footprint& view, uint64_t element)
    {
        const uint64_t width = view.width != 0 ? view.width : view.count;
        const uint64_t first = element / width * width;
        return {view.offset_of(first), view.stride, lesser(view.count - first, width), view.bytes};
    }

    // A view without padding is a single column.
    static uint64_t columns(const Footprint& view) { return view.width != 0 ? lesser(view.width, view.count) : 1; }
    static uint64_t period(const Footprint& view) { return view.width != 0 ? view.row_pitch : view.stride; }

    static Line column(const Footprint& view, uint64_t x)
    {
        return {view.offset_of(x), period(view), divide_up(view.count - x, columns(view)), view.bytes};
    }

    [[nodiscard]] uint64_t end() const { return start + (count - 1) * step + bytes; }

    [[nodiscard]] bool meets(const Line& other) const
    {
        if (start >= other.end() || other.start >= end())
            return false;
        // Elements [first, last) reach into the other's span.
        const uint64_t first = other.start < start + bytes ? 0 : (other.start - start - bytes) / step + 1;
        const uint64_t last = lesser(divide_up(other.end() - start, step), count);
        if (first >= last)
            return false;

        // One of these elements meets an element of the other line if its last byte is less than `reach` past that
        // element's start. That is when taking `reach` from the distance lowers its quotient by the step.
        const uint64_t reach = bytes + other.bytes - 1;
        const uint64_t distance = (start + first * step + bytes - 1 - other.start) % other.step + other.step;
        return reach >= other.step || sum_of_quotients(last - first, distance, step, other.step) !=
                                          sum_of_quotients(last - first, distance - reach, step, other.step);
    }
};

inline bool columns_meet(const Footprint& a, const Footprint& b)
{
    for (uint64_t x = 0; x < Line::columns(a); ++x)
        for (uint64_t y = 0; y < Line::columns(b); ++y)
            if (Line::column(a, x).meets(Line::column(b, y)))
                return true;
    return false;
}

// Tries the rows that lie side by side in bytes [at, end), which both views span.
inline bool rows_meet(const Footprint& a, const Footprint& b, uint64_t at, uint64_t end)
{
    while (at < end)
    {
        const Line x = Line::row_with(a, a.first_ending_after(at));
        const Line y = Line::row_with(b, b.first_ending_after(at));
        if (x.meets(y))
            return true;
        at = greater(lesser(x.end(), y.end()), greater(x.start, y.start));
    }
    return false;
}

// Exact, so that fields of one array of structs, or rectangles side by side, can be operands of one call.
inline bool overlap(const Footprint& a, const Footprint& b)
{
    const uint64_t begin = greater(a.start, b.start);
    const uint64_t end = lesser(a.end(), b.end());
    if (begin >= end)
        return false;

    // Views on one grid, at different places within its cells, never meet.
    const uint64_t cell = std::gcd(std::gcd(a.stride, a.row_pitch), std::gcd(b.stride, b.row_pitch));
    const uint64_t distance = (b.start % cell + cell - a.start % cell) % cell;
    if (distance >= a.bytes && cell - distance >= b.bytes)
        return false;

    // Together the views repeat, so one common period decides: for equal pitches, a single row.
    const uint64_t span = lesser(end - begin, std::lcm(Line::period(a), Line::period(b)));
    const uint64_t rows = span / lesser(Line::period(a), Line::period(b));
    return Line::columns(a) * Line::columns(b) <= rows ? columns_meet(a, b) : rows_meet(a, b, begin, begin + span);
}

inline bool overlap(const Operand& a, const Operand& b)
{
    if (a.is_texture() && b.is_texture())
        return a.texels.meet(b.texels);
    return a.is_in_buffer() && b.is_in_buffer() && a.start.buffer == b.start.buffer &&
           overlap(a.footprint(), b.footprint());
}

} // namespace detail
GLU_COMPUTE_END
