#pragma once

#include "detail/call/Rehearsal.hpp"

GLU_COMPUTE_BEGIN

/// Rehearses the calls that `calls` makes on this thread, on any functor. They compile all that their kinds will ever
/// need, and allocate for that size and all smaller ones. They are checked, but nothing runs. Returns false if any is
/// refused.
///
/// All programs compile side by side, and are waited for at the end. If one has failed or has uniforms to check,
/// `calls` is then called a second time.
template <typename Calls>
bool rehearse(Calls&& calls)
{
    using detail::Rehearsal;
    Rehearsal*& current = Rehearsal::of_thread();
    if (current)
        return current->accepts(calls);
    Rehearsal first(current, Rehearsal::Pace::Defer);
    return first.accepts(calls) && (!first.wait() || Rehearsal(current, Rehearsal::Pace::Wait).accepts(calls));
}

enum class Readiness
{
    Ready,     ///< The calls will neither compile nor allocate.
    Compiling, ///< Ask again, as on the next frame.
    Refused    ///< A call was refused, and its functor's handler has heard why.
};

/// The same, but never waits for the driver's compiler threads, and spreads what the driver does on this thread over
/// the calls. Call it each frame while it says Compiling.
template <typename Calls>
Readiness rehearse_async(Calls&& calls)
{
    using detail::Rehearsal;
    Rehearsal* const outer = Rehearsal::of_thread();
    // An outer rehearsal that waits has promised that all is compiled when it returns.
    Rehearsal rehearsal(Rehearsal::of_thread(),
                        outer && outer->pace != Rehearsal::Pace::Poll ? Rehearsal::Pace::Wait : Rehearsal::Pace::Poll);
    rehearsal.accepts(calls);
    if (outer)
    {
        outer->refusals += rehearsal.refusals;
        outer->is_compiling = outer->is_compiling || rehearsal.is_compiling;
    }
    if (rehearsal.refusals != 0)
        return Readiness::Refused;
    return rehearsal.is_compiling ? Readiness::Compiling : Readiness::Ready;
}

GLU_COMPUTE_END
