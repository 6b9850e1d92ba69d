#pragma once

// The linker merges inline functions of one name. A namespace per loader keeps a translation unit from calling through
// another loader's pointers.
#ifndef GLU_COMPUTE_LOADER
#if defined(GLU_COMPUTE_GL)
#define GLU_COMPUTE_LOADER hook
#elif defined(GLAD_GL_H_)
#define GLU_COMPUTE_LOADER glad2
#elif defined(__glad_h_)
#define GLU_COMPUTE_LOADER glad1
#elif defined(__glew_h__)
#define GLU_COMPUTE_LOADER glew
#elif defined(EPOXY_GL_H)
#define GLU_COMPUTE_LOADER epoxy
#elif defined(GL_SHADER_STORAGE_BUFFER)
#define GLU_COMPUTE_LOADER prototypes
#else
#define GLU_COMPUTE_LOADER included_later
#endif
#endif

#define GLU_COMPUTE_PASTE(a, b) a##b
#define GLU_COMPUTE_JOIN(a, b) GLU_COMPUTE_PASTE(a, b)
#define GLU_COMPUTE_ABI GLU_COMPUTE_JOIN(v1_1_, GLU_COMPUTE_LOADER)

// clang-format off
#define GLU_COMPUTE_BEGIN namespace glu { inline namespace GLU_COMPUTE_ABI {
#define GLU_COMPUTE_END } }
// clang-format on
