#pragma once

#include "native_context.hpp"

#include <memory>

namespace support
{
/// A current context on a hidden window, from Windows' own API. Throws std::runtime_error where there is none.
std::unique_ptr<NativeContext> make_wgl_context();
} // namespace support
