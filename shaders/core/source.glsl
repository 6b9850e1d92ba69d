// An input, as every kernel reads it. Pasted and renamed like layout.glsl, after the file that says how the elements
// are stored, by defining read(). On top of that it applies the source's steps: mappings, which change an element and
// perhaps its type, and filters, which drop it.
//
//     WORDS     of an element after the steps
//     STEPS     how many there are
//     FILTERED  whether any is a filter

#if VIEW_WORDS <= 4 || VIEW_WORDS == 8
#define VIEW_Element Words(VIEW_WORDS)

// The host has written glu_VIEW_steps(), which calls the user's functions in turn.
VIEW_Element VIEW_apply(VIEW_Stored stored, uint i, out bool kept)
{
    kept = true;
#if VIEW_STEPS > 0
    return glu_VIEW_steps(stored, i, kept);
#else
    return stored;
#endif
}

// The value of an element that is not kept is arbitrary.
VIEW_Element VIEW_load(uint i, out bool kept)
{
    return VIEW_apply(VIEW_read(i), i, kept);
}

// For kernels that the host never gives a filter.
VIEW_Element VIEW_load(uint i)
{
    bool kept;
    return VIEW_load(i, kept);
}
#endif

// Item n of a thread is element n % k_chunk of the chunk in row n / k_chunk. Rows are `spacing` elements apart.
#if VIEW_CHUNKED
#define VIEW_ITEMS (k_rows * k_chunk)
#define VIEW_index(n) (first + (n) / k_chunk * spacing + (n) % k_chunk)

// Elements that are fetched together or not at all.
#define VIEW_GRAIN (VIEW_WIDE != 0 ? k_chunk : 1)

// The element to visit at step `turn`. Only a texture is faster in another order than that of the indices.
#if !VIEW_BANDED
uint VIEW_visited(uint turn) { return turn; }
VIEW_Stored VIEW_read_visited(uint turn) { return VIEW_read(turn); }
#endif

#if !VIEW_WIDE
VIEW_Stored VIEW_fetched_items[VIEW_ITEMS];

// Loads past the end read element `spare` instead of being skipped. A conditional load is waited for at once, whereas
// these loads are all in flight together.
void VIEW_fetch_rows(uint first, uint spacing, uint end, uint spare)
{
    for (int n = 0; n < VIEW_ITEMS; ++n)
        VIEW_fetched_items[n] = VIEW_read_visited(VIEW_index(n) < end ? VIEW_index(n) : spare);
}

VIEW_Stored VIEW_fetched(int n)
{
    return VIEW_fetched_items[n];
}
#endif

// For a kernel that uses each item once, and so need not hold them unpacked. Call fetch_rows() before this, with
// `first` below `end`, `first` as the spare, and whole grains from `first` to `end`. An item past the end is not kept.
VIEW_Element VIEW_take(int n, uint first, uint spacing, uint end, out bool kept)
{
    bool present = VIEW_index(n - n % VIEW_GRAIN) < end;
    uint i = VIEW_visited(present ? VIEW_index(n) : first + n % VIEW_GRAIN);
    VIEW_Element element = VIEW_apply(VIEW_fetched(n), i, kept);
    kept = kept && present;
    return element;
}

VIEW_Element VIEW_items[VIEW_ITEMS];
bool VIEW_kept_items[VIEW_ITEMS];

// Fills the items. Items from `end` on get arbitrary values.
void VIEW_load_rows(uint first, uint spacing, uint end)
{
    VIEW_fetch_rows(first, spacing, end, 0u);
    VIEW_Stored stored[VIEW_ITEMS];
    for (int n = 0; n < VIEW_ITEMS; ++n)
        stored[n] = VIEW_fetched(n);
#if VIEW_WIDE
    // The partial chunk at the end.
    uint cut = end / k_chunk * k_chunk;
    if (cut < end && cut - first <= (k_rows - 1) * spacing)
        for (int k = 0; k < k_chunk - 1; ++k)
        {
            VIEW_Stored element = VIEW_read(min(cut + k, end - 1u));
            for (int row = 0; row < k_rows; ++row)
                if (first + row * spacing == cut)
                    stored[row * k_chunk + k] = element;
        }
#endif
    for (int n = 0; n < VIEW_ITEMS; ++n)
    {
        bool kept;
        VIEW_items[n] = VIEW_apply(stored[n], index_for_user(VIEW_index(n), end), kept);
        VIEW_kept_items[n] = kept;
    }
}

bool VIEW_kept(int n)
{
    return VIEW_FILTERED == 0 || VIEW_kept_items[n];
}
#endif
