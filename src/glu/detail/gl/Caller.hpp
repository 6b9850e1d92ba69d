#pragma once

#include "window_system.hpp"

GLU_COMPUTE_BEGIN
namespace detail
{

// Where GL calls come from. Two that have the thread or the context in common cannot make them at the same time.
struct Caller
{
    uint64_t thread = 0;
    const void* context = nullptr; // Null if the window system does not tell.

    // Unlike a std::thread::id, the number does not pass to a later thread. It counts from an address, as each Windows
    // DLL has a counter.
    GLU_COMPUTE_VISIBLE static Caller here()
    {
        static std::atomic<uint64_t> last{uint64_t{reinterpret_cast<uintptr_t>(&last)} << 16};
        static thread_local const uint64_t number = ++last;
        return {number, current_context()};
    }

    [[nodiscard]] bool excludes(const Caller& other) const
    {
        return thread == other.thread || (context && context == other.context);
    }
};

} // namespace detail
GLU_COMPUTE_END
