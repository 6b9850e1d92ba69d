#pragma once

#include "platform.hpp"

GLU_COMPUTE_BEGIN
namespace detail
{

// Linked programs, kept for the life of the process so that a short-lived functor compiles nothing. They are binaries
// and not GL names, since glu cannot tell which context is current, or when one goes.
//
// Entries are only ever prepended, so threads need no lock.
class BinaryCache
{
public:
    // Whether `program` is now linked.
    static bool load(GLuint program, const std::string& key)
    {
        for (const Entry* entry = newest.load(); entry; entry = entry->older)
            if (entry->key == key)
            {
                const auto bytes = static_cast<GLsizei>(entry->binary.size());
                GLint linked = GL_FALSE;
                GLU_COMPUTE_GL(glProgramBinary(program, entry->format, entry->binary.data(), bytes));
                GLU_COMPUTE_GL(glGetProgramiv(program, GL_LINK_STATUS, &linked));
                return linked == GL_TRUE;
            }
        return false;
    }

    static void store(GLuint program, const std::string& key)
    {
        GLint bytes = 0;
        GLU_COMPUTE_GL(glGetProgramiv(program, GL_PROGRAM_BINARY_LENGTH, &bytes));
        if (bytes <= 0 || held_bytes.load() >= max_bytes)
            return;
        held_bytes += key.size() + static_cast<size_t>(bytes);

        auto* entry = new Entry{key, std::vector<char>(static_cast<size_t>(bytes)), 0, newest.load()};
        GLU_COMPUTE_GL(glGetProgramBinary(program, bytes, nullptr, &entry->format, entry->binary.data()));
        while (!newest.compare_exchange_weak(entry->older, entry))
        {
        }
    }

private:
    struct Entry
    {
        std::string key;
        std::vector<char> binary;
        GLenum format;
        const Entry* older;
    };

    // A program that keeps inventing predicates must not grow without end.
    static constexpr size_t max_bytes = size_t{64} << 20;

    static inline std::atomic<const Entry*> newest{nullptr};
    static inline std::atomic<size_t> held_bytes{0};
};

} // namespace detail
GLU_COMPUTE_END
