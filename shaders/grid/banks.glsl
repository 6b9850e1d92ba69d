// Words of `state` that are zero when a call begins, for the call's kernels to add to.
//
// No kernel may count on a later one to clear up, since OpenGL can drop a call's last dispatches, as conditional
// rendering does. So there are two banks. A call's first kernel takes the bank that is clear, and clears the other for
// the next call.
//
//     state    | choice | the kernels' own words | bank 0 | bank 1 |
//
// Bit 0 of the choice is the bank that was last taken, and the other bits are that call's epoch.

#pragma view state
#pragma constant k_bank_words

const uint FIRST_OWN_WORD = 1u;
const uint FIRST_BANK = 32u;
const uint END_OF_BANKS = FIRST_BANK + 2u * k_bank_words;

// Where this call's bank begins. The answer is the same before and after clear_other_bank().
uint current_bank()
{
    uint choice = state_at(0u);
    return FIRST_BANK + (either((choice >> 1) == u_epoch, choice, ~choice) & 1u) * k_bank_words;
}

// Every thread of a call's first dispatch must call this.
void clear_other_bank(uint bank)
{
    uint other = 2u * FIRST_BANK + k_bank_words - bank;
    uint in_grid = workgroup * k_threads + gl_LocalInvocationIndex;
    for (uint i = in_grid; i < k_bank_words; i += u_groups * k_threads)
        state_at(other + i) = 0u;
    if (in_grid == 0u)
        state_at(0u) = (u_epoch << 1) | uint(bank != FIRST_BANK);
}
