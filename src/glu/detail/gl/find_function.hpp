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
using FunctionOfUint = void(__stdcall*)(GLuint);
using GetProcAddressFunction = FunctionOfUint(__stdcall*)(const char*);
#else
using FunctionOfUint = void (*)(GLuint);
using GetProcAddressFunction = FunctionOfUint (*)(const char*);
#endif

// An extension's function, which the engine's loader may lack, or null. It comes from the window system's library
// that the process has loaded, so glu links none.
inline FunctionOfUint find_function([[maybe_unused]] const char* name)
{
#if defined(GLU_COMPUTE_HAS_WGL)
    if (HINSTANCE__* library = GetModuleHandleA("opengl32.dll"))
    {
        const auto getter = reinterpret_cast<void (*)()>(GetProcAddress(library, "wglGetProcAddress"));
        return reinterpret_cast<GetProcAddressFunction>(getter)(name);
    }
#elif defined(GLU_COMPUTE_HAS_DLOPEN)
    // Under libglvnd, a function from either serves the contexts of both.
    struct Library
    {
        const char* file;
        const char* getter;
    };
    for (const auto& [file, getter] :
         {Library{"libGLX.so.0", "glXGetProcAddress"}, {"libEGL.so.1", "eglGetProcAddress"}})
        if (void* library = dlopen(file, RTLD_LAZY | RTLD_NOLOAD))
        {
            const FunctionOfUint function = reinterpret_cast<GetProcAddressFunction>(dlsym(library, getter))(name);
            dlclose(library);
            return function;
        }
#endif
    return nullptr;
}

} // namespace detail
GLU_COMPUTE_END
