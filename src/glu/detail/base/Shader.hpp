#pragma once

#include "platform.hpp"

GLU_COMPUTE_BEGIN
namespace detail
{

// A file of shaders/ with its includes. The generator writes these.
struct Shader
{
    const char* name;
    const char* const* pieces; // Its text, up to a null.
    std::string_view takes;    // The names that it takes from the host, between spaces.
    std::string_view globals;  // Those that it declares at its top level.

    [[nodiscard]] std::string text() const
    {
        std::string joined;
        for (const char* const* piece = pieces; *piece; ++piece)
            joined += *piece;
        return joined;
    }
};

} // namespace detail
GLU_COMPUTE_END
