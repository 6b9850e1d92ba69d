#pragma once

#include "../../View.hpp"
#include "../program/ProgramSet.hpp"
#include "Rehearsal.hpp"
#include "Runner.hpp"

GLU_COMPUTE_BEGIN
namespace detail
{

class Call;

namespace functor_base
{
class Functor;
}

// What Functor::set() does, for a caller whose value has a size that is known only at run time.
inline bool set_uniform(functor_base::Functor& functor, const char* name, const void* data, size_t bytes,
                        Scalar scalar);

// A base class opens its namespace to argument-dependent lookup from the user's code, so this one has its own.
namespace functor_base
{

// What all functors share. They move and do not copy, and their constructors make no GL call.
class Functor
{
public:
    Functor(Functor&&) noexcept = default;
    Functor& operator=(Functor&&) noexcept = default;

    /// Sets a uniform that a preamble declares outside any block, or one element or member of it. `value` is a scalar,
    /// an array, or any trivially copyable value of the right size. It holds until set again, and causes no recompile.
    /// The value's size and type are checked by the call that reads the uniform.
    template <typename T>
    bool set(const char* name, const T& value)
    {
        static_assert(std::is_trivially_copyable_v<T> && !std::is_pointer_v<T>, "set() takes the value itself");
        if constexpr (std::is_same_v<T, bool>)
            return set(name, static_cast<GLuint>(value));
        else
            return set_uniform(*this, name, std::addressof(value), sizeof value, scalar_of<T>());
    }

    /// Like glu::rehearse(), but for this functor alone. Its calls inside `calls` are checked, compile every program
    /// that their kind can need, and allocate for their size and all smaller ones, but do not run. Calls on other
    /// functors do run.
    template <typename Calls, typename = std::enable_if_t<std::is_invocable_v<Calls&>>>
    bool reserve(Calls&& calls)
    {
        return rehearsal() ? accepts(calls) : accepts_at(Rehearsal::Pace::Wait, calls);
    }

    /// The GPU memory that the functor holds.
    [[nodiscard]] size_t scratch_bytes() const { return m_runner.held_bytes(); }

    /// Frees the functor's memory, and the programs that no other functor holds. It stays usable, in any context.
    void release()
    {
        m_programs.release();
        m_runner = Runner();
    }

    /// The path that calls take in the current context. It turns Portable if the driver fails to build a tuned kernel.
    Path path() { return has_context() && m_runner.device(m_config).subgroups ? Path::Tuned : Path::Portable; }

protected:
    explicit Functor(Config config) : m_config(std::move(config)) {}
    ~Functor() = default;

    // reserve(max_count): compiles and allocates for the `plain` calls, and only allocates for the `others`. Both take
    // their operands from imaginary().
    template <typename Plain, typename Others>
    bool reserve_for(const Plain& plain, const Others& others)
    {
        return accepts_at(Rehearsal::Pace::Skip, others) && reserve(plain);
    }

    // reserve(max_count) for a functor that reduces a whole view to a location, or each segment to an element.
    template <typename Reduction>
    bool reserve_reduction(Reduction& reduce, size_t max_count)
    {
        const View in = imaginary(max_count);
        const auto with_segments = [&]
        {
            return reduce(in, imaginary(1), Segments::from_offsets(imaginary(2))) &&
                   reduce(imaginary_column(max_count), imaginary(1), Segments::of_size(max_count));
        };
        return reserve_for([&] { reduce(in, imaginary()); }, with_segments);
    }

    static View imaginary(size_t count)
    {
        View view(0, count);
        view.m_spec.is_imaginary = true;
        return view;
    }

    static View imaginary_column(size_t count)
    {
        View view = View(0, 1, count, 0).transposed();
        view.m_spec.is_imaginary = true;
        return view;
    }

    static Location imaginary() { return Location(0); }

private:
    friend class detail::Call;
    friend bool detail::set_uniform(Functor&, const char*, const void*, size_t, Scalar);

    // The rehearsal that covers this functor's calls, or null.
    [[nodiscard]] Rehearsal* rehearsal() const { return m_rehearsal ? m_rehearsal : Rehearsal::of_thread(); }

    template <typename Calls>
    bool accepts(Calls& calls)
    {
        const size_t before = m_refusals;
        calls();
        return m_refusals == before;
    }

    template <typename Calls>
    bool accepts_at(Rehearsal::Pace pace, Calls& calls)
    {
        Rehearsal own(m_rehearsal, pace);
        return accepts(calls);
    }

    void report(const Error& error)
    {
        ++m_refusals;
        if (Rehearsal* outer = Rehearsal::of_thread())
            ++outer->refusals;
        if (m_config.on_error)
            m_config.on_error(error);
        else
            std::fprintf(stderr, "%s\n", error.message.c_str());
    }

    Config m_config;
    UniformValues m_uniforms;
    Runner m_runner;
    ProgramSet m_programs;
    std::vector<Dispatch> m_dispatches; // Kept, so that a warm call allocates nothing.
    Rehearsal* m_rehearsal = nullptr;
    size_t m_refusals = 0;
};

} // namespace functor_base

using functor_base::Functor;

inline bool set_uniform(Functor& functor, const char* name, const void* data, size_t bytes, Scalar scalar)
{
    const bool is_whole = name && data && bytes != 0;
    if (is_whole)
        functor.m_uniforms.set(name, data, bytes, scalar);
    else
        functor.report(
            {ErrorCode::BadArgument, name ? joined("glu: set() has no value for ", name) : "glu: set() has no name"});
    return is_whole;
}

} // namespace detail
GLU_COMPUTE_END
