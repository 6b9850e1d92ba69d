#pragma once

#include "platform.hpp"

GLU_COMPUTE_BEGIN
namespace detail
{

// The base of what a SharedPointer owns.
class Shareable
{
protected:
    Shareable() = default;
    ~Shareable() = default;

private:
    template <typename>
    friend class SharedPointer;

    mutable std::atomic<size_t> m_owners{0};
};

// Shares an object that was made by `new`. With std::shared_ptr, glu would take a tenth longer to include.
// A move copies, so it leaves no owner empty.
template <typename T>
class SharedPointer
{
public:
    SharedPointer() = default;

    // The object may have owners already.
    explicit SharedPointer(T* object) : m_object(object)
    {
        if (m_object)
            ++m_object->m_owners;
    }

    SharedPointer(const SharedPointer& other) noexcept : SharedPointer(other.m_object) {}

    SharedPointer& operator=(SharedPointer other) noexcept
    {
        std::swap(m_object, other.m_object);
        return *this;
    }

    ~SharedPointer()
    {
        if (m_object && --m_object->m_owners == 0)
            delete m_object;
    }

    [[nodiscard]] T* get() const { return m_object; }
    T& operator*() const { return *m_object; }
    T* operator->() const { return m_object; }
    [[nodiscard]] bool is_only_owner() const { return m_object->m_owners == 1; }

private:
    T* m_object = nullptr;
};

} // namespace detail
GLU_COMPUTE_END
