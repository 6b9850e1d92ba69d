#pragma once

#include "detail/base/platform.hpp"

GLU_COMPUTE_BEGIN

/// A box of texels in one level of a texture. `z` and `depth` count layers, faces or slices.
struct TextureRegion
{
    size_t x = 0;
    size_t y = 0;
    size_t z = 0;
    size_t width = 0;
    size_t height = 1;
    size_t depth = 1;
    int level = 0;
};

GLU_COMPUTE_END
