#pragma once

#include "../base/FixedList.hpp"
#include "../gl/Device.hpp"

GLU_COMPUTE_BEGIN
namespace detail
{

// The length of an array that is indexed through padded(): see prologue.glsl.
constexpr uint32_t padded(uint32_t length)
{
    return length + length / 32;
}

// A kernel's shared arrays. The planner sizes them here, once: to see whether a tile fits, and for the kernel to
// declare them by.
class SharedMemory
{
public:
    struct Array
    {
        std::string_view constant; // The name of the constant that gives the kernel its length.
        uint32_t length = 0;
    };

    // Starts with what collectives.glsl declares, and the few single words that any kernel may have.
    SharedMemory(const Device& device, uint32_t threads, uint32_t sum_words) : m_limit(device.shared_bytes / 4)
    {
        constexpr uint32_t single_words = 64;
        const uint32_t padded_sum = sum_words <= 2 ? sum_words : round_up(sum_words, 4);
        const uint32_t for_tree = device.full_subgroups ? 0 : (padded(threads) + 1) * padded_sum;
        const uint32_t for_subgroups = device.subgroups ? (threads / device.lanes + 1) * 2 * padded_sum : 0;
        m_words = single_words + for_tree + for_subgroups;
    }

    // `words` is the size of one element, summed over all the arrays that have this length.
    SharedMemory& add(std::string_view constant, uint32_t length, uint32_t words = 1)
    {
        m_arrays.add({constant, length});
        m_words += length * words;
        return *this;
    }

    // An array whose length is the kernel's own constant.
    SharedMemory& add_fixed(uint32_t words)
    {
        m_words += words;
        return *this;
    }

    [[nodiscard]] bool fits() const { return m_words <= m_limit && !m_arrays.overflowed(); }
    [[nodiscard]] const FixedList<Array, 6>& arrays() const { return m_arrays; }

private:
    uint32_t m_limit;
    uint32_t m_words;
    FixedList<Array, 6> m_arrays;
};

} // namespace detail
GLU_COMPUTE_END
