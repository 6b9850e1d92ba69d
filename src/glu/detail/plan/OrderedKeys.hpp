#pragma once

#include "Plan.hpp"

GLU_COMPUTE_BEGIN
namespace detail
{

// Keys, and the order in which a call compares them: see ordinal.glsl.
struct OrderedKeys
{
    Operand keys;
    DataType key_type = DataType_Uint;
    bool descending = false;
    uint32_t begin_bit = 0;
    uint32_t end_bit = 32 * info_of(key_type).words;
    bool nans_last = false;

    [[nodiscard]] uint32_t key_words() const { return keys.loaded_words(); }

    Dispatch& describe_keys(Dispatch& dispatch) const { return describe_order(dispatch).count("in", keys); }

    Dispatch& describe_order(Dispatch& dispatch) const
    {
        const auto below = [](uint32_t bit) { return bit < 64 ? (uint64_t{1} << bit) - 1 : ~uint64_t{0}; };
        const uint64_t mask = below(end_bit) & ~below(begin_bit);
        const bool is_signed = key_type != DataType_Uint && key_type != DataType_Uint64;
        const uint64_t flip = (descending ? ~uint64_t{0} : 0) ^ (uint64_t{is_signed} << (32 * key_words() - 1));
        return dispatch.constant("k_key_words", key_words())
            .constant("k_float_key", is_floating(key_type))
            .constant("k_nans_last", nans_last && is_floating(key_type))
            .argument_bits("u_flip", flip, key_words())
            .argument_bits("u_mask", mask, key_words());
    }
};

} // namespace detail
GLU_COMPUTE_END
