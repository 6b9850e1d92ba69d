#pragma once

#include "../base/clock.hpp"
#include "../program/Program.hpp"

GLU_COMPUTE_BEGIN
namespace detail
{

// While one lives, the calls on its thread are checked and prepared, and do not run.
class Rehearsal
{
public:
    // What a call does about a program that is still compiling.
    enum class Pace
    {
        Wait,
        Defer, // Leaves it in `deferred`.
        Poll
    };

    static inline thread_local Rehearsal* current = nullptr;

    const Pace pace;
    size_t refusals = 0;
    bool is_compiling = false;
    std::vector<SharedProgram> deferred;

    explicit Rehearsal(Pace chosen) : pace(chosen) { current = this; }
    Rehearsal(const Rehearsal&) = delete;
    Rehearsal& operator=(const Rehearsal&) = delete;
    ~Rehearsal() { current = m_outer; }

    // Returns whether none of the calls was refused.
    template <typename Calls>
    bool accepts(Calls& calls)
    {
        const size_t before = refusals;
        calls();
        return refusals == before;
    }

    // Starting and ending a compile take this thread's time, on some drivers all of it. So a poll does only a few.
    bool has_time()
    {
        if (pace != Pace::Poll)
            return true;
        constexpr double seconds_a_poll = 0.003;
        const double now = seconds_now();
        if (m_deadline == 0)
            m_deadline = now + seconds_a_poll;
        return now < m_deadline;
    }

    // Waits for the deferred programs. Returns whether any could make its call end otherwise than it did.
    bool wait()
    {
        wait_for_all(deferred);
        bool matters = false;
        for (const SharedProgram& program : deferred)
            matters = matters || !program->failure().empty() || !program->uniforms().empty();
        return matters;
    }

private:
    Rehearsal* m_outer = current;
    double m_deadline = 0; // Until the first step.
};

} // namespace detail
GLU_COMPUTE_END
