// Finds each item's bucket.
//
// Most splitters lie before or after all of a tile, and so are a plain threshold for it. One that lies in the tile is
// moved to an end of it, which can give a bucket as many equal keys as a tile holds. For uneven buckets that is the
// nearer end, so that those keys seldom share a bucket with others. Even buckets have no room for them, so there such a
// splitter is put on a list as well, which each item goes through.

#include "sort/sample/splitters.glsl"

// The last bucket that a search can lead to. There is no threshold above the greatest ordinal.
shared uint s_last_bucket;
shared uint s_most_in_a_cell;

#if k_even
// A splitter that misses the list only makes two buckets less even.
const uint LIST_ROOM = 8u;
shared uint s_list[LIST_ROOM * (k_key_words + 1u)];
shared uint s_listed;

void list_splitter(int q, uint position)
{
    uint slot = atomicAdd(s_listed, 1u);
    if (slot < LIST_ROOM)
        for (int w = 0; w <= k_key_words; ++w)
            s_list[slot * (k_key_words + 1u) + w] = Pair(splitters[q].ordinal, position)[w];
}

void pass_listed_splitters()
{
    for (uint slot = min(s_listed, LIST_ROOM); slot > 0u; --slot)
    {
        Pair splitter = Pair(0u);
        for (int w = 0; w <= k_key_words; ++w)
            splitter[w] = s_list[(slot - 1u) * (k_key_words + 1u) + w];
        for (int k = 0; k < k_items; ++k)
        {
            bool is_behind = position_of(k) >= splitter[k_key_words];
            entries[k] += uint(all(bvec2(ordinal_of(keys[k]) == key_of(splitter), is_behind)));
        }
    }
}
#endif

// A search starts from an index: the splitters' range is cut into cells, and a key need only be compared with the
// splitters of its own. The more they crowd, the more steps that takes. Each half of a word holds a cell's start.
const uint INDEX = k_key_words * PLANE;
const int INDEX_WORDS = k_key_words == 1 ? 2 : 1; // Of each thread. Wide keys leave no room for more.
uint lowest = 0u;
uint width = 0u;
uint cell_slope = 0u;
uint own_starts[INDEX_WORDS];
uint most_in_a_cell = 0u;

#define own_index_word(j) s_tile[INDEX + thread * INDEX_WORDS + (j)]

uint cell_of(Ordinal ordinal)
{
    return multiply_high(min(max(word_of(ordinal, k_key_words - 1), lowest) - lowest, width), cell_slope);
}

// Bucket 0 needs no splitter.
bool is_used(int q)
{
    return splitters[q].bucket - 1u < buckets - 1u;
}

// For the next tile. A sync() must follow.
void reset_search()
{
    if (thread == 0u)
    {
        s_last_bucket = buckets - 1u;
#if k_even
        s_listed = 0u;
#endif
    }
}

void count_splitters_in_cells()
{
    reset_search();
    if (thread == 0u)
        s_most_in_a_cell = min(buckets - 1u, 1u);
    for (int j = 0; j < INDEX_WORDS; ++j)
        own_index_word(j) = 0u;
    for (int q = 0; q < k_splitters; ++q)
        stage_ordinal(splitters[q].bucket, splitters[q].ordinal);
    sync();
    lowest = word_of(staged_ordinal(min(buckets - 1u, 1u)), k_key_words - 1);
    width = word_of(staged_ordinal(buckets - 1u), k_key_words - 1) - lowest;
    cell_slope = uint(4294900000.0 * min(2 * INDEX_WORDS * k_threads / (float(width) + 1.0), 1.0));
    for (int q = 0; q < k_splitters; ++q)
        if (is_used(q))
        {
            uint cell = cell_of(splitters[q].ordinal);
            atomicAdd(s_tile[INDEX + cell / 2u], 1u << cell % 2u * 16u);
        }
    sync();
}

void index_splitters()
{
    count_splitters_in_cells();
    uint sum = 0u;
    uint most = 0u;
    for (int j = 0; j < INDEX_WORDS; ++j)
    {
        uint counts = own_index_word(j);
        own_starts[j] = sum * 0x10001u + (counts << 16);
        sum += tag_of(counts) + place_of(counts);
        most = max(most, max(tag_of(counts), place_of(counts)));
    }
    if (most > 1u)
        atomicMax(s_most_in_a_cell, most);
    uint total;
    uint before = workgroup_scan(sum, total);
    most_in_a_cell = s_most_in_a_cell;
    // No search may run past the last splitter.
    for (int j = 0; j < INDEX_WORDS; ++j)
    {
        uvec2 starts = before + uvec2(place_of(own_starts[j]), tag_of(own_starts[j]));
        starts = min(starts, buckets - 1u - most_in_a_cell);
        own_starts[j] = entry_of(starts.y, starts.x);
    }
}

// The threshold for bucket b is at place b.
void stage_thresholds(uint tile_begin)
{
    for (int j = 0; j < INDEX_WORDS; ++j)
        own_index_word(j) = own_starts[j];
    for (int q = 0; q < k_splitters; ++q)
        if (is_used(q))
        {
            bool is_after = splitters[q].element > tile_begin + (k_even != 0 ? 0u : tile_size / 2u);
            bool is_greatest = splitters[q].ordinal == Ordinal(~0u);
            stage_ordinal(splitters[q].bucket, raised(splitters[q].ordinal, uint(is_after) & uint(!is_greatest)));
            if (all(bvec2(is_after, is_greatest)))
                atomicMin(s_last_bucket, splitters[q].bucket - 1u);
#if k_even
            if (all(bvec3((repeated >> q & 1u) != 0u, is_after, splitters[q].element < tile_begin + tile_size)))
                list_splitter(q, splitters[q].element - tile_begin);
#endif
        }
    sync();
}

// Leaves each item's bucket in its entry, and the stage free.
void find_buckets(uint tile_begin)
{
    stage_thresholds(tile_begin);
    if (team_works)
    {
        Ordinal ordinals[k_items];
        for (int k = 0; k < k_items; ++k)
        {
            ordinals[k] = ordinal_of(keys[k]);
            uint cell = cell_of(ordinals[k]);
            entries[k] = s_tile[INDEX + cell / 2u] >> cell % 2u * 16u & 0xffffu;
        }
        for (uint open = most_in_a_cell + 1u; open > 1u; open -= open / 2u)
            for (int k = 0; k < k_items; ++k)
            {
                uint probe = entries[k] + open / 2u;
                entries[k] = either(is_less(ordinals[k], staged_ordinal(probe)), entries[k], probe);
            }
        uint last_bucket = s_last_bucket;
        for (int k = 0; k < k_items; ++k)
            entries[k] = min(entries[k], last_bucket);
#if k_even
        pass_listed_splitters();
#endif
    }
    sync();
    reset_search();
}
