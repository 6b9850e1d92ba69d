// First half of the bucket sort: sorts each tile of `in` into `out`, and cuts it at the splitters.
//
// Splitters come from a sorted random sample, so buckets are even whatever the keys are. A splitter is a key with its
// index, which also divides a run of equal keys. Every workgroup sorts the same sample for itself: that is quicker than
// one more dispatch.

#include "buckets.glsl"
#include "chip_sort.glsl"

bool sampling;
uint samples;

// One sample from each of `samples` equal strata. A new draw on every call leaves no input that is always unlucky.
uint sample_index(uint s)
{
    uint stratum = in_count() / samples;
    uint longer = in_count() % samples;
    uint random = (s + (u_epoch << 12)) * 0x9e3779b1u;
    random = (random ^ random >> 15) * 0x85ebca6bu;
    random = (random ^ random >> 13) * 0xc2b2ae35u;
    uint within, unused;
    umulExtended(random, stratum + uint(s < longer), within, unused);
    return s * stratum + min(s, longer) + within;
}

uint source_index(uint position)
{
    return sampling ? sample_index(position) : u_group * u_tile + position;
}

// Leaves the sorted ordinals in s_ordinals and their former positions in s_tile.
void sort_and_share()
{
    sort_tile();
    FOR_ITEMS(k)
    {
        s_ordinals[position_of(k)] = ordinal_of(keys[k]);
        s_tile[position_of(k)] = source_of(k);
    }
    sync();
}

uint count_before(Ordinal splitter, uint index)
{
    uint begin = u_group * u_tile;
    uint cut = 0u;
    for (uint reach = 1u << findMSB(tile_size); reach > 0u; reach /= 2u)
    {
        uint probe = min(cut + reach, tile_size) - 1u;
        Ordinal ordinal = s_ordinals[probe];
        if (ordinal == splitter ? begin + s_tile[probe] < index : precedes(ordinal, splitter))
            cut = probe + 1u;
    }
    return cut;
}

void main()
{
    if (u_group >= tile_count())
        return;
    uint begin = u_group * u_tile;
    uint buckets = bucket_count();
    samples = min(min(buckets * u_oversampling, in_count()), TILE);

    Ordinal splitters[SPLITTERS_PER_THREAD];
    uint indices[SPLITTERS_PER_THREAD];
    // A loop, so that the sort's code exists once. At these sizes, fetching instructions is much of the time.
    for (sampling = buckets > 1u;; sampling = false)
    {
        load_keys(sampling ? samples : min(u_tile, in_count() - begin));
        if (!sampling)
            load_values();
        sort_and_share();
        if (!sampling)
            break;
        for (int j = 0; j < SPLITTERS_PER_THREAD; ++j)
        {
            uint rank = min((j * THREADS + thread + 1u) * samples / buckets, samples - 1u);
            splitters[j] = s_ordinals[rank];
            indices[j] = sample_index(s_tile[rank]);
        }
        sync();
    }

    for (int j = 0; j < SPLITTERS_PER_THREAD; ++j)
    {
        uint bucket = j * THREADS + thread;
        if (bucket < buckets)
            cuts_at(cut_index(u_group, bucket)) =
                bucket + 1u < buckets ? count_before(splitters[j], indices[j]) : tile_size;
    }
    sync();
    store_run(begin);
}
