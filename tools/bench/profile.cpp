#include "profile.hpp"

#include "batch.hpp"

#include "support/gl_objects.hpp"

#include <array>

namespace bench
{
namespace
{
std::string current_program_label()
{
    GLint program = 0;
    glGetIntegerv(GL_CURRENT_PROGRAM, &program);
    std::array<char, 256> label{};
    glGetObjectLabel(GL_PROGRAM, static_cast<GLuint>(program), label.size(), nullptr, label.data());
    return label.data();
}

/// While it lives, glad's dispatch functions put a timestamp on either side of the driver's.
class Recorder
{
public:
    Recorder()
    {
        active = this;
        glad_glDispatchCompute = dispatch;
        glad_glDispatchComputeIndirect = dispatch_indirect;
    }

    Recorder(const Recorder&) = delete;
    Recorder& operator=(const Recorder&) = delete;

    ~Recorder()
    {
        glad_glDispatchCompute = m_dispatch;
        glad_glDispatchComputeIndirect = m_dispatch_indirect;
    }

    std::vector<DispatchTime> record(const std::function<void()>& run)
    {
        m_dispatches.clear();
        m_stamps.clear();
        run();
        for (size_t i = 0; i < m_dispatches.size(); i++)
        {
            m_dispatches[i].microseconds = m_stamps.microseconds_after(2 * i);
        }
        return m_dispatches;
    }

private:
    static void GLAD_API_PTR dispatch(GLuint x, GLuint y, GLuint z)
    {
        active->surround(std::to_string(uint64_t{x} * y * z), [=] { active->m_dispatch(x, y, z); });
    }

    static void GLAD_API_PTR dispatch_indirect(GLintptr offset)
    {
        active->surround("indirect", [=] { active->m_dispatch_indirect(offset); });
    }

    void surround(const std::string& groups, const std::function<void()>& launch)
    {
        const std::string kernel = current_program_label();
        if (kernel.empty())
        {
            launch();
            return;
        }
        m_dispatches.push_back({kernel, groups, 0});
        m_stamps.mark();
        launch();
        glMemoryBarrier(GL_SHADER_STORAGE_BARRIER_BIT);
        m_stamps.mark();
    }

    static inline Recorder* active = nullptr;
    PFNGLDISPATCHCOMPUTEPROC m_dispatch = glad_glDispatchCompute;
    PFNGLDISPATCHCOMPUTEINDIRECTPROC m_dispatch_indirect = glad_glDispatchComputeIndirect;
    support::Timestamps m_stamps;
    std::vector<DispatchTime> m_dispatches;
};
} // namespace

std::vector<DispatchTime> profile_dispatches(const std::function<void()>& run)
{
    Recorder recorder;
    const auto runs = take_samples(9, [&] { return recorder.record(run); });

    std::vector<DispatchTime> dispatches = runs.back();
    for (size_t i = 0; i < dispatches.size(); i++)
    {
        std::vector<double> times;
        for (const std::vector<DispatchTime>& recorded : runs)
        {
            // An occasional call may make an extra dispatch, such as one that clears its scratch.
            if (recorded.size() == dispatches.size())
            {
                times.push_back(recorded[i].microseconds);
            }
        }
        dispatches[i].microseconds = median(times);
    }
    return dispatches;
}
} // namespace bench
