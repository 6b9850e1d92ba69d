#pragma once

namespace support
{
struct GlVersion
{
    int major;
    int minor;
};

/// The core profiles to ask for, best first.
inline constexpr GlVersion gl_versions[] = {{4, 6}, {4, 5}, {4, 3}};

/// An OpenGL context from one window system. It loads no GL function, so it works with any loader.
class NativeContext
{
public:
    using Function = void (*)();
    using Loader = Function (*)(const char* name);

    NativeContext() = default;
    NativeContext(const NativeContext&) = delete;
    NativeContext& operator=(const NativeContext&) = delete;
    virtual ~NativeContext() = default;

    virtual void set_current(bool current) = 0;
    virtual Loader loader() const = 0;
};
} // namespace support
