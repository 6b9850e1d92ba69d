// Every call of every functor, by name.
#pragma once

#include <glad/gl.h>

#include "glu.hpp"

#include <string>
#include <vector>

namespace kernels
{
enum class Layout
{
    Dense,
    Strided,
    Pitched
};

/// What a call's kernels are specialised for, apart from the device.
struct Shape
{
    glu::DataType key = glu::DataType_Uint;
    glu::DataType value = glu::DataType_Uint;
    Layout layout = Layout::Dense;
    size_t least_count = 1'000'000;
    size_t most_count = 1'000'000;
    size_t segment_size = 1000;
    bool counted_on_gpu = false;
    bool portable = false;
};

std::vector<std::string> call_names();

/// Makes the call at counts all over the shape's range. Throws std::runtime_error if glu refuses it.
void make_call(const std::string& name, const Shape& shape);
} // namespace kernels
