#pragma once

#include "../../rehearse.hpp"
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
    Call(Functor& functor, const char* label)
        : Checks(label, functor.m_mode == Mode::Imagine || functor.m_mode == Mode::ImagineScratch), m_functor(functor),
          m_runner(functor.m_runner), m_runs(functor.m_mode == Mode::Run && !Rehearsal::current)
    {
        m_validates = functor.m_config.validate || !m_runs;
        if (const char* fault = m_validates || !m_runner.has_met_context() ? context_fault() : nullptr)
        {
            refuse(ErrorCode::NoContext, fault);
            return;
        }
        m_device = &m_runner.device(functor.m_config);
        if (functor.m_config.restore_state)
            m_guard.emplace();
    }

    // `planner(plan, in)` lists the dispatches. `in` is `first`, or in a rehearsal a part of it.
    bool run(const Operand& first, const Planner& planner)
    {
        if (!is_refused())
            prepare_and_submit(first, planner);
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

    void prepare_and_submit(const Operand& first, const Planner& planner)
    {
        const Preparation usual = prepare(*m_device, first, planner);
        if (!usual.failed_to_build || !m_device->subgroups)
            return finish(usual);

        // The way out, for a driver that cannot build a tuned kernel. If the portable one fails too, the fault is
        // likely in the user's GLSL.
        const Device portable = m_device->portable();
        const Preparation way_out = prepare(portable, first, planner);
        if (!way_out.failed_to_build && !way_out.is_compiling)
            m_runner.turn_portable();
        finish(way_out);
    }

    Preparation prepare(const Device& device, const Operand& first, const Planner& planner)
    {
        Preparation preparation(m_label, m_runner, device, planner, m_imagined ? nullptr : &m_functor.m_uniforms);
        if (m_runs)
            preparation.for_run(first);
        else
            preparation.for_rehearsal(first, m_functor.m_mode != Mode::ImagineScratch);
        return preparation;
    }

    void finish(const Preparation& ready)
    {
        if (ready.is_compiling)
            Rehearsal::current->is_compiling = true;
        // Even a refused call allocates the least state, which tells whose context the programs are in.
        adopt(ready);
        if (is_refused())
            m_runner.allocate(0, empty_view_bytes, false, *this);
        else
            m_runner.allocate(ready.scratch_bytes, ready.state_bytes, m_runs, *this);
        if (!is_refused() && m_runs && !ready.plan().dispatches.empty())
            m_runner.submit(ready.plan(), m_functor.m_config, m_functor.m_uniforms, m_label);
    }

    Functor& m_functor;
    Runner& m_runner;
    bool m_runs;
    std::optional<BindingGuard> m_guard;
};

} // namespace detail
GLU_COMPUTE_END
