// What the kernels of the onesweep sort keep in `state`, after the ticket.

// Holds the epoch if the keys differ in either digit of a pair of passes. If not, both passes are skipped, which leaves
// the data in the buffer where the next pair expects it.
uint varies_word(uint pass)
{
    return 4u + pass / 2u;
}

// The count of a digit among all keys. The pass that reads it sets it back to zero.
uint histogram_word(uint pass, uint digit)
{
    return 8u + pass * 256u + digit;
}
