#pragma once

#include "native_context.hpp"

#include <memory>

namespace support
{
/// A current context with no window and no default framebuffer: on the first GPU that gives one, else on Mesa's
/// software renderer. Throws std::runtime_error where there is neither.
std::unique_ptr<NativeContext> make_egl_context();
} // namespace support
