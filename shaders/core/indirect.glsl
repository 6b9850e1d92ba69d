// A gather on load: the source `indices` picks elements of the source `table`. An index past the table's end gives
// zeros. Pasted and renamed like layout.glsl, after those two sources.

#ifdef VIEW_table_Element
#define VIEW_Stored VIEW_table_Element

VIEW_Stored VIEW_read(uint i)
{
    uint index = VIEW_indices_load(i);
    VIEW_Stored element = VIEW_table_load(either(index < VIEW_table_count, index, 0u));
    for (int w = 0; w < VIEW_STORED_WORDS; ++w)
        set_word(element, w, either(index < VIEW_table_count, word_of(element, w), 0u));
    return element;
}
#endif

// As in view.glsl, for records that move unit by unit.
#ifdef VIEW_table_Unit
#define VIEW_UNIT VIEW_table_UNIT
#define VIEW_Unit VIEW_table_Unit

VIEW_Unit VIEW_read_unit(uint i, uint u)
{
    uint index = VIEW_indices_load(i);
    uint mask = either(index < VIEW_table_count, ~0u, 0u);
    return VIEW_table_read_unit(index & mask, u & mask) & mask;
}
#endif
