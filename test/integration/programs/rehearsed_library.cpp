// A shared library that makes a call, and with PROGRAM the program that rehearses it. Both hide their symbols.

#include <glad/gl.h>

#include "RadixSort.hpp"

#include "host.hpp"

__attribute__((visibility("default"))) bool sort_in_library(host::Loader loader, GLuint keys);

#ifndef PROGRAM
bool sort_in_library(host::Loader loader, GLuint keys)
{
    return gladLoadGL(loader) != 0 && glu::RadixSort()(glu::View(keys, 3));
}
#else
static bool passes(host::Loader loader)
{
    using Words = std::vector<uint32_t>;
    if (gladLoadGL(loader) == 0)
        return false;
    const glu::ShaderStorageBuffer keys(Words{3, 1, 2});
    const bool is_rehearsed = glu::rehearse([&] { sort_in_library(loader, keys.handle()); });
    const bool is_untouched = keys.get_data<uint32_t>() == Words{3, 1, 2};
    return is_rehearsed && is_untouched && sort_in_library(loader, keys.handle()) &&
           keys.get_data<uint32_t>() == Words{1, 2, 3};
}

static const host::Check check("a rehearsal covers a library", passes);
#endif
