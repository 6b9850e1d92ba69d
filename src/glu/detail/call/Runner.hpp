#pragma once

#include "../../Config.hpp"
#include "../gl/BoundImage.hpp"
#include "../gl/Scratch.hpp"
#include "../gl/StateGuard.hpp"
#include "../plan/Plan.hpp"
#include "../program/Program.hpp"
#include "../program/UniformValues.hpp"
#include "Verdict.hpp"

GLU_COMPUTE_BEGIN
namespace detail
{

// A functor's device and buffers, and the one place where dispatches reach OpenGL.
class Runner
{
public:
    [[nodiscard]] size_t held_bytes() const { return m_scratch.bytes() + m_state.bytes(); }

    // Whether the functor's GL objects belong to another context than the current one.
    [[nodiscard]] bool is_elsewhere() const { return m_state.is_elsewhere(); }
    [[nodiscard]] bool has_met_context() const { return m_device.version != 0; }

    const Device& device(const Config& config)
    {
        if (!has_met_context())
            m_device = config.force_portable ? read_device().portable() : read_device();
        return m_device;
    }

    // The switch is permanent. It also has the state cleared, as kernels that wait leave words that the others need to
    // be zero.
    void turn_portable()
    {
        m_device = m_device.portable();
        m_epoch = last_epoch + 1;
    }

    void allocate(const Memory& needed, bool in_steps, Verdict& verdict)
    {
        if (needed.state > m_state.bytes())
        {
            if (!m_state.grow(needed.state, in_steps, "glu state"))
                return refuse_memory(needed.state, verdict);
            m_state.zero();
            m_epoch = 1 + m_device.hooks.skipped_epochs;
        }
        if (needed.scratch > m_scratch.bytes() && !m_scratch.grow(needed.scratch, in_steps, "glu scratch"))
            refuse_memory(needed.scratch, verdict);
    }

    void submit(std::vector<Dispatch>& dispatches, const Config& config, const UniformValues& values, const char* label)
    {
        if (m_epoch > last_epoch)
        {
            m_state.zero();
            m_epoch = 1;
        }
        GLuint bindings = 0;
        bool displaces_user_blocks = false;
        for (const Dispatch& dispatch : dispatches)
            bindings = greater(bindings, dispatch.program->points().span(dispatch.bindings.size()));
        for (const Dispatch& dispatch : dispatches)
            for (const UserBlock& block : dispatch.program->user_blocks())
                displaces_user_blocks = displaces_user_blocks || (block.is_storage() && block.binding < bindings);
        const StateGuard guard(bindings, {m_scratch.name(), m_state.name()},
                               config.restore_state || displaces_user_blocks);

        // A push onto a full stack fails, and its pop would then take one of the engine's groups.
        const bool groups_fit =
            config.validate && get_integer(GL_DEBUG_GROUP_STACK_DEPTH) + 2 < m_device.max_debug_groups;
        const DebugGroup call_group(label, groups_fit);
        for (Dispatch& dispatch : dispatches)
            if (dispatch.groups != 0)
            {
                const DebugGroup kernel_group(dispatch.kernel->name, groups_fit);
                const BoundTextures textures(dispatch.textures, m_samplers, config.restore_state || config.validate);
                std::optional<BoundImage> image;
                if (dispatch.image && dispatch.image->texture != 0)
                    image.emplace(*dispatch.image, dispatch.program->points().image_unit);
                bind_buffers(dispatch, guard);
                run(dispatch, values);
            }
        if (config.exit_barriers != 0)
            GLU_COMPUTE_GL(glMemoryBarrier(config.exit_barriers));
        ++m_epoch;
    }

private:
    static constexpr uint32_t last_epoch = 0xffff;

    static void refuse_memory(uint64_t bytes, Verdict& verdict)
    {
        verdict.refuse(ErrorCode::OutOfMemory, "could not allocate ", bytes, " bytes of scratch memory");
    }

    [[nodiscard]] GLuint buffer_of(const Address& address) const
    {
        if (address.storage == Storage::User)
            return address.buffer;
        return address.storage == Storage::Scratch ? m_scratch.name() : m_state.name();
    }

    void bind_buffers(const Dispatch& dispatch, const StateGuard& engines) const
    {
        const BindingPoints& points = dispatch.program->points();
        // An earlier dispatch may have bound an operand at a binding that this preamble uses.
        for (const UserBlock& block : dispatch.program->user_blocks())
            if (block.is_storage())
                engines.put_back(block.binding);
        size_t slot = 0;
        for (const Binding& binding : dispatch.bindings)
            GLU_COMPUTE_GL(glBindBufferRange(GL_SHADER_STORAGE_BUFFER, points.storage[slot++], buffer_of(binding.start),
                                             static_cast<GLintptr>(binding.start.offset),
                                             static_cast<GLsizeiptr>(binding.bytes)));
    }

    void run(Dispatch& dispatch, const UniformValues& values)
    {
        GLU_COMPUTE_GL(glUseProgram(dispatch.program->name()));
        for (const Uniform& uniform : dispatch.program->uniforms())
            values.upload(uniform);

        constexpr GLbitfield user_reads = GL_UNIFORM_BARRIER_BIT | GL_TEXTURE_FETCH_BARRIER_BIT |
                                          GL_SHADER_IMAGE_ACCESS_BARRIER_BIT | GL_ATOMIC_COUNTER_BARRIER_BIT;
        const bool reads_more = dispatch.has_preamble() || !dispatch.textures.empty() || dispatch.image;
        const GLbitfield reads = GL_SHADER_STORAGE_BARRIER_BIT | (reads_more ? user_reads : 0);
        dispatch.arguments[Dispatch::Epoch] = m_epoch;
        for (uint32_t first = 0; first < dispatch.groups; first += m_device.max_groups)
        {
            dispatch.arguments[Dispatch::FirstGroup] = first;
            GLU_COMPUTE_GL(
                glUniform4uiv(0, divide_up<GLsizei>(dispatch.arguments.size(), 4), dispatch.arguments.begin()));
            GLU_COMPUTE_GL(glMemoryBarrier(reads));
            GLU_COMPUTE_GL(glDispatchCompute(lesser(dispatch.groups - first, m_device.max_groups), 1, 1));
        }
    }

    Device m_device;
    Scratch m_scratch;
    Scratch m_state;
    Samplers m_samplers;
    uint32_t m_epoch = 1;
};

} // namespace detail
GLU_COMPUTE_END
