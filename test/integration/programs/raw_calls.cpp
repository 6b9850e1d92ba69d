// A program as one is written for loryruta/gl-radix-sort: its include paths, its raw calls and its helpers.

#include <glad/gl.h>

#include "BlellochScan.hpp"
#include "RadixSort.hpp"
#include "Reduce.hpp"
#include "dist/BlellochScan.hpp"
#include "dist/RadixSort.hpp"
#include "dist/Reduce.hpp"
#include "glu/BlellochScan.hpp"
#include "glu/RadixSort.hpp"
#include "glu/Reduce.hpp"

#include "host.hpp"

using namespace glu;
using Words = std::vector<GLuint>;

static bool passes(host::Loader loader)
{
    GLU_CHECK_ARGUMENT(gladLoadGL(loader), "No OpenGL");

    const int count = 4;
    ShaderStorageBuffer keys(Words{0x21, 0x13, 0x32, 0x03});
    ShaderStorageBuffer values(Words{0, 1, 2, 3});

    RadixSort radix_sort;
    radix_sort.prepare_internal_buffers(count);
    radix_sort(keys.handle(), values.handle(), count, 1);
    GLU_CHECK_ARGUMENT(values.get_data<GLuint>() == Words({0, 2, 1, 3}), "Wrong order after %d step", 1);
    radix_sort(keys.handle(), values.handle(), count);
    GLU_CHECK_ARGUMENT(values.get_data<GLuint>() == Words({3, 1, 0, 2}), "Wrong order");

    BlellochScan blelloch_scan(DataType_Uint);
    blelloch_scan(values.handle(), 2u, 2);
    GLU_CHECK_ARGUMENT(values.get_data<GLuint>() == Words({0, 3, 0, 0}), "Wrong scan of two partitions");

    Reduce reduce(DataType_Uint, ReduceOperator_Sum);
    reduce(keys.handle(), keys.size() / sizeof(GLuint));
    return keys.get_data<GLuint>()[0] == 0x21 + 0x13 + 0x32 + 0x03 && glGetError() == GL_NO_ERROR;
}

static const host::Check check("raw calls", passes);
