#pragma once

#include "../base/numbers.hpp"

GLU_COMPUTE_BEGIN
namespace detail
{

// The bytes that a view's elements take in their buffer, with the elements numbered by rising address.
struct Footprint
{
    uint64_t start = 0;
    uint64_t count = 0;
    uint64_t bytes = 0; // Of an element.
    uint64_t stride = 0;
    uint64_t width = 0; // Zero unless rows are padded.
    uint64_t row_pitch = 0;

    [[nodiscard]] uint64_t offset_of(uint64_t i) const
    {
        return start + (width != 0 ? i / width * row_pitch + i % width * stride : i * stride);
    }

    [[nodiscard]] uint64_t end() const { return count != 0 ? offset_of(count - 1) + bytes : start; }

    // The first element that ends after `byte`. It may be past the count.
    [[nodiscard]] uint64_t first_ending_after(uint64_t byte) const
    {
        if (byte < start + bytes)
            return 0;
        const uint64_t latest_start = byte - start - bytes;
        if (width == 0)
            return latest_start / stride + 1;
        return latest_start / row_pitch * width + lesser(latest_start % row_pitch / stride + 1, width);
    }

    // Whether both footprints have their elements at the same offsets from their first.
    [[nodiscard]] bool has_steps_of(const Footprint& other) const
    {
        const auto row = [](const Footprint& x) { return x.count > x.width ? x.width : 0; };
        const auto agree_on = [&](uint64_t i) { return offset_of(i) - start == other.offset_of(i) - other.start; };
        return count == other.count && row(*this) == row(other) && agree_on(row(other)) && (count < 2 || agree_on(1));
    }
};

} // namespace detail
GLU_COMPUTE_END
