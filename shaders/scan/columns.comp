// Scans or reduces each column of a transposed view. Neighbouring threads take neighbouring columns, so that their
// accesses coalesce, and a workgroup walks down a strip of columns a tile at a time:
//
//                  column 0   column 1   ...
//     rows 0-3     thread 0   thread 1       With 4 items a thread, and 8 columns in a strip.
//     rows 4-7     thread 8   thread 9
//
// Where the strips are too few to fill the GPU, they are cut into bands of rows. An upsweep then leaves the sum of each
// band's columns in `partials`, and the second dispatch starts each band from the sums of the earlier bands.

#pragma source in
#pragma count in
#pragma view out partials
#pragma constant k_items k_inclusive
#pragma constant k_totals_only // `out` gets only the sum of each column.
#pragma constant k_values      // Shared memory has a padded slot for each thread.
#pragma argument u_columns u_height
#pragma argument u_strips u_strip_bits // A strip has 2^u_strip_bits columns.
#pragma argument u_band_rows u_first_band u_is_upsweep

#include "workgroup/collectives.glsl"

uint band = u_first_band + workgroup / u_strips;
uint in_strip = thread & ((1u << u_strip_bits) - 1u);
uint column = ((workgroup % u_strips) << u_strip_bits) + in_strip;

// The threads that share a column, and this one's place among them.
uint sharers = uint(k_threads) >> u_strip_bits;
uint member = thread >> u_strip_bits;

shared Value s_values[k_values];

// An exclusive scan of x across the column's threads. `total` gets the sum of all of them.
Value column_scan(Value x, out Value total)
{
    // With each column's values side by side, a tally restarts the scan.
    uint first = in_strip * sharers;
    s_values[padded(first + member)] = x;
    sync();
    Sum own = make_sum(s_values[padded(thread)], uint((thread & (sharers - 1u)) == 0u));
    Sum all_columns;
    s_values[padded(thread)] = value_of(join(workgroup_scan(own, all_columns), own));
    sync();
    Value before = s_values[padded(first + max(member, 1u) - 1u)];
    total = s_values[padded(first + sharers - 1u)];
    sync();
    return member != 0u ? before : identity();
}

// The thread's part of the stretch from `begin` to `end`, if its column's threads take one part each, in order.
uvec2 own_part(uint begin, uint end)
{
    uint each = (end - begin + sharers - 1u) >> log2_of(sharers);
    return min(begin + each * uvec2(member, member + 1u), end);
}

// Elements from `end` on, and those that a filter drops, are the identity.
void load_terms(uint first, uint end, out Value terms[k_items])
{
    for (int k = 0; k < k_items; ++k)
        terms[k] = identity();
    if (first >= end)
        return;
    in_Stored stored[k_items];
    for (int k = 0; k < k_items; ++k)
        stored[k] = in_read(min(first + k, end - 1u));
    for (int k = 0; k < k_items; ++k)
    {
        bool kept;
        Value term = in_apply(stored[k], min(first + k, end - 1u), kept);
        terms[k] = both(kept, first + k < end) ? term : terms[k];
    }
}

Value fold(Value sum, Value terms[k_items])
{
    for (int k = 0; k < k_items; ++k)
        sum = combine(sum, terms[k]);
    return sum;
}

Value reduce_band(uint begin, uint end)
{
    uvec2 part = own_part(begin, end);
    Value sum = identity();
    for (uint first = part.x; first < part.y; first += k_items)
    {
        Value terms[k_items];
        load_terms(first, part.y, terms);
        sum = fold(sum, terms);
    }
    Value total;
    column_scan(sum, total);
    return total;
}

Value reduce_earlier_bands()
{
    uvec2 part = own_part(0u, either(column < u_columns, band, 0u));
    Value sum = identity();
    for (uint earlier = part.x; earlier < part.y; ++earlier)
        sum = combine(sum, partials_read(earlier * u_columns + column));
    Value total;
    column_scan(sum, total);
    return total;
}

#if !k_totals_only
// All threads make the same number of iterations, even where the count cuts their column short.
void scan_band(uint begin, uint end, uint rows, Value before_tile)
{
    for (uint row = 0u; row < rows; row += sharers * k_items)
    {
        uint first = begin + row + member * k_items;
        Value terms[k_items];
        load_terms(first, end, terms);
        Value tile_sum;
        Value sum = combine(before_tile, column_scan(fold(identity(), terms), tile_sum));
        before_tile = combine(before_tile, tile_sum);
        for (int k = 0; k < k_items; ++k)
        {
            Value through = combine(sum, terms[k]);
            if (first + k < end)
                out_store(first + k, k_inclusive != 0 ? through : sum);
            sum = through;
        }
    }
}
#endif

void main()
{
    uint first_row = min(band * u_band_rows, u_height);
    uint rows = min(u_height - first_row, u_band_rows);
    uint begin = min(min(column, u_columns) * u_height + first_row, in_count);
    uint end = min(begin + rows, in_count);

    Value before = identity();
    if (band != 0u && u_is_upsweep == 0u)
        before = reduce_earlier_bands();
#if !k_totals_only
    if (u_is_upsweep == 0u)
    {
        scan_band(begin, end, rows, before);
        return;
    }
#endif
    Value total = combine(before, reduce_band(begin, end));
    if (member != 0u || column >= u_columns)
        return;
    if (u_is_upsweep != 0u)
        partials_store(band * u_columns + column, total);
#if k_totals_only
    else
        out_store(column, total);
#endif
}
