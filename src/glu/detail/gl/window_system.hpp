// What only the window system knows. It comes from the library that the process has loaded, so glu links none.

#pragma once

#include "../base/platform.hpp"

#if defined(_WIN32) && !defined(NO_STRICT)
#define GLU_COMPUTE_HAS_WGL
// As <windows.h> declares them, without its macros.
struct HINSTANCE__;
extern "C" __declspec(dllimport) HINSTANCE__* __stdcall GetModuleHandleA(const char*);
extern "C" __declspec(dllimport) intptr_t(__stdcall* __stdcall GetProcAddress(HINSTANCE__*, const char*))();
#elif defined(__linux__) && !(defined(__GLIBC__) && __GLIBC__ == 2 && __GLIBC_MINOR__ < 34) // Those need -ldl.
#define GLU_COMPUTE_HAS_DLOPEN
#include <dlfcn.h>
#endif

GLU_COMPUTE_BEGIN
namespace detail
{

#ifdef _WIN32
template <typename Result, typename... Parameters>
using SystemFunction = Result(__stdcall*)(Parameters...);
#else
template <typename Result, typename... Parameters>
using SystemFunction = Result (*)(Parameters...);
#endif

// Looks up `name` in WGL, or in both GLX and EGL. An entry is null if that library is not loaded.
template <typename Function>
std::array<Function, 2> window_system_functions([[maybe_unused]] const std::string& name)
{
    std::array<Function, 2> found{};
#if defined(GLU_COMPUTE_HAS_WGL)
    if (HINSTANCE__* library = GetModuleHandleA("opengl32.dll"))
        found[0] =
            reinterpret_cast<Function>(reinterpret_cast<void (*)()>(GetProcAddress(library, ("wgl" + name).c_str())));
#elif defined(GLU_COMPUTE_HAS_DLOPEN)
    // Never closed, so that the functions stay valid.
    if (void* library = dlopen("libGLX.so.0", RTLD_LAZY | RTLD_NOLOAD))
        found[0] = reinterpret_cast<Function>(dlsym(library, ("glX" + name).c_str()));
    if (void* library = dlopen("libEGL.so.1", RTLD_LAZY | RTLD_NOLOAD))
        found[1] = reinterpret_cast<Function>(dlsym(library, ("egl" + name).c_str()));
#endif
    return found;
}

// An extension's function, which the engine's loader may lack, or null. Under libglvnd, one from GLX or from EGL serves
// the contexts of both.
inline SystemFunction<void, GLuint> find_function(const char* name)
{
    using Getter = SystemFunction<SystemFunction<void, GLuint>, const char*>;
    for (const Getter get : window_system_functions<Getter>("GetProcAddress"))
        if (get)
            return get(name);
    return nullptr;
}

inline const void* current_context()
{
    static const auto getters = window_system_functions<SystemFunction<void*>>("GetCurrentContext");
    for (const auto get : getters)
        if (const void* context = get ? get() : nullptr)
            return context;
    return nullptr;
}

} // namespace detail
GLU_COMPUTE_END
