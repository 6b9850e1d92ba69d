// Marks, one bit per element, where segments begin in a tile of a scan.

#pragma constant k_head_words // One more than the tile needs, to tell whether its last element ends a segment.

#include "core/segments.glsl"

shared uint s_heads[k_head_words];
shared uint s_first_boundaries[k_head_words];

// Each thread walks the boundaries among 32 elements. A search jumps over runs of empty segments, however long.
void mark_heads(uint begin)
{
    uint boundaries = segment_count() + 1u;
    sync();
    for (uint word = thread; word < k_head_words; word += k_threads)
    {
        uint first = begin + 32u * word;
        uint b = first == 0u ? 0u : boundary_after(first - 1u);
        s_first_boundaries[word] = b;

        uint heads = 0u;
        while (b < boundaries)
        {
            uint bit = boundary(b) - first;
            if (bit >= 32u || heads >> bit != 0u)
                break;
            heads |= 1u << bit;
            if (++b < boundaries && boundary(b) == first + bit)
                b = boundary_after(first + bit, b, boundaries);
        }
        s_heads[word] = heads;
    }
    sync();
}

bool is_head(uint position)
{
    return (s_heads[position / 32u] >> position % 32u & 1u) != 0u;
}

// Returns segment_count() or more for an element in no segment.
uint segment_at(uint begin, uint position)
{
    uint word = position / 32u;
    return boundary_after(begin + position, s_first_boundaries[word], s_first_boundaries[word + 1u]) - 1u;
}
