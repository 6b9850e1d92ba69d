#pragma once

#include "../gl/Caller.hpp"
#include "../gl/Tag.hpp"
#include "../gl/dispatch_nothing.hpp"
#include "BindingPoints.hpp"
#include "KernelSource.hpp"

GLU_COMPUTE_BEGIN
namespace detail
{

// One specialisation of a kernel. The constructor hands it to the driver, and asks nothing that would wait for the
// compiler. The destructor makes no GL call, as the context may be gone.
class Program
{
public:
    // These two belong to the pool, and its lock guards them.
    Caller user;          // Who took or claimed it last.
    bool has_run = false; // Since it was last idle.

    Program(const Dispatch& dispatch, const Device& device)
        : m_key(dispatch.program_key()), m_build(std::make_unique<Build>(dispatch, device)),
          m_text_bytes(m_build->source.text.size()), m_lacks_code(device.compiles_at_dispatch)
    {
        if (device.has_idle_compiler_threads)
            wake_compiler_threads();
        char title[64]{};
        std::snprintf(title, sizeof title, "%s %016llx", dispatch.kernel->name, static_cast<unsigned long long>(m_key));
        m_name = GLU_COMPUTE_GL(glCreateProgram());
        m_tag = Tag(GL_PROGRAM, m_name, title);
        m_build->shader = start_link(m_name, m_build->source.text.c_str());
        if (!device.compiles_in_parallel)
            wait();
    }

    [[nodiscard]] uint64_t key() const { return m_key; }
    [[nodiscard]] GLuint name() const { return m_name; }
    [[nodiscard]] size_t text_bytes() const { return m_text_bytes; }
    [[nodiscard]] bool is_here() const { return m_tag.is_here(); }

    // Only where is_here().
    void erase() const { GLU_COMPUTE_GL(glDeleteProgram(m_name)); }

    // Whether the build is known to have ended, well or not.
    [[nodiscard]] bool is_done() const { return m_is_done; }

    // Whether the driver's threads have done their part. NVIDIA's leave a third of the work to wait().
    [[nodiscard]] bool has_left_background() const { return program_parameter(m_name, completion_status) == GL_TRUE; }

    // Takes a lock, as the functors that share this program may have moved to different threads.
    void wait()
    {
        if (is_done())
            return;
        const std::lock_guard lock(m_mutex);
        if (is_done())
            return;
        const KernelSource& source = m_build->source;
        if (!source.fault.empty() || !is_linked(m_name))
            m_failure = joined(
                m_build->kernel, *m_build->variant ? " for the variant " : "", m_build->variant, " does not build:\n",
                source.fault.empty() ? with_origins(log(), source.text) : source.fault, source.user_listing);
        else if (!source.user_shader.empty())
        {
            m_uniforms = read_uniforms(m_name, source.user_shader);
            m_blocks = read_user_blocks(m_name, source.user_shader);
            m_failure = m_points.make_way(m_name, m_build->needs, m_blocks, m_uniforms);
        }
        m_build.reset();
        m_is_done = true;
    }

    // Where the driver leaves the last of the build to the first dispatch, a rehearsal must make that dispatch.
    [[nodiscard]] bool lacks_code() const { return m_lacks_code && is_done() && m_failure.empty(); }

    void generate_code()
    {
        dispatch_nothing(m_name);
        m_lacks_code = false;
    }

    // Once it is done: empty if it linked. A failed program is kept, so that it is not compiled again on every frame.
    [[nodiscard]] const std::string& failure() const { return m_failure; }
    [[nodiscard]] const std::vector<Uniform>& uniforms() const { return m_uniforms; }
    [[nodiscard]] const std::vector<UserBlock>& user_blocks() const { return m_blocks; }
    [[nodiscard]] const BindingPoints& points() const { return m_points; }

private:
    // What is needed only until the driver has finished.
    struct Build
    {
        const char* kernel;
        const char* variant;
        KernelSource source;
        GLuint shader = 0;
        BindingPoints::Needs needs;

        Build(const Dispatch& dispatch, const Device& device)
            : kernel(dispatch.kernel->name), variant(dispatch.variant),
              source(dispatch), needs{dispatch.bindings.size(), dispatch.textures.size(), dispatch.image.has_value(),
                                      device.storage_blocks}
        {
        }
    };

    [[nodiscard]] std::string log() const
    {
        char text[4096]{};
        GLint compiled = GL_FALSE;
        GLU_COMPUTE_GL(glGetShaderiv(m_build->shader, GL_COMPILE_STATUS, &compiled));
        if (compiled == GL_TRUE)
            GLU_COMPUTE_GL(glGetProgramInfoLog(m_name, sizeof text, nullptr, text));
        else
            GLU_COMPUTE_GL(glGetShaderInfoLog(m_build->shader, sizeof text, nullptr, text));
        return text;
    }

    uint64_t m_key;
    GLuint m_name = 0;
    Tag m_tag;
    std::mutex m_mutex;
    std::unique_ptr<Build> m_build;
    size_t m_text_bytes;
    std::atomic<bool> m_is_done{false};
    std::atomic<bool> m_lacks_code;
    std::string m_failure;
    std::vector<Uniform> m_uniforms;
    std::vector<UserBlock> m_blocks;
    BindingPoints m_points;
};

using SharedProgram = std::shared_ptr<Program>;

// Finishing one build on this thread overlaps with the others' work in the background. So this takes a build whose
// background work is done, or else the one with the shortest source.
inline void wait_for_all(std::vector<SharedProgram> programs)
{
    std::sort(programs.begin(), programs.end(), [](auto& a, auto& b) { return a->text_bytes() < b->text_bytes(); });
    const auto is_ready = [](const auto& program) { return program->is_done() || program->has_left_background(); };
    while (!programs.empty())
    {
        const auto ready = std::find_if(programs.begin(), programs.end(), is_ready);
        const auto next = ready != programs.end() ? ready : programs.begin();
        (*next)->wait();
        programs.erase(next);
    }
}

} // namespace detail
GLU_COMPUTE_END
