#pragma once

#include "../DataType.hpp"
#include "../Operator.hpp"
#include "embedded/int64.hpp"
#include "embedded/user_code.hpp"
#include "numbers.hpp"

GLU_COMPUTE_BEGIN
namespace detail
{

inline std::string text_of(const Kernel& kernel)
{
    std::string text;
    for (const char* const* piece = kernel.pieces; *piece; ++piece)
        text += *piece;
    return text;
}

// An operator or a predicate with its type, as the shader object that kernels link to: see user_code.glsl.
struct UserCode
{
    DataType type = DataType_Uint;
    std::string preamble;
    std::string expression;
    std::optional<std::string> identity; // A predicate has none.
    bool commutes = false;
    bool known = true; // False for a ReduceOperator that is not one.

    UserCode() = default;

    UserCode(DataType element, Predicate predicate)
        : type(element), preamble(std::move(predicate.m_preamble)), expression(std::move(predicate.m_expression))
    {
    }

    UserCode(DataType element, Operator op)
        : type(element), preamble(std::move(op.m_preamble)), expression(std::move(op.m_expression)),
          identity(std::move(op.m_identity))
    {
        if (op.m_built_in)
            spell_out(*op.m_built_in);
    }

    // The user's text comes first and keeps its own line numbers, so that compile errors point at it.
    [[nodiscard]] std::string source() const
    {
        const TypeInfo info = info_of(type);
        std::string text;
        append(text, "#version 430\n#line 1\n", preamble, "\n");
        if (identity)
        {
            append(text, info.glsl, " glu_expression(", info.glsl, " a, ", info.glsl, " b) { return ", expression);
            append(text, "\n; } ", info.glsl, " glu_identity_value() { return ", info.glsl, "(", *identity, "\n); }\n");
        }
        else
            append(text, "bool glu_expression(", info.glsl, " x, uint i) { return ", expression, "\n; }\n",
                   "#define GLU_PREDICATE\n");

        const char* kind = info.scalar == DataType_Double ? "DOUBLE" : is_floating(type) ? "FLOAT" : "INTEGER";
        const std::string count = std::to_string(info.words);
        const std::string words = info.words == 1 ? "uint" : (info.words == 8 ? "Words" : "uvec") + count;
        append(text, "#define glu_Type ", info.glsl, "\n#define glu_Words ", words, "\n#define GLU_WORDS ", count,
               "\n#define GLU_", kind, "\n");
        return text + text_of(kernels::user_code);
    }

    // The user's text, with the line numbers that the compiler saw.
    [[nodiscard]] std::string listing() const
    {
        std::string text;
        unsigned line = 0;
        const auto list = [&](const char* part, const std::string& code)
        {
            for (size_t begin = 0; begin <= code.size();)
            {
                const size_t end = lesser(code.find('\n', begin), code.size());
                ++line;
                if (end > begin)
                    append(text, "\n  line ", line, " (", part, "): ", code.substr(begin, end - begin));
                begin = end + 1;
            }
        };
        list("preamble", preamble);
        list("expression", expression);
        list("identity", identity.value_or(""));
        return text;
    }

private:
    void spell_out(ReduceOperator op)
    {
        using Spellings = std::array<const char*, 4>; // Sum, Mul, Min, Max.
        Spellings expressions{"a + b", "a * b", "min(a, b)", "max(a, b)"};
        Spellings identities{"0", "1", "uintBitsToFloat(0x7f800000u)", "uintBitsToFloat(0xff800000u)"};
        switch (info_of(type).scalar)
        {
        case DataType_Int:
            identities = {"0", "1", "0x7fffffffu", "0x80000000u"};
            break;
        case DataType_Uint:
            identities = {"0", "1", "~0u", "0"};
            break;
        case DataType_Uint64:
            preamble = text_of(kernels::int64);
            expressions = {"add64(a, b)", "multiply64(a, b)", "less_uint64(b, a) ? b : a", "less_uint64(a, b) ? b : a"};
            identities = {"0", "1, 0", "~0u", "0"};
            break;
        case DataType_Int64:
            preamble = text_of(kernels::int64);
            expressions = {"add64(a, b)", "multiply64(a, b)", "less_int64(b, a) ? b : a", "less_int64(a, b) ? b : a"};
            identities = {"0", "1, 0", "~0u, 0x7fffffffu", "0, 0x80000000u"};
            break;
        default:
            break;
        }
        const auto index = static_cast<size_t>(op);
        known = index < expressions.size();
        commutes = true;
        if (known)
        {
            expression = expressions[index];
            identity = identities[index];
        }
    }
};

} // namespace detail
GLU_COMPUTE_END
