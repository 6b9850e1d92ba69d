#pragma once

#include "Program.hpp"

GLU_COMPUTE_BEGIN
namespace detail
{

// Every program of the process, in whatever context. Functors share them, and one that no functor holds is idle: it
// waits for the next, so that a functor can live for one frame. (Loading a program binary would be simpler, but takes
// NVIDIA's driver 14 ms.)
class ProgramPool
{
public:
    // The current context's program with this key, or null.
    static SharedProgram find(uint64_t key)
    {
        const Lock lock;
        for (auto entry = programs.end(); entry != programs.begin();)
        {
            // Uniforms belong to the program, so contexts that share it must not run it on two threads at once.
            Program& program = **--entry;
            if (program.key() == key && (is_idle(*entry) || program.thread == &this_thread) && program.is_here())
            {
                const SharedProgram found = *entry;
                programs.erase(entry);
                return take(found);
            }
        }
        return {};
    }

    // Only here can the pool grow, so here it is trimmed.
    static void add(const SharedProgram& program, size_t most_idle)
    {
        size_t idle = 1; // The new one, in time.
        if (size() >= most_idle)
            erase_if([&](const Program& other) { return other.is_here() && ++idle > most_idle; });
        const Lock lock;
        take(program);
    }

    // Deletes the idle programs that `is_doomed` picks, which must be in this context. It sees the last taken first.
    template <typename IsDoomed>
    static void erase_if(const IsDoomed& is_doomed)
    {
        const Lock lock;
        for (auto entry = programs.end(); entry != programs.begin();)
            if (is_idle(*--entry) && is_doomed(**entry))
            {
                (*entry)->erase();
                entry = programs.erase(entry);
            }
    }

private:
    // Not a std::mutex, which some MinGW builds lack.
    struct Lock
    {
        Lock()
        {
            while (locked.exchange(true))
            {
            }
        }
        Lock(const Lock&) = delete;
        Lock& operator=(const Lock&) = delete;
        ~Lock() { locked = false; }
    };

    static bool is_idle(const SharedProgram& program) { return program.is_only_owner(); }

    static const SharedProgram& take(const SharedProgram& program)
    {
        program->thread = &this_thread;
        return programs.emplace_back(program);
    }

    static size_t size()
    {
        const Lock lock;
        return programs.size();
    }

    static inline std::vector<SharedProgram> programs; // The last taken is last.
    static inline std::atomic<bool> locked{false};
    static inline thread_local char this_thread = 0;
};

// The programs that one functor holds.
class ProgramSet
{
public:
    [[nodiscard]] bool empty() const { return m_programs.empty(); }

    // One that it already holds, or null. This makes no GL call.
    [[nodiscard]] Program* held(uint64_t key) const
    {
        for (const SharedProgram& program : m_programs)
            if (program->key() == key)
                return program.get();
        return nullptr;
    }

    // That, or one that another functor has started, or null.
    Program* find(uint64_t key, const Device& device)
    {
        if (Program* program = held(key))
            return program;
        const SharedProgram program = device.hooks.pool_programs ? ProgramPool::find(key) : SharedProgram();
        return program.get() ? m_programs.emplace_back(program).get() : nullptr;
    }

    Program* start(const Dispatch& dispatch, const Device& device)
    {
        const SharedProgram program(new Program(dispatch, device));
        if (device.hooks.pool_programs)
            ProgramPool::add(program, device.hooks.most_idle_programs);
        return m_programs.emplace_back(program).get();
    }

    // Deletes those that no other functor holds, where the destructor would leave them in the pool.
    void release()
    {
        while (!m_programs.empty())
        {
            const uint64_t key = m_programs.back()->key();
            m_programs.pop_back();
            ProgramPool::erase_if([&](const Program& program) { return program.key() == key && program.is_here(); });
        }
    }

private:
    std::vector<SharedProgram> m_programs;
};

} // namespace detail

/// Deletes the programs that destroyed functors have left for reuse in the current context. They also go with it.
inline void release_pooled_programs()
{
    detail::ProgramPool::erase_if([](const detail::Program& program) { return program.is_here(); });
}

GLU_COMPUTE_END
