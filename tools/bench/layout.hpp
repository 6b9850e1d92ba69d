#pragma once

#include <cstddef>
#include <cstdint>

namespace bench
{
/// Where the elements of a workload's operands lie. All sizes are in elements.
struct Layout
{
    static constexpr uint32_t width = 1920;
    static constexpr uint32_t pitch = 2048;

    size_t capacity = 0;
    size_t count = 0; // below the capacity only where it lies on the GPU
    bool is_pitched = false;
    bool count_on_gpu = false;

    static Layout dense(size_t count) { return {count, count, false, false}; }
    static Layout pitched(size_t count) { return {count - count % width, count - count % width, true, false}; }
    static Layout counted(size_t capacity, size_t count) { return {capacity, count, false, true}; }

    size_t storage() const { return position(capacity); }
    size_t position(size_t index) const { return is_pitched ? index / width * pitch + index % width : index; }
    size_t index_at(size_t position) const
    {
        return is_pitched ? position / pitch * width + position % pitch : position;
    }
};
} // namespace bench
