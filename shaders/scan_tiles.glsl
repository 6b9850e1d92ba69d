// The body of every scan: main() and the scan of one tile. A kernel supplies the four functions declared below.
//
// A thread holds ROWS chunks of a tile, spread so that loads and stores coalesce. Its item n is at item_position(n).
//
// If WAITS, one dispatch does it all, a tile per workgroup. Otherwise a workgroup takes a span of tiles, and there are
// two dispatches: the UPSWEEP leaves each span's sum in `partials`, and the second starts each span from those before
// it. With a single span the upsweep is left out.

#include "collectives.glsl"
#if WAITS
#include "look_back.glsl"
#else
#include "partials.glsl"
#endif

#define ITEMS (ROWS * CHUNK)
#define ROW (THREADS * CHUNK)
#define TILE (THREADS * ITEMS)

#if ITEMS > 32
#error Kernels keep one bit per item in a word
#endif

void load_tile(uint begin);
Sum chunk_sum(int row);
void store_tile(uint begin, Sum tile_sum);
void store_total(Sum total);

// The sum of all earlier tiles. If WAITS it is known only after finish_scan().
Sum before_tile;

// The sum of the whole input, known ahead only after an upsweep.
Sum grand_total;

// Holds a sum for each chunk, and later the STAGE elements that packing.glsl writes at a time.
const uint CHUNK_SLOTS = THREADS * ROWS + THREADS * ROWS / 32;
shared uint s_words[max(CHUNK_SLOTS * SUM_WORDS, STAGE * STAGED_WORDS)];

Sum chunk_slot(uint chunk)
{
    Sum sum;
    for (int w = 0; w < SUM_WORDS; ++w)
        set_word(sum, w, s_words[w * CHUNK_SLOTS + padded(chunk)]);
    return sum;
}

void set_chunk_slot(uint chunk, Sum sum)
{
    for (int w = 0; w < SUM_WORDS; ++w)
        s_words[w * CHUNK_SLOTS + padded(chunk)] = word_of(sum, w);
}

uint item_position(int n)
{
    return n / CHUNK * ROW + thread * CHUNK + n % CHUNK;
}

// A predicate may look something up by the index, so it never gets one past the count. Those items are dropped later.
uint predicate_index(uint begin, int n)
{
    return min(begin + item_position(n), max(in_count, 1u) - 1u);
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
    return chunk_slot(row * THREADS + thread);
}

// Returns the tile's sum. After the next sync(), before_chunk() is ready.
Sum scan_tile(uint begin)
{
    load_tile(begin);
    for (int row = 0; row < ROWS; ++row)
        set_chunk_slot(row * THREADS + thread, chunk_sum(row));
    sync();

    // Transposed, a thread has consecutive chunks, and one scan across the workgroup serves all rows.
    Sum within[ROWS];
    Sum sum = empty_sum();
    for (int r = 0; r < ROWS; ++r)
    {
        within[r] = sum;
        sum = join(sum, chunk_slot(thread * ROWS + r));
    }
    Sum tile_sum;
    Sum before = workgroup_scan(sum, tile_sum);
#if WAITS
    if (thread == 0u)
        publish(u_group, tile_sum);
#endif
#if !UPSWEEP
    for (int r = 0; r < ROWS; ++r)
        set_chunk_slot(thread * ROWS + r, join(before, within[r]));
#endif
    return tile_sum;
}

// store_tile() calls this once, as late as it can, so that its other work hides the wait. It also acts as a sync().
void finish_scan(Sum tile_sum)
{
#if WAITS
    before_tile = look_back(u_group, tile_sum);
#else
    sync();
#endif
}

uint tiles = max(divide_up(in_count, TILE), 1u);

#if WAITS

void main()
{
    if (u_group >= tiles)
        return;
    Sum tile_sum = scan_tile(u_group * TILE);
    store_tile(u_group * TILE, tile_sum);
    if (thread == 0u && u_group == tiles - 1u)
        store_total(join(before_tile, tile_sum));
}

#else

shared Sum s_before_span;

Sum before_span(uint spans)
{
    grand_total = empty_sum();
    for (uint first = 0u; first < spans; first += THREADS)
    {
        Sum partial = empty_sum();
        if (first + thread < spans && u_upswept != 0u)
            partial = load_partial(first + thread);
        Sum batch;
        Sum lower = workgroup_scan(partial, batch);
        if (first + thread == u_group)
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
    if (u_group >= spans)
        return;

    before_tile = UPSWEEP != 0 ? empty_sum() : before_span(spans);
    for (uint tile = u_group * span; tile < min((u_group + 1u) * span, tiles); ++tile)
    {
        Sum tile_sum = scan_tile(tile * TILE);
#if !UPSWEEP
        store_tile(tile * TILE, tile_sum);
#endif
        before_tile = join(before_tile, tile_sum);
    }
#if UPSWEEP
    if (thread == 0u)
        store_partial(u_group, before_tile);
#else
    if (thread == 0u && u_group == spans - 1u)
        store_total(before_tile);
#endif
}

#endif
