// Copies `in` to `out`. A gather is a copy of an indirect view.

#include "copy/move.glsl"

void main()
{
    move(in_count, 0u);
}
