// The way out when a sample was so unlucky that a bucket does not fit on chip. All workgroups take it together, so its
// time is bounded whatever the keys are.
//
// First the tiles are sorted, each where it lies. Then any rank can be found by searching them side by side, so each
// workgroup cuts even runs for itself. Where workgroups may not wait, each step has a dispatch of its own.

#pragma argument u_run_size // The most keys for an even run.

#include "grid/jobs.glsl"
#include "sort/sample/runs.glsl"

shared uint s_pivot[k_key_words + 1];

// Makes a whole tile the run, and returns its number.
uint take_tile(uint turn)
{
    uint tile = take_job(OVERFLOW_JOBS, turn);
    FOR_PIECES(q)
        pieces[q] = either(tile_of(q) == tile, cut_before(q, buckets) << 16, 0u);
    return tile;
}

void put_tile_back(uint first)
{
    fetch_wide_values();
    FOR_ITEMS(k)
    {
#if k_in_paired
        in_store(first + clamped_position(k), Pair(keys[k], payloads[k]));
#else
        in_store(first + clamped_position(k), keys[k]);
#endif
#if in_values_GIVEN
        in_values_store(first + clamped_position(k), value_of_item(k));
#endif
    }
    end_job(OVERFLOW_JOBS, false);
}

Ordinal ordinal_at(int q, uint position)
{
#if k_in_paired
    return ordinal_of(key_of(in_read(tile_of(q) * tile_spacing + position)));
#else
    return ordinal_of(in_read(tile_of(q) * tile_spacing + position));
#endif
}

// The cut in each tile, somewhere from `low` to `high`.
uint low[k_pieces];
uint high[k_pieces];

void open_whole_tiles()
{
    for (int q = 0; q < k_pieces; ++q)
        low[q] = high[q] = 0u;
    FOR_PIECES(q)
        high[q] = cut_before(q, buckets);
}

// Picks an open element as the pivot, from the tile that holds open element number `pick`. That tile is taken to be
// like the others, so the pivot lies as far into it as the rank lies into all: `share`.
void share_pivot(uint open_before, uint pick, float share)
{
    for (int q = 0; q < k_pieces; ++q)
    {
        uint open = high[q] - low[q];
        if (pick - open_before < open)
        {
            uint position = low[q] + min(uint(float(open) * share), open - 1u);
            for (int w = 0; w <= k_key_words; ++w)
                s_pivot[w] = Pair(ordinal_at(q, position), entry_of(tile_of(q), position))[w];
        }
        open_before += open;
    }
    sync();
}

// Narrows the cut to one side of the pivot, and returns how many elements that puts before it.
uint apply_pivot(uint rank)
{
    Pair pivot = Pair(0u);
    for (int w = 0; w <= k_key_words; ++w)
        pivot[w] = s_pivot[w];
    uint cut[k_pieces];
    uint passed = 0u;
    for (int q = 0; q < k_pieces; ++q)
    {
        cut[q] = low[q];
        for (uint end = high[q]; cut[q] < end;)
        {
            uint middle = (cut[q] + end) / 2u;
            bool came_first = entry_of(tile_of(q), middle) < pivot[k_key_words];
            bool before = precedes(ordinal_at(q, middle), key_of(pivot), came_first);
            cut[q] = either(before, middle + 1u, cut[q]);
            end = either(before, end, middle);
        }
        passed += cut[q] - low[q];
    }
    passed = workgroup_reduce(passed);
    for (int q = 0; q < k_pieces; ++q)
    {
        low[q] = either(passed < rank, cut[q] + uint(tile_of(q) == tag_of(pivot[k_key_words])), low[q]);
        high[q] = either(passed < rank, high[q], cut[q]);
    }
    return either(passed < rank, passed + 1u, 0u);
}

// Quickselect across the sorted tiles: ends the run where about `rank` elements lie before. That depends on the
// arguments alone, so two workgroups agree on the cut between them.
void end_run_near(uint rank, uint tolerance)
{
    open_whole_tiles();
    uint before = 0u;
    uint open = 0u;
    for (uint pick = 0x9e3779b9u;; pick += 0x9e3779b9u)
    {
        uint own_open = 0u;
        for (int q = 0; q < k_pieces; ++q)
            own_open += high[q] - low[q];
        uint open_before = workgroup_scan(own_open, open);
        if (min(rank - before, before + open - rank) <= tolerance)
            break;
        // Every fourth pivot is a tile's middle, which makes progress where tiles are unlike.
        share_pivot(open_before, multiply_high(pick, open), pick % 4u == 0u ? 0.5 : float(rank - before) / float(open));
        before += apply_pivot(rank - before);
    }
    bool high_is_nearer = before + open - rank < rank - before;
    for (int q = 0; q < k_pieces; ++q)
        advance_piece(q, either(high_is_nearer, high[q], low[q]));
    run_begin = run_end;
    run_end.y = before + either(high_is_nearer, open, 0u);
}

// Puts the workgroup's next even run in `pieces`. It is empty if there are no more.
void take_even_run(uint turn)
{
    uint turns = divide_up(keys_in_all, u_run_size * u_groups);
    uint share = divide_up(keys_in_all, turns * u_groups);
    run_begin = run_end;
    for (uint run = turn + uint(turn > 0u); run <= min(turn + 1u, turns); ++run)
        end_run_near(min((workgroup * turns + run) * share, keys_in_all), min(TILE - share, share - 1u) / 2u);
}
