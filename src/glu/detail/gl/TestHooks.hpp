#pragma once

#include "../base/platform.hpp"

GLU_COMPUTE_BEGIN
namespace detail
{

// Ways for tests to reach rare paths with few elements. The defaults have no effect.
struct TestHooks
{
    uint32_t skipped_epochs = 0;

    // Extra limits on how many keys each sort algorithm takes, beside the limits that follow from its tiles.
    uint32_t most_on_chip = ~0U;
    uint32_t most_for_small_sample = ~0U;
    uint32_t most_for_large_sample = ~0U;

    uint32_t last_splitter = ~0U; // The keys of later buckets join its bucket, which overflows.
    uint32_t most_in_a_bin = ~0U; // See u_crowded_bin in bin_sort.glsl.
};

} // namespace detail
GLU_COMPUTE_END
