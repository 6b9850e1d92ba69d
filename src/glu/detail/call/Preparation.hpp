#pragma once

#include "../plan/Plan.hpp"
#include "../program/ProgramSet.hpp"
#include "../program/UniformValues.hpp"
#include "Kind.hpp"
#include "Rehearsal.hpp"
#include "Verdict.hpp"

GLU_COMPUTE_BEGIN
namespace detail
{

using Planner = std::function<void(Plan&)>;

// Plans one call for one device, and gets its programs.
//
// No driver compiles wholly in the background. So the first call of a kind, or its rehearsal, compiles all that the
// kind will ever need, in parallel. Only if the driver cannot compile in parallel is each program compiled when first
// needed.
class Preparation : public Verdict
{
public:
    struct Request
    {
        const char* label;
        const Kind& kind;
        const Planner& planner;
        ProgramSet& programs;
        std::vector<Dispatch>& dispatches; // Ready to run afterwards, unless this is a rehearsal.
        const UniformValues* values;       // Null if uniforms are not to be checked.
        Rehearsal* rehearsal;
    };

    bool failed_to_build = false;
    bool is_compiling = false; // Only in a rehearsal that does not wait.
    Memory memory;

    Preparation(const Request& request, const Device& device)
        : Verdict(request.label), m_request(request), m_device(device), m_rehearsal(request.rehearsal)
    {
        request.programs.claim(!m_rehearsal);
        if (m_rehearsal)
            rehearse();
        else
            prepare_to_run();
    }

private:
    using Pace = Rehearsal::Pace;

    [[nodiscard]] uint64_t kind() const { return Hash().add(m_request.kind.key(), m_device.subgroups).value(); }

    void prepare_to_run()
    {
        if (m_device.compiles_in_parallel && !m_request.programs.has_kind(kind()))
        {
            const std::vector<SharedProgram> programs = start_whole_kind();
            wait_for_all(programs);
            for (const SharedProgram& program : programs)
                judge_build(*program);
            if (!is_refused())
                m_request.programs.add_kind(kind());
        }
        memory = plan(Plan::Scope::ThisCall, m_request.kind.rows());
        for (Dispatch& dispatch : m_request.dispatches)
            if (!is_refused())
            {
                dispatch.program = find_or_start(dispatch).get();
                judge(*dispatch.program);
            }
    }

    // No status is asked for until all programs have started.
    void rehearse()
    {
        const std::vector<SharedProgram> programs = start_whole_kind();
        if (m_rehearsal->pace == Pace::Wait)
            wait_for_all(programs);
        for (const SharedProgram& program : programs)
            if (is_ripe(program))
                judge(*program);
        for (const SharedProgram& program : programs)
            if (program->lacks_code() && !is_refused() && has_time())
                program->generate_code();
        if (!is_refused() && (m_rehearsal->pace == Pace::Defer || (m_rehearsal->pace != Pace::Skip && !is_compiling)))
            m_request.programs.add_kind(kind());
    }

    Memory plan(Plan::Scope scope, RowAlignment rows)
    {
        Plan made(m_device, m_request.dispatches, scope, rows, m_request.kind.looping_functions());
        m_request.planner(made);
        for (Dispatch& dispatch : made.dispatches)
            if (const char* lack = dispatch.finish())
                refuse(ErrorCode::BadShader, dispatch.kernel->name, " needs more ", lack, " than there is");
        return made.memory;
    }

    // Returns the kind's programs, without duplicates.
    std::vector<SharedProgram> start_whole_kind()
    {
        std::vector<SharedProgram> programs;
        for (const RowAlignment rows : m_request.kind.possible_rows())
        {
            memory.cover(plan(Plan::Scope::WholeKind, rows));
            if (is_refused() || (m_rehearsal && m_rehearsal->pace == Pace::Skip))
                continue;
            for (const Dispatch& dispatch : m_request.dispatches)
                if (const SharedProgram program = find_or_start(dispatch))
                    if (std::count(programs.begin(), programs.end(), program) == 0)
                        programs.push_back(program);
        }
        return programs;
    }

    // Null only if a poll has run out of time.
    SharedProgram find_or_start(const Dispatch& dispatch)
    {
        SharedProgram program = m_request.programs.find(dispatch.program_key(), !m_rehearsal);
        return program || !has_time() ? program : m_request.programs.start(dispatch, m_device, !m_rehearsal);
    }

    // Whether there is time for one more step of compiling. If not, the step is left to the next poll.
    bool has_time()
    {
        const bool has = !m_rehearsal || m_rehearsal->has_time();
        is_compiling = is_compiling || !has;
        return has;
    }

    // Whether a rehearsal should check this program now.
    bool is_ripe(const SharedProgram& program)
    {
        if (program->is_done() || (m_rehearsal->pace == Pace::Poll && program->has_left_background() && has_time()))
            return true;
        m_rehearsal->deferred.push_back(program);
        is_compiling = true;
        return false;
    }

    void judge_build(Program& program)
    {
        program.wait();
        if (!is_refused() && !program.failure().empty())
        {
            refuse(ErrorCode::BadShader, program.failure());
            failed_to_build = true;
        }
    }

    void judge(Program& program)
    {
        judge_build(program);
        for (const Uniform& uniform : program.uniforms())
            if (const std::string fault = m_request.values ? m_request.values->fault(uniform) : ""; !fault.empty())
                refuse(ErrorCode::BadArgument, fault);
    }

    const Request& m_request;
    const Device& m_device;
    Rehearsal* m_rehearsal;
};

} // namespace detail
GLU_COMPUTE_END
