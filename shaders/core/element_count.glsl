// How many elements an operand has. Pasted and renamed like layout.glsl.
//
//     COUNTED                         the count is on the GPU, and the view's size only a capacity
//     COUNT_BINDING, COUNT_ARGUMENTS  where the host has put it
//     COUNT_QUALIFIERS                of its buffer

#define VIEW_capacity ARGUMENT(VIEW_COUNT_ARGUMENTS)

#if VIEW_COUNTED
layout(std430, binding = VIEW_COUNT_BINDING) VIEW_COUNT_QUALIFIERS buffer VIEW_Counter
{
    uint VIEW_counter[];
};

uint VIEW_count = min(VIEW_counter[ARGUMENT(VIEW_COUNT_ARGUMENTS + 1)], VIEW_capacity);
#else
uint VIEW_count = VIEW_capacity;
#endif
