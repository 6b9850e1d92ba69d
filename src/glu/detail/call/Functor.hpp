#pragma once

#include "../../View.hpp"
#include "Runner.hpp"

GLU_COMPUTE_BEGIN
namespace detail
{

// What a call does once its operands are checked.
enum class Mode
{
    Run,
    Rehearse,      // Compiles and allocates, for this size and all smaller ones.
    Imagine,       // The same, on buffers that do not exist.
    ImagineScratch // The same, but only allocates.
};

class Call;

// A base class opens its namespace to argument-dependent lookup from the user's code, so this one has its own.
namespace functor_base
{

// What all functors share. They move and do not copy, and their constructors make no GL call.
class Functor
{
public:
    Functor(Functor&&) noexcept = default;
    Functor& operator=(Functor&&) noexcept = default;

    /// Takes every compile and allocation now, for the calls that `calls` makes on this functor: with those layouts, at
    /// that size and all smaller ones. The calls are checked, but nothing runs.
    template <typename Calls, typename = std::enable_if_t<std::is_invocable_v<Calls&>>>
    bool reserve(Calls&& calls)
    {
        return in_mode(Mode::Rehearse, calls);
    }

    /// The GPU memory that the functor holds.
    [[nodiscard]] size_t scratch_bytes() const { return m_runner.held_bytes(); }

    /// Frees its programs and memory, as must happen before the context goes. It can be used again, in any context.
    void release() { m_runner.release(); }

    /// The path that calls take in the current context.
    Path path() { return has_context() && m_runner.device(m_config).subgroups ? Path::Tuned : Path::Portable; }

protected:
    explicit Functor(Config config) : m_config(std::move(config)) {}
    ~Functor() = default;

    // reserve(max_count): prepares the `plain` calls in full, and the scratch of the `others`. Both take their operands
    // from imaginary().
    template <typename Plain, typename Others>
    bool reserve_for(const Plain& plain, const Others& others)
    {
        return in_mode(Mode::ImagineScratch, others) && in_mode(Mode::Imagine, plain);
    }

    static View imaginary(size_t count) { return {0, count}; }
    static Location imaginary() { return Location(0); }

private:
    friend class detail::Call;

    static bool has_context() { return GLU_COMPUTE_IS_LOADED && read_version() >= 43; }

    template <typename Calls>
    bool in_mode(Mode mode, Calls& calls)
    {
        const Mode outer = std::exchange(m_mode, mode);
        const size_t refusals = m_refusals;
        calls();
        m_mode = outer;
        return m_refusals == refusals;
    }

    Config m_config;
    Runner m_runner;
    Mode m_mode = Mode::Run;
    size_t m_refusals = 0;
};

} // namespace functor_base

using functor_base::Functor;

} // namespace detail
GLU_COMPUTE_END
