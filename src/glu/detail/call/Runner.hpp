#pragma once

#include "../../Config.hpp"
#include "../gl/StateGuard.hpp"
#include "../plan/Plan.hpp"
#include "../program/Program.hpp"

GLU_COMPUTE_BEGIN
namespace detail
{

// A functor's programs and buffers, and the one place where dispatches reach OpenGL.
class Runner
{
public:
    [[nodiscard]] size_t held_bytes() const { return m_scratch.bytes() + m_state.bytes(); }

    void release()
    {
        for (Program& program : m_programs)
            program.erase();
        *this = Runner();
    }

    const Device& device(const Config& config)
    {
        if (!m_device)
            m_device = read_device(config.force_portable);
        return *m_device;
    }

    Plan plan(const Config& config) { return {device(config), m_dispatches}; }

    std::optional<Error> compile(const Plan& plan)
    {
        for (Dispatch& dispatch : plan.dispatches)
        {
            if (const char* lack = dispatch.finish())
                return Error{ErrorCode::BadShader,
                             joined(dispatch.kernel->name, " needs more ", lack, " than there is")};
            const Program& program = program_for(dispatch, plan.device);
            if (!program.failure().empty())
                return Error{ErrorCode::BadShader, program.failure()};
            dispatch.program = program.name();
        }
        return std::nullopt;
    }

    std::optional<Error> allocate(const Plan& plan)
    {
        if (plan.scratch_bytes > m_scratch.bytes() &&
            !m_scratch.allocate(with_slack(plan.scratch_bytes), "glu scratch"))
            return out_of_memory(plan.scratch_bytes);
        if (plan.state_bytes > m_state.bytes())
        {
            if (!m_state.allocate(with_slack(plan.state_bytes), "glu state"))
                return out_of_memory(plan.state_bytes);
            m_state.zero();
            m_epoch = plan.device.hooks.first_epoch;
        }
        return std::nullopt;
    }

    void submit(const Plan& plan, const Config& config, const char* label)
    {
        if (m_epoch > last_epoch)
        {
            m_state.zero();
            m_epoch = 1;
        }
        GLuint bindings = 0;
        for (const Dispatch& dispatch : plan.dispatches)
            bindings = greater(bindings, dispatch.bindings.size());
        std::optional<StateGuard> guard;
        if (config.restore_state)
            guard.emplace(bindings);

        push_group(label);
        for (Dispatch& dispatch : plan.dispatches)
            run(dispatch, plan.device.max_groups);
        if (config.exit_barriers != 0)
            GLU_COMPUTE_GL(glMemoryBarrier(config.exit_barriers));
        GLU_COMPUTE_GL(glPopDebugGroup());
        ++m_epoch;
    }

private:
    static constexpr uint32_t last_epoch = 0xffff;

    // A count that creeps up from frame to frame should not allocate on each.
    static uint64_t with_slack(uint64_t bytes)
    {
        return round_up(bytes, greater(power_of_two_within(bytes) / 128, 16));
    }

    static Error out_of_memory(uint64_t bytes)
    {
        return {ErrorCode::OutOfMemory, joined("could not allocate ", bytes, " bytes of scratch memory")};
    }

    static void push_group(const char* label)
    {
        GLU_COMPUTE_GL(glPushDebugGroup(GL_DEBUG_SOURCE_THIRD_PARTY, 0, -1, label));
    }

    const Program& program_for(const Dispatch& dispatch, const Device& target)
    {
        const uint64_t key = dispatch.program_key();
        for (const Program& program : m_programs)
            if (program.key() == key)
                return program;
        return m_programs.emplace_back(dispatch, target);
    }

    [[nodiscard]] GLuint buffer_of(const Address& address) const
    {
        if (address.storage == Storage::User)
            return address.buffer;
        return address.storage == Storage::Scratch ? m_scratch.name() : m_state.name();
    }

    void run(Dispatch& dispatch, uint32_t max_groups)
    {
        push_group(dispatch.kernel->name);
        GLU_COMPUTE_GL(glUseProgram(dispatch.program));
        GLuint index = 0;
        for (const Binding& binding : dispatch.bindings)
            GLU_COMPUTE_GL(glBindBufferRange(GL_SHADER_STORAGE_BUFFER, index++, buffer_of(binding.start),
                                             static_cast<GLintptr>(binding.start.offset),
                                             static_cast<GLsizeiptr>(binding.bytes)));

        // The user's GLSL may also read uniform blocks and textures that shaders wrote.
        const GLbitfield user_reads = GL_UNIFORM_BARRIER_BIT | GL_TEXTURE_FETCH_BARRIER_BIT;
        const GLbitfield reads = GL_SHADER_STORAGE_BARRIER_BIT | (dispatch.has_preamble() ? user_reads : 0);
        dispatch.arguments[Dispatch::Epoch] = m_epoch;
        for (uint32_t first = 0; first < dispatch.groups; first += max_groups)
        {
            dispatch.arguments[Dispatch::FirstGroup] = first;
            GLU_COMPUTE_GL(
                glUniform4uiv(0, divide_up<GLsizei>(dispatch.arguments.size(), 4), dispatch.arguments.begin()));
            GLU_COMPUTE_GL(glMemoryBarrier(reads));
            GLU_COMPUTE_GL(glDispatchCompute(lesser(dispatch.groups - first, max_groups), 1, 1));
        }
        GLU_COMPUTE_GL(glPopDebugGroup());
    }

    std::optional<Device> m_device;
    std::vector<Program> m_programs;
    std::vector<Dispatch> m_dispatches;
    Buffer m_scratch;
    Buffer m_state;
    uint32_t m_epoch = 1;
};

} // namespace detail
GLU_COMPUTE_END
