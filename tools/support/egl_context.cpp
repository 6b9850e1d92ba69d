#include "egl_context.hpp"

#include <EGL/egl.h>
#include <EGL/eglext.h>

#include <cstdlib>
#include <cstring>
#include <stdexcept>
#include <vector>

namespace support
{
namespace
{
class EglContext final : public NativeContext
{
public:
    EglContext(EGLDisplay display, EGLContext context) : m_display(display), m_context(context) { set_current(true); }

    // The display stays initialised: EGL hands the same one to every context of the process.
    ~EglContext() override
    {
        if (eglGetCurrentContext() == m_context)
            set_current(false);
        eglDestroyContext(m_display, m_context);
    }

    void set_current(bool current) override
    {
        eglMakeCurrent(m_display, EGL_NO_SURFACE, EGL_NO_SURFACE, current ? m_context : EGL_NO_CONTEXT);
    }

    Loader loader() const override { return eglGetProcAddress; }

private:
    EGLDisplay m_display;
    EGLContext m_context;
};

std::vector<EGLDisplay> gpu_displays()
{
    const auto query_devices = reinterpret_cast<PFNEGLQUERYDEVICESEXTPROC>(eglGetProcAddress("eglQueryDevicesEXT"));
    const auto query_string =
        reinterpret_cast<PFNEGLQUERYDEVICESTRINGEXTPROC>(eglGetProcAddress("eglQueryDeviceStringEXT"));
    constexpr EGLint max_devices = 16;
    EGLDeviceEXT devices[max_devices];
    EGLint count = 0;
    if (!query_devices || !query_string || !query_devices(max_devices, devices, &count))
        return {};

    std::vector<EGLDisplay> displays;
    for (EGLint i = 0; i < count; ++i)
    {
        const char* extensions = query_string(devices[i], EGL_EXTENSIONS);
        if (extensions && !std::strstr(extensions, "EGL_MESA_device_software"))
            displays.push_back(eglGetPlatformDisplay(EGL_PLATFORM_DEVICE_EXT, devices[i], nullptr));
    }
    return displays;
}

std::unique_ptr<NativeContext> try_display(EGLDisplay display)
{
    if (!eglInitialize(display, nullptr, nullptr) || !eglBindAPI(EGL_OPENGL_API))
        return nullptr;
    for (const GlVersion& version : gl_versions)
    {
        // EGL's default profile is core.
        const EGLint attributes[] = {EGL_CONTEXT_MAJOR_VERSION, version.major, EGL_CONTEXT_MINOR_VERSION, version.minor,
                                     EGL_NONE};
        if (EGLContext context = eglCreateContext(display, EGL_NO_CONFIG_KHR, EGL_NO_CONTEXT, attributes))
            return std::make_unique<EglContext>(display, context);
    }
    return nullptr;
}
} // namespace

std::unique_ptr<NativeContext> make_egl_context()
{
    // Naming a device would override Mesa's switch for software rendering.
    if (!std::getenv("LIBGL_ALWAYS_SOFTWARE"))
    {
        for (EGLDisplay display : gpu_displays())
        {
            if (auto context = try_display(display))
                return context;
        }
    }
    if (auto context = try_display(eglGetPlatformDisplay(EGL_PLATFORM_SURFACELESS_MESA, nullptr, nullptr)))
        return context;
    throw std::runtime_error("EGL found no driver with OpenGL 4.3 or newer");
}
} // namespace support
