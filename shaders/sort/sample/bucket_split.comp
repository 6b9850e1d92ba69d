// First half of the bucket sort: sorts each tile of `in` into `out`, and cuts it at the splitters.
//
// Splitters come from a sorted random sample, so buckets are even whatever the keys are. A splitter is a key with its
// index, which also divides a run of equal keys. Every workgroup sorts the same sample for itself: that is quicker than
// one more dispatch.

#pragma argument u_oversampling

#include "sort/sample/buckets.glsl"
#include "sort/tile/chip_sort.glsl"

uint tile_begin = workgroup * TILE;
uint samples = min(min(bucket_count() * u_oversampling, in_count), TILE);
bool sampling = false;

// One sample from each of `samples` equal strata. A new draw on every call leaves no input that is always unlucky.
uint sample_index(uint s)
{
    uint stratum = in_count / samples;
    uint longer = in_count % samples;
    uint random = (s + (u_epoch << 13)) * 0x9e3779b1u;
    random = (random ^ random >> 15) * 0x85ebca6bu;
    uint within, unused;
    umulExtended(random, stratum + uint(s < longer), within, unused);
    return s * stratum + min(s, longer) + within;
}

uint source_index(uint position)
{
    return sampling ? sample_index(position) : tile_begin + position;
}

// Leaves the sorted ordinals in s_ordinals and their former positions in s_tile.
void sort_and_share()
{
    sort_tile();
    FOR_ITEMS(k)
    {
        s_ordinals[position_of(k)] = ordinal_of(keys[k]);
        s_tile[position_of(k)] = place_of(entries[k]);
    }
    sync();
}

uint count_before(Ordinal splitter, uint index)
{
    uint cut = 0u;
    for (uint reach = 1u << findMSB(tile_size); reach > 0u; reach /= 2u)
    {
        uint probe = min(cut + reach, tile_size) - 1u;
        if (precedes(s_ordinals[probe], splitter, tile_begin + s_tile[probe] < index))
            cut = probe + 1u;
    }
    return cut;
}

// Thread b looks after the splitter that ends bucket b.
void main()
{
    if (tile_begin >= in_count)
        return;
    uint buckets = bucket_count();
    Ordinal splitter;
    uint splitter_index;

    // A loop, so that the sort's code exists once.
    for (sampling = buckets > 1u;; sampling = false)
    {
        load_keys(sampling ? samples : min(TILE, in_count - tile_begin));
        if (!sampling)
            load_values();
        sort_and_share();
        if (!sampling)
            break;
        if (thread + 1u < buckets)
        {
            uint rank = (thread + 1u) * samples / buckets;
            splitter = s_ordinals[rank];
            splitter_index = sample_index(s_tile[rank]);
        }
        sync();
    }

    if (thread + 1u < buckets)
        cuts_at(cut_index(workgroup, thread)) = count_before(splitter, splitter_index);
    else if (thread + 1u == buckets)
        cuts_at(cut_index(workgroup, thread)) = tile_size;
    sync();
    store_run(tile_begin);
}
