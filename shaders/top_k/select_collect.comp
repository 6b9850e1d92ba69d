// After a radix select, lists the keys up to its prefix, in input order, for a stable sort. Of the keys that tie with
// the greatest such key, it lists only as many as can be among the first k, since the whole input may tie.
//
// The kernel runs twice. First each workgroup counts its span. Then the spans that have anything to list, which for a
// small k are few, are read again. But if all those keys fit on the list and any order will do, the first dispatch
// appends them as it goes.

#pragma source in
#pragma count in
#pragma view span_sums ordinals indices listed
#pragma constant k_chunk k_rows
#pragma constant k_spans // How many spans' sums are loaded at a time.
#pragma argument u_room u_lists u_any_order

#include "top_k/selection.glsl"
#include "workgroup/collectives.glsl"

const uint TILE = k_threads * in_ITEMS;

Selection selection = load_selection();
Ordinal greatest = selection.prefix | low_bits(selection.open);
uint most_ties = selection.rank + 1u - min(selection.below, selection.rank);
bool appends = all(bvec2(selection.fits, u_any_order != 0u));

// A Sum counts lesser keys and ties.
uint listed_of(Sum sum)
{
    return min(sum.x + min(sum.y, most_ties), u_room);
}

Sum sum_before(uint span)
{
    Sum sum = empty_sum();
    for (uint first = thread; first - thread < span; first += k_spans)
        for (int n = 0; n < k_spans / k_threads; ++n)
        {
            Sum earlier = span_sums_read(min(first + n * k_threads, span));
            sum += first + n * k_threads < span ? earlier : empty_sum();
        }
    return workgroup_reduce(sum);
}

// A bit for each lesser item, and one for each tie.
uvec2 load_items(uint first, uint spacing, uint end)
{
    in_load_rows(first, spacing, end);
    uvec2 bits = uvec2(0u);
    for (int n = 0; n < in_ITEMS; ++n)
    {
        Ordinal ordinal = ordinal_of(in_items[n]);
        if (first + n / k_chunk * spacing + n % k_chunk < end && in_kept(n))
            bits |= uvec2(precedes(ordinal, greatest, false), ordinal == greatest) << n;
    }
    return bits;
}

void list_items(uint first, uint spacing, uvec2 bits, Sum before)
{
    for (int n = 0; n < in_ITEMS; ++n)
    {
        uint place = listed_of(before);
        before += bits >> n & 1u;
        if (place < listed_of(before))
        {
            ordinals_store(place, ordinal_of(in_items[n]));
            indices_store(place, first + n / k_chunk * spacing + n % k_chunk);
        }
    }
}

void main()
{
    uint span_size = max(divide_up(divide_up(in_count, TILE), u_groups), 1u) * TILE;
    uint spans = max(divide_up(in_count, span_size), 1u);
    bool lists = u_lists != 0u;
    if (workgroup >= spans || lists && appends)
        return;

    // The count runs opposite to the previous pass, whose last keys are still in the cache.
    uint span = lists ? workgroup : spans - 1u - workgroup;
    Sum sum = empty_sum();
    if (lists)
    {
        Sum own = span_sums_read(span);
        if (own == empty_sum() && span != spans - 1u)
            return;
        sum = sum_before(span);
        if (span == spans - 1u && thread == 0u)
            listed_at(0u) = listed_of(sum + own);
        if (listed_of(sum) == listed_of(sum + own))
            return;
    }

    // To list keys in order, a thread takes consecutive keys. To count them, neighbours read neighbouring chunks.
    uint end = min((span + 1u) * span_size, in_count);
    for (uint tile = span * span_size; tile < end; tile += TILE)
    {
        uint first = tile + thread * (lists ? in_ITEMS : k_chunk);
        uint spacing = lists ? k_chunk : k_threads * k_chunk;
        uvec2 bits = load_items(first, spacing, end);
        Sum more = Sum(bitCount(bits));
        Sum before = sum;
        if (lists)
            before += workgroup_scan(Sum(bitCount(bits)), more);
        if (bits != uvec2(0u) && (lists || appends))
        {
            if (appends)
            {
                bits = uvec2(bits.x | bits.y, 0u);
                before = Sum(atomicAdd(listed_at(0u), more.x + more.y), 0u);
            }
            list_items(first, spacing, bits, before);
        }
        sum += more;
    }
    if (lists || appends)
        return;
    sum = workgroup_reduce(sum);
    if (thread == 0u)
        span_sums_store(span, sum);
}
