#pragma once

#ifndef GL_SHADER_STORAGE_BUFFER
#error "glu needs OpenGL 4.3 or later: include your loader (glad, GLEW, epoxy, ...) before glu"
#endif

#include <algorithm>
#include <array>
#include <atomic>
#include <chrono>
#include <cstddef>
#include <cstdint>
#include <cstdio>
#include <cstdlib>
#include <cstring>
#include <functional>
#include <memory>
#include <numeric>
#include <optional>
#include <string>
#include <string_view>
#include <type_traits>
#include <utility>
#include <vector>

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
#else
#define GLU_COMPUTE_LOADER prototypes
#endif
#endif

#define GLU_COMPUTE_PASTE(a, b) a##b
#define GLU_COMPUTE_JOIN(a, b) GLU_COMPUTE_PASTE(a, b)
#define GLU_COMPUTE_ABI GLU_COMPUTE_JOIN(v1_0_, GLU_COMPUTE_LOADER)

// clang-format off
#define GLU_COMPUTE_BEGIN namespace glu { inline namespace GLU_COMPUTE_ABI {
#define GLU_COMPUTE_END } }
// clang-format on

// These loaders leave their pointers null until they have met a context.
#if !defined(GLU_COMPUTE_GL) && (defined(GLAD_GL_H_) || defined(__glad_h_) || defined(__glew_h__))
#define GLU_COMPUTE_IS_LOADED (glDispatchCompute != nullptr)
#else
#define GLU_COMPUTE_IS_LOADED true
#endif

// In an OpenGL ES context glad loads this function, but not the one above.
#if !defined(GLU_COMPUTE_GL) && (defined(GLAD_GL_H_) || defined(__glad_h_))
#define GLU_COMPUTE_HAS_GET_STRING (glGetString != nullptr)
#else
#define GLU_COMPUTE_HAS_GET_STRING true
#endif

// An engine that calls GL through an object defines this first, for example as `engine_gl()->call`.
#ifndef GLU_COMPUTE_GL
#define GLU_COMPUTE_GL(call) call
#endif
