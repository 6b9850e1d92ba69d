// A merge sort. Each thread sorts its own items, and then each round merges pairs of sorted runs, until one is left.
// A thread finds where its part of a merge starts by a binary search (Odeh and others, "Merge Path"), and merges that
// part by itself. The sort uses no atomics and no subgroups, so it is stable whatever the order of lanes.

const int GLU_ITEMS = int(GLU_WORKGROUP_SORT_ITEMS);
const uint GLU_TILE = GLU_THREADS * uint(GLU_ITEMS);

// c ? a : b, for unrolled loops. NVIDIA's compiler first turns `?:`, `&&` and `||` into branches, and its compile time
// grows far faster than their number.
uint glu_either(bool condition, uint if_true, uint if_false)
{
#ifdef GL_EXT_shader_integer_mix
    return mix(if_false, if_true, condition);
#else
    return condition ? if_true : if_false;
#endif
}

void glu_swap_if(bool condition, inout uint left, inout uint right)
{
    uint old_left = left;
    left = glu_either(condition, right, left);
    right = glu_either(condition, old_left, right);
}

// One of the two runs of a merge, by positions in the tile.
struct glu_Run
{
    uint next;
    uint end;
};

// Skips the `skipped` least keys of two runs. Of equal keys, those on the left come first.
void glu_skip_merged(inout glu_Run left, inout glu_Run right, uint skipped)
{
    uint sum = left.next + right.next + skipped; // The two positions always add up to this.
    uint most = min(left.next + skipped, left.end);
    left.next += skipped - min(skipped, right.end - right.next);
    for (int bit = findMSB(most - left.next); bit >= 0; --bit)
    {
        uint split = min(left.next + (1u << bit), most);
        bool is_within = glu_cells[GLU_PADDED(split - 1u)] <= glu_cells[GLU_PADDED(sum - split)];
        left.next = glu_either(is_within, split, left.next);
    }
    right.next = sum - left.next;
}

void glu_sort(inout uint keys[GLU_ITEMS], inout uint values[GLU_ITEMS])
{
    // Odd-even transposition swaps only neighbours, which keeps equal keys in order. The inner loop's bounds are
    // constant, so that the items stay in registers whether or not the outer loop is unrolled.
    for (int pass = 0; pass < GLU_ITEMS; ++pass)
        for (int k = 1; k < GLU_ITEMS; ++k)
        {
            bool is_inverted = all(bvec2(k % 2 != pass % 2, keys[k - 1] > keys[k]));
            glu_swap_if(is_inverted, keys[k - 1], keys[k]);
            glu_swap_if(is_inverted, values[k - 1], values[k]);
        }

    uint first = GLU_THREAD * uint(GLU_ITEMS);
    for (uint run_threads = 1u; run_threads < GLU_THREADS; run_threads *= 2u)
    {
        uint begin = (GLU_THREAD & ~(2u * run_threads - 1u)) * uint(GLU_ITEMS);
        uint middle = min(begin + run_threads * uint(GLU_ITEMS), GLU_TILE);
        glu_Run left = glu_Run(begin, middle);
        glu_Run right = glu_Run(middle, min(middle + run_threads * uint(GLU_ITEMS), GLU_TILE));

        glu_sync();
        for (int k = 0; k < GLU_ITEMS; ++k)
            glu_cells[GLU_PADDED(first + uint(k))] = keys[k];
        glu_sync();
        glu_skip_merged(left, right, first - begin);

        // A run that has ended reads one cell too far, and that key is ignored.
        uint left_key = glu_cells[GLU_PADDED(left.next)];
        uint right_key = glu_cells[GLU_PADDED(right.next)];
        uint sources[GLU_ITEMS];
        for (int k = 0; k < GLU_ITEMS; ++k)
        {
            bool left_wins = all(bvec2(left.next < left.end, left_key <= right_key));
            bool takes_left = any(bvec2(left_wins, right.next == right.end));
            keys[k] = glu_either(takes_left, left_key, right_key);
            sources[k] = glu_either(takes_left, left.next, right.next);

            uint successor = sources[k] + 1u;
            uint key = glu_cells[GLU_PADDED(successor)];
            left.next = glu_either(takes_left, successor, left.next);
            left_key = glu_either(takes_left, key, left_key);
            right.next = glu_either(takes_left, right.next, successor);
            right_key = glu_either(takes_left, right_key, key);
        }

        // The values follow through the same cells, which halves the shared memory.
        glu_sync();
        for (int k = 0; k < GLU_ITEMS; ++k)
            glu_cells[GLU_PADDED(first + uint(k))] = values[k];
        glu_sync();
        for (int k = 0; k < GLU_ITEMS; ++k)
            values[k] = glu_cells[GLU_PADDED(sources[k])];
    }
    glu_sync();
}

// Keys of signed numbers lie on both sides of 2^31. A NaN lies beyond the infinity of its sign.
uint glu_sort_key(int x) { return uint(x) ^ 0x80000000u; }
int glu_int_of_key(uint key) { return int(key ^ 0x80000000u); }

uint glu_sort_key(float x)
{
    int magnitude = floatBitsToInt(x) & 0x7fffffff;
    return glu_sort_key(floatBitsToInt(x) < 0 ? -magnitude : magnitude);
}

float glu_float_of_key(uint key)
{
    return uintBitsToFloat(uint(abs(glu_int_of_key(key))) | (~key & 0x80000000u));
}
