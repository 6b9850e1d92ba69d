// Picks evenly spaced splitters from the large sample, with no need to sort it.
//
// A job picks a few neighbouring splitters, and reads only the intervals that hold them. The job is a radix select:
// each round counts those samples into bins, and narrows each splitter (a "pick") down to one bin. The rounds end once
// those bins hold so few samples that a bin's lower bound can serve as the splitter. Most inputs take one round.

#include "sort/sample/large_sample.glsl"

// The splitters go in the call's bank. Each word is stored with bit 0 set, so a nonzero word has been written. The real
// low bits move into the index word, which has bits to spare.
const uint SPLITTERS = END_OF_TALLIES;
const uint FIRST_FREE_BANK_WORD = SPLITTERS + k_bucket_room * SAMPLE_WORDS;
#define splitter_word(bucket, w) state_at(s_bank + SPLITTERS + (w) * k_bucket_room + (bucket))

void publish_splitter(uint bucket, Sample splitter)
{
    for (int w = 1; w < SAMPLE_WORDS; ++w)
        splitter.x = (splitter.x << 1) | (splitter[w] & 1u);
    splitter.x <<= 1;
    for (int w = 0; w < SAMPLE_WORDS; ++w)
        splitter_word(bucket, w) = splitter[w] | 1u;
}

Sample await_splitter(uint bucket)
{
    Sample splitter = Sample(0u);
    do
        for (int w = 0; w < SAMPLE_WORDS; ++w)
            splitter[w] = splitter_word(bucket, w);
    while (k_waits != 0 && any(equal(splitter, Sample(0u))));
    for (int w = SAMPLE_WORDS - 1; w > 0; --w)
    {
        splitter.x >>= 1;
        splitter[w] = bitfieldInsert(splitter[w], splitter.x, 0, 1);
    }
    splitter.x >>= 1;
    return splitter;
}

const uint MOST_PICKS = 16u; // Of one job.
#define BIN_BITS log2_of(BIN_ROWS * k_threads)
#define bin_at(bin) s_overlay[PIVOT_WORDS + padded(bin)]

// For each pick, the start of the bin that it has been narrowed down to. The starts are in ascending order.
shared Sample s_starts[MOST_PICKS];
shared uint s_first_interval, s_last_interval;
shared bool s_is_heavy; // A pick's bin holds too many samples.

// The bits of a sample that a round counts by. Picks that are still in one bin share a set of bins.
struct Digit
{
    uint word;
    uint shift;
    uint set_bits; // There are 2^set_bits sets, and the digit has the rest of BIN_BITS.
};

shared Digit s_first_digit;

Digit next_digit(Digit digit, uint picks)
{
    uint word = digit.word - uint(digit.shift == 0u);
    uint open_bits = either(digit.shift != 0u, digit.shift, either(word == 0u, bit_width(in_count), 32u));
    uint set_bits = bit_width(picks - 1u);
    return Digit(word, open_bits - min(open_bits, BIN_BITS - set_bits), set_bits);
}

uint set_of(Sample x, Digit digit)
{
    uint set = 0u;
    for (uint step = (1u << digit.set_bits) / 2u; step > 0u; step >>= rolled(1u))
        set += either(is_below(x, s_starts[set + step]), 0u, step);
    return set;
}

void count_sample(Sample x, bool is_there, Digit digit)
{
    uint set = set_of(x, digit);
    // Word by word: words below the digit's are ignored, and higher ones must match.
    Sample distance = x - s_starts[set];
    uint bin = 0u;
    for (int w = 0; w < SAMPLE_WORDS; ++w)
        bin = either(w == digit.word, distance[w] >> digit.shift, either(distance[w] != 0u, ~0u, bin));
    if (both(is_there, bin < 1u << (BIN_BITS - digit.set_bits)))
        atomicAdd(bin_at((set << (BIN_BITS - digit.set_bits)) + bin), 1u);
}

// Counts the samples of `range` in steps of `step`, and leaves in each bin how many samples lie in earlier bins.
void count_round(uvec2 range, uint step, Digit digit)
{
    const int IN_FLIGHT = 4;
    for (int j = 0; j < BIN_ROWS; ++j)
        bin_at(thread * BIN_ROWS + j) = 0u;
    sync();
    for (uint first = range.x; first < range.y; first += IN_FLIGHT * step)
    {
        Sample loaded[IN_FLIGHT];
        for (int j = 0; j < IN_FLIGHT; ++j)
            loaded[j] = samples_read(min(first + j * step, range.y - 1u));
        for (int j = 0; j < IN_FLIGHT; ++j)
            count_sample(loaded[j], first + j * step < range.y, digit);
    }
    sync();
    uint sum = 0u;
    for (int j = 0; j < BIN_ROWS; ++j)
        sum += bin_at(thread * BIN_ROWS + j);
    uint total;
    sum = workgroup_scan(sum, total);
    for (int j = 0; j < BIN_ROWS; ++j)
    {
        uint size = bin_at(thread * BIN_ROWS + j);
        bin_at(thread * BIN_ROWS + j) = sum;
        sum += size;
    }
    if (thread == 0u)
    {
        bin_at(BIN_ROWS * k_threads) = total;
        s_is_heavy = false;
    }
    sync();
}

// Moves `start` to the bin that holds the sample `rank` places after it. Returns how many samples that bin has.
uint narrow_pick(inout Sample start, inout uint rank, uint set, Digit digit)
{
    uint bins = 1u << (BIN_BITS - digit.set_bits);
    uint bin = set * bins;
    rank += bin_at(bin);
    for (int halving = 1; halving <= int(BIN_BITS); ++halving)
        bin += either(bin_at(bin + (bins >> halving)) <= rank, bins >> halving, 0u);
    rank -= bin_at(bin);
    for (int w = 0; w < SAMPLE_WORDS; ++w)
        start[w] += either(w == digit.word, (bin - set * bins) << digit.shift, 0u);
    return bin_at(bin + 1u) - bin_at(bin);
}

// The least and greatest that a sample of those intervals can be.
void find_bounds(uint first_interval, uint end_interval, out Sample least, out Sample greatest)
{
    least = pivot(first_interval);
    greatest = pivot(end_interval % k_pivots);
    if (first_interval == 0u)
    {
        least = Sample(0u);
        least[k_key_words] = ~state_at(s_bank + TOP_WORD_BOUNDS);
    }
    if (end_interval == k_pivots)
    {
        greatest = Sample(in_count, Ordinal(~0u));
        greatest[k_key_words] = state_at(s_bank + TOP_WORD_BOUNDS + 1u);
    }
}

// The first round spreads the highest word in which the bounds differ over all bins, from `start` on.
Digit first_digit(Sample least, Sample greatest, out Sample start)
{
    Digit digit = Digit(0u, 0u, 0u);
    for (int w = 0; w < SAMPLE_WORDS; ++w)
        if (greatest[w] != least[w])
            digit = Digit(w, bit_width((greatest[w] - least[w]) >> BIN_BITS), 0u);
    for (int w = 0; w < SAMPLE_WORDS; ++w)
        start[w] = either(w >= digit.word, least[w], 0u);
    return digit;
}

// Publishes the splitters of the `picks` buckets that start at bucket `first`.
void pick_splitters(uint first, uint picks, uint buckets, Parts parts)
{
    uint samples = interval_rank(k_pivots);
    uint rank = (first + min(thread, picks - 1u)) * samples / buckets;
    if (thread < k_pivots)
    {
        uvec2 outermost = uvec2(first, first + picks - 1u) * samples / buckets;
        uint begin = interval_rank(thread);
        bvec2 holds = lessThan(outermost - begin, uvec2(interval_rank(thread + 1u) - begin));
        if (holds.x)
            s_first_interval = thread;
        if (holds.y)
            s_last_interval = thread;
    }
    sync();
    uint first_interval = s_first_interval;
    rank -= interval_rank(first_interval);

    uint sharers = k_threads >> log2_of(parts.count);
    uint part = thread >> log2_of(sharers);
    uvec2 range = part * parts.size + uvec2(thread & (sharers - 1u), interval_end(part, s_last_interval));
    range.x += either(first_interval > 0u, interval_end(part, max(first_interval, 1u) - 1u), 0u);
    Sample least = Sample(0u), greatest = Sample(0u), start = Sample(0u);
    if (thread < MOST_PICKS)
    {
        find_bounds(first_interval, s_last_interval + 1u, least, greatest);
        s_first_digit = first_digit(least, greatest, start);
    }
    sync();

    // A splitter may be too low by an eighth of a bucket. The splitters then still come out in order.
    uint light = max(samples / (8u * buckets), 1u);
    for (Digit digit = s_first_digit;; digit = next_digit(digit, picks))
    {
        if (thread < MOST_PICKS)
            s_starts[thread] = start;
        count_round(range, sharers, digit);
        if (thread < MOST_PICKS && narrow_pick(start, rank, set_of(start, digit), digit) > light)
            s_is_heavy = true;
        sync();
        if (!s_is_heavy || digit.word + digit.shift == 0u)
            break;
    }
    // The first bin may begin before the first interval does.
    if (thread < picks)
        publish_splitter(first + thread, is_below(start, least) ? least : start);
}
