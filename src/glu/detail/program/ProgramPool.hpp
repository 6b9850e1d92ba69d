#pragma once

#include "Program.hpp"

GLU_COMPUTE_BEGIN
namespace detail
{

// Every program of the process, in whatever context. Functors share them, and one that no functor holds is idle: it
// waits for the next functor, so that a functor can live for one frame. (Loading a program binary would be simpler, but
// NVIDIA's driver compiles it again.)
//
// Uniforms belong to the program. So once a program has run, it is shared only with callers that cannot run at the same
// time as its last user.
class ProgramPool
{
public:
    size_t most_idle = 1024; // For each context.

    GLU_COMPUTE_VISIBLE static std::shared_ptr<ProgramPool>& of_process()
    {
        static auto pool = std::make_shared<ProgramPool>();
        return pool;
    }

    // The current context's program with this key, or null. A program that another thread's functors hold is skipped,
    // as they are likely to run it there.
    SharedProgram take(uint64_t key, bool to_run)
    {
        const std::lock_guard lock(m_mutex);
        const auto is_free = [key, here = Caller::here()](const SharedProgram& program)
        { return program->key() == key && (is_idle(program) || program->user.excludes(here)) && program->is_here(); };
        const auto found = std::find_if(m_programs.rbegin(), m_programs.rend(), is_free);
        if (found == m_programs.rend())
            return nullptr;
        std::rotate(std::prev(found.base()), found.base(), m_programs.end());
        return hand_out_last(to_run);
    }

    // Only here can the pool grow, so here it is trimmed.
    SharedProgram add(SharedProgram program, bool to_run)
    {
        const std::lock_guard lock(m_mutex);
        size_t idle = 1; // The new program will be idle some day.
        if (m_programs.size() >= most_idle)
            delete_idle([&](const Program& other) { return other.is_here() && ++idle > most_idle; });
        m_programs.push_back(std::move(program));
        return hand_out_last(to_run);
    }

    // Takes from a functor the programs that another may be running right now. The rest are this caller's to run.
    void claim(std::vector<SharedProgram>& held, bool to_run)
    {
        const Caller here = Caller::here();
        const std::lock_guard lock(m_mutex);
        const auto is_busy = [&](const SharedProgram& program)
        { return program->has_run && !program->user.excludes(here) && program.use_count() > 2; };
        held.erase(std::remove_if(held.begin(), held.end(), is_busy), held.end());
        for (const SharedProgram& program : held)
        {
            program->user = here;
            program->has_run = program->has_run || to_run;
        }
    }

    // Takes back a functor's programs. If it `deletes`, those that are then idle and in this context are deleted.
    void give_back(std::vector<SharedProgram>& held, bool deletes)
    {
        const std::lock_guard lock(m_mutex);
        while (!held.empty())
        {
            const Program* given = held.back().get();
            held.pop_back();
            if (deletes)
                delete_idle([&](const Program& program) { return &program == given && program.is_here(); });
        }
    }

    void delete_idle_here()
    {
        const std::lock_guard lock(m_mutex);
        delete_idle([](const Program& program) { return program.is_here(); });
    }

private:
    static bool is_idle(const SharedProgram& program) { return program.use_count() == 1; }

    SharedProgram hand_out_last(bool to_run)
    {
        const SharedProgram& program = m_programs.back();
        program->user = Caller::here();
        program->has_run = to_run || (program->has_run && !is_idle(program));
        return program;
    }

    // `is_doomed` sees the most recently taken program first.
    void delete_idle(const std::function<bool(const Program&)>& is_doomed)
    {
        for (auto program = m_programs.end(); program != m_programs.begin();)
            if (is_idle(*--program) && is_doomed(**program))
            {
                (*program)->erase();
                program = m_programs.erase(program);
            }
    }

    std::mutex m_mutex;
    std::vector<SharedProgram> m_programs; // The last taken is last.
};

} // namespace detail

/// Deletes the programs that destroyed functors have left for reuse in the current context. Destroying the context
/// deletes them too.
inline void release_pooled_programs()
{
    detail::ProgramPool::of_process()->delete_idle_here();
}

GLU_COMPUTE_END
