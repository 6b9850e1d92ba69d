#pragma once

#include <glad/gl.h>

#include <functional>
#include <type_traits>
#include <utility>

namespace test
{
/// Replaces one of glad's function pointers while it lives. Hooks nest: inside the body, the function's own name calls
/// whatever was there before.
///
///     Hook<glFlush> count([&] { ++flushes; glFlush(); });
template <auto& Pointer, typename = std::remove_reference_t<decltype(Pointer)>>
class Hook;

template <auto& Pointer, typename Result, typename... Arguments>
class Hook<Pointer, Result(GLAD_API_PTR*)(Arguments...)>
{
public:
    template <typename Body>
    Hook(Body body) : m_body(std::move(body))
    {
        enter();
    }
    Hook(const Hook&) = delete;
    Hook& operator=(const Hook&) = delete;
    ~Hook() { leave(); }

private:
    struct Suspension
    {
        Hook* hook;
        ~Suspension() { hook->enter(); }
    };

    static Result GLAD_API_PTR trampoline(Arguments... arguments)
    {
        const Suspension suspension{s_innermost};
        suspension.hook->leave();
        return suspension.hook->m_body(arguments...);
    }

    void enter()
    {
        Pointer = trampoline;
        s_innermost = this;
    }

    void leave()
    {
        Pointer = m_outer_pointer;
        s_innermost = m_outer;
    }

    static inline Hook* s_innermost = nullptr;

    std::function<Result(Arguments...)> m_body;
    Hook* m_outer = s_innermost;
    Result(GLAD_API_PTR* m_outer_pointer)(Arguments...) = Pointer;
};
} // namespace test
