#define DOCTEST_CONFIG_IMPLEMENT
#include "fixture.hpp"
#include "support/context.hpp"

// Loading cannot be undone, so the tests from before it get a process of their own.
int main(int argc, char** argv)
{
    const support::Context context;
    const bool unloaded = std::find(argv, argv + argc, std::string("--unloaded")) != argv + argc;
    if (!unloaded && !glu_load_gl(test::get_watched_proc_address))
        return EXIT_FAILURE;
    doctest::Context tests(argc, argv);
    tests.addFilter(unloaded ? "test-case" : "test-case-exclude", "unloaded*");
    return tests.run();
}
