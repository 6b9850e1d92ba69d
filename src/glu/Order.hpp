#pragma once

#include "detail/base/platform.hpp"

GLU_COMPUTE_BEGIN

enum class Order
{
    Ascending,
    Descending
};

GLU_COMPUTE_END
