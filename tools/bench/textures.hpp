// Textures that stand in for a workload's buffers.
#pragma once

#include <glad/gl.h>

#include <map>

namespace bench
{
/// One for each buffer that it is asked about. The batch that warms up makes them.
class Textures
{
public:
    struct Shape
    {
        GLenum internal_format;
        GLenum format;
        GLenum type;
        size_t width;
        size_t height;
        size_t depth = 1;
    };

    explicit Textures(const Shape& shape) : m_shape(shape) {}
    Textures(const Textures&) = delete;
    Textures& operator=(const Textures&) = delete;

    ~Textures()
    {
        for (const auto& [buffer, texture] : m_names)
            glDeleteTextures(1, &texture);
    }

    /// It starts with the buffer's contents.
    GLuint of(GLuint buffer)
    {
        GLuint& texture = m_names[buffer];
        if (texture == 0)
            texture = make(buffer);
        return texture;
    }

    void copy_back(GLuint buffer)
    {
        glBindTexture(target(), of(buffer));
        glBindBuffer(GL_PIXEL_PACK_BUFFER, buffer);
        glGetTexImage(target(), 0, m_shape.format, m_shape.type, nullptr);
        glBindBuffer(GL_PIXEL_PACK_BUFFER, 0);
    }

private:
    GLenum target() const { return m_shape.depth > 1 ? GL_TEXTURE_3D : GL_TEXTURE_2D; }

    GLuint make(GLuint buffer) const
    {
        const auto size = [](size_t n) { return static_cast<GLsizei>(n); };
        const auto& [internal_format, format, type, width, height, depth] = m_shape;
        GLuint texture = 0;
        glGenTextures(1, &texture);
        glBindTexture(target(), texture);
        glTexParameteri(target(), GL_TEXTURE_MIN_FILTER, GL_NEAREST);
        glTexParameteri(target(), GL_TEXTURE_MAG_FILTER, GL_NEAREST);
        glBindBuffer(GL_PIXEL_UNPACK_BUFFER, buffer);
        if (depth > 1)
            glTexImage3D(target(), 0, size(internal_format), size(width), size(height), size(depth), 0, format, type,
                         nullptr);
        else
            glTexImage2D(target(), 0, size(internal_format), size(width), size(height), 0, format, type, nullptr);
        glBindBuffer(GL_PIXEL_UNPACK_BUFFER, 0);
        return texture;
    }

    Shape m_shape;
    std::map<GLuint, GLuint> m_names;
};
} // namespace bench
