// Elements that are stored as the words that a kernel sees. Follows layout.glsl.
//
//     STORED_WORDS  of an element
//     UNIT          words in a unit

#define VIEW_Unit Words(VIEW_UNIT)

layout(std430, binding = VIEW_BINDING) VIEW_QUALIFIERS buffer VIEW_Units
{
    VIEW_Unit VIEW_units[];
};

// The first unit of element i, as an lvalue. For a view of uints, that is the element.
#define VIEW_at(i) VIEW_units[VIEW_address(i)]

#define VIEW_read_unit(i, u) VIEW_units[VIEW_address(i) + (u)]
#define VIEW_store_unit(i, u, unit) VIEW_units[VIEW_address(i) + (u)] = (unit)

// Records of other sizes are only ever moved unit by unit.
#if VIEW_STORED_WORDS <= 4 || VIEW_STORED_WORDS == 8
#define VIEW_Stored Words(VIEW_STORED_WORDS)

VIEW_Stored VIEW_read(uint i)
{
#if VIEW_UNITS == 1
    return VIEW_at(i);
#else
    VIEW_Stored element = ZERO_WORDS(VIEW_STORED_WORDS);
    for (int u = 0; u < VIEW_UNITS; ++u)
    {
        VIEW_Unit unit = VIEW_read_unit(i, u);
        for (int w = 0; w < VIEW_UNIT; ++w)
            set_word(element, u * VIEW_UNIT + w, word_of(unit, w));
    }
    return element;
#endif
}

#if VIEW_WRITTEN
void VIEW_store(uint i, VIEW_Stored element)
{
#if VIEW_UNITS == 1
    VIEW_at(i) = element;
#else
    for (int u = 0; u < VIEW_UNITS; ++u)
    {
        VIEW_Unit unit = VIEW_Unit(0u);
        for (int w = 0; w < VIEW_UNIT; ++w)
            set_word(unit, w, word_of(element, u * VIEW_UNIT + w));
        VIEW_store_unit(i, u, unit);
    }
#endif
}
#endif
#endif

#if VIEW_WIDE && !VIEW_WRITTEN
VIEW_Stored VIEW_fetched(int n)
{
    VIEW_Stored element = ZERO_WORDS(VIEW_STORED_WORDS);
    for (int w = 0; w < VIEW_STORED_WORDS; ++w)
        set_word(element, w, VIEW_fetched_word(n * VIEW_STORED_WORDS + w));
    return element;
}
#endif
