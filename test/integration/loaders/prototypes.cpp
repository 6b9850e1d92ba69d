#define GL_GLEXT_PROTOTYPES
#include <GL/glcorearb.h>

#include "RadixSort.hpp"

#include "host.hpp"
#include "sorts.hpp"

static bool passes(host::Loader)
{
    return sorts() && glGetError() == GL_NO_ERROR;
}

static const host::Check check("plain prototypes", passes);
