// Reading and rewriting GLSL on its way to the driver, so that the library needs no code for tests.
#pragma once

#include "hook.hpp"

#include <string>

namespace test
{
/// Returns how many were replaced.
size_t replace_all(std::string& text, const std::string& from, const std::string& to);

/// While it lives, every shader passes through `edit`.
class SourceEdit
{
public:
    explicit SourceEdit(const std::function<void(std::string&)>& edit);

private:
    Hook<glShaderSource> m_hook;
};

/// For the rest of the process. This tries out a change to a shader with no rebuild.
void replace_in_all_shaders(const std::string& from, const std::string& to);

/// For the rest of the process, replaces subgroup operations with ones through shared memory, as wide as the Device
/// says, with lanes dealt to invocations in a shuffled order.
void emulate_subgroups();
} // namespace test
