#pragma once

#include "../../TextureRegion.hpp"
#include "Format.hpp"
#include "UserFunction.hpp"

GLU_COMPUTE_BEGIN
namespace detail
{

// What a View's constructor and methods have been told, not yet checked.
struct ViewSpec
{
    Form form = Form::Words;
    GLuint name = 0;      // Of the buffer or the texture.
    TextureRegion region; // In a buffer, just the width and the height.
    size_t offset = 0;
    size_t stride = 0;
    size_t row_pitch = 0;
    GLuint count_buffer = 0;
    size_t count_offset = 0;
    Packing packing = Packing::U8;

    SharedText mapping;
    SharedText filter;
    DataType from = DataType_Uint;
    DataType to = DataType_Uint;
    bool filters_mapped = false;
    const char* repeated = nullptr; // Something that it was given twice, and takes once.

    // Not std::optional, whose copies set off g++'s -Wmaybe-uninitialized in the caller's code.
    bool is_strided = false;
    bool is_pitched = false;
    bool is_counted = false;
    bool is_packed = false;
    bool is_transposed = false;
    bool is_likely_2d = false; // A call that does not validate assumes that the target is 2D.
    bool is_imaginary = false; // For reserve(), which has no buffers.
};

} // namespace detail
GLU_COMPUTE_END
