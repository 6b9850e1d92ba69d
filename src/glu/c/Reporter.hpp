#pragma once

#include "enums.hpp"

#include <new>

GLU_COMPUTE_BEGIN
namespace detail::c_layer
{

// Has a fixed size, so that running out of memory can be reported too.
struct LastError
{
    glu_error code = GLU_ERROR_NONE;
    std::array<char, 4096> message{};
};

inline thread_local LastError last_error;

// Where a functor's errors go. It is also the handler of its C++ Config.
struct Listener
{
    decltype(glu_config::on_error) on_error = nullptr;
    void* user_data = nullptr;

    void operator()(const Error& error) const { tell(to_c(error.code), error.message.c_str()); }

    void tell(glu_error code, const char* message) const
    {
        last_error.code = code;
        std::snprintf(last_error.message.data(), last_error.message.size(), "%s", message);
        if (on_error)
            on_error(code, message, user_data);
        else
            std::fprintf(stderr, "%s\n", message);
    }
};

// Turns an exception into a code. The library throws none of its own, so any comes from the heap or from a callback.
template <typename Work>
glu_error contain(const Work& work)
{
#if defined(__cpp_exceptions) || defined(_CPPUNWIND)
    try
    {
        work();
    }
    catch (const std::bad_alloc&)
    {
        return GLU_ERROR_OUT_OF_MEMORY;
    }
    catch (...)
    {
        return GLU_ERROR_BAD_ARGUMENT;
    }
#else
    work();
#endif
    return GLU_ERROR_NONE;
}

// Reports the failures of one C function that the C++ library cannot see. Only the first is reported, so a function can
// read all its arguments without testing each.
class Reporter
{
public:
    Reporter(const char* function, Listener listener) : m_listener(listener), m_function(function) {}

    // `format` is printf's.
    template <typename... Values>
    void refuse(glu_error code, const char* format, Values... values)
    {
        if (std::exchange(m_is_refused, true))
            return;
        std::array<char, 256> message{};
        const auto used = static_cast<size_t>(std::snprintf(message.data(), message.size(), "%s: ", m_function));
        std::snprintf(&message[used], message.size() - used, format, values...);
        if (Rehearsal* rehearsal = Rehearsal::of_thread())
            ++rehearsal->refusals;
        contain([&] { m_listener.tell(code, message.data()); });
    }

    // What `work` returns, or zero if there has been a refusal or it throws.
    template <typename Work>
    auto attempt(const Work& work)
    {
        decltype(work()) result{};
        if (m_is_refused)
            return result;
        if (const glu_error code = contain([&] { result = work(); }))
            refuse(code, "%s", code == GLU_ERROR_OUT_OF_MEMORY ? "the heap is out of memory" : "a callback threw");
        return result;
    }

protected:
    Listener m_listener;
    const char* m_function;

private:
    bool m_is_refused = false;
};

} // namespace detail::c_layer
GLU_COMPUTE_END
