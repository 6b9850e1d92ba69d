// Picks evenly spaced splitters from the large sample, with no need to sort it.
//
// A job picks the splitters that fall in one interval, by a radix select. Each round counts the interval's samples into
// bins, and narrows each splitter (a "pick") down to one bin. The rounds end once those bins hold so few samples that a
// bin's lower bound can serve as the splitter. Most inputs take one round.

#pragma argument u_readers // How many threads read one part's samples, as divide_by() takes it.

#include "sort/sample/large_sample.glsl"
#include "sort/sample/scout.glsl"

// After the pivots, shared memory has for each pick the start of the bin that it has been narrowed down to.
const uint MOST_PICKS = k_threads / 4u; // About 16 times an interval's usual share. Any more repeat the last pick.
#define start_of(pick) shared_sample(k_pivots + (pick))

// One more bin takes the samples that are in no set, and after the scan holds the total.
const uint BINS = 4u * k_threads;
#define BIN_BITS log2_of(BINS)
#define bin_at(bin) s_overlay[k_pivots + MOST_PICKS + (bin)]
#define own_bin(j) bin_at(4u * thread + (j))
#define SPLITTER_WORDS max(PART_WORDS, k_pivots + MOST_PICKS + BINS + 1u + MOST_PARTS)

// The bits of a sample that a round counts by. Picks that are still in one bin share a set of bins.
struct Digit
{
    uint word;
    uint shift;
    uint bits; // There are BINS >> bits sets.
};

// The first round spreads the highest word in which the bounds differ over all bins, from `start` on.
Digit first_digit(Sample least, Sample greatest, out Sample start)
{
    Digit digit = Digit(0u, 0u, BIN_BITS);
    for (int w = 0; w < SAMPLE_WORDS; ++w)
        if (greatest[w] != least[w])
            digit = Digit(w, bit_width((greatest[w] - least[w]) >> BIN_BITS), BIN_BITS);
    for (int w = 0; w < SAMPLE_WORDS; ++w)
        start[w] = either(w >= digit.word, least[w], 0u);
    return digit;
}

Digit next_digit(Digit digit, uint picks)
{
    uint word = digit.word - uint(digit.shift == 0u);
    uint open_bits = either(digit.shift != 0u, digit.shift, either(word == 0u, bit_width(in_count), 32u));
    uint bits = BIN_BITS - bit_width(picks - 1u);
    return Digit(word, open_bits - min(open_bits, bits), bits);
}

// A sample's set is that of the last pick whose start is not above it.
uint set_of(Sample x, Digit digit)
{
    uint set = 0u;
    for (uint step = (BINS / 2u) >> digit.bits; step > 0u; step >>= opaque(1u))
        set += either(is_below(x, start_of(set + step)), 0u, step);
    return set;
}

void count_sample(Sample x, Digit digit)
{
    uint set = set_of(x, digit);
    // Word by word: words below the digit's are ignored, and higher ones must match.
    Sample distance = x - start_of(set);
    uint bin = 0u;
    for (int w = 0; w < SAMPLE_WORDS; ++w)
        bin = either(w == digit.word, distance[w] >> digit.shift, either(distance[w] != 0u, ~0u, bin));
    atomicAdd(bin_at(either((bin >> digit.bits) == 0u, (set << digit.bits) + bin, BINS)), 1u);
}

// Several threads read each part's run of samples.
void count_interval(Digit digit)
{
    const int IN_FLIGHT = 4;
    uint part = divide_by(thread, u_readers);
    uint run = either(part < u_parts, run_in(min(part, u_parts - 1u)), 0u);
    uint first = part * part_size + low_half(run) + thread - part * u_readers.x;
    for (uint end = part * part_size + high_half(run); first < end; first += opaque(IN_FLIGHT) * u_readers.x)
    {
        Sample loaded[IN_FLIGHT];
        for (int j = 0; j < IN_FLIGHT; ++j)
            loaded[j] = samples_read(min(first + j * u_readers.x, end - 1u));
        for (int j = 0; j < IN_FLIGHT; ++j)
        {
            if (first + j * u_readers.x >= end)
                break;
            count_sample(loaded[j], digit);
        }
    }
}

// Replaces each bin's count by that of all earlier bins.
void scan_bins()
{
    uvec4 sizes = uvec4(own_bin(0), own_bin(1), own_bin(2), own_bin(3));
    uint before = workgroup_scan(sizes.x + sizes.y + sizes.z + sizes.w, bin_at(BINS));
    for (int j = 0; j < 4; ++j)
    {
        own_bin(j) = before;
        before += sizes[j];
    }
    sync();
}

// Moves `start` to the bin that holds the sample `rank` places after it. Returns how many samples that bin has.
uint narrow_pick(inout Sample start, inout uint rank, Digit digit)
{
    uint first_bin = set_of(start, digit) << digit.bits;
    uint bin = first_bin;
    rank += bin_at(bin);
    for (uint step = (1u << digit.bits) / 2u; step > 0u; step >>= opaque(1u))
        bin += either(bin_at(bin + step) <= rank, step, 0u);
    rank -= bin_at(bin);
    for (int w = 0; w < SAMPLE_WORDS; ++w)
        start[w] += either(w == digit.word, (bin - first_bin) << digit.shift, 0u);
    return bin_at(bin + 1u) - bin_at(bin);
}

// The least and greatest that a sample of the interval can be.
void find_bounds(uint interval, uint reach, out Sample least, out Sample greatest)
{
    uint furthest = bitfieldExtract(~0u, 0, int(reach));
    least = pivot(interval);
    greatest = pivot((interval + 1u) % k_pivots);
    if (interval == 0u)
    {
        least = Sample(0u);
        least[k_key_words] = max(greatest[k_key_words], furthest) - furthest;
    }
    if (interval == k_pivots - 1u)
    {
        greatest = Sample(in_count, Ordinal(~0u));
        greatest[k_key_words] = min(least[k_key_words], ~furthest) + furthest;
    }
}

shared Digit s_digit;
shared bool s_needs_round; // A pick's bin still holds too many samples.

// Publishes the splitters of the buckets that begin in the interval.
void pick_splitters(uint interval, Census census, uint buckets)
{
    // Bucket b begins at the sample of rank (b - HEAD_START) / per_sample. Buckets span.x to span.y - 1 begin in this
    // interval. Bucket 0 has no splitter.
    float per_sample = max(float(buckets) - HEAD_START, 0.0) / float(max(census.samples, 1u));
    uvec2 span = min(uvec2(vec2(census.ranks) * per_sample + HEAD_START) + 1u, buckets);
    uint picks = min(span.y - span.x, MOST_PICKS);
    if (picks == 0u)
        return;
    bool has_pick = thread < min(2u * picks, MOST_PICKS); // Copies of the last pick pad the list for set_of().
    Sample least = Sample(0u), greatest = Sample(0u), start = Sample(0u);
    uint rank = 0u;
    if (has_pick)
    {
        rank = uint((float(span.x + min(thread, picks - 1u)) - HEAD_START) / per_sample);
        rank = clamp(rank, census.ranks.x, census.ranks.y - 1u) - census.ranks.x;
        find_bounds(interval, census.reach, least, greatest);
        s_digit = first_digit(least, greatest, start);
    }
    // A splitter may be too low by an eighth of a bucket. The splitters then still come out in order.
    uint few_enough = max(uint(0.125 / per_sample), 1u);
    do
    {
        if (has_pick)
            store_shared_sample(k_pivots + thread, start);
        own_bin(0) = own_bin(1) = own_bin(2) = own_bin(3) = 0u;
        sync();
        Digit digit = Digit(opaque(s_digit.word), opaque(s_digit.shift), opaque(s_digit.bits));
        s_needs_round = false;
        count_interval(digit);
        sync();
        scan_bins();
        if (has_pick)
        {
            bool has_lower_bits = digit.word + digit.shift != 0u;
            if (narrow_pick(start, rank, digit) > few_enough && has_lower_bits)
                s_needs_round = true;
            s_digit = next_digit(digit, picks);
        }
        sync();
    } while (s_needs_round);
    // The first bin may begin before the interval does.
    start = is_below(start, least) ? least : start;
    uint end = either(thread == picks - 1u, span.y, span.x + thread + uint(thread < picks));
    for (uint bucket = span.x + thread; bucket < end; bucket += opaque(1u))
        publish_splitter(bucket, start);
}
