// Watches the GL calls that the library makes, and fails the test on faults that a lenient driver would hide.
#pragma once

#include "library.hpp"

#include <functional>
#include <string>
#include <vector>

namespace test
{
/// What one call to a functor did.
struct Trace
{
    bool succeeded = false;
    std::vector<Error> errors;
    std::vector<std::string> kernels; // of each dispatch, from its program's label "glu KERNEL HASH/TAG"
    GLbitfield exit_barriers = 0;     // those after the last dispatch
    size_t gl_calls = 0;
    size_t programs_fetched = 0; // compiled, or looked up in the pool
    size_t links = 0;
    size_t clears = 0;
    size_t buffer_allocations = 0;
    size_t heap_allocations = 0; // the driver's own aside

    bool ran(const std::string& kernel) const;
    /// Dispatches of it in a row count once, as one may be issued in parts.
    size_t times_run(const std::string& kernel) const;
};

/// Runs `call` and requires of it:
/// - only GL 4.3 functions, and none that waits, reads back or consumes an error;
/// - a barrier before every dispatch and every clear;
/// - ranges and group counts within the device's limits, and no range wider than its operand;
/// - no more storage bindings than a kernel can have blocks, with one block on each;
/// - one shader in each program, on which Mesa has no warning;
/// - a label on every program and scratch buffer, and a debug group around every dispatch;
/// - no GL error, and the program and all buffer, texture, sampler and image bindings left as they were found.
Trace record(const std::function<bool()>& call);

/// Records a call that must succeed and leave its results ready for any use.
Trace run(const std::function<bool()>& call);

/// Records a call that must fail before any dispatch, with one error of `code` whose message has all of `words`.
void check_refused(ErrorCode code, const std::vector<std::string>& words, const std::function<bool()>& call);

/// How many glGet* and glIs* the library calls meanwhile. None of the rules above is checked.
size_t count_queries(const std::function<void()>& calls);

/// The call compiled nothing, and allocated neither on the GPU nor on the heap.
void check_warm(const Trace& trace);

/// Hooks glad's function pointers for the rest of the process.
void start_recorder();

void record_error(const Error& error);

/// Says which bytes of a buffer an operand spans.
void declare_extent(GLuint buffer, size_t begin, size_t end);

/// For a stay in other contexts, whose names mean other objects: what is made or deleted meanwhile is then forgotten.
class ForeignNames
{
public:
    ForeignNames();
    ForeignNames(const ForeignNames&) = delete;
    ForeignNames& operator=(const ForeignNames&) = delete;
    ~ForeignNames() { m_restore(); }

private:
    std::function<void()> m_restore;
};

/// How many were made and not deleted.
size_t live_buffers();
/// The same, with shaders.
size_t live_programs();
} // namespace test
