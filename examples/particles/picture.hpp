#pragma once

#include <glad/gl.h>

#include <cstdint>
#include <string>
#include <vector>

namespace particles
{
/// A texture to draw into.
class Picture
{
public:
    Picture(GLenum format, int width, int height);
    Picture(const Picture&) = delete;
    Picture& operator=(const Picture&) = delete;
    ~Picture();

    int width() const { return m_width; }
    int height() const { return m_height; }
    GLuint texture() const { return m_texture; }

    void draw_into() const;
    void show_in_window() const;

    /// RGB, from the bottom row up. Waits for the GPU.
    std::vector<uint8_t> read() const;

    /// Throws std::runtime_error where the file cannot be written.
    void save_png(const std::string& path) const;

private:
    int m_width;
    int m_height;
    GLuint m_texture = 0;
    GLuint m_framebuffer = 0;
};
} // namespace particles
