// What a kernel reduces or scans: a value under an operator, a tally (a uint count), or both. With both, a nonzero
// tally restarts the value, which is what makes a scan segmented (Blelloch, "Prefix Sums and Their Applications").

#pragma constant k_sum_value_words // 0 if there is only a tally.
#pragma constant k_sum_tally       // Without a value it may be 2, for a second tally that only its kernel looks at.

#define SUM_WORDS (k_sum_value_words + k_sum_tally)

#if k_sum_value_words > 0
#pragma hook operator

#define Value Words(k_sum_value_words)
Value combine(Value a, Value b) { return glu_operator(a, b); }
Value identity() { return glu_operator_identity(); }
#endif

#if k_sum_value_words == 0

#define Sum Words(k_sum_tally)
uint tally_of(Sum sum) { return word_of(sum, 0); }
Sum tally_sum(uint tally) { return Sum(uvec2(tally, 0u)); }
Sum join(Sum a, Sum b) { return a + b; }

#elif !k_sum_tally

#define Sum Value
Sum make_sum(Value value, uint tally) { return value; }
Value value_of(Sum sum) { return sum; }
uint tally_of(Sum sum) { return 0u; }
Sum tally_sum(uint tally) { return identity(); }
Sum join(Sum a, Sum b) { return combine(a, b); }

#else

#define Sum TalliedValue
struct TalliedValue
{
    Value value;
    uint tally;
};
Sum make_sum(Value value, uint tally) { return Sum(value, tally); }
Value value_of(Sum sum) { return sum.value; }
uint tally_of(Sum sum) { return sum.tally; }
Sum tally_sum(uint tally) { return Sum(identity(), tally); }

Sum join(Sum a, Sum b)
{
    Value combined = combine(a.value, b.value);
    return Sum(b.tally != 0u ? b.value : combined, a.tally + b.tally);
}

uint word_of(Sum sum, int w)
{
    return w < k_sum_value_words ? word_of(sum.value, w % k_sum_value_words) : sum.tally;
}

void set_word(inout Sum sum, int w, uint word)
{
    if (w < k_sum_value_words)
        set_word(sum.value, w % k_sum_value_words, word);
    else
        sum.tally = word;
}

#endif

Sum empty_sum()
{
    return tally_sum(0u);
}
