// Values of any DataType in one C++ type, so that each check is written and compiled once.
#pragma once

#include "library.hpp"

#include <array>
#include <cstdint>
#include <cstring>
#include <limits>
#include <random>
#include <vector>

namespace test
{
using Words = std::vector<uint32_t>;
using Element = std::array<uint32_t, 8>; // room for a dvec4; narrower types leave the rest zero
using Elements = std::vector<Element>;

inline constexpr std::array all_types = {
    DataType_Float, DataType_Double, DataType_Int,   DataType_Uint,   DataType_Vec2,  DataType_Vec4,
    DataType_DVec2, DataType_DVec4,  DataType_UVec2, DataType_UVec4,  DataType_IVec2, DataType_IVec4,
    DataType_Vec3,  DataType_UVec3,  DataType_IVec3, DataType_Uint64, DataType_Int64};
inline constexpr std::array key_types = {DataType_Uint,   DataType_Int,   DataType_Float,
                                         DataType_Uint64, DataType_Int64, DataType_Double};

struct TypeInfo
{
    std::string name;
    DataType scalar;
    size_t components;
    size_t bytes;
};

const TypeInfo& info(DataType type);

/// Calls `visitor` with a zero of the C++ type that `type` is made of.
template <typename Visitor>
auto visit_scalar(DataType type, Visitor visitor)
{
    switch (info(type).scalar)
    {
    case DataType_Float:
        return visitor(float{});
    case DataType_Double:
        return visitor(double{});
    case DataType_Int:
        return visitor(int32_t{});
    case DataType_Int64:
        return visitor(int64_t{});
    case DataType_Uint64:
        return visitor(uint64_t{});
    default:
        return visitor(uint32_t{});
    }
}

template <typename T>
T component(const Element& element, size_t index = 0)
{
    T value;
    std::memcpy(&value, &element[index * sizeof(T) / 4], sizeof(T));
    return value;
}

template <typename T>
void set_component(Element& element, size_t index, T value)
{
    std::memcpy(&element[index * sizeof(T) / 4], &value, sizeof(T));
}

template <typename T>
Element element_of(T value)
{
    Element element{};
    set_component(element, 0, value);
    return element;
}

template <typename T = uint32_t>
Elements elements_of(const std::vector<T>& values)
{
    Elements elements;
    for (const T& value : values)
        elements.push_back(element_of(value));
    return elements;
}

/// A count or an index, as the GPU holds it.
inline Element uint_element(size_t value)
{
    return element_of(static_cast<uint32_t>(value));
}

/// The one source of randomness; every test starts it from the same seed.
std::mt19937_64& rng();

inline size_t random_below(size_t bound)
{
    return rng()() % bound;
}

inline bool chance(double probability)
{
    return std::bernoulli_distribution(probability)(rng());
}

template <typename Choices>
auto one_of(const Choices& choices)
{
    return choices[random_below(choices.size())];
}

/// A NaN, an infinity, a denormal or a zero, of either sign.
template <typename T>
T special_float()
{
    using Limits = std::numeric_limits<T>;
    const T magnitude = one_of(std::array<T, 5>{Limits::quiet_NaN(), Limits::infinity(), Limits::denorm_min(),
                                                Limits::min() - Limits::denorm_min(), 0});
    return chance(0.5) ? magnitude : -magnitude;
}

/// Every bit pattern is as likely as any other.
Elements random_elements(DataType type, size_t count);

Words iota(size_t count);
} // namespace test
