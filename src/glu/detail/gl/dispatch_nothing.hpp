#pragma once

#include "StateGuard.hpp"

GLU_COMPUTE_BEGIN
namespace detail
{

// Dispatches zero workgroups of a linked program. The dispatch is indirect, or the driver would skip it.
inline void dispatch_nothing(GLuint program)
{
    const StateGuard guard(0, {});
    const auto engines = static_cast<GLuint>(get_integer(GL_DISPATCH_INDIRECT_BUFFER_BINDING));
    const GLuint no_groups[3]{};
    Buffer command;
    if (!command.allocate(sizeof no_groups, "glu empty dispatch", no_groups))
        return;
    GLU_COMPUTE_GL(glUseProgram(program));
    GLU_COMPUTE_GL(glBindBuffer(GL_DISPATCH_INDIRECT_BUFFER, command.name()));
    GLU_COMPUTE_GL(glDispatchComputeIndirect(0));
    GLU_COMPUTE_GL(glBindBuffer(GL_DISPATCH_INDIRECT_BUFFER, can_bind(engines) ? engines : 0));
}

} // namespace detail
GLU_COMPUTE_END
