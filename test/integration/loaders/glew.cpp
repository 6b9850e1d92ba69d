#include <GL/glew.h>

#include "RadixSort.hpp"

#include "host.hpp"
#include "sorts.hpp"

static bool passes(host::Loader)
{
    // Under EGL, GLEW loads GL and then reports that GLX is missing.
    const GLenum status = glewInit();
    return (status == GLEW_OK || status == GLEW_ERROR_NO_GLX_DISPLAY) && sorts() && glGetError() == GL_NO_ERROR;
}

static const host::Check check("GLEW", passes);
