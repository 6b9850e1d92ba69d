// What an element of `in` adds to a reduction: itself, or under a PREDICATE whether it matches.

#include "sum.glsl"

#if PREDICATE
bool glu_test(in_Element x, uint i);
#endif

Value term_value(in_Element element, uint i)
{
#if PREDICATE
    return uint(glu_test(element, i));
#else
    return element;
#endif
}
