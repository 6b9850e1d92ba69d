#pragma once

#include "../../DataType.hpp"

GLU_COMPUTE_BEGIN
namespace detail
{

// Each has a file in shaders/core that reads it.
enum class Form : uint8_t
{
    Words,
    Packed,
    Texture,
    Counting,
    Indirect
};

// How a view's elements are stored.
struct Format
{
    Form form = Form::Words;
    DataType type = DataType_Uint; // That packed components or texels are converted to.
    Packing packing = Packing::U8;
    uint8_t target = 0; // Of a texture: its place in texture_targets.

    static bool is_known(Packing packing) { return packing >= Packing::U8 && packing <= Packing::UNorm16; }

    // Of a packed component.
    [[nodiscard]] uint32_t component_bytes() const
    {
        return packing == Packing::U8 || packing == Packing::I8 || packing == Packing::UNorm8 ? 1 : 2;
    }

    // Of an element that is read as `words`.
    [[nodiscard]] uint64_t element_bytes(uint32_t words) const
    {
        return form == Form::Packed ? uint64_t{components_of(type)} * component_bytes() : uint64_t{4} * words;
    }

    // What a component is before it is converted: Float, Int or Uint.
    [[nodiscard]] DataType stored_scalar() const
    {
        const DataType scalar = info_of(type).scalar;
        if (form == Form::Packed ? packing >= Packing::F16 : is_floating(type))
            return DataType_Float;
        const bool is_signed = form == Form::Packed ? packing == Packing::I8 || packing == Packing::I16
                                                    : scalar == DataType_Int || scalar == DataType_Int64;
        return is_signed ? DataType_Int : DataType_Uint;
    }

    // What GLSL puts before the name of a vector or a sampler of that.
    [[nodiscard]] const char* glsl_prefix() const
    {
        if (stored_scalar() == DataType_Float)
            return "";
        return stored_scalar() == DataType_Int ? "i" : "u";
    }

    [[nodiscard]] uint64_t key() const
    {
        return uint64_t{target} << 24 | static_cast<uint64_t>(form) << 16 | static_cast<uint64_t>(type) << 8 |
               static_cast<uint64_t>(packing);
    }
};

} // namespace detail
GLU_COMPUTE_END
