#pragma once

#include "../program/Program.hpp"

GLU_COMPUTE_BEGIN
namespace detail
{

// While one lives, the calls that it covers are checked and prepared, and do not run.
class Rehearsal
{
public:
    // What a call does about its programs.
    enum class Pace
    {
        Skip,  // It only allocates.
        Wait,  // It returns once they are built.
        Defer, // It starts them, and leaves them in `deferred`.
        Poll   // It does what takes little time, and leaves the rest to a later rehearsal.
    };

    // The rehearsal that covers all calls on this thread, or null.
    GLU_COMPUTE_VISIBLE static Rehearsal*& of_thread()
    {
        static thread_local Rehearsal* rehearsal = nullptr;
        return rehearsal;
    }

    const Pace pace;
    size_t refusals = 0;
    bool is_compiling = false;
    std::vector<SharedProgram> deferred;

    // `slot` is the thread's pointer to its rehearsal, or one functor's.
    Rehearsal(Rehearsal*& slot, Pace chosen) : pace(chosen), m_slot(slot), m_outer(std::exchange(slot, this)) {}
    Rehearsal(const Rehearsal&) = delete;
    Rehearsal& operator=(const Rehearsal&) = delete;
    ~Rehearsal() { m_slot = m_outer; }

    // Returns whether none of the calls was refused.
    template <typename Calls>
    bool accepts(Calls& calls)
    {
        const size_t before = refusals;
        calls();
        return refusals == before;
    }

    // Starting and finishing a compile take time on this thread, and some drivers do the whole compile here. So a poll
    // takes only a few such steps.
    bool has_time()
    {
        const auto now = std::chrono::steady_clock::now();
        if (!m_deadline)
            m_deadline = now + std::chrono::milliseconds(3);
        return pace != Pace::Poll || now < *m_deadline;
    }

    // Waits for the deferred programs. Returns whether any could get its call refused: it failed, or has uniforms.
    bool wait()
    {
        wait_for_all(deferred);
        const auto matters = [](const auto& program)
        { return !program->failure().empty() || !program->uniforms().empty(); };
        return std::any_of(deferred.begin(), deferred.end(), matters);
    }

private:
    Rehearsal*& m_slot;
    Rehearsal* m_outer;
    std::optional<std::chrono::steady_clock::time_point> m_deadline; // From the first step.
};

} // namespace detail
GLU_COMPUTE_END
