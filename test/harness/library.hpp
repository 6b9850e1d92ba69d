// The library as the tests see it: the shipped header, with each of its GL calls announced to the recorder.
#pragma once

#include <glad/gl.h>

namespace test
{
/// Lives for as long as one of the library's GL calls.
class GlCall
{
public:
    explicit GlCall(const char* text);
    GlCall(const GlCall&) = delete;
    GlCall& operator=(const GlCall&) = delete;
    ~GlCall();
};
} // namespace test

#define GLU_COMPUTE_GL(call) (::test::GlCall(#call), call)
#include "glu.hpp"

#include <doctest/doctest.h>

#include <ostream>
#include <vector>

namespace test
{
using namespace glu;
using glu::detail::Device;

inline GLuint bound(GLenum name)
{
    GLint value = 0;
    glGetIntegerv(name, &value);
    return static_cast<GLuint>(value);
}
} // namespace test

template <typename T>
struct doctest::StringMaker<std::vector<T>>
{
    static String convert(const std::vector<T>& values)
    {
        String text = "{";
        for (size_t i = 0; i < values.size() && i < 40; ++i)
            text += (i == 0 ? "" : " ") + toString(values[i]);
        return text + "}";
    }
};
