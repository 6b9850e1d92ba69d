#pragma once

#include "native_context.hpp"

#include <glad/gl.h>

#include <memory>
#include <string>

struct GLFWwindow;

namespace support
{
/// A current OpenGL 4.3+ core context with glad loaded: from GLFW where there is that and a display, else from EGL or
/// WGL, with nothing to draw on. The constructors throw std::runtime_error where none works.
class Context
{
public:
    /// For compute alone: the window, if there is one, stays hidden.
    Context();
    Context(int width, int height, const char* title);

    /// Null where there is no display.
    GLFWwindow* window() const { return m_window; }

    /// Attaches the context to this thread, or leaves the thread with none.
    void set_current(bool current) { m_native->set_current(current); }

    /// The renderer and the version, as the driver names them.
    const std::string& description() const { return m_description; }

private:
    explicit Context(GLFWwindow* window);

    GLFWwindow* m_window;
    std::unique_ptr<NativeContext> m_native;
    std::string m_description;
};
} // namespace support
