// The environment variables that test/README.md lists.
#pragma once

#include <cstdlib>
#include <string>

namespace test
{
inline std::string setting(const char* name)
{
    const char* value = std::getenv(name);
    return value == nullptr ? "" : value;
}

inline size_t setting(const char* name, size_t otherwise)
{
    return setting(name).empty() ? otherwise : std::stoul(setting(name));
}
} // namespace test
