#pragma once

#include "scene.hpp"

#include <cstddef>

struct GLFWwindow;

namespace particles
{
/// The most particles, up to about four million, that this device renders in `window` at 60 Hz or near its best.
size_t choose_count(GLFWwindow* window);

/// Runs until the window is closed.
void run_viewer(GLFWwindow* window, size_t count, const Scene& start);
} // namespace particles
