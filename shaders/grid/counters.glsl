// Adds to `counts` how many elements of `in` fall in each bin.

#pragma view counts
#pragma constant k_counters // Counters in shared memory, or 0 if there are too many bins for that.
#pragma argument u_bins

#include "grid/stream.glsl"

const uint NO_BIN = ~0u;

// The kernel defines this. A bin from u_bins on is dropped.
uint bin_of(in_Element x);

#if HAS_QUICK_BINS
// The kernel may also define this fast path, which returns false where it cannot be sure of the bin.
bool find_bin_quickly(in_Element x, out uint bin);
#else
bool find_bin_quickly(in_Element x, out uint bin)
{
    bin = bin_of(x);
    return true;
}
#endif

void count_in(uint bin);

bool visit(in_Element x, uint i, bool kept, bool may_defer)
{
    uint bin;
    bool is_found = true;
    if (may_defer)
        is_found = find_bin_quickly(x, bin);
    else
        bin = bin_of(x);
    if (kept && is_found && bin < u_bins)
        count_in(bin);
    return is_found || !kept;
}

#if k_counters > 0

#pragma constant k_most_copies
#pragma argument u_copies_log2 // Neighbouring threads have their own copies of a counter, as far as there is room.

shared uint s_counters[k_counters];
uint copies_log2 = k_most_copies > 1 ? u_copies_log2 : 0u;
uint own_copy = gl_LocalInvocationIndex & ((1u << copies_log2) - 1u);

void count_in(uint bin)
{
    atomicAdd(s_counters[(bin << copies_log2) + own_copy], 1u);
}

void count_bins(Stride stride, bool backwards)
{
    for (uint i = gl_LocalInvocationIndex; i < (u_bins << copies_log2); i += k_threads)
        s_counters[i] = 0u;
    sync();
    stream(stride, backwards);
    sync();
    for (uint bin = gl_LocalInvocationIndex; bin < u_bins; bin += k_threads)
    {
        // Each thread starts at a different copy, and so at a different bank.
        uint sum = 0u;
        for (uint copy = 0u; copy < (1u << copies_log2); ++copy)
            sum += s_counters[(bin << copies_log2) | (copy ^ own_copy)];
        if (sum != 0u)
            atomicAdd(counts_at(bin), sum);
    }
}

#else

// Atomics on one word of a buffer are serialised. So a tile's elements pass through a small cache of counters, whose
// slots go to the first bins that ask. A popular bin nearly always gets a slot.
const uint SLOTS = k_threads;
shared uint s_slot_bins[SLOTS];
shared uint s_slot_counts[SLOTS];

void count_in(uint bin)
{
    // The hash depends on the workgroup, so two bins collide in only a few workgroups.
    uint slot = (bin + multiply_high(bin / SLOTS * (2u * workgroup + 1u) * 0x9e3779b1u, SLOTS)) % SLOTS;
    uint owner = s_slot_bins[slot];
    if (owner == NO_BIN)
        owner = atomicCompSwap(s_slot_bins[slot], NO_BIN, bin);
    if (owner == bin)
        atomicAdd(s_slot_counts[slot], 1u);
    else
        atomicAdd(counts_at(bin), 1u);
}

void count_bins(Stride stride, bool backwards)
{
    uint slot = gl_LocalInvocationIndex;
    for (uint tile = stride.first; tile < streamed_tiles(); tile += stride.step)
    {
        s_slot_bins[slot] = NO_BIN;
        s_slot_counts[slot] = 0u;
        sync();
        stream_tile(tile);
        sync();
        if (s_slot_counts[slot] != 0u)
            atomicAdd(counts_at(s_slot_bins[slot]), s_slot_counts[slot]);
    }
}

#endif
