#pragma once

namespace host
{
using Function = void (*)();
using Loader = Function (*)(const char* name);

/// A static Check has its function called by main(), with a current context and no loader initialised.
struct Check
{
    Check(const char* name, bool (*passes)(Loader));
};
} // namespace host
