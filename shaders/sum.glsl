// What a kernel reduces or scans: a value of SUM_VALUE words under the operator, a tally, or both. With both, a tally
// restarts the value, and that one rule makes a scan segmented (Blelloch, "Prefix Sums and Their Applications").
//
// A kernel that leaves SUM_VALUE undefined only tallies. Without OPERATOR, values are uints and add.

#ifndef SUM_VALUE
#define SUM_VALUE 0
#define SUM_TALLY 1
#endif
#define SUM_WORDS (SUM_VALUE + SUM_TALLY)

#if SUM_VALUE > 0
#define Value Words(SUM_VALUE)

#if OPERATOR
Value glu_combine(Value a, Value b);
Value glu_identity();
#else
uint glu_combine(uint a, uint b) { return a + b; }
uint glu_identity() { return 0u; }
#endif
#endif

#if SUM_VALUE == 0

#define Sum uint
uint tally_of(Sum sum) { return sum; }
Sum tally_sum(uint tally) { return tally; }
Sum join(Sum a, Sum b) { return a + b; }

#elif !SUM_TALLY

#define Sum Value
Sum make_sum(Value value, uint tally) { return value; }
Value value_of(Sum sum) { return sum; }
uint tally_of(Sum sum) { return 0u; }
Sum tally_sum(uint tally) { return glu_identity(); }
Sum join(Sum a, Sum b) { return glu_combine(a, b); }

#else

struct Sum
{
    Value value;
    uint tally;
};
Sum make_sum(Value value, uint tally) { return Sum(value, tally); }
Value value_of(Sum sum) { return sum.value; }
uint tally_of(Sum sum) { return sum.tally; }
Sum tally_sum(uint tally) { return Sum(glu_identity(), tally); }

Sum join(Sum a, Sum b)
{
    Value combined = glu_combine(a.value, b.value);
    return Sum(b.tally != 0u ? b.value : combined, a.tally + b.tally);
}

uint word_of(Sum sum, int w)
{
    return w < SUM_VALUE ? word_of(sum.value, w % SUM_VALUE) : sum.tally;
}

void set_word(inout Sum sum, int w, uint word)
{
    if (w < SUM_VALUE)
        set_word(sum.value, w % SUM_VALUE, word);
    else
        sum.tally = word;
}

#endif

Sum empty_sum()
{
    return tally_sum(0u);
}
