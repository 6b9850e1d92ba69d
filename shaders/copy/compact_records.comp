// Moves the records of `in` whose keys match to `out`, in order and in one pass, and writes their number to `total`.
//
// `out` may be `in`. A workgroup holds its whole tile in registers before it publishes its sum, and learns its places
// only from the sums of all earlier tiles. So whatever it overwrites has been loaded.

#pragma source keys
#pragma count keys
#pragma hook predicate
#pragma view total
#pragma argument u_room    // The capacity of `out`, in records.
#pragma constant k_records // Records per tile.

#include "copy/pieces.glsl"
#include "grid/look_back.glsl"

const int KEYS = (k_records + k_threads - 1) / k_threads; // Keys per thread.
const uint DROPPED = 1u << 30;                            // A place past the end of any output.

// For each record, how many of the tile's kept records come before it, or DROPPED.
shared uint s_places[KEYS * k_threads];

// A bit for each of the thread's keys.
uint test_keys(uint begin, uint size)
{
    uint matches = 0u;
    for (int k = 0; k < KEYS; ++k)
    {
        uint record = thread * KEYS + k;
        uint i = index_for_user(begin + record, begin + size);
        bool kept;
        keys_Element key = keys_load(i, kept);
        if (both(kept, record < size) && glu_predicate(key, i))
            matches |= 1u << k;
    }
    return matches;
}

void main()
{
    uint begin = workgroup * k_records;
    if (begin >= max(keys_count, 1u))
        return;
    uint size = min(keys_count - begin, uint(k_records));
    bool is_last = begin + size == keys_count;

    Piece pieces[k_items];
    for (int k = 0; k < k_items; ++k)
    {
        uint j = min(thread + k * k_threads, max(size * PIECES, 1u) - 1u);
        pieces[k] = load_piece(begin + j / PIECES, j % PIECES);
    }
    uint matches = test_keys(begin, size);
    groupMemoryBarrier(); // Waits for the loads, before the sum is published.

    uint kept;
    uint place = workgroup_scan(uint(bitCount(matches)), kept);
    if (thread == 0u)
        publish(workgroup, kept);
    for (int k = 0; k < KEYS; ++k)
    {
        uint match = (matches >> k) & 1u;
        s_places[thread * KEYS + k] = either(match != 0u, place, DROPPED);
        place += match;
    }
    // The look-back overwrites the scan's total, so opaque() forces a real copy: see sync().
    kept = opaque(kept);
    uint before = look_back(workgroup, kept);

    for (int k = 0; k < k_items; ++k)
    {
        uint j = thread + k * k_threads;
        place = before + s_places[min(j / PIECES, k_records - 1u)];
        if (both(j < size * PIECES, place < u_room))
            store_piece(place, j % PIECES, pieces[k]);
    }
    if (thread == 0u && is_last)
        total_at(0u) = before + kept;
}
