#pragma once

#include "../base/FixedList.hpp"
#include "Buffer.hpp"
#include "Device.hpp"

GLU_COMPUTE_BEGIN
namespace detail
{

// Puts back the generic shader storage binding, which every other kind of binding also changes.
class BindingGuard
{
public:
    BindingGuard() = default;
    BindingGuard(const BindingGuard&) = delete;
    BindingGuard& operator=(const BindingGuard&) = delete;
    ~BindingGuard() { bind_buffer(m_buffer); }

private:
    GLuint m_buffer = static_cast<GLuint>(get_integer(GL_SHADER_STORAGE_BUFFER_BINDING));
};

// Puts back the current program and the first `bindings` indexed shader storage bindings.
class StateGuard
{
public:
    explicit StateGuard(GLuint bindings)
    {
        for (GLuint index = 0; index < bindings; ++index)
        {
            Range range;
            GLU_COMPUTE_GL(glGetIntegeri_v(GL_SHADER_STORAGE_BUFFER_BINDING, index, &range.buffer));
            if (range.buffer != 0)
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
        GLuint index = 0;
        for (const Range& range : m_ranges)
        {
            const auto buffer = static_cast<GLuint>(range.buffer);
            if (range.size == 0)
                GLU_COMPUTE_GL(glBindBufferBase(GL_SHADER_STORAGE_BUFFER, index++, buffer));
            else
                GLU_COMPUTE_GL(glBindBufferRange(GL_SHADER_STORAGE_BUFFER, index++, buffer,
                                                 static_cast<GLintptr>(range.start),
                                                 static_cast<GLsizeiptr>(range.size)));
        }
        // A program that was deleted or failed to relink while current cannot become current again.
        const bool usable = m_program != 0 && GLU_COMPUTE_GL(glIsProgram(m_program)) == GL_TRUE && is_linked(m_program);
        GLU_COMPUTE_GL(glUseProgram(usable ? m_program : 0));
    }

private:
    struct Range
    {
        GLint buffer = 0;
        GLint64 start = 0;
        GLint64 size = 0;
    };

    GLuint m_program = static_cast<GLuint>(get_integer(GL_CURRENT_PROGRAM));
    FixedList<Range, max_bindings> m_ranges;
};

} // namespace detail
GLU_COMPUTE_END
