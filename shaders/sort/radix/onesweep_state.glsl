// What the kernels of the onesweep sort keep in `state`.

#pragma view state

// Holds the epoch if any key is out of order. If none is, all passes are skipped.
const uint UNSORTED_WORD = 0u;

// Holds the epoch if the keys differ in either digit of a pair of passes. If not, both passes are skipped, which leaves
// the data in the buffer where the next pair expects it.
uint varies_word(uint pass)
{
    return 1u + pass / 2u;
}

// The count of a digit among all keys. The pass that reads it sets it back to zero.
uint histogram_word(uint pass, uint digit)
{
    return 8u + pass * 256u + digit;
}
