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
#include "ticket.glsl"
#else
#include "partials.glsl"
#endif

#define ITEMS (ROWS * CHUNK)
#define ROW (THREADS * CHUNK)
#define TILE (THREADS * ITEMS)

#if ITEMS > 32
#error Kernels keep one bit per item in a word
#endif

void load_tile(uint begin, uint count);
Sum item_term(int n, uint i);
void store_tile(uint begin, uint count, Sum before, Sum tile_sum);
void store_total(Sum total);

// The sum of the whole input, known ahead only after an upsweep.
Sum grand_total;

shared Sum s_chunks[THREADS * ROWS + THREADS * ROWS / 32];

uint item_position(int n)
{
    return n / CHUNK * ROW + thread * CHUNK + n % CHUNK;
}

// For store_tile: the sum of the tile's elements before this thread's chunk in `row`.
Sum before_chunk(int row)
{
    return s_chunks[padded(row * THREADS + thread)];
}

Sum before_row(int row)
{
    return s_chunks[padded(row * THREADS)];
}

// Returns the tile's sum. After the next sync(), before_chunk() is ready.
Sum scan_tile(uint begin, uint count)
{
    load_tile(begin, count);
    for (int row = 0; row < ROWS; ++row)
    {
        Sum sum = empty_sum();
        for (int n = row * CHUNK; n < (row + 1) * CHUNK; ++n)
            if (begin + item_position(n) < count)
                sum = join(sum, item_term(n, begin + item_position(n)));
        s_chunks[padded(row * THREADS + thread)] = sum;
    }
    sync();

    // Transposed, a thread has consecutive chunks, and one scan across the workgroup serves all rows.
    Sum within[ROWS];
    Sum sum = empty_sum();
    for (int r = 0; r < ROWS; ++r)
    {
        within[r] = sum;
        sum = join(sum, s_chunks[padded(thread * ROWS + r)]);
    }
    Sum tile_sum;
    Sum before = workgroup_scan(sum, tile_sum);
#if !UPSWEEP
    for (int r = 0; r < ROWS; ++r)
        s_chunks[padded(thread * ROWS + r)] = join(before, within[r]);
#endif
    return tile_sum;
}

void main()
{
    uint count = in_count;
    uint tiles = max(divide_up(count, TILE), 1u);
#if WAITS
    if (u_group >= tiles)
        return;
    // Tiles go out in the order in which workgroups start, so a tile waits only for ones that are running or done.
#if NO_TICKET
    uint tile = u_group;
#else
    uint tile = take_ticket(tiles);
#endif
    Sum tile_sum = scan_tile(tile * TILE, count);
    Sum before = look_back(tile, tile_sum);
    store_tile(tile * TILE, count, before, tile_sum);
    if (thread == 0u && tile == tiles - 1u)
        store_total(join(before, tile_sum));
#else
    uint span = divide_up(tiles, u_groups);
    uint spans = divide_up(tiles, span);
    if (u_group >= spans)
        return;

    Sum before = empty_sum();
#if !UPSWEEP
    grand_total = empty_sum();
    for (uint first = 0u; first < spans; first += THREADS)
    {
        Sum partial = empty_sum();
        if (first + thread < spans && u_upswept != 0u)
            partial = load_partial(first + thread);
        Sum batch;
        Sum lower = workgroup_scan(partial, batch);
        if (first + thread == u_group)
            s_chunks[0] = join(grand_total, lower);
        grand_total = join(grand_total, batch);
    }
    sync();
    before = s_chunks[0];
    sync();
#endif

    for (uint tile = u_group * span; tile < min((u_group + 1u) * span, tiles); ++tile)
    {
        Sum tile_sum = scan_tile(tile * TILE, count);
#if !UPSWEEP
        sync();
        store_tile(tile * TILE, count, before, tile_sum);
#endif
        before = join(before, tile_sum);
    }
#if UPSWEEP
    if (thread == 0u)
        store_partial(u_group, before);
#else
    if (thread == 0u && u_group == spans - 1u)
        store_total(before);
#endif
#endif
}
