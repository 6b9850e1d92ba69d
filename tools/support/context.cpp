#include "context.hpp"

#include "egl_context.hpp"
#include "wgl_context.hpp"

#ifdef GLU_WITH_GLFW
#include <GLFW/glfw3.h>
#endif

#include <stdexcept>

namespace support
{
namespace
{
#ifdef GLU_WITH_GLFW
class GlfwContext final : public NativeContext
{
public:
    explicit GlfwContext(GLFWwindow* window) : m_window(window) { set_current(true); }

    // GLFW stays initialised, since terminating it would take other contexts along.
    ~GlfwContext() override { glfwDestroyWindow(m_window); }

    void set_current(bool current) override { glfwMakeContextCurrent(current ? m_window : nullptr); }
    Loader loader() const override { return glfwGetProcAddress; }

private:
    GLFWwindow* m_window;
};

GLFWwindow* open_window(int width, int height, const char* title, bool visible)
{
    if (!glfwInit())
        return nullptr;
    glfwWindowHint(GLFW_VISIBLE, visible ? GLFW_TRUE : GLFW_FALSE);
    glfwWindowHint(GLFW_OPENGL_PROFILE, GLFW_OPENGL_CORE_PROFILE);
    for (const GlVersion& version : gl_versions)
    {
        glfwWindowHint(GLFW_CONTEXT_VERSION_MAJOR, version.major);
        glfwWindowHint(GLFW_CONTEXT_VERSION_MINOR, version.minor);
        if (GLFWwindow* window = glfwCreateWindow(width, height, title, nullptr, nullptr))
            return window;
    }
    return nullptr;
}
#else
GLFWwindow* open_window(int, int, const char*, bool)
{
    return nullptr;
}
#endif

std::unique_ptr<NativeContext> make_native_context([[maybe_unused]] GLFWwindow* window)
{
#ifdef GLU_WITH_GLFW
    if (window)
        return std::make_unique<GlfwContext>(window);
#endif
#if defined(__linux__)
    return make_egl_context();
#elif defined(_WIN32)
    return make_wgl_context();
#else
    throw std::runtime_error("GLFW found no driver with OpenGL 4.3 or newer");
#endif
}

std::string gl_string(GLenum name)
{
    return reinterpret_cast<const char*>(glGetString(name));
}
} // namespace

Context::Context() : Context(open_window(64, 64, "glu", false)) {}

Context::Context(int width, int height, const char* title) : Context(open_window(width, height, title, true)) {}

Context::Context(GLFWwindow* window) : m_window(window), m_native(make_native_context(window))
{
    if (!gladLoadGL(m_native->loader()))
        throw std::runtime_error("glad could not load OpenGL");
    m_description = gl_string(GL_RENDERER) + ", OpenGL " + gl_string(GL_VERSION);
}
} // namespace support
