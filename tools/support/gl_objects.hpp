// The few GL objects that the examples and the benchmark need of their own.
#pragma once

#include <glad/gl.h>

#include <cstddef>
#include <initializer_list>
#include <stdexcept>
#include <string>
#include <utility>
#include <vector>

namespace support
{
inline void throw_on_gl_error()
{
    if (const GLenum error = glGetError())
    {
        throw std::runtime_error("GL error " + std::to_string(error));
    }
}

class Buffer
{
public:
    explicit Buffer(size_t bytes, const void* data = nullptr)
    {
        glGenBuffers(1, &m_name);
        glBindBuffer(GL_COPY_WRITE_BUFFER, m_name);
        glBufferData(GL_COPY_WRITE_BUFFER, static_cast<GLsizeiptr>(bytes), data, GL_STATIC_DRAW);
    }

    template <typename T>
    explicit Buffer(const std::vector<T>& data) : Buffer(data.size() * sizeof(T), data.data())
    {
    }

    Buffer(Buffer&& other) noexcept : m_name(std::exchange(other.m_name, 0)) {}
    ~Buffer() { glDeleteBuffers(1, &m_name); }

    GLuint name() const { return m_name; }

    /// The first `count` elements. Waits for the GPU.
    template <typename T>
    std::vector<T> read(size_t count) const
    {
        std::vector<T> data(count);
        glBindBuffer(GL_COPY_READ_BUFFER, m_name);
        glGetBufferSubData(GL_COPY_READ_BUFFER, 0, static_cast<GLsizeiptr>(count * sizeof(T)), data.data());
        return data;
    }

private:
    GLuint m_name = 0;
};

/// The constructors throw std::runtime_error with the compiler's message.
class Program
{
public:
    explicit Program(const std::string& compute) { link({{GL_COMPUTE_SHADER, compute}}); }

    Program(const std::string& vertex, const std::string& fragment)
    {
        link({{GL_VERTEX_SHADER, vertex}, {GL_FRAGMENT_SHADER, fragment}});
    }

    Program(const Program&) = delete;
    Program& operator=(const Program&) = delete;
    ~Program() { glDeleteProgram(m_name); }

    GLuint name() const { return m_name; }

private:
    void link(std::initializer_list<std::pair<GLenum, std::string>> stages) const
    {
        std::string messages;
        char log[4096] = {};
        for (const auto& [stage, source] : stages)
        {
            const GLuint shader = glCreateShader(stage);
            const char* text = source.c_str();
            glShaderSource(shader, 1, &text, nullptr);
            glCompileShader(shader);
            glGetShaderInfoLog(shader, sizeof log, nullptr, log);
            messages += log;
            glAttachShader(m_name, shader);
            glDeleteShader(shader);
        }
        glLinkProgram(m_name);
        GLint linked = GL_FALSE;
        glGetProgramiv(m_name, GL_LINK_STATUS, &linked);
        if (linked == GL_FALSE)
        {
            glGetProgramInfoLog(m_name, sizeof log, nullptr, log);
            glDeleteProgram(m_name);
            throw std::runtime_error(messages + log);
        }
    }

    GLuint m_name = glCreateProgram();
};

/// Readings of the GPU's clock, numbered from 0 since the last `clear`.
class Timestamps
{
public:
    Timestamps() = default;
    Timestamps(const Timestamps&) = delete;
    Timestamps& operator=(const Timestamps&) = delete;
    ~Timestamps() { glDeleteQueries(static_cast<GLsizei>(m_queries.size()), m_queries.data()); }

    void clear() { m_marks = 0; }

    /// Notes when the GPU has finished the commands so far.
    void mark()
    {
        if (m_marks == m_queries.size())
        {
            glGenQueries(1, &m_queries.emplace_back());
        }
        glQueryCounter(m_queries[m_marks++], GL_TIMESTAMP);
    }

    /// Whether the marks up to `index` can be read without waiting.
    bool has_passed(size_t index) const { return read(index, GL_QUERY_RESULT_AVAILABLE) != 0; }

    /// From mark `index` to the next. Waits for the GPU.
    double microseconds_after(size_t index) const
    {
        return static_cast<double>(read(index + 1, GL_QUERY_RESULT) - read(index, GL_QUERY_RESULT)) / 1000;
    }

private:
    GLint64 read(size_t index, GLenum field) const
    {
        GLint64 value = 0;
        glGetQueryObjecti64v(m_queries[index], field, &value);
        return value;
    }

    std::vector<GLuint> m_queries;
    size_t m_marks = 0;
};
} // namespace support
