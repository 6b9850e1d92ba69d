// Calls every functor once, so that a compiler has to generate all of the library, and not only parse it.

#include <glad/gl.h>

#include "glu.hpp"

#include "host.hpp"
#include "sorts.hpp"

static bool passes(host::Loader loader)
{
    if (!gladLoadGL(loader))
        return false;

    using Words = std::vector<uint32_t>;
    const glu::ShaderStorageBuffer input(Words{7, 7, 0, 5});
    const glu::ShaderStorageBuffer output(Words(4));
    const glu::ShaderStorageBuffer scalar(Words(1));
    const glu::View in(input.handle(), 4);
    const glu::View out(output.handle(), 4);
    const glu::Location result(scalar.handle());
    const auto holds = [&](const Words& elements, uint32_t value)
    { return output.get_data<uint32_t>() == elements && scalar.get_data<uint32_t>()[0] == value; };

    const glu::DataType type = glu::DataType_Uint;
    glu::Copy copy(type);
    glu::Reduce reduce(type, glu::ReduceOperator_Max);
    glu::BlellochScan scan(type);
    glu::CountIf count_if(type, glu::Predicate("x == 7u"));
    glu::Compact compact(type, glu::Predicate("x > 0u"));
    glu::ReduceByKey by_key(type, type, glu::ReduceOperator_Sum);
    glu::Histogram histogram(type);
    glu::TopK top(type);
    glu::Search search(type);

    bool right = sorts() && copy(in, out) && holds({7, 7, 0, 5}, 0);
    right = right && reduce(in, result) && holds({7, 7, 0, 5}, 7);
    right = right && count_if(in, result) && holds({7, 7, 0, 5}, 2);
    right = right && scan(in, out, result) && holds({0, 7, 14, 14}, 19);
    right = right && compact(in, out, result) && holds({7, 7, 5, 14}, 3);
    right = right && by_key.unique(in, out, result) && holds({7, 0, 5, 14}, 3);
    right = right && histogram(in, out, 0, 8) && holds({1, 0, 1, 2}, 3);
    right = right && top.indices(in, out) && top.quantile(in, 0.5, result) && holds({2, 3, 0, 1}, 5);
    right = right && search.upper_bound(glu::View::counting(6), in, out) && holds({6, 6, 1, 6}, 5);
    return right && glGetError() == GL_NO_ERROR;
}

static const host::Check check("every functor", passes);
