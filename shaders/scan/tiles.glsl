// The body of every scan: main() and the scan of one tile. A kernel defines the four functions declared below.
//
// If workgroups may wait, one dispatch does it all, a tile per workgroup. Otherwise a workgroup takes a span of tiles,
// and there are two dispatches: the upsweep leaves each span's sum in `partials`, and the second starts each span from
// the earlier spans' sums. With a single span the upsweep is left out. Both dispatches use one program, as two programs
// might round the user's GLSL differently, and then disagree on how many elements a span writes.

#pragma source in
#pragma count in
#pragma constant k_chunk k_rows // A thread holds this many chunks of consecutive elements, spread so as to coalesce.
#pragma constant k_waits
#pragma constant k_chunk_slots  // Shared memory has a padded slot for the sum of each chunk,
#pragma constant k_tile_words   // ... in an array of this size, which shared_output.glsl reuses.
#if !k_waits
#pragma argument u_is_upsweep
#pragma argument u_upswept      // Whether `partials` has been written.
#endif

#include "workgroup/collectives.glsl"
#if k_waits
#include "grid/look_back.glsl"
const bool is_upsweep = false;
#else
#include "grid/partials.glsl"
bool is_upsweep = u_is_upsweep != 0u;
#endif

#define ITEMS (k_rows * k_chunk)
#define ROW (k_threads * k_chunk)
#define TILE (k_threads * ITEMS)

#if ITEMS > 32
#error Kernels keep one bit per item in a word
#endif

// Loads this thread's items of the tile that starts at element `begin`.
void load_tile(uint begin);
// The sum of this thread's chunk in `row`.
Sum chunk_sum(int row);
// Writes the tile's results, with the help of finish_scan(), before_tile and before_chunk().
void store_tile(uint begin, Sum tile_sum);
// Called by one thread of the grid.
void store_total(Sum total);

// The sum of all earlier tiles. If k_waits it is known only after finish_scan().
Sum before_tile;

// The sum of the whole input, known ahead only after an upsweep.
Sum grand_total;

shared uint s_words[k_tile_words];

Sum chunk_slot(uint chunk)
{
    Sum sum = empty_sum();
    for (int w = 0; w < SUM_WORDS; ++w)
        set_word(sum, w, s_words[w * k_chunk_slots + padded(chunk)]);
    return sum;
}

void set_chunk_slot(uint chunk, Sum sum)
{
    for (int w = 0; w < SUM_WORDS; ++w)
        s_words[w * k_chunk_slots + padded(chunk)] = word_of(sum, w);
}

// Where this thread's item n lies in the tile.
uint item_position(int n)
{
    return n / k_chunk * ROW + thread * k_chunk + n % k_chunk;
}

// A bit for each item that is before the count. Only the last tile pays for looking at them one by one.
uint present_items(uint begin)
{
    uint present = ~0u;
    if (begin + TILE > in_count)
    {
        present = 0u;
        for (int n = 0; n < ITEMS; ++n)
            present |= uint(begin + item_position(n) < in_count) << n;
    }
    return present;
}

// For store_tile: the sum of the tile's elements before this thread's chunk in `row`.
Sum before_chunk(int row)
{
    return chunk_slot(row * k_threads + thread);
}

// Returns the tile's sum. After the next sync(), before_chunk() is ready.
Sum scan_tile(uint begin)
{
    load_tile(begin);
    for (int row = 0; row < k_rows; ++row)
        set_chunk_slot(row * k_threads + thread, chunk_sum(row));
    sync();

    // After this transpose a thread has consecutive chunks, so one scan across the workgroup serves all rows.
    Sum within[k_rows];
    Sum sum = empty_sum();
    for (int r = 0; r < k_rows; ++r)
    {
        within[r] = sum;
        sum = join(sum, chunk_slot(thread * k_rows + r));
    }
    Sum tile_sum;
    Sum before = workgroup_scan(sum, tile_sum);
#if k_waits
    if (thread == 0u)
        publish(workgroup, tile_sum);
#endif
    if (!is_upsweep)
        for (int r = 0; r < k_rows; ++r)
            set_chunk_slot(thread * k_rows + r, join(before, within[r]));
    return tile_sum;
}

// store_tile() calls this once, as late as it can, so that its other work hides the wait. It also acts as a sync().
void finish_scan(Sum tile_sum)
{
#if k_waits
    before_tile = look_back(workgroup, tile_sum);
#else
    sync();
#endif
}

uint tiles = max(divide_up(in_count, TILE), 1u);

#if k_waits

void main()
{
    if (workgroup >= tiles)
        return;
    before_tile = empty_sum();
    Sum tile_sum = scan_tile(workgroup * TILE);
    store_tile(workgroup * TILE, tile_sum);
    if (thread == 0u && workgroup == tiles - 1u)
        store_total(join(before_tile, tile_sum));
}

#else

shared Sum s_before_span;

Sum before_span(uint spans)
{
    grand_total = empty_sum();
    for (uint first = 0u; first < spans; first += k_threads)
    {
        Sum partial = empty_sum();
        if (first + thread < spans && u_upswept != 0u)
            partial = load_partial(first + thread);
        Sum batch;
        Sum lower = workgroup_scan(partial, batch);
        if (first + thread == workgroup)
            s_before_span = join(grand_total, lower);
        grand_total = join(grand_total, batch);
    }
    sync();
    return s_before_span;
}

void main()
{
    uint span = divide_up(tiles, u_groups);
    uint spans = divide_up(tiles, span);
    if (workgroup >= spans)
        return;

    before_tile = empty_sum();
    if (!is_upsweep)
        before_tile = before_span(spans);
    for (uint tile = workgroup * span; tile < min((workgroup + 1u) * span, tiles); ++tile)
    {
        Sum tile_sum = scan_tile(tile * TILE);
        if (!is_upsweep)
            store_tile(tile * TILE, tile_sum);
        before_tile = join(before_tile, tile_sum);
    }
    if (thread == 0u && is_upsweep)
        store_partial(workgroup, before_tile);
    else if (thread == 0u && workgroup == spans - 1u)
        store_total(before_tile);
}

#endif
