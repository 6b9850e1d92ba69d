#pragma once

#include "../../rehearse.hpp"
#include "../plan/copy.hpp"
#include "Checks.hpp"
#include "Functor.hpp"
#include "Preparation.hpp"

GLU_COMPUTE_BEGIN
namespace detail
{

// One call of a functor: once its operands are declared and checked, it plans and runs.
class Call : public Checks
{
public:
    // `overload` tells apart calls that declare the same operands.
    Call(Functor& functor, const char* label, uint32_t overload = 0)
        : Checks(label), m_functor(functor), m_runner(functor.m_runner), m_rehearsal(functor.rehearsal())
    {
        m_kind.add(overload);
        m_runs_on_trust = !functor.m_config.validate;
        m_validates = !m_runs_on_trust || m_rehearsal;
        if (const char* fault = m_validates || !m_runner.has_met_context() ? context_fault() : nullptr)
        {
            refuse(ErrorCode::NoContext, fault);
            return;
        }
        m_device = &m_runner.device(functor.m_config);
        if (functor.m_config.restore_state)
            m_guard.emplace();
    }

    // `planner(plan)` lists the dispatches.
    template <typename Function>
    bool run(const Function& planner)
    {
        const auto plan_all = [&](Plan& plan)
        {
            if (m_stored_offsets)
                plan_copy(plan, *m_stored_offsets, plan.scratch(m_stored_offsets->count));
            planner(plan);
        };
        // Passed by reference, so that the std::function does not allocate.
        if (!is_refused())
            prepare_and_submit(std::cref(plan_all));
        m_guard.reset();
        if (is_refused())
            m_functor.report(m_error);
        return !is_refused();
    }

private:
    [[nodiscard]] const char* context_fault() const
    {
        if (!has_context())
            return is_opengl_es() ? "the current context is OpenGL ES, but glu needs desktop OpenGL 4.3 or later"
                                  : "no context of OpenGL 4.3 or later is current, or the loader has not run";
        if (get_integer(GL_TRANSFORM_FEEDBACK_ACTIVE) != 0 && get_integer(GL_TRANSFORM_FEEDBACK_PAUSED) == 0)
            return "transform feedback is active, which forbids a change of program";
        return m_runner.is_elsewhere() ? "the functor was last used in another context: release() it first" : nullptr;
    }

    void prepare_and_submit(const Planner& planner)
    {
        const UniformValues* values = m_imagined ? nullptr : &m_functor.m_uniforms;
        const Preparation::Request request{m_label, m_kind,     planner, m_functor.m_programs, m_functor.m_dispatches,
                                           values,  m_rehearsal};
        const Preparation usual(request, *m_device);
        if (!usual.failed_to_build || !m_device->subgroups)
            return finish(usual);

        // The fallback, for a driver that cannot build a tuned kernel. If the portable one fails too, the fault is
        // likely in the user's GLSL.
        const Device portable = m_device->portable();
        const Preparation fallback(request, portable);
        if (!fallback.failed_to_build && !fallback.is_compiling)
            m_runner.turn_portable();
        finish(fallback);
    }

    void finish(const Preparation& ready)
    {
        if (ready.is_compiling)
            m_rehearsal->is_compiling = true;
        // Even a refused call allocates a minimal state buffer, whose label tells which context the programs are in.
        adopt(ready);
        if (!is_refused() && m_validates && !m_rehearsal)
            check_user_blocks();
        m_runner.allocate(is_refused() ? Memory() : ready.memory, !m_rehearsal, *this);
        if (!is_refused() && !m_rehearsal && !m_functor.m_dispatches.empty())
            m_runner.submit(m_functor.m_dispatches, m_functor.m_config, m_functor.m_uniforms, m_label);
    }

    // A rehearsal skips this, as an engine binds its buffers frame by frame.
    void check_user_blocks()
    {
        for (const Dispatch& dispatch : m_functor.m_dispatches)
            for (const UserBlock& block : dispatch.program->user_blocks())
                if (dispatch.groups != 0 && block.lacks_buffer())
                    refuse(ErrorCode::BadArgument, "the preamble's ", block.is_storage() ? "storage" : "uniform",
                           " block ", block.name, " is read, but its binding ", block.binding, " has no buffer");
    }

    Functor& m_functor;
    Runner& m_runner;
    Rehearsal* m_rehearsal;
    std::optional<BindingGuard> m_guard;
};

} // namespace detail
GLU_COMPUTE_END
