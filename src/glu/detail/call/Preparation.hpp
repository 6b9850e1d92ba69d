#pragma once

#include "Rehearsal.hpp"
#include "Runner.hpp"

GLU_COMPUTE_BEGIN
namespace detail
{

// Lists a call's dispatches, given its first operand or a part of that. It only refers to its function, which
// compiles much faster than a std::function for each of the functors' calls.
class Planner
{
public:
    template <typename Function>
    Planner(const Function& function) : m_function(&function), m_call(call<Function>)
    {
    }

    void operator()(Plan& plan, const Operand& first) const { m_call(m_function, plan, first); }

private:
    template <typename Function>
    static void call(const void* function, Plan& plan, const Operand& first)
    {
        (*static_cast<const Function*>(function))(plan, first);
    }

    const void* m_function;
    void (*m_call)(const void*, Plan&, const Operand&);
};

// Plans one call for one device, and gets the programs of those plans.
class Preparation : public Verdict
{
public:
    bool failed_to_build = false;
    bool is_compiling = false; // Only in a rehearsal that does not wait.
    uint64_t scratch_bytes = 0;
    uint64_t state_bytes = 0;

    // Without `values`, uniforms are not checked.
    Preparation(const char* label, Runner& runner, const Device& device, const Planner& planner,
                const UniformValues* values)
        : Verdict(label), m_runner(runner), m_device(device), m_planner(planner),
          m_values(values), m_plans{Plan(device, runner.dispatch_lists[0]), Plan(device, runner.dispatch_lists[1])}
    {
    }

    // The one to run, after for_run().
    [[nodiscard]] const Plan& plan() const { return m_plans[m_stands_in]; }

    // No driver compiles wholly in the background, so only a functor's first call of a kind compiles: the programs that
    // are best for its count, and those that serve every count. Later calls run these where they lack the best.
    void for_run(const Operand& first)
    {
        const Plan& best = make_plan(first, false);
        if (m_device.compiles_in_background && !is_refused() && (m_runner.programs.empty() || !is_ready(best)))
        {
            const Plan& stand_in = make_plan(first, true);
            m_stands_in = is_ready(stand_in) && !m_runner.is_batch_work();
            if (!m_stands_in)
            {
                start(best);
                start(stand_in);
                for (const Dispatch& dispatch : stand_in.dispatches)
                    if (dispatch.program)
                        dispatch.program->wait();
            }
        }
        add_memory(plan());
        start(plan());
        for (const Dispatch& dispatch : plan().dispatches)
            if (dispatch.program)
                judge(*dispatch.program);
    }

    // For that count and all smaller ones. No status is asked for until all programs have started.
    void for_rehearsal(const Operand& first, bool compiles)
    {
        std::vector<SharedProgram> programs;
        for (uint32_t count = first.count; !is_refused(); count = next_rehearsed(count))
        {
            const Plan& best = make_plan(first.first(count), false);
            add_memory(best);
            if (compiles)
                gather(best, programs);
            if (count == 0)
                break;
        }
        // For a count that outgrows the rehearsal.
        if (compiles && m_device.compiles_in_background)
            gather(make_plan(first, true), programs);
        if (!m_rehearsal || m_rehearsal->pace == Rehearsal::Pace::Wait)
            wait_for_all(programs);
        for (const SharedProgram& program : programs)
            if (is_ripe(program))
                judge(*program);
        for (const SharedProgram& program : programs)
            if (program->lacks_code() && !is_refused() && has_time())
                program->generate_code();
    }

private:
    static uint32_t next_rehearsed(uint32_t count)
    {
        return round_up(count, rehearsal_step(count)) - rehearsal_step(count);
    }

    static bool is_ready(const Plan& of)
    {
        bool ready = true;
        for (const Dispatch& dispatch : of.dispatches)
            ready = ready && dispatch.program && dispatch.program->is_done() && dispatch.program->failure().empty();
        return ready;
    }

    // Its dispatches get the programs that the functor already holds.
    const Plan& make_plan(const Operand& first, bool for_any_count)
    {
        Plan& made = m_plans[for_any_count];
        made.begin(for_any_count);
        m_planner(made, first);
        for (Dispatch& dispatch : made.dispatches)
        {
            if (const char* lack = dispatch.finish(for_any_count))
                refuse(ErrorCode::BadShader, dispatch.kernel->name, " needs more ", lack, " than there is");
            dispatch.program = m_runner.programs.held(dispatch.program_key());
        }
        return made;
    }

    void add_memory(const Plan& of)
    {
        scratch_bytes = greater(scratch_bytes, of.scratch_bytes);
        state_bytes = greater(state_bytes, of.state_bytes);
    }

    void start(const Plan& of)
    {
        for (Dispatch& dispatch : of.dispatches)
            if (!dispatch.program && !is_refused())
            {
                dispatch.program = m_runner.programs.find(dispatch.program_key(), m_device);
                if (!dispatch.program && has_time())
                    dispatch.program = m_runner.programs.start(dispatch, m_device);
            }
    }

    // Starts the plan's programs, and lists each once.
    void gather(const Plan& of, std::vector<SharedProgram>& programs)
    {
        start(of);
        for (const Dispatch& dispatch : of.dispatches)
        {
            bool is_new = dispatch.program != nullptr;
            for (const SharedProgram& listed : programs)
                is_new = is_new && listed.get() != dispatch.program;
            if (is_new)
                programs.emplace_back(dispatch.program);
        }
    }

    // For one more step of compiling. If not, that is left to the next poll.
    bool has_time()
    {
        const bool has = !m_rehearsal || m_rehearsal->has_time();
        is_compiling = is_compiling || !has;
        return has;
    }

    // Whether to judge it now.
    bool is_ripe(const SharedProgram& program)
    {
        if (program->is_done() ||
            (m_rehearsal->pace == Rehearsal::Pace::Poll && program->has_left_background() && has_time()))
            return true;
        m_rehearsal->deferred.emplace_back(program);
        is_compiling = true;
        return false;
    }

    void judge(Program& program)
    {
        program.wait();
        if (!is_refused() && !program.failure().empty())
        {
            refuse(ErrorCode::BadShader, program.failure());
            failed_to_build = true;
        }
        for (const Uniform& uniform : program.uniforms())
            if (const std::string fault = m_values ? m_values->fault(uniform) : ""; !fault.empty())
                refuse(ErrorCode::BadArgument, fault);
    }

    Runner& m_runner;
    const Device& m_device;
    const Planner& m_planner;
    const UniformValues* m_values;
    Rehearsal* m_rehearsal = Rehearsal::current;
    std::array<Plan, 2> m_plans; // The best, and that for any count.
    bool m_stands_in = false;
};

} // namespace detail
GLU_COMPUTE_END
