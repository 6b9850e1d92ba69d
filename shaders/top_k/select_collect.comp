// After a radix select, lists the keys up to its prefix, in input order, for a stable sort. Of those that equal the
// greatest such key, only as many as can be among the first k: they may be all there are.
//
// It runs twice. First each workgroup counts its span, and the last to finish scans the counts. Then the spans that
// have anything to list, which for a small k are few, are read again.

#pragma source in
#pragma count in
#pragma view ordinals indices listed
#pragma constant k_chunk k_rows
#pragma constant k_spans // At most.
#pragma argument u_room u_lists

#include "grid/partials.glsl"
#include "grid/ticket.glsl"
#include "top_k/selection.glsl"

const int ITEMS = k_rows * k_chunk;
const uint TILE = k_threads * ITEMS;

Selection selection = load_selection();
Ordinal greatest = selection.prefix | low_bits(selection.open);
uint most_ties = selection.rank + 1u - min(selection.below, selection.rank);

// A Sum counts lesser keys and ties.
uint listed_of(Sum sum)
{
    return sum.x + min(sum.y, most_ties);
}

// Replaces each span's count with that of the spans before it, and appends the total.
void scan_spans(uint spans)
{
    const int EACH = k_spans / k_threads;
    Sum counts[EACH];
    Sum sum = empty_sum();
    for (int n = 0; n < EACH; ++n)
    {
        counts[n] = load_partial(min(thread * EACH + n, spans - 1u));
        sum += thread * EACH + n < spans ? counts[n] : empty_sum();
    }
    groupMemoryBarrier();
    Sum total;
    sum = workgroup_scan(sum, total);
    for (int n = 0; n < EACH; ++n)
    {
        if (thread * EACH + n < spans)
            store_partial(thread * EACH + n, sum);
        sum += counts[n];
    }
    if (thread == 0u)
    {
        store_partial(spans, total);
        listed_at(0u) = min(listed_of(total), u_room);
    }
}

// A bit for each lesser item, and one for each tie.
uvec2 load_items(uint first, uint spacing, uint end)
{
    in_load_rows(first, spacing, end);
    uvec2 bits = uvec2(0u);
    for (int n = 0; n < ITEMS; ++n)
    {
        Ordinal ordinal = ordinal_of(in_items[n]);
        if (first + n / k_chunk * spacing + n % k_chunk < end && in_kept(n))
            bits |= uvec2(precedes(ordinal, greatest, false), ordinal == greatest) << n;
    }
    return bits;
}

void list_items(uint first, uvec2 bits, Sum before)
{
    for (int n = 0; n < ITEMS; ++n)
    {
        uint place = listed_of(before);
        before += bits >> n & 1u;
        if (place < min(listed_of(before), u_room))
        {
            ordinals_store(place, ordinal_of(in_items[n]));
            indices_store(place, first + n);
        }
    }
}

void main()
{
    uint span = max(divide_up(divide_up(in_count, TILE), u_groups), 1u) * TILE;
    uint spans = max(divide_up(in_count, span), 1u);
    if (workgroup >= spans)
        return;

    bool lists = u_lists != 0u;
    Sum sum = lists ? load_partial(workgroup) : empty_sum();
    if (lists && listed_of(sum) == listed_of(load_partial(workgroup + 1u)))
        return;

    // To list them in order a thread takes consecutive keys. To count them, neighbours read neighbouring chunks.
    uint end = min((workgroup + 1u) * span, in_count);
    for (uint tile = workgroup * span; tile < end; tile += TILE)
    {
        uint first = tile + thread * (lists ? ITEMS : k_chunk);
        uvec2 bits = load_items(first, lists ? k_chunk : k_threads * k_chunk, end);
        Sum more = Sum(bitCount(bits));
        if (lists)
        {
            Sum before = sum + workgroup_scan(Sum(bitCount(bits)), more);
            if (bits != uvec2(0u))
                list_items(first, bits, before);
        }
        sum += more;
    }
    if (lists)
        return;

    sum = workgroup_reduce(sum);
    if (thread == 0u)
    {
        store_partial(workgroup, sum);
        memoryBarrierBuffer();
    }
    if (take_ticket(spans) != spans - 1u)
        return;
    memoryBarrierBuffer();
    scan_spans(spans);
}
