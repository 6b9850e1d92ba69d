#pragma once

#include "window_system.hpp"

GLU_COMPUTE_BEGIN
namespace detail
{

// Where GL calls come from. Two callers that share a thread or a context cannot make calls at the same time.
struct Caller
{
    uint64_t thread = 0;
    const void* context = nullptr; // Null if the window system does not tell.

    // Unlike a std::thread::id, the number is never reused by a later thread. The counter starts from its own address,
    // because each Windows DLL has a separate counter.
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
