// An input, as every kernel reads it. Pasted and renamed like view.glsl, after the file that says where the elements
// lie and how they are stored, by defining read(). On top of that it applies the source's steps: mappings, which change
// an element and perhaps its type, and filters, which drop it.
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

#if VIEW_CHUNKED
VIEW_Element VIEW_items[k_rows * k_chunk];
bool VIEW_kept_items[k_rows * k_chunk];

// Fills the items with k_rows chunks, `spacing` elements apart. Items from `end` on get arbitrary values.
//
// Loads past the end go to element 0 and are not skipped: a load under a condition is waited for at once, where these
// are all in flight together.
void VIEW_load_rows(uint first, uint spacing, uint end)
{
#if VIEW_WIDE
    VIEW_read_rows(first, spacing, end);
#else
    VIEW_Stored VIEW_stored[k_rows * k_chunk];
    for (int n = 0; n < k_rows * k_chunk; ++n)
    {
        uint i = first + n / k_chunk * spacing + n % k_chunk;
        VIEW_stored[n] = VIEW_read(i < end ? i : 0u);
    }
#endif
    for (int n = 0; n < k_rows * k_chunk; ++n)
    {
        bool kept;
        uint i = index_for_user(first + n / k_chunk * spacing + n % k_chunk, end);
        VIEW_items[n] = VIEW_apply(VIEW_stored[n], i, kept);
        VIEW_kept_items[n] = kept;
    }
}

bool VIEW_kept(int n)
{
    return VIEW_FILTERED == 0 || VIEW_kept_items[n];
}
#endif
