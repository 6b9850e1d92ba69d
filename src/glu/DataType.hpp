#pragma once

#include "detail/base/platform.hpp"

GLU_COMPUTE_BEGIN

/// The type of an element. Elements are tightly packed: a Vec3 is 12 bytes, so a std430 vec3[] is `strided(16)`.
/// The 64-bit integers need no extension; GLSL sees them as uvec2(low, high).
enum DataType : int
{
    DataType_Float = 0,
    DataType_Double,
    DataType_Int,
    DataType_Uint,
    DataType_Vec2,
    DataType_Vec4,
    DataType_DVec2,
    DataType_DVec4,
    DataType_UVec2,
    DataType_UVec4,
    DataType_IVec2,
    DataType_IVec4,
    DataType_Vec3,
    DataType_UVec3,
    DataType_IVec3,
    DataType_Uint64,
    DataType_Int64
};

/// How each component of an element is stored: see View::packed(). The integer packings convert to any type. F16 and
/// the UNorm packings convert only to floats and doubles.
enum class Packing
{
    U8,
    I8,
    U16,
    I16,
    F16,
    UNorm8, ///< 0 to 255 stand for 0.0 to 1.0.
    UNorm16
};

namespace detail
{

struct TypeInfo
{
    const char* name = "an unknown DataType";
    const char* glsl = "";
    DataType scalar = DataType_Uint;
    uint32_t words = 0;
};

inline TypeInfo info_of(DataType type)
{
    static constexpr std::array<TypeInfo, 17> types{{
        {"DataType_Float", "float", DataType_Float, 1},
        {"DataType_Double", "double", DataType_Double, 2},
        {"DataType_Int", "int", DataType_Int, 1},
        {"DataType_Uint", "uint", DataType_Uint, 1},
        {"DataType_Vec2", "vec2", DataType_Float, 2},
        {"DataType_Vec4", "vec4", DataType_Float, 4},
        {"DataType_DVec2", "dvec2", DataType_Double, 4},
        {"DataType_DVec4", "dvec4", DataType_Double, 8},
        {"DataType_UVec2", "uvec2", DataType_Uint, 2},
        {"DataType_UVec4", "uvec4", DataType_Uint, 4},
        {"DataType_IVec2", "ivec2", DataType_Int, 2},
        {"DataType_IVec4", "ivec4", DataType_Int, 4},
        {"DataType_Vec3", "vec3", DataType_Float, 3},
        {"DataType_UVec3", "uvec3", DataType_Uint, 3},
        {"DataType_IVec3", "ivec3", DataType_Int, 3},
        {"DataType_Uint64", "uvec2", DataType_Uint64, 2},
        {"DataType_Int64", "uvec2", DataType_Int64, 2},
    }};
    const auto index = static_cast<size_t>(type);
    return index < types.size() ? types[index] : TypeInfo{};
}

inline bool is_scalar(DataType type)
{
    return info_of(type).scalar == type;
}

inline uint32_t components_of(DataType type)
{
    return info_of(type).words / info_of(info_of(type).scalar).words;
}

inline bool is_floating(DataType type)
{
    return info_of(type).scalar == DataType_Float || info_of(type).scalar == DataType_Double;
}

} // namespace detail

/// The size of an element in bytes.
inline size_t size_of(DataType type)
{
    return size_t{4} * detail::info_of(type).words;
}

/// The type that operators and predicates see.
inline const char* to_glsl_type_str(DataType type)
{
    return detail::info_of(type).glsl;
}

GLU_COMPUTE_END
