// Watches the library from outside: through the GL functions that it is given, and through operator new.
#pragma once

#include "glu_c.h"

#include <functional>

namespace test
{
struct Activity
{
    size_t queries = 0; // glGet* and glIs*
    size_t links = 0;
    size_t dispatches = 0;
    size_t buffer_allocations = 0;
    size_t heap_allocations = 0; // the driver's own aside
    unsigned exit_barriers = 0;  // those after the last dispatch
};

/// For glu_load_gl. It gives glad's functions, so glad must be loaded.
glu_gl_function get_watched_proc_address(const char* name);

/// What `calls` does on this thread. All heap allocations after the first `heap_budget` fail.
Activity watch(const std::function<void()>& calls, size_t heap_budget = SIZE_MAX);
} // namespace test
