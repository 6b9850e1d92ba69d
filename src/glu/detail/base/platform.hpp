#pragma once

#ifndef GL_SHADER_STORAGE_BUFFER
#error "glu needs OpenGL 4.3 or later: include your loader (glad, GLEW, epoxy, ...) before glu"
#endif

#include "abi.hpp"

#include <algorithm>
#include <array>
#include <atomic>
#include <chrono>
#include <cmath>
#include <cstddef>
#include <cstdint>
#include <cstdio>
#include <cstdlib>
#include <cstring>
#include <functional>
#include <limits>
#include <memory>
#include <mutex>
#include <numeric>
#include <optional>
#include <string>
#include <string_view>
#include <type_traits>
#include <utility>
#include <vector>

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

// Gives the process a single copy of a function's static variables, even in libraries that are built with
// -fvisibility=hidden.
#ifndef GLU_COMPUTE_VISIBLE
#if defined(__GNUC__) && !defined(_WIN32)
#define GLU_COMPUTE_VISIBLE __attribute__((visibility("default")))
#else
#define GLU_COMPUTE_VISIBLE
#endif
#endif

// An engine that calls GL through an object defines this first, for example as `engine_gl()->call`.
#ifndef GLU_COMPUTE_GL
#define GLU_COMPUTE_GL(call) call
#endif
