#include <epoxy/gl.h>

#include "RadixSort.hpp"

#include "host.hpp"
#include "sorts.hpp"

static bool passes(host::Loader)
{
    return sorts() && glGetError() == GL_NO_ERROR;
}

static const host::Check check("libepoxy", passes);
