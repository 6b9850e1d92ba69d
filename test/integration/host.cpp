#include "host.hpp"

#include "support/egl_context.hpp"

#include <cstdio>
#include <forward_list>

namespace
{
struct Entry
{
    const char* name;
    bool (*passes)(host::Loader);
};

std::forward_list<Entry>& entries()
{
    static std::forward_list<Entry> list;
    return list;
}
} // namespace

// The object that was linked last runs first. Had the linker merged its inline functions with an earlier object's, they
// would call through a loader that is not initialised yet, and crash.
host::Check::Check(const char* name, bool (*passes)(Loader))
{
    entries().push_front({name, passes});
}

int main()
{
    const auto context = support::make_egl_context();
    bool all_passed = !entries().empty();
    for (const Entry& entry : entries())
    {
        const bool passed = entry.passes(context->loader());
        std::printf("%s: %s\n", entry.name, passed ? "ok" : "FAILED");
        all_passed = all_passed && passed;
    }
    return all_passed ? 0 : 1;
}
