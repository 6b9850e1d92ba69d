#pragma once

#include "platform.hpp"

GLU_COMPUTE_BEGIN
namespace detail
{

// A vector that never allocates, which keeps warm calls off the heap. What does not fit is dropped, and its owner must
// then refuse the call.
template <typename T, uint8_t Capacity>
class FixedList
{
public:
    // Returns the item's index.
    uint8_t add(const T& item)
    {
        if (m_size == Capacity)
        {
            m_overflowed = true;
            return 0;
        }
        m_items[m_size] = item;
        return m_size++;
    }

    [[nodiscard]] bool overflowed() const { return m_overflowed; }
    [[nodiscard]] bool empty() const { return m_size == 0; }
    [[nodiscard]] uint8_t size() const { return m_size; }
    [[nodiscard]] const T* begin() const { return m_items; }
    [[nodiscard]] const T* end() const { return begin() + m_size; }
    [[nodiscard]] const T& back() const { return end()[-1]; }
    T& operator[](size_t i) { return m_items[i]; }

private:
    T m_items[Capacity]{};
    uint8_t m_size = 0;
    bool m_overflowed = false;
};

} // namespace detail
GLU_COMPUTE_END
