#pragma once

#include "platform.hpp"

GLU_COMPUTE_BEGIN
namespace detail
{

// Never 0. Unlike a std::thread::id, it does not pass to a later thread. The counter starts from its own address, as
// each Windows DLL has one.
GLU_COMPUTE_VISIBLE inline uint64_t this_thread()
{
    static std::atomic<uint64_t> last{uint64_t{reinterpret_cast<uintptr_t>(&last)} << 16};
    static thread_local const uint64_t number = ++last;
    return number;
}

} // namespace detail
GLU_COMPUTE_END
