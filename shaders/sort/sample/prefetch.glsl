// Brings the next tile's keys and values into the cache.
//
// GLSL has no prefetch. So a word of each stretch of memory is loaded, and much later put to a use that has no effect.

#pragma source in in_values
#pragma constant k_key_stretch k_value_stretch // In elements; 0 for a source that is left alone.
#pragma constant k_items

#include "workgroup/collectives.glsl"

shared uint s_never;

#define TOUCHES(stretch) ((k_items + stretch - 1) / stretch)
#define TOUCH(j, stretch) min(begin + (thread + j * k_threads) * stretch, max(end, 1u) - 1u)

#if k_key_stretch > 0
uint touched_keys[TOUCHES(k_key_stretch)];
#endif
#if k_value_stretch > 0
uint touched_values[TOUCHES(k_value_stretch)];
#endif

void begin_prefetch(uint begin, uint end)
{
#if k_key_stretch > 0
    for (int j = 0; j < touched_keys.length(); ++j)
        touched_keys[j] = word_of(in_read(TOUCH(j, k_key_stretch)), 0);
#endif
#if k_value_stretch > 0
    for (int j = 0; j < touched_values.length(); ++j)
        touched_values[j] = word_of(in_values_read(TOUCH(j, k_value_stretch)), 0);
#endif
}

void end_prefetch()
{
    uint bits = 0u;
#if k_key_stretch > 0
    for (int j = 0; j < touched_keys.length(); ++j)
        bits |= touched_keys[j];
#endif
#if k_value_stretch > 0
    for (int j = 0; j < touched_values.length(); ++j)
        bits |= touched_values[j];
#endif
    if ((bits & rolled(0u)) != 0u)
        atomicAdd(s_never, 1u);
}
