#pragma once

#include "input.hpp"

namespace test
{
/// A 2D texture that was given no parameters, so that it is incomplete under its own filter.
class Texture
{
public:
    Texture(GLenum internal_format, size_t width, size_t height, GLenum format, GLenum type, const void* texels);
    Texture(const Texture&) = delete;
    Texture& operator=(const Texture&) = delete;
    ~Texture() { glDeleteTextures(1, &m_name); }

    /// Stays bound to the active unit.
    void bind() const { glBindTexture(GL_TEXTURE_2D, m_name); }
    GLuint name() const { return m_name; }

private:
    GLuint m_name = 0;
};

/// An operand that a call only reads, stored and computed as an Input says, with a twin on the CPU.
class Source
{
public:
    /// Gives the `wanted` elements, or others as near as the storage allows, on which sums and products stay exact.
    Source(const char* name, DataType type, const Input& input, const Elements& wanted);

    View view() const { return m_view; }
    size_t capacity() const { return m_capacity; }
    size_t size() const { return m_elements.size(); }
    /// Mapped, and with those that the filter drops.
    const Elements& elements() const { return m_elements; }
    bool keeps(size_t i) const { return m_kept[i]; }
    /// With `filler` in place of those that the filter drops.
    Elements elements_or(const Element& filler) const;

private:
    void store_packed(const char* name, DataType type, const Layout& layout, Packing packing);
    void store_in_texture(DataType type, bool transposed);
    Words shuffle();
    void read_through(Words places, const Layout& layout);
    void filter(DataType type);

    size_t m_capacity;
    Elements m_elements;
    std::vector<bool> m_kept;
    View m_view{0, 0};
    std::optional<Operand> m_buffer;
    std::optional<Operand> m_indices;
    std::optional<Operand> m_count;
    std::optional<Texture> m_texture;
};
} // namespace test
