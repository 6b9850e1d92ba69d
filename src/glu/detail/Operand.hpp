#pragma once

#include "numbers.hpp"

GLU_COMPUTE_BEGIN
namespace detail
{

// Whose buffer an operand lies in. A functor's own buffers have no name until a call is submitted.
enum class Storage : uint8_t
{
    User,
    Scratch,
    State
};

struct Address
{
    Storage storage = Storage::User;
    GLuint buffer = 0;
    uint64_t offset = 0;
};

// A checked view with its element size. Shaders know the layouts by these numbers.
struct Operand
{
    enum Layout : uint8_t
    {
        Dense,
        Strided,
        Pitched
    };

    const char* name = ""; // For messages.
    Address start;
    uint32_t words = 1;
    uint32_t count = 0;
    uint64_t stride = 4;
    uint32_t width = 0; // Zero unless rows are padded.
    uint64_t row_pitch = 0;
    std::optional<Address> counter;

    static Operand dense(Address start, uint32_t count, uint32_t words)
    {
        return {"", start, words, count, uint64_t{4} * words, 0, 0, std::nullopt};
    }

    [[nodiscard]] uint64_t element_bytes() const { return uint64_t{4} * words; }

    [[nodiscard]] Layout layout() const
    {
        if (width != 0)
            return Pitched;
        return stride == element_bytes() ? Dense : Strided;
    }

    [[nodiscard]] uint64_t offset_of(uint64_t i) const
    {
        return start.offset + (width != 0 ? i / width * row_pitch + i % width * stride : i * stride);
    }

    [[nodiscard]] uint64_t end() const { return count != 0 ? offset_of(count - 1) + element_bytes() : start.offset; }

    [[nodiscard]] Operand first(uint32_t n) const
    {
        Operand operand = *this;
        operand.count = lesser(count, n);
        return operand;
    }

    // The most words, of 1, 2 or 4, that every element can be accessed by.
    [[nodiscard]] uint32_t unit() const
    {
        const uint64_t alignments = start.offset | stride | row_pitch | element_bytes() | 16;
        return static_cast<uint32_t>(alignments & (~alignments + 1)) / 4;
    }

    // Whether every run of `chunk` elements, from a multiple of `chunk`, is whole 16-byte quads.
    [[nodiscard]] bool has_aligned_chunks(uint32_t chunk) const
    {
        return stride == element_bytes() && (start.offset | row_pitch | chunk * stride) % 16 == 0 && width % chunk == 0;
    }

    // The first element that ends after `byte`. It may be past the count.
    [[nodiscard]] uint64_t first_ending_after(uint64_t byte) const
    {
        if (byte < start.offset + element_bytes())
            return 0;
        const uint64_t latest_start = byte - start.offset - element_bytes();
        if (width == 0)
            return latest_start / stride + 1;
        return latest_start / row_pitch * width + lesser(latest_start % row_pitch / stride + 1, width);
    }
};

inline bool same_elements(const Operand& a, const Operand& b)
{
    const auto steps = [](const Operand& x) { return x.count > x.width ? x.width : 0; };
    return a.start.buffer == b.start.buffer && a.start.offset == b.start.offset && a.count == b.count &&
           a.end() == b.end() && (a.count < 2 || a.offset_of(1) == b.offset_of(1)) && steps(a) == steps(b) &&
           a.offset_of(steps(a)) == b.offset_of(steps(b));
}

// Exact, so that fields of one array of structs, or rectangles side by side, can be operands of one call.
inline bool overlap(const Operand& a, const Operand& b)
{
    if (a.start.buffer != b.start.buffer || a.count == 0 || b.count == 0)
        return false;

    // Views that repeat with a common period, at different places within it, never meet.
    const uint64_t period = std::gcd(std::gcd(a.stride, a.row_pitch), std::gcd(b.stride, b.row_pitch));
    const uint64_t distance = (b.start.offset % period + period - a.start.offset % period) % period;
    if (distance >= a.element_bytes() && period - distance >= b.element_bytes())
        return false;

    // Otherwise each view in turn leaps to the other's next element.
    for (uint64_t i = 0; i < a.count;)
    {
        const uint64_t j = b.first_ending_after(a.offset_of(i));
        if (j >= b.count)
            return false;
        if (b.offset_of(j) < a.offset_of(i) + a.element_bytes())
            return true;
        i = a.first_ending_after(b.offset_of(j));
    }
    return false;
}

// Checked Segments: `count` of them, at `offsets` or else of equal `size`.
struct Segmentation
{
    uint32_t count = 0;
    uint32_t size = 1;
    std::optional<Operand> offsets;

    // For an input of only `elements`. A rehearsal shortens its input, and must plan as a call of that size would.
    [[nodiscard]] Segmentation over(uint32_t elements) const
    {
        const uint32_t clamped = greater(lesser(size, elements), 1);
        return offsets ? *this : Segmentation{divide_up(elements, clamped), clamped, std::nullopt};
    }
};

} // namespace detail
GLU_COMPUTE_END
