#pragma once

#include "DataType.hpp"
#include "detail/base/text.hpp"
#include "detail/gl/StateGuard.hpp"

// Conveniences that programs written for loryruta/gl-radix-sort expect. No functor uses them, and unlike the functors
// they may wait for the GPU or exit.

/// For the caller's own code: unless `condition` holds, prints the printf-style message and exits.
#ifndef GLU_CHECK_ARGUMENT
#define GLU_CHECK_ARGUMENT(condition, ...)                                                                             \
    do                                                                                                                 \
    {                                                                                                                  \
        if (!(condition))                                                                                              \
        {                                                                                                              \
            std::fprintf(stderr, __VA_ARGS__);                                                                         \
            std::fputc('\n', stderr);                                                                                  \
            std::exit(EXIT_FAILURE);                                                                                   \
        }                                                                                                              \
    } while (false)
#endif

GLU_COMPUTE_BEGIN

/// A buffer that owns its name. Sizes are in bytes. If memory runs out, size() is 0.
class ShaderStorageBuffer
{
public:
    explicit ShaderStorageBuffer(size_t size = 0) : ShaderStorageBuffer(nullptr, size) {}

    ShaderStorageBuffer(const void* data, size_t size)
    {
        const detail::BindingGuard guard;
        m_buffer.allocate(size, "glu::ShaderStorageBuffer", data);
    }

    template <typename T>
    explicit ShaderStorageBuffer(const std::vector<T>& data) : ShaderStorageBuffer(data.data(), data.size() * sizeof(T))
    {
    }

    [[nodiscard]] GLuint handle() const { return m_buffer.name(); }
    [[nodiscard]] size_t size() const { return m_buffer.bytes(); }

    /// A new size gives a new handle. With `keep_data`, as much of the contents as fits is kept. If memory runs out,
    /// the buffer stays as it was.
    void resize(size_t new_size, bool keep_data = false)
    {
        if (new_size == size())
            return;
        ShaderStorageBuffer resized(new_size);
        if (resized.size() != new_size)
            return;
        if (keep_data && size() != 0)
        {
            const detail::BindingGuard guard;
            const auto copy_target = static_cast<GLuint>(detail::get_integer(GL_COPY_WRITE_BUFFER_BINDING));
            m_buffer.bind_for_update();
            GLU_COMPUTE_GL(glBindBuffer(GL_COPY_WRITE_BUFFER, resized.handle()));
            GLU_COMPUTE_GL(glCopyBufferSubData(GL_SHADER_STORAGE_BUFFER, GL_COPY_WRITE_BUFFER, 0, 0,
                                               static_cast<GLsizeiptr>(detail::lesser(size(), new_size))));
            GLU_COMPUTE_GL(glBindBuffer(GL_COPY_WRITE_BUFFER, copy_target));
        }
        *this = std::move(resized);
    }

    /// Sets every whole uint to `value`.
    void clear(GLuint value)
    {
        // Uploads, because a clear can land after a later upload: see Buffer::zero().
        const std::vector<GLuint> words(size() / sizeof(GLuint), value);
        write_data(words.data(), words.size() * sizeof(GLuint));
    }

    /// Overwrites the first `bytes`. Returns false, and says so on stderr, if the buffer is shorter.
    bool write_data(const void* data, size_t bytes)
    {
        if (bytes > size())
        {
            std::string message;
            detail::append(message, "glu::ShaderStorageBuffer: ", bytes, " bytes do not fit in ", size(), "\n");
            std::fputs(message.c_str(), stderr);
            return false;
        }
        const detail::BindingGuard guard;
        m_buffer.bind_for_update();
        GLU_COMPUTE_GL(glBufferSubData(GL_SHADER_STORAGE_BUFFER, 0, static_cast<GLsizeiptr>(bytes), data));
        return true;
    }

    /// Waits for the GPU and reads back every whole T.
    template <typename T>
    [[nodiscard]] std::vector<T> get_data() const
    {
        std::vector<T> data(size() / sizeof(T));
        if (data.empty())
            return data;
        const detail::BindingGuard guard;
        m_buffer.bind_for_update();
        const auto bytes = static_cast<GLsizeiptr>(data.size() * sizeof(T));
        GLU_COMPUTE_GL(glGetBufferSubData(GL_SHADER_STORAGE_BUFFER, 0, bytes, data.data()));
        return data;
    }

    /// Binds `bytes` from `offset` to a shader storage binding. 0 bytes means all the rest.
    void bind(GLuint index, size_t bytes = 0, size_t offset = 0) const
    {
        if (bytes == 0 && offset == 0)
            GLU_COMPUTE_GL(glBindBufferBase(GL_SHADER_STORAGE_BUFFER, index, handle()));
        else
            GLU_COMPUTE_GL(glBindBufferRange(GL_SHADER_STORAGE_BUFFER, index, handle(), static_cast<GLintptr>(offset),
                                             static_cast<GLsizeiptr>(bytes != 0 ? bytes : size() - offset)));
    }

private:
    detail::Buffer m_buffer;
};

/// The GPU time, in nanoseconds, of the commands that `work` issues. Waits for them.
template <typename Work>
uint64_t measure_gl_elapsed_time(Work&& work)
{
    GLuint query = 0;
    GLuint64 nanoseconds = 0;
    GLU_COMPUTE_GL(glGenQueries(1, &query));
    GLU_COMPUTE_GL(glBeginQuery(GL_TIME_ELAPSED, query));
    work();
    GLU_COMPUTE_GL(glEndQuery(GL_TIME_ELAPSED));
    GLU_COMPUTE_GL(glGetQueryObjectui64v(query, GL_QUERY_RESULT, &nanoseconds));
    GLU_COMPUTE_GL(glDeleteQueries(1, &query));
    return nanoseconds;
}

/// Prints each T with its index, on one line of stdout.
template <typename T>
void print_buffer(const ShaderStorageBuffer& buffer)
{
    std::string line;
    size_t index = 0;
    for (const T& value : buffer.get_data<T>())
        detail::append(line, "(", index++, ") ", std::to_string(value), ", ");
    std::puts(line.c_str());
}

/// The same for uints, in hexadecimal.
inline void print_buffer_hex(const ShaderStorageBuffer& buffer)
{
    unsigned index = 0;
    for (const GLuint value : buffer.get_data<GLuint>())
        std::printf("(%u) %08x, ", index++, value);
    std::puts("");
}

GLU_COMPUTE_END
