// For checks that run the manual's recipes as they stand on the page. snippets.py names those.
#pragma once

#include "host.hpp"
#include "snippet_names.hpp"

#include <algorithm>
#include <deque>
#include <numeric>
#include <random>

using Words = std::vector<uint32_t>;

inline uint32_t random_below(uint32_t limit)
{
    static std::mt19937 engine;
    return static_cast<uint32_t>(engine() % limit);
}

/// The buffers behind the names that one recipe uses.
class Buffers
{
public:
    template <typename T>
    GLuint holding(const std::vector<T>& data)
    {
        return m_buffers.emplace_back(data).handle();
    }

    GLuint of_words(size_t words) { return holding(Words(words, 0xdeadbeef)); }

private:
    std::deque<glu::ShaderStorageBuffer> m_buffers;
};

template <typename T = uint32_t>
std::vector<T> first_of(GLuint name, size_t length)
{
    std::vector<T> data(length);
    glBindBuffer(GL_COPY_READ_BUFFER, name);
    glGetBufferSubData(GL_COPY_READ_BUFFER, 0, static_cast<GLsizeiptr>(data.size() * sizeof(T)), data.data());
    return data;
}

template <typename T>
bool starts_with(GLuint name, const std::vector<T>& expected)
{
    return first_of<T>(name, expected.size()) == expected;
}

template <bool (*IsRight)(Buffers&)>
bool passes(host::Loader loader)
{
    Buffers buffers;
    count = 3000;
    return gladLoadGL(loader) && IsRight(buffers) && glGetError() == GL_NO_ERROR;
}
