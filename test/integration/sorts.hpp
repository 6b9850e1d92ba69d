#pragma once

// Include after RadixSort.hpp. Every GL call goes through glu, so this works with any loader and with the hook.

#include <algorithm>
#include <cstdint>
#include <numeric>
#include <vector>

/// Sorts pairs with many ties, and compares with std::stable_sort. Static, so that each loader keeps its own copy.
static bool sorts()
{
    std::vector<uint32_t> keys(1000);
    std::vector<uint32_t> order(keys.size());
    std::iota(order.begin(), order.end(), 0u);
    std::transform(order.begin(), order.end(), keys.begin(), [](uint32_t i) { return i % 97 * 2654435761u; });

    const glu::ShaderStorageBuffer key_buffer(keys);
    const glu::ShaderStorageBuffer value_buffer(order);
    glu::RadixSort sort;
    const bool ran = sort(glu::View(key_buffer.handle(), keys.size()), glu::View(value_buffer.handle(), keys.size()));

    std::stable_sort(order.begin(), order.end(), [&](uint32_t a, uint32_t b) { return keys[a] < keys[b]; });
    std::sort(keys.begin(), keys.end());
    return ran && key_buffer.get_data<uint32_t>() == keys && value_buffer.get_data<uint32_t>() == order;
}
