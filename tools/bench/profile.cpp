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

/// While it lives, glad's dispatch function puts a timestamp on either side of the driver's.
class Recorder
{
public:
    Recorder()
    {
        active = this;
        glad_glDispatchCompute = dispatch;
    }

    Recorder(const Recorder&) = delete;
    Recorder& operator=(const Recorder&) = delete;

    ~Recorder() { glad_glDispatchCompute = m_dispatch; }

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
    static void GLAD_API_PTR dispatch(GLuint x, GLuint y, GLuint z) { active->surround(x, y, z); }

    void surround(GLuint x, GLuint y, GLuint z)
    {
        const std::string kernel = current_program_label();
        if (kernel.empty())
        {
            m_dispatch(x, y, z);
            return;
        }
        m_dispatches.push_back({kernel, std::to_string(uint64_t{x} * y * z), 0});
        m_stamps.mark();
        m_dispatch(x, y, z);
        glMemoryBarrier(GL_SHADER_STORAGE_BARRIER_BIT);
        m_stamps.mark();
    }

    static inline Recorder* active = nullptr;
    PFNGLDISPATCHCOMPUTEPROC m_dispatch = glad_glDispatchCompute;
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
