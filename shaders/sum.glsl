// What a kernel reduces or scans: a value of SUM_VALUE words under the operator, a tally, or both. With both, a tally
// restarts the value, and that one rule makes a scan segmented (Blelloch, "Prefix Sums and Their Applications").
//
// A kernel that leaves SUM_VALUE undefined only tallies. Without OPERATOR, values are uints and add.

#ifndef SUM_VALUE
#define SUM_VALUE 0
#define SUM_TALLY 1
#endif
#define SUM_WORDS (SUM_VALUE + SUM_TALLY)

struct Sum
{
    uint words[SUM_WORDS];
};

#if SUM_VALUE > 0
#define Value uint[SUM_VALUE]

#if OPERATOR
Value glu_combine(Value a, Value b);
Value glu_identity();
#else
Value glu_combine(Value a, Value b)
{
    return Value(a[0] + b[0]);
}

Value glu_identity()
{
    return Value(0u);
}
#endif

Value value_of(Sum sum)
{
    Value value;
    for (int w = 0; w < SUM_VALUE; ++w)
        value[w] = sum.words[w];
    return value;
}

Sum make_sum(Value value, uint tally)
{
    Sum sum;
    for (int w = 0; w < SUM_VALUE; ++w)
        sum.words[w] = value[w];
#if SUM_TALLY
    sum.words[SUM_VALUE] = tally;
#endif
    return sum;
}
#endif

uint tally_of(Sum sum)
{
#if SUM_TALLY
    return sum.words[SUM_VALUE];
#else
    return 0u;
#endif
}

Sum tally_sum(uint tally)
{
#if SUM_VALUE > 0
    return make_sum(glu_identity(), tally);
#else
    return Sum(uint[1](tally));
#endif
}

Sum empty_sum()
{
    return tally_sum(0u);
}

// `a` comes before `b`: operators need not commute.
Sum join(Sum a, Sum b)
{
#if SUM_VALUE > 0
    Sum sum = make_sum(glu_combine(value_of(a), value_of(b)), tally_of(a) + tally_of(b));
    for (int w = 0; w < SUM_VALUE; ++w)
        sum.words[w] = tally_of(b) != 0u ? b.words[w] : sum.words[w];
    return sum;
#else
    return tally_sum(tally_of(a) + tally_of(b));
#endif
}
