// Under a light load a GPU lowers its clocks, up to fourfold, and the gaps for compiling and checking are such a load.
#pragma once

#include "support/gl_objects.hpp"

#include <functional>

namespace bench
{
class WarmUp
{
public:
    WarmUp();

    /// Repeats `call`, and then alternates it with a load that fills the GPU, for a few milliseconds. The first time
    /// lasts much longer, since the GPU has been idle.
    void operator()(const std::function<void()>& call);

private:
    void fill_gpu();

    support::Program m_load;
    support::Buffer m_result;
    GLuint m_groups = 1;
    bool m_is_first = true;
};
} // namespace bench
