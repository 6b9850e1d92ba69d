// An output that a kernel writes k_chunk consecutive elements at a time. Follows the file that defines store().

VIEW_Stored VIEW_chunk[k_chunk];

void VIEW_set_in_chunk(int k, VIEW_Stored element)
{
    VIEW_chunk[k] = element;
}

// Stores the chunk at `first`, as far as it lies in [begin, end).
void VIEW_store_chunk(uint first, uint begin, uint end)
{
#if VIEW_WIDE
    if (first >= begin && first + k_chunk <= end)
        for (int q = 0; q < VIEW_QUADS; ++q)
        {
            uvec4 quad;
            for (int w = 4 * q; w < 4 * q + 4; ++w)
                quad[w % 4] = word_of(VIEW_chunk[w / VIEW_STORED_WORDS], w % VIEW_STORED_WORDS);
            VIEW_quads[VIEW_quad_address(first) + q] = quad;
        }
    else
#endif
        for (int k = 0; k < k_chunk; ++k)
            if (first + k >= begin && first + k < end)
                VIEW_store(first + k, VIEW_chunk[k]);
}
