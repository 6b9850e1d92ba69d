// How many elements a view has: its size, or a count on the GPU clamped to that. Pasted and renamed like view.glsl.

#if VIEW_COUNTED
layout(std430, binding = VIEW_COUNT_BINDING) readonly buffer VIEW_Counter
{
    uint VIEW_counter[];
};

uint VIEW_count = min(VIEW_counter[ARGUMENT(VIEW_COUNT_ARGUMENTS + 1)], ARGUMENT(VIEW_COUNT_ARGUMENTS));
#else
uint VIEW_count = ARGUMENT(VIEW_COUNT_ARGUMENTS);
#endif
