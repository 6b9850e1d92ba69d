#include "elements.hpp"

#include <algorithm>
#include <numeric>

namespace test
{
const TypeInfo& info(DataType type)
{
    static const TypeInfo table[] = {
        {"float", DataType_Float, 1, 4},   {"double", DataType_Double, 1, 8}, {"int", DataType_Int, 1, 4},
        {"uint", DataType_Uint, 1, 4},     {"vec2", DataType_Float, 2, 8},    {"vec4", DataType_Float, 4, 16},
        {"dvec2", DataType_Double, 2, 16}, {"dvec4", DataType_Double, 4, 32}, {"uvec2", DataType_Uint, 2, 8},
        {"uvec4", DataType_Uint, 4, 16},   {"ivec2", DataType_Int, 2, 8},     {"ivec4", DataType_Int, 4, 16},
        {"vec3", DataType_Float, 3, 12},   {"uvec3", DataType_Uint, 3, 12},   {"ivec3", DataType_Int, 3, 12},
        {"uint64", DataType_Uint64, 1, 8}, {"int64", DataType_Int64, 1, 8}};
    return table[type];
}

std::mt19937_64& rng()
{
    static std::mt19937_64 engine;
    return engine;
}

Elements random_elements(DataType type, size_t count)
{
    Elements elements(count);
    for (Element& element : elements)
        std::generate_n(element.begin(), info(type).bytes / 4, [] { return static_cast<uint32_t>(rng()()); });
    return elements;
}

Words iota(size_t count)
{
    Words words(count);
    std::iota(words.begin(), words.end(), 0u);
    return words;
}
} // namespace test
