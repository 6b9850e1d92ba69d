#pragma once

#include "Program.hpp"

GLU_COMPUTE_BEGIN
namespace detail
{

// Every program of the process, in whatever context. Functors share them, and one that no functor holds is idle: it
// waits for the next, so that a functor can live for one frame. (Loading a program binary would be simpler, but
// NVIDIA's driver compiles it again.)
//
// Uniforms belong to the program. So while functors share one, only one thread may run it: the first that does.
class ProgramPool
{
public:
    size_t most_idle = 1024; // For each context.

    GLU_COMPUTE_VISIBLE static std::shared_ptr<ProgramPool>& of_process()
    {
        static auto pool = std::make_shared<ProgramPool>();
        return pool;
    }

    // The current context's program with this key, or null. Another thread's functors are likely to run theirs there.
    SharedProgram take(uint64_t key, bool to_run)
    {
        const std::lock_guard lock(m_mutex);
        const auto is_free = [&](const Entry& entry)
        {
            return entry.program->key() == key && (entry.is_idle() || entry.taker == this_thread()) &&
                   entry.program->is_here();
        };
        const auto found = std::find_if(m_entries.rbegin(), m_entries.rend(), is_free);
        if (found == m_entries.rend())
            return nullptr;
        if (found->is_idle())
            found->program->runner = 0;
        std::rotate(std::prev(found.base()), found.base(), m_entries.end());
        return hand_out(m_entries.back(), to_run);
    }

    // Only here can the pool grow, so here it is trimmed.
    SharedProgram add(SharedProgram program, bool to_run)
    {
        const std::lock_guard lock(m_mutex);
        size_t idle = 1; // The new one, in time.
        if (m_entries.size() >= most_idle)
            delete_idle([&](const Program& other) { return other.is_here() && ++idle > most_idle; });
        return hand_out(m_entries.emplace_back(Entry{std::move(program)}), to_run);
    }

    // Makes this thread the runner of a functor's programs. The functor loses those that it shares with another runner.
    void claim(std::vector<SharedProgram>& held)
    {
        const std::lock_guard lock(m_mutex);
        for (Entry& entry : m_entries)
            if (const auto own = std::find(held.begin(), held.end(), entry.program); own != held.end())
            {
                const uint64_t runner = entry.program->runner;
                if (runner == 0 || runner == this_thread() || entry.program.use_count() == 2)
                    hand_out(entry, true);
                else
                    held.erase(own);
            }
    }

    // Takes back a functor's programs. If it `deletes`, those that are then idle go, where they are in this context.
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
    struct Entry
    {
        SharedProgram program;
        uint64_t taker = 0; // The thread that took it last.

        [[nodiscard]] bool is_idle() const { return program.use_count() == 1; }
    };

    static SharedProgram hand_out(Entry& entry, bool to_run)
    {
        entry.taker = this_thread();
        if (to_run)
            entry.program->runner = this_thread();
        return entry.program;
    }

    // `is_doomed` sees the last taken first.
    void delete_idle(const std::function<bool(const Program&)>& is_doomed)
    {
        for (auto entry = m_entries.end(); entry != m_entries.begin();)
            if ((--entry)->is_idle() && is_doomed(*entry->program))
            {
                entry->program->erase();
                entry = m_entries.erase(entry);
            }
    }

    std::mutex m_mutex;
    std::vector<Entry> m_entries; // The last taken is last.
};

} // namespace detail

/// Deletes the programs that destroyed functors have left for reuse in the current context. They also go with it.
inline void release_pooled_programs()
{
    detail::ProgramPool::of_process()->delete_idle_here();
}

GLU_COMPUTE_END
