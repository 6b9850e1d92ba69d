#pragma once

#include "../base/FixedList.hpp"
#include "Buffer.hpp"
#include "Device.hpp"

GLU_COMPUTE_BEGIN
namespace detail
{

// A buffer that a sharing context has deleted stays bound here, but its name cannot be bound again.
inline bool can_bind(GLuint buffer)
{
    return buffer != 0 && GLU_COMPUTE_GL(glIsBuffer(buffer)) == GL_TRUE;
}

// Puts back the generic shader storage binding, which every other kind of binding also changes.
class BindingGuard
{
public:
    BindingGuard() = default;
    BindingGuard(const BindingGuard&) = delete;
    BindingGuard& operator=(const BindingGuard&) = delete;
    ~BindingGuard() { bind_buffer(can_bind(m_buffer) ? m_buffer : 0); }

private:
    GLuint m_buffer = static_cast<GLuint>(get_integer(GL_SHADER_STORAGE_BUFFER_BINDING));
};

// Puts back the current program and the first `bindings` indexed shader storage bindings.
class StateGuard
{
public:
    // A deleted buffer's name may since have gone to one of the functor's `own` buffers, which must not stay bound.
    StateGuard(GLuint bindings, const std::array<GLuint, 2>& own, bool enabled = true) : m_enabled(enabled)
    {
        if (!m_enabled)
            return;
        m_program = static_cast<GLuint>(get_integer(GL_CURRENT_PROGRAM));
        for (GLuint index = 0; index < bindings; ++index)
        {
            Range range{static_cast<GLuint>(get_integer(GL_SHADER_STORAGE_BUFFER_BINDING, index))};
            if (range.buffer == own[0] || range.buffer == own[1] || !can_bind(range.buffer))
                range.buffer = 0;
            else
            {
                GLU_COMPUTE_GL(glGetInteger64i_v(GL_SHADER_STORAGE_BUFFER_START, index, &range.start));
                GLU_COMPUTE_GL(glGetInteger64i_v(GL_SHADER_STORAGE_BUFFER_SIZE, index, &range.size));
            }
            m_ranges.add(range);
        }
    }

    StateGuard(const StateGuard&) = delete;
    StateGuard& operator=(const StateGuard&) = delete;

    ~StateGuard()
    {
        if (!m_enabled)
            return;
        for (GLuint index = 0; index < m_ranges.size(); ++index)
            put_back(index);
        // A program that was deleted or failed to relink while current cannot become current again.
        const bool usable = m_program != 0 && GLU_COMPUTE_GL(glIsProgram(m_program)) == GL_TRUE && is_linked(m_program);
        GLU_COMPUTE_GL(glUseProgram(usable ? m_program : 0));
    }

    void put_back(GLuint index) const
    {
        if (index >= m_ranges.size())
            return;
        const Range& range = m_ranges.begin()[index];
        if (range.size == 0)
            GLU_COMPUTE_GL(glBindBufferBase(GL_SHADER_STORAGE_BUFFER, index, range.buffer));
        else
            GLU_COMPUTE_GL(glBindBufferRange(GL_SHADER_STORAGE_BUFFER, index, range.buffer,
                                             static_cast<GLintptr>(range.start), static_cast<GLsizeiptr>(range.size)));
    }

private:
    struct Range
    {
        GLuint buffer = 0;
        GLint64 start = 0;
        GLint64 size = 0;
    };

    bool m_enabled;
    GLuint m_program = 0;
    FixedList<Range, max_blocks> m_ranges;
};

// Names the commands of its lifetime, for a debugger.
class DebugGroup
{
public:
    DebugGroup(const char* label, bool enabled) : m_enabled(enabled)
    {
        if (m_enabled)
            GLU_COMPUTE_GL(glPushDebugGroup(GL_DEBUG_SOURCE_THIRD_PARTY, 0, -1, label));
    }

    DebugGroup(const DebugGroup&) = delete;
    DebugGroup& operator=(const DebugGroup&) = delete;

    ~DebugGroup()
    {
        if (m_enabled)
            GLU_COMPUTE_GL(glPopDebugGroup());
    }

private:
    bool m_enabled;
};

} // namespace detail
GLU_COMPUTE_END
