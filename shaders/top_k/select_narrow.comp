// One pass of a radix select. It counts the next digit of the keys that have the prefix, and the last workgroup to
// finish extends the prefix by the digit whose bin holds the rank.
//
// A quantile fixes every bit, and writes the key. A top k is settled as soon as all keys up to the prefix fit in
// u_room. Its first pass nearly always gets there, because that pass has its finest bins where the rank is likely to
// be: see pivot_bins.glsl.
//
// Even an idle dispatch takes microseconds. So where workgroups may wait, the later passes share one dispatch.

#pragma view out // Given for a quantile.
#pragma constant k_digit_bits
#pragma constant k_pivot_bits // Not 0 in that first pass.
#pragma argument u_first_pass u_groups_of_pass
#if !out_GIVEN
#pragma argument u_room
#endif

#define HAS_QUICK_BINS 0

#include "grid/counters.glsl"
#include "workgroup/collectives.glsl"
#include "grid/ticket.glsl"
#include "top_k/selection.glsl"

#if out_GIVEN
#include "top_k/quantile.glsl"
#endif

uint pass = u_first_pass + workgroup / u_groups_of_pass;
Selection selection = Selection(Ordinal(0u), KEY_BITS, 0u, 0u, 0u, false);

// Fixes all bits from `shift` up, the lowest `width` of them as `digit`.
void fix_digit(uint digit, uint shift, uint width)
{
    selection.prefix = (selection.prefix & ~low_bits(shift + width)) | shifted_up(digit, shift);
    selection.open = shift;
}

#if k_pivot_bits != 0
#include "top_k/pivot_bins.glsl"
#else
#define digit_width min(selection.open, k_digit_bits)
#define digit_shift (selection.open - digit_width)

uint bin_of(Key x)
{
#if out_GIVEN
    Ordinal ordinal = own_ordinal_of(x);
    bool is_skipped = is_nan(x);
#else
    bool is_skipped = false;
    Ordinal ordinal = ordinal_of(x);
#endif
    bool has_prefix = ((ordinal ^ selection.prefix) & ~low_bits(selection.open)) == Ordinal(0u);
    return both(has_prefix, !is_skipped) ? bits_from(ordinal & low_bits(selection.open), digit_shift) : NO_BIN;
}

void fix_bin(uint bin)
{
    fix_digit(bin, digit_shift, digit_width);
}
#endif

void enter_bin(uint bin, uint size)
{
    fix_bin(bin);
    selection.next_pass = pass + 1u;
#if out_GIVEN
    if (selection.open == 0u)
        out_store(0u, key_of(selection.prefix));
#else
    selection.fits = selection.below + size <= u_room;
    if (selection.open == 0u || selection.fits)
        selection.next_pass = SETTLED;
#endif
    store_selection(selection);
}

// Leaves the counts at zero for the next pass.
void choose_bin()
{
    const int EACH = (1 << k_digit_bits) / k_threads;
    uint sizes[EACH];
    uint sum = 0u;
    for (int n = 0; n < EACH; ++n)
    {
        sizes[n] = atomicExchange(counts_at(thread * EACH + n), 0u);
        sum += sizes[n];
    }
    uint total;
    uint before = workgroup_scan(sum, total);
    if (total == 0u)
    {
        selection.next_pass = SETTLED;
        if (thread == 0u)
            store_selection(selection);
        return;
    }
#if out_GIVEN
    if (pass == 0u)
        selection.rank = quantile_rank(total);
#endif

    // There may be fewer keys than k.
    uint sought = min(max(selection.rank, selection.below) - selection.below, total - 1u);
    uint bin = NO_BIN;
    uint size = 0u;
    for (int n = 0; n < EACH; ++n)
    {
        if (sought - before < sizes[n])
        {
            bin = thread * EACH + n;
            size = sizes[n];
            selection.below += before;
        }
        before += sizes[n];
    }
    if (bin != NO_BIN)
        enter_bin(bin, size);
}

shared Selection s_selection;

// One thread polls, as all threads would queue for the same cache line. Returns whether the pass is needed.
bool await_earlier_passes()
{
    if (thread == 0u)
    {
        Selection latest;
        do
            latest = load_selection();
        while (latest.next_pass < pass);
        if (latest.next_pass != SETTLED)
        {
            memoryBarrierBuffer();
            latest = load_selection();
        }
        s_selection = latest;
    }
    sync();
    selection = s_selection;
    return selection.next_pass != SETTLED;
}

void main()
{
    Stride stride = Stride(workgroup % u_groups_of_pass, u_groups_of_pass);
    uint groups = streaming_groups(stride.step);
    if (stride.first >= groups || (pass != 0u && !await_earlier_passes()))
        return;
#if k_pivot_bits != 0
    choose_pivot();
#endif
    count_bins(stride, pass % 2u == 1u);
    memoryBarrierBuffer();
    sync();
    if (take_ticket(groups) == groups - 1u)
        choose_bin();
}
