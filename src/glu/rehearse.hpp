#pragma once

#include "detail/call/Rehearsal.hpp"

GLU_COMPUTE_BEGIN

/// Runs `calls`, and rehearses each glu call that it makes on this thread. A rehearsed call is checked, compiles every
/// program that a call of its kind can need, and allocates for its size and all smaller ones, but does no work on the
/// GPU. Returns false if any call is refused.
///
/// The programs compile in parallel, and rehearse() waits for them at the end. If a program has failed or has uniforms
/// to check, `calls` runs a second time.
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
    Compiling, ///< Ask again later, such as on the next frame.
    Refused    ///< A call was refused, and its functor's on_error has been told why.
};

/// Like rehearse(), but never waits for the driver's compiler threads, and does only a little of this thread's compile
/// work each time. Call it once a frame while it returns Compiling.
template <typename Calls>
Readiness rehearse_async(Calls&& calls)
{
    using detail::Rehearsal;
    Rehearsal* const outer = Rehearsal::of_thread();
    // A nested rehearsal blocks if the outer one does, as the outer one must have everything compiled when it returns.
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
