#pragma once

#include "Checks.hpp"
#include "Functor.hpp"

GLU_COMPUTE_BEGIN
namespace detail
{

// One call of a functor: once its operands are declared and checked, it plans and runs.
class Call : public Checks
{
public:
    Call(Functor& functor, const char* label)
        : Checks(label, functor.m_mode == Mode::Imagine || functor.m_mode == Mode::ImagineScratch), m_functor(functor)
    {
        if (!Functor::has_context())
        {
            refuse(ErrorCode::NoContext, "no context of OpenGL 4.3 or later is current, or the loader has not run");
            return;
        }
        if (get_integer(GL_TRANSFORM_FEEDBACK_ACTIVE) != 0 && get_integer(GL_TRANSFORM_FEEDBACK_PAUSED) == 0)
            refuse(ErrorCode::NoContext, "transform feedback is active, which forbids a change of program");
        m_device = &functor.m_runner.device(functor.m_config);
        if (functor.m_config.restore_state)
            m_guard.emplace();
    }

    // `planner(plan, in)` lists the dispatches. `in` is `first`, or in a rehearsal a part of it.
    template <typename Planner>
    bool run(const Operand& first, const Planner& planner)
    {
        const Mode mode = m_functor.m_mode;
        Runner& runner = m_functor.m_runner;
        for (uint32_t count = first.count; !m_error; count = next_rehearsed(count))
        {
            Plan plan = runner.plan(m_functor.m_config);
            planner(plan, first.first(count));
            if (mode != Mode::ImagineScratch)
                adopt(runner.compile(plan));
            if (!m_error)
                adopt(runner.allocate(plan));
            if (!m_error && mode == Mode::Run && !plan.dispatches.empty())
                runner.submit(plan, m_functor.m_config, m_label);
            if (mode == Mode::Run || count == 0)
                break;
        }
        m_guard.reset();
        if (m_error)
            report(*m_error);
        return !m_error;
    }

private:
    // Designs change with the count, but each one's range is wider than these steps, and needs most scratch at its top.
    static uint32_t next_rehearsed(uint32_t count)
    {
        const uint32_t step = greater(power_of_two_within(count - 1) / 16, 1);
        return (count - 1) / step * step;
    }

    void adopt(const std::optional<Error>& error)
    {
        if (error)
            refuse(error->code, error->message);
    }

    void report(const Error& error)
    {
        ++m_functor.m_refusals;
        if (m_functor.m_config.on_error)
            m_functor.m_config.on_error(error);
        else
            std::fprintf(stderr, "%s\n", error.message.c_str());
    }

    Functor& m_functor;
    std::optional<BindingGuard> m_guard;
};

} // namespace detail
GLU_COMPUTE_END
