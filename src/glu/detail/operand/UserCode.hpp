#pragma once

#include "../../Operator.hpp"
#include "Operand.hpp"
#include "embedded/core/extremes.glsl.hpp"
#include "embedded/core/int64.glsl.hpp"

GLU_COMPUTE_BEGIN
namespace detail
{

// A functor's operator or predicate, on its type.
class UserCode
{
public:
    UserCode(DataType type, const Predicate& predicate)
        : m_role(UserFunction::Predicate), m_type(type), m_text(predicate.m_text)
    {
    }

    UserCode(DataType type, const Operator& op)
        : m_role(UserFunction::Operator), m_type(type), m_is_known(op.m_text.get() || is_known(op.m_built_in)),
          m_text(op.m_text.get() ? op.m_text : SharedText(m_is_known ? spell_out(type, op.m_built_in) : UserText("")))
    {
        if (!op.m_text.get() && m_is_known && is_float_extreme(type, op.m_built_in))
            m_on_load =
                SharedText(UserText(joined("glu_number_or(x, ", info_of(type).glsl, "(", m_text.get()->identity, "))"),
                                    {}, m_text.get()->preamble));
    }

    [[nodiscard]] DataType type() const { return m_type; }
    [[nodiscard]] UserFunction function() const { return {m_role, m_type, m_type, m_text.get()}; }

    // The input as the operator takes it. Min and max skip a NaN by loading their identity in its place.
    [[nodiscard]] Operand terms(const Operand& in) const
    {
        return m_on_load.get() ? in.then({UserFunction::Mapping, m_type, m_type, m_on_load.get()}) : in;
    }

    // False for a ReduceOperator whose value is out of range.
    [[nodiscard]] bool is_known() const { return m_is_known; }

private:
    static bool is_known(ReduceOperator op) { return op >= ReduceOperator_Sum && op <= ReduceOperator_Max; }

    static bool is_float_extreme(DataType type, ReduceOperator op)
    {
        return is_floating(type) && (op == ReduceOperator_Min || op == ReduceOperator_Max);
    }

    static UserText spell_out(DataType type, ReduceOperator op)
    {
        using Spellings = std::array<const char*, 4>; // Sum, Mul, Min, Max.
        Spellings expressions{"a + b", "a * b", "min(a, b)", "max(a, b)"};
        Spellings identities{"0", "1", "uintBitsToFloat(0x7f800000u)", "uintBitsToFloat(0xff800000u)"};
        std::string preamble;
        switch (info_of(type).scalar)
        {
        case DataType_Int:
            identities = {"0", "1", "0x7fffffffu", "0x80000000u"};
            break;
        case DataType_Uint:
            identities = {"0", "1", "~0u", "0"};
            break;
        case DataType_Uint64:
            preamble = shaders::int64.text();
            expressions = {"glu_add64(a, b)", "glu_multiply64(a, b)", "glu_less_uint64(b, a) ? b : a",
                           "glu_less_uint64(a, b) ? b : a"};
            identities = {"0", "1, 0", "~0u", "0"};
            break;
        case DataType_Int64:
            preamble = shaders::int64.text();
            expressions = {"glu_add64(a, b)", "glu_multiply64(a, b)", "glu_less_int64(b, a) ? b : a",
                           "glu_less_int64(a, b) ? b : a"};
            identities = {"0", "1, 0", "~0u, 0x7fffffffu", "0, 0x80000000u"};
            break;
        default:
            preamble = is_float_extreme(type, op) ? shaders::extremes.text() : "";
            expressions = {"a + b", "a * b", "glu_least(a, b)", "glu_greatest(a, b)"};
        }
        const auto index = static_cast<size_t>(op);
        return UserText(expressions[index], identities[index], std::move(preamble), true);
    }

    UserFunction::Role m_role;
    DataType m_type;
    bool m_is_known = true;
    SharedText m_text;
    SharedText m_on_load;
};

} // namespace detail
GLU_COMPUTE_END
