#pragma once

#include "Buffer.hpp"
#include "Tag.hpp"

GLU_COMPUTE_BEGIN
namespace detail
{

// A functor's own buffer. It only grows, and is deleted only in its own context.
class Scratch
{
public:
    Scratch() = default;
    Scratch(Scratch&&) noexcept = default;

    Scratch& operator=(Scratch&& other) noexcept
    {
        Scratch taken(std::move(other));
        std::swap(m_buffer, taken.m_buffer);
        std::swap(m_tag, taken.m_tag);
        return *this;
    }

    ~Scratch()
    {
        if (is_elsewhere())
            m_buffer.abandon();
    }

    [[nodiscard]] GLuint name() const { return m_buffer.name(); }
    [[nodiscard]] size_t bytes() const { return m_buffer.bytes(); }
    [[nodiscard]] bool is_elsewhere() const { return name() != 0 && !m_tag.is_here(); }

    void zero() const { m_buffer.zero(); }

    // Drops the contents. With `in_steps` it grows by at least half, so that a slowly rising count does not allocate on
    // every frame.
    bool grow(uint64_t needed, bool in_steps, const char* title)
    {
        const uint64_t tight = round_up(needed, greater(power_of_two_within(needed) / 128, 16));
        const uint64_t step = round_up<uint64_t>(bytes() + bytes() / 2, 16);
        if (!(in_steps && step > tight && m_buffer.allocate(step, title)) && !m_buffer.allocate(tight, title))
            return false;
        m_tag = Tag(GL_BUFFER, name(), title);
        return true;
    }

private:
    Buffer m_buffer;
    Tag m_tag;
};

} // namespace detail
GLU_COMPUTE_END
