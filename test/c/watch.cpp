#include "watch.hpp"

#include <glad/gl.h>

#include "gl_functions.hpp"

#include <string_view>
#include <type_traits>
#include <utility>

namespace test
{
namespace
{
Activity activity;
size_t allocations_allowed = SIZE_MAX;
thread_local bool counts_allocations = false;

struct CountingAllocations
{
    bool outer;
    explicit CountingAllocations(bool counts) : outer(std::exchange(counts_allocations, counts)) {}
    ~CountingAllocations() { counts_allocations = outer; }
};

template <auto& Pointer, typename Signature>
struct Watched;

template <auto& Pointer, typename Result, typename... Parameters>
struct Watched<Pointer, Result(Parameters...)>
{
    static_assert(std::is_same_v<decltype(Pointer), Result(GLAD_API_PTR*&)(Parameters...)>,
                  "gl_functions.hpp disagrees with glad");

    static inline std::string_view name;

    static Result GLAD_API_PTR call(Parameters... arguments)
    {
        activity.queries += name.substr(0, 5) == "glGet" || name.substr(0, 4) == "glIs";
        activity.links += name == "glLinkProgram";
        activity.buffer_allocations += name == "glBufferData";
        if (name == "glDispatchCompute")
        {
            ++activity.dispatches;
            activity.exit_barriers = 0;
        }
        if constexpr (std::is_same_v<void(Parameters...), void(GLbitfield)>)
            activity.exit_barriers |= name == "glMemoryBarrier" ? (arguments, ...) : 0;
        const CountingAllocations in_driver(false);
        return Pointer(arguments...);
    }

    static glu_gl_function named(std::string_view its_name)
    {
        name = its_name;
        return Pointer ? reinterpret_cast<glu_gl_function>(call) : nullptr;
    }
};
} // namespace

glu_gl_function get_watched_proc_address(const char* name)
{
#define FIND(Result, function, parameters)                                                                             \
    if (name == std::string_view(#function))                                                                           \
        return Watched<function, Result parameters>::named(#function);
    GLU_COMPUTE_GL_FUNCTIONS(FIND)
#undef FIND
    return nullptr;
}

Activity watch(const std::function<void()>& calls, size_t heap_budget)
{
    activity = {};
    allocations_allowed = heap_budget;
    const CountingAllocations in_library(true);
    calls();
    return activity;
}

bool admit_heap_allocation()
{
    return !counts_allocations || activity.heap_allocations++ < allocations_allowed;
}
} // namespace test
