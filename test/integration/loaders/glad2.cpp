#include <glad/gl.h>

#include "RadixSort.hpp"

#include "host.hpp"
#include "sorts.hpp"

static bool passes(host::Loader loader)
{
    return gladLoadGL(loader) && sorts() && glGetError() == GL_NO_ERROR;
}

static const host::Check check("glad 2", passes);
