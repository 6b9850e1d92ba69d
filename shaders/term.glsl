// What an element of `in` adds to a reduction: itself, or under a PREDICATE whether it matches.

#include "sum.glsl"

#if PREDICATE
bool glu_test(uint x[in_WORDS], uint i);
#endif

Value term_value(uint element[in_WORDS], uint i)
{
#if PREDICATE
    return Value(uint(glu_test(element, i)));
#else
    return element;
#endif
}
