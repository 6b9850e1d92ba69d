#pragma once

#include "../base/numbers.hpp"

GLU_COMPUTE_BEGIN
namespace detail
{

// Queries the buffer on the generic shader storage binding. OpenGL 4.3 has no direct state access.
inline GLint64 bound_buffer_parameter(GLenum name)
{
    GLint64 value = 0;
    GLU_COMPUTE_GL(glGetBufferParameteri64v(GL_SHADER_STORAGE_BUFFER, name, &value));
    return value;
}

inline void bind_buffer(GLuint buffer)
{
    GLU_COMPUTE_GL(glBindBuffer(GL_SHADER_STORAGE_BUFFER, buffer));
}

// An owned buffer. Its members change the generic shader storage binding.
class Buffer
{
public:
    Buffer() = default;
    Buffer(Buffer&& other) noexcept : m_name(std::exchange(other.m_name, 0)), m_bytes(std::exchange(other.m_bytes, 0))
    {
    }

    Buffer& operator=(Buffer&& other) noexcept
    {
        Buffer taken(std::move(other));
        std::swap(m_name, taken.m_name);
        std::swap(m_bytes, taken.m_bytes);
        return *this;
    }

    ~Buffer()
    {
        if (m_name != 0)
            GLU_COMPUTE_GL(glDeleteBuffers(1, &m_name));
    }

    [[nodiscard]] GLuint name() const { return m_name; }
    [[nodiscard]] size_t bytes() const { return m_bytes; }

    // Forgets the name, and deletes nothing.
    void abandon() { m_name = 0; }

    // Drops the contents. Failure shows in the size, because glGetError would consume the engine's errors.
    bool allocate(uint64_t bytes, const char* label, const void* data = nullptr)
    {
        if (m_name == 0)
            GLU_COMPUTE_GL(glGenBuffers(1, &m_name));
        bind_buffer(m_name);
        GLU_COMPUTE_GL(glObjectLabel(GL_BUFFER, m_name, -1, label));
        GLU_COMPUTE_GL(glBufferData(GL_SHADER_STORAGE_BUFFER, static_cast<GLsizeiptr>(bytes), data, GL_DYNAMIC_COPY));
        m_bytes = static_cast<size_t>(bound_buffer_parameter(GL_BUFFER_SIZE));
        if (m_bytes != bytes)
            *this = Buffer();
        return m_bytes == bytes;
    }

    // Before a transfer to or from it, which must come after the shaders' writes.
    void bind_for_update() const
    {
        GLU_COMPUTE_GL(glMemoryBarrier(GL_BUFFER_UPDATE_BARRIER_BIT));
        bind_buffer(m_name);
    }

    // Only for a buffer that no upload follows: on NVIDIA 580, a clear can land after a later glBufferSubData.
    void zero() const
    {
        const GLuint value = 0;
        bind_for_update();
        GLU_COMPUTE_GL(glClearBufferSubData(GL_SHADER_STORAGE_BUFFER, GL_R32UI, 0,
                                            static_cast<GLsizeiptr>(m_bytes / 4 * 4), GL_RED_INTEGER, GL_UNSIGNED_INT,
                                            &value));
    }

private:
    GLuint m_name = 0;
    size_t m_bytes = 0;
};

} // namespace detail
GLU_COMPUTE_END
