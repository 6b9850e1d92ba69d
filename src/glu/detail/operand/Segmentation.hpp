#pragma once

#include "Operand.hpp"

GLU_COMPUTE_BEGIN
namespace detail
{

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
