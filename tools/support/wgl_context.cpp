#include "wgl_context.hpp"

#include <windows.h>

#include <stdexcept>

namespace support
{
namespace
{
// From WGL_ARB_create_context, which the Windows SDK does not declare.
using CreateContext = HGLRC(WINAPI*)(HDC surface, HGLRC shared, const int* attributes);
constexpr int major_version = 0x2091;
constexpr int minor_version = 0x2092;

// The driver has the functions past OpenGL 1.1, and Windows' own library the rest.
NativeContext::Function find_function(const char* name)
{
    const PROC function = wglGetProcAddress(name);
    return reinterpret_cast<NativeContext::Function>(function ? function
                                                              : GetProcAddress(GetModuleHandleA("opengl32.dll"), name));
}

// Only a current context, of any version, gives out the function that asks for a particular one.
HGLRC create_core_context(HDC surface)
{
    const HGLRC first = wglCreateContext(surface);
    wglMakeCurrent(surface, first);
    const auto create = reinterpret_cast<CreateContext>(find_function("wglCreateContextAttribsARB"));
    HGLRC context = nullptr;
    for (const GlVersion& version : gl_versions)
    {
        // WGL's default profile is core.
        const int attributes[] = {major_version, version.major, minor_version, version.minor, 0};
        if (create && !context)
            context = create(surface, nullptr, attributes);
    }
    wglDeleteContext(first);
    return context;
}

class WglContext final : public NativeContext
{
public:
    WglContext()
    {
        PIXELFORMATDESCRIPTOR format{};
        format.nSize = sizeof format;
        format.nVersion = 1;
        format.dwFlags = PFD_DRAW_TO_WINDOW | PFD_SUPPORT_OPENGL;
        SetPixelFormat(m_surface, ChoosePixelFormat(m_surface, &format), &format);
        m_context = create_core_context(m_surface);
        if (!m_context)
            throw std::runtime_error("WGL found no driver with OpenGL 4.3 or newer");
        set_current(true);
    }

    ~WglContext() override { wglDeleteContext(m_context); }

    void set_current(bool current) override { wglMakeCurrent(m_surface, current ? m_context : nullptr); }
    Loader loader() const override { return find_function; }

private:
    std::unique_ptr<HWND__, decltype(&DestroyWindow)> m_window{
        CreateWindowA("STATIC", "glu", WS_POPUP, 0, 0, 64, 64, nullptr, nullptr, nullptr, nullptr), DestroyWindow};
    HDC m_surface = GetDC(m_window.get());
    HGLRC m_context = nullptr;
};
} // namespace

std::unique_ptr<NativeContext> make_wgl_context()
{
    return std::make_unique<WglContext>();
}
} // namespace support
