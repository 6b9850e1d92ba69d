// Takes the place of cub_runner.cu where there is no CUDA toolkit.
#include "cub_runner.hpp"

#include <stdexcept>

namespace bench
{
void hold_cuda_context() {}

std::string cub_description()
{
    return {};
}

bool cub_has_top_k()
{
    return false;
}

double time_cub(const CubJob& /*job*/, const Batch& /*batch*/, const Pointers& /*results*/)
{
    throw std::logic_error("glu_bench was built without CUDA");
}
} // namespace bench
