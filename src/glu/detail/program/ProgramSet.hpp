#pragma once

#include "ProgramPool.hpp"

GLU_COMPUTE_BEGIN
namespace detail
{

// The programs that one functor holds, and the kinds of call for which it holds them all.
class ProgramSet
{
public:
    ProgramSet() = default;
    ProgramSet(ProgramSet&&) noexcept = default;

    ProgramSet& operator=(ProgramSet&& other) noexcept
    {
        give_back(false);
        m_pool = std::move(other.m_pool);
        m_programs = std::exchange(other.m_programs, {});
        m_kinds = std::exchange(other.m_kinds, {});
        return *this;
    }

    ~ProgramSet() { give_back(false); }

    [[nodiscard]] bool has_kind(uint64_t kind) const { return std::count(m_kinds.begin(), m_kinds.end(), kind) != 0; }

    void add_kind(uint64_t kind)
    {
        if (!has_kind(kind))
            m_kinds.push_back(kind);
    }

    // Finds a program that this set holds, which takes no GL call, or one in the pool. Returns null if there is none.
    SharedProgram find(uint64_t key, bool to_run)
    {
        for (const SharedProgram& program : m_programs)
            if (program->key() == key)
                return program;
        const SharedProgram program = pool().take(key, to_run);
        return program ? m_programs.emplace_back(program) : nullptr;
    }

    SharedProgram start(const Dispatch& dispatch, const Device& device, bool to_run)
    {
        return m_programs.emplace_back(pool().add(std::make_shared<Program>(dispatch, device), to_run));
    }

    // Before each call. A program that another thread runs is given up, and its kinds must then be compiled again.
    void claim(bool to_run)
    {
        const size_t held = m_programs.size();
        pool().claim(m_programs, to_run);
        if (m_programs.size() != held)
            m_kinds.clear();
    }

    // Deletes the programs that no other functor holds. The destructor would leave them in the pool.
    void release() { give_back(true); }

private:
    ProgramPool& pool()
    {
        if (!m_pool)
            m_pool = ProgramPool::of_process();
        return *m_pool;
    }

    void give_back(bool deletes)
    {
        if (m_pool)
            std::exchange(m_pool, nullptr)->give_back(m_programs, deletes);
        m_kinds.clear();
    }

    std::shared_ptr<ProgramPool> m_pool; // So that it outlives a static functor.
    std::vector<SharedProgram> m_programs;
    std::vector<uint64_t> m_kinds;
};

} // namespace detail
GLU_COMPUTE_END
