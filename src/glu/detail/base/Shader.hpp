#pragma once

#include "platform.hpp"

GLU_COMPUTE_BEGIN
namespace detail
{

// A file of shaders/ with its includes. The generator writes these. A string_view here would have the compiler count
// its characters one by one, in every file that includes glu.
struct Shader
{
    const char* name;
    const char* const* pieces; // Its text, up to a null.
    const char* takes;         // The names that it takes from the host, between spaces.
    const char* globals;       // The names that it declares at its top level.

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
