// The first u_k of each segment, for a k of at most half a workgroup, in one read of the keys. A workgroup streams its
// segment past a sorted list of the best so far, whose last entry is the threshold (`bar`) that a key has to beat.
//
// Long segments are spread over the GPU by an earlier dispatch of this kernel, in which a workgroup takes a window of
// the input. A segment then reads only the `winners` of the windows that lie inside it. An entry's position is its
// key's index, except that those winners are numbered consecutively, from the start of their first window.

#pragma source in
#pragma view winners out
#pragma constant k_chunk k_rows
#pragma argument u_k u_window
#pragma argument u_takes_window // This is the earlier dispatch.
#pragma argument u_windows      // How many windows have winners.

#include "core/segments.glsl"
#include "top_k/entry.glsl"

const uint ROW = k_threads * k_chunk;
const int UNROLLED = 8;

#define me gl_LocalInvocationIndex

// The entries that are kept, then those offered since, then NONE.
shared Entry s_list[k_threads];
shared uint s_listed;
uint kept = 0u;
Entry bar = Entry(NONE);

void lower_bar(Entry entry)
{
    bar = beats(entry, bar) ? entry : bar;
}

// Ranks the list by counting, and keeps its best. Returns whether an offer had found the list full.
bool merge()
{
    sync();
    uint offered = min(s_listed, k_threads + 1u);
    uint listed = min(offered, k_threads);
    Entry mine = s_list[me];
    uint rank = 0u;
    if (listed > kept && me < listed)
        for (uint other = 0u; other < listed; other += UNROLLED)
            for (int n = 0; n < UNROLLED; ++n)
                rank += uint(beats(s_list[other + n], mine));
    sync();
    if (listed == kept)
        return false;

    kept = min(listed, u_k);
    if (me < listed && rank < kept)
        s_list[rank] = mine;
    if (me >= kept)
        s_list[me] = Entry(NONE);
    if (me == 0u)
        s_listed = kept;
    sync();
    if (kept == u_k)
        lower_bar(s_list[kept - 1u]);
    return offered > listed;
}

Ordinal ordinals[in_ITEMS];
uint pending = 0u; // A bit for each item that may yet belong on the list.

uint position_of(uint first, int n)
{
    return first + n / k_chunk * ROW + n % k_chunk;
}

// The bits of the items whose positions are below `end`.
uint items_before(uint first, uint end)
{
    uint bits = 0u;
    for (int row = 0; row < k_rows; ++row)
        bits |= (1u << clamp(int(end - first - row * ROW), 0, k_chunk)) - 1u << row * k_chunk;
    return bits;
}

void load_keys(uint first, uint end)
{
    in_load_rows(first, ROW, end);
    for (int n = 0; n < in_ITEMS; ++n)
    {
        ordinals[n] = ordinal_of(in_items[n]);
        pending &= ~(uint(!in_kept(n)) << n);
    }
}

// A position plus `shift` is its index in `winners`.
void load_winners(uint first, uint end, uint shift)
{
    for (int n = 0; n < in_ITEMS; ++n)
    {
        Entry winner = winners_read(min(position_of(first, n), end - 1u) + shift);
        ordinals[n] = Ordinal(winner);
        pending &= ~(uint(winner[k_key_words] == NONE) << n);
    }
}

shared Ordinal s_least[k_threads];
shared uint s_kth; //    | 31 rank 16 | 15 thread 0 |

// Takes each thread's least item, and sets the bar to the k-th of them. Few other items beat that bar.
void guess_bar()
{
    Ordinal least = Ordinal(NONE);
    for (int n = 0; n < in_ITEMS; ++n)
        least = all(bvec2((pending & 1u << n) != 0u, is_less(ordinals[n], least))) ? ordinals[n] : least;
    s_least[me] = least;
    if (me == 0u)
        s_kth = 0u;
    sync();
    uint rank = 0u;
    for (uint other = 0u; other < k_threads; other += UNROLLED)
        for (int n = 0; n < UNROLLED; ++n)
            rank += uint(is_less(s_least[other + n], least));
    atomicMax(s_kth, either(rank < u_k, rank << 16 | me, 0u));
    sync();
    lower_bar(Entry(s_least[s_kth & 0xffffu], NONE));
}

// Lists the thread's items that beat the bar, or none if they do not fit. The first thread to ask always has room.
void offer_items(uint first)
{
    for (int n = 0; n < in_ITEMS; ++n)
        pending &= ~either(beats(Entry(ordinals[n], position_of(first, n)), bar), 0u, 1u << n);
    if (pending == 0u)
        return;
    uint slot = atomicAdd(s_listed, bitCount(pending));
    if (slot + bitCount(pending) > k_threads)
        return;
    for (int n = 0; n < in_ITEMS; ++n)
        if ((pending & 1u << n) != 0u)
            s_list[slot++] = Entry(ordinals[n], position_of(first, n));
    pending = 0u;
}

void take_items(uint first)
{
    bool are_many = kept < u_k;
    do
    {
        if (are_many)
            guess_bar();
        offer_items(first);
        are_many = merge();
    } while (are_many);
}

// Finds this workgroup's keys, and returns whether their best are needed.
bool find_range(out uint begin, out uint end)
{
    if (u_takes_window == 0u)
    {
        begin = boundary(min(workgroup, segment_count()));
        end = max(boundary(min(workgroup + 1u, segment_count())), begin);
        return workgroup < segment_count();
    }
    begin = workgroup * u_window;
    end = min(begin + u_window, in_count);
    uint next = boundary_after(begin);
    return begin < end && next > 0u && next <= segment_count() && boundary(next) >= end;
}

void main()
{
    uint begin, end;
    if (!find_range(begin, end))
        return;
    s_list[me] = Entry(NONE);
    if (me == 0u)
        s_listed = 0u;
    sync();

    // Three stretches of positions: keys up to the first whole window, winners, and keys after the last.
    uvec3 begins = uvec3(begin, end, end);
    uvec3 ends = uvec3(end);
    uint shift = 0u;
    if (u_windows != 0u)
    {
        uint first_window = divide_up(begin, u_window);
        uint end_window = end == in_count ? divide_up(end, u_window) : end / u_window;
        if (first_window < end_window)
        {
            begins.yz = uvec2(first_window, end_window) * u_window;
            ends.xy = uvec2(begins.y, begins.y + (end_window - first_window) * u_k);
            shift = first_window * u_k - begins.y;
        }
    }
    for (uint stretch = 0u; stretch < opaque(3u); ++stretch)
    {
        uint from = stretch == 0u ? begins.x : stretch == 1u ? begins.y : begins.z;
        uint to = stretch == 0u ? ends.x : stretch == 1u ? ends.y : ends.z;
        for (uint tile = from / k_chunk * k_chunk; max(tile, from) < to; tile += k_rows * ROW)
        {
            uint first = tile + me * k_chunk;
            pending = items_before(first, to) & ~0u << max(int(from - first), 0);
            if (stretch == 1u)
                load_winners(first, to, shift);
            else
                load_keys(first, to);
            take_items(first);
        }
    }

    if (me >= u_k)
        return;
    Entry entry = s_list[me];
    uint position = entry[k_key_words];
    if (u_takes_window != 0u)
        winners_store(workgroup * u_k + me, entry);
    else if (position >= begins.y && position < ends.y)
    {
        Entry winner = winners_read(position + shift);
        out_store(workgroup * u_k + me, winner[k_key_words]);
    }
    else
        out_store(workgroup * u_k + me, position);
}
