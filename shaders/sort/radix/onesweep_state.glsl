// What the first kernel of a onesweep sort tells the passes. A flag is set if its word holds the epoch.

#include "grid/banks.glsl"

// The keys are not in order yet.
const uint UNSORTED_FLAG = FIRST_OWN_WORD;

// The keys differ in the digit of pass 2n or of pass 2n + 1. If not, both passes are skipped. Passes are skipped in
// pairs so that the data stays in the buffer where the next pair expects it.
uint varies_flag(uint pass)
{
    return UNSORTED_FLAG + 1u + pass / 2u;
}

#define digit_count(bank, pass, digit) state_at((bank) + (pass) * 256u + (digit))
