#include <glad/glad.h>

#include "RadixSort.hpp"

#include "host.hpp"
#include "sorts.hpp"

static bool passes(host::Loader loader)
{
    // glad 1 wants a loader that returns void*; the detour keeps the compiler from warning of the cast.
    const auto load = reinterpret_cast<GLADloadproc>(reinterpret_cast<host::Function>(loader));
    return gladLoadGLLoader(load) && sorts() && glGetError() == GL_NO_ERROR;
}

static const host::Check check("glad 1", passes);
