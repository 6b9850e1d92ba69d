#pragma once

#include "../base/numbers.hpp"

GLU_COMPUTE_BEGIN
namespace detail
{

// The programs of destroyed functors, kept for the next, so that a functor can live for one frame. (Loading a program
// binary would be simpler, but takes NVIDIA's driver 14 ms.)
//
// glu cannot tell which context is current, and contexts reuse names. So a pooled program bears a label that no other
// ever has, and a name is believed only if it still has that. A program has one owner at a time, as its uniforms are
// shared state.
class ProgramPool
{
public:
    using Label = std::array<char, 48>;

    // 0 if there is none.
    static GLuint take(const Label& label)
    {
        const Lock lock;
        for (Entry& entry : entries)
            if (entry.label == label && is_here(entry))
            {
                set_label(entry.name, label);
                return std::exchange(entry, {}).name;
            }
        return 0;
    }

    static void give(GLuint name, const Label& label)
    {
        const Lock lock;
        const auto is_free = [](const Entry& entry) { return entry.name == 0; };
        const auto free = std::find_if(entries.begin(), entries.end(), is_free);
        Entry& entry = free != entries.end() ? *free : entries[gifts % entries.size()];
        discard(entry);
        entry = {name, label, {}};
        // The address tells this pool from that of another loader or library.
        std::snprintf(entry.mark.data(), entry.mark.size(), "glu pool %p %u", static_cast<void*>(&gifts), ++gifts);
        set_label(name, entry.mark);
    }

    static void set_label(GLuint name, const Label& label)
    {
        GLU_COMPUTE_GL(glObjectLabel(GL_PROGRAM, name, -1, label.data()));
    }

    static void clear()
    {
        const Lock lock;
        for (Entry& entry : entries)
            discard(entry);
    }

private:
    struct Entry
    {
        GLuint name;
        Label label; // In use. It holds a hash of the source.
        Label mark;  // In the pool.
    };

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

    static bool is_here(const Entry& entry)
    {
        if (entry.name == 0 || GLU_COMPUTE_GL(glIsProgram(entry.name)) != GL_TRUE)
            return false;
        Label label{};
        GLU_COMPUTE_GL(glGetObjectLabel(GL_PROGRAM, entry.name, sizeof label, nullptr, label.data()));
        return label == entry.mark;
    }

    static void discard(Entry& entry)
    {
        if (is_here(entry))
            GLU_COMPUTE_GL(glDeleteProgram(std::exchange(entry, {}).name));
    }

    static inline std::array<Entry, 64> entries{};
    static inline unsigned gifts = 0;
    static inline std::atomic<bool> locked{false};
};

} // namespace detail

/// Deletes the programs that destroyed functors have left for reuse in the current context. They also go with it.
inline void release_pooled_programs()
{
    detail::ProgramPool::clear();
}

GLU_COMPUTE_END
