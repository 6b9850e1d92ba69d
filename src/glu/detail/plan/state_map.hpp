#pragma once

#include "Plan.hpp"

GLU_COMPUTE_BEGIN
namespace detail
{

// Word offsets in a functor's state buffer. Kernels that one functor can run get separate ranges, as each leaves its
// state in its own format. The smaller ranges come first, as the buffer is allocated only up to the last range in use.
namespace state_map
{

// See banks.glsl.
constexpr uint32_t words_of_banks(uint32_t bank_words)
{
    return 32 + 2 * bank_words;
}

constexpr uint32_t small_sample_bank_words = 256;
constexpr uint32_t select_counter_words = 2048;
constexpr uint32_t onesweep_bank_words = 8 * 256;

constexpr uint32_t ticket = 0;         // Or the nodes of a waiting reduce or scan, whose functor uses no other range.
constexpr uint32_t bins = ticket + 32; // Histogram's functor runs none of the kernels below.
constexpr uint32_t small_sample = ticket + 32;
constexpr uint32_t select_counters = small_sample + words_of_banks(small_sample_bank_words);
constexpr uint32_t onesweep = select_counters + select_counter_words;
constexpr uint32_t large_sample = onesweep + words_of_banks(onesweep_bank_words);

} // namespace state_map

// See ticket.glsl.
inline Dispatch& add_ticket(Plan& plan, Dispatch& dispatch)
{
    return dispatch.view("state", plan.state(state_map::ticket, 1), Writes | Coherent);
}

inline Dispatch& add_banks(Plan& plan, Dispatch& dispatch, uint32_t first_word, uint32_t bank_words,
                           uint32_t access = Writes, uint32_t words_after = 0)
{
    const Operand state = plan.state(first_word, state_map::words_of_banks(bank_words) + words_after);
    return dispatch.constant("k_bank_words", bank_words).view("state", state, access);
}

} // namespace detail
GLU_COMPUTE_END
