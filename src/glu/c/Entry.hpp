#pragma once

#include "Arguments.hpp"

#include <variant>

struct glu_functor
{
    std::variant<glu::Reduce, glu::BlellochScan, glu::RadixSort, glu::CountIf, glu::Compact, glu::Copy,
                 glu::ReduceByKey, glu::Histogram, glu::TopK, glu::Search>
        object;
    glu::detail::c_layer::Listener listener;
    const char* creator; // For messages.
};

GLU_COMPUTE_BEGIN
namespace detail::c_layer
{

// One run of a C function: once its arguments are read, it passes them on to C++.
class Entry : public Arguments
{
public:
    explicit Entry(const char* function) : Arguments(function, {}) {}

    Entry(const char* function, const glu_config* config)
        : Arguments(function, config ? Listener{config->on_error, config->user_data} : Listener{})
    {
    }

    Entry(const char* function, glu_functor* functor)
        : Arguments(function, functor ? functor->listener : Listener{}), m_functor(functor)
    {
        require("the functor", functor);
    }

    // A handle for what `make` returns. `make` reads the arguments itself, as doing so allocates.
    template <typename Handle, typename Make, typename... Rest>
    Handle* create(const Make& make, const Rest&... rest)
    {
        return attempt(
            [&]
            {
                auto object = make();
                return attempt([&] { return new Handle{std::move(object), rest...}; });
            });
    }

    template <typename Make>
    glu_functor* create_functor(const Make& make)
    {
        return create<glu_functor>(make, m_listener, m_function);
    }

    // The operands' types pick the overload.
    template <typename Kind, typename... Operands>
    bool call(std::common_type_t<bool (Kind::*)(Operands...)> method, const Operands&... operands)
    {
        Kind* const object = m_functor ? std::get_if<Kind>(&m_functor->object) : nullptr;
        if (m_functor && !object)
            refuse(GLU_ERROR_BAD_ARGUMENT, "a functor from %s does not take this call", m_functor->creator);
        return needing_gl().attempt([&] { return (object->*method)(operands...); });
    }

    // For what every kind of functor has.
    template <typename Work>
    auto visit(const Work& work)
    {
        return attempt([&] { return std::visit(work, m_functor->object); });
    }

    template <typename T>
    bool set(const char* name, const T* values, size_t count)
    {
        return visit([&](Functor& any) { return set_uniform(any, name, values, count * sizeof(T), scalar_of<T>()); });
    }

    Entry& needing_gl()
    {
        if (!gl.is_loaded())
            refuse(GLU_ERROR_NO_CONTEXT, "%s has not succeeded yet", "glu_load_gl");
        return *this;
    }

private:
    glu_functor* m_functor = nullptr;
};

} // namespace detail::c_layer
GLU_COMPUTE_END
