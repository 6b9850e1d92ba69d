#pragma once

#include <glad/gl.h>

#include <chrono>
#include <cstdio>

/// Prints what an example checks, and remembers whether all of it held.
class Checklist
{
public:
    /// A GL error since the last check fails it too.
    void check(const char* claim, bool holds)
    {
        holds = glGetError() == GL_NO_ERROR && holds;
        std::printf("%-6s %s\n", holds ? "ok" : "WRONG", claim);
        m_all_held = m_all_held && holds;
    }

    /// Also prints the wall time of `work`, up to when the GPU has finished it. `work` returns whether it ran.
    template <typename Work, typename IsRight>
    void check_timed(const char* claim, const Work& work, const IsRight& is_right)
    {
        using Clock = std::chrono::steady_clock;
        glFinish();
        const Clock::time_point start = Clock::now();
        const bool ran = work();
        glFinish();
        const std::chrono::duration<double, std::milli> time = Clock::now() - start;

        char line[128];
        std::snprintf(line, sizeof line, "%-44s %9.3f ms", claim, time.count());
        check(line, ran && is_right());
    }

    int exit_code() const { return m_all_held ? 0 : 1; }

private:
    bool m_all_held = true;
};
