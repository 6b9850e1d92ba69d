// This copy of the C++ library calls OpenGL through the C interface's table. So it must not merge with another copy in
// the program, whatever GLU_COMPUTE_LOADER that copy has.

#pragma once

#ifdef GLU_COMPUTE_BEGIN
#error "GLU_C_IMPLEMENTATION needs a source file that includes none of glu's C++ headers"
#endif

#undef GLU_COMPUTE_LOADER
#undef GLU_COMPUTE_GL
#define GLU_COMPUTE_LOADER c_interface
#define GLU_COMPUTE_VISIBLE // Only the C functions are exported.
#define GLU_COMPUTE_GL(call) ::glu::detail::c_layer::gl.call
