#include "folds.hpp"

#include <algorithm>
#include <cmath>
#include <limits>

namespace test
{
namespace
{
template <typename T>
T identity_of(ReduceOperator op)
{
    using Limits = std::numeric_limits<T>;
    if (op == ReduceOperator_Min)
        return Limits::has_infinity ? Limits::infinity() : Limits::max();
    if (op == ReduceOperator_Max)
        return Limits::has_infinity ? -Limits::infinity() : Limits::min();
    return op == ReduceOperator_Mul ? 1 : 0;
}

template <typename T>
T apply_operator(ReduceOperator op, T a, T b)
{
    // Integers wrap on the GPU; in C++ only unsigned ones may.
    using Wide = std::conditional_t<std::is_integral_v<T>, uint64_t, T>;
    if (op == ReduceOperator_Sum)
        return static_cast<T>(static_cast<Wide>(a) + static_cast<Wide>(b));
    if (op == ReduceOperator_Mul)
        return static_cast<T>(static_cast<Wide>(a) * static_cast<Wide>(b));
    // NaNs are skipped, and -0 is below +0.
    const auto is_below = [](T x, T y) { return x < y || (x == y && std::signbit(x) && !std::signbit(y)); };
    return (op == ReduceOperator_Min ? is_below(b, a) : is_below(a, b)) ? b : a;
}

template <typename T>
T random_operand(ReduceOperator op, size_t count)
{
    const bool arithmetic = op == ReduceOperator_Sum || op == ReduceOperator_Mul;
    if constexpr (std::is_integral_v<T>)
    {
        // Odd factors never multiply to zero. Narrow 64-bit values tie in their high words.
        const uint64_t bits = rng()();
        return static_cast<T>(arithmetic ? bits | 1 : (bits >> 30) - (uint64_t{1} << 33));
    }
    else
    {
        const T sign = chance(0.5) ? 1 : -1;
        if (op == ReduceOperator_Sum) // a double's terms need more bits than a float has
            return sign * static_cast<T>(1 + random_below(sizeof(T) == 8 ? size_t{1} << 28 : 3));
        if (op == ReduceOperator_Mul) // few enough powers of two that no product overflows
            return random_below(count) < 30 ? std::ldexp(sign, chance(0.5) ? 1 : -1) : sign;
        return random_below(count) < 3 ? special_float<T>() : sign * std::lognormal_distribution<T>(0, 4)(rng());
    }
}

template <typename MakeComponent>
Element make_vector(DataType type, MakeComponent make_component)
{
    Element element{};
    for (size_t c = 0; c < info(type).components; ++c)
        set_component(element, c, make_component(c));
    return element;
}

template <typename MakeElement>
Elements make_elements(size_t count, MakeElement make_element)
{
    Elements elements(count);
    std::generate(elements.begin(), elements.end(), make_element);
    return elements;
}

template <typename T>
Fold builtin_of(DataType type, ReduceOperator op)
{
    const auto combine = [=](const Element& a, const Element& b)
    { return make_vector(type, [&](size_t c) { return apply_operator(op, component<T>(a, c), component<T>(b, c)); }); };
    const auto make_data = [=](size_t count)
    {
        return make_elements(count,
                             [=] { return make_vector(type, [=](size_t) { return random_operand<T>(op, count); }); });
    };

    const std::array names = {"sum of ", "product of ", "min of ", "max of "};
    const Element identity = make_vector(type, [=](size_t) { return identity_of<T>(op); });
    return {names[op] + info(type).name, type, op, identity, combine, make_data};
}

template <typename T>
Filter positive_of(DataType type, const std::string& expression)
{
    const size_t last = info(type).components - 1;
    const auto make_data = [=](size_t count, double matching_share)
    {
        Elements elements = random_elements(type, count);
        for (Element& element : elements)
        {
            const auto magnitude = static_cast<T>(1 + random_below(1 << 30));
            const T miss = std::is_signed_v<T> ? T{} - magnitude : T{};
            const T usual = chance(matching_share) ? magnitude : miss;
            const bool is_special =
                std::is_floating_point_v<T> && matching_share * (1 - matching_share) > 0 && chance(0.05);
            set_component(element, last,
                          is_special ? static_cast<T>(special_float<std::common_type_t<T, float>>()) : usual);
        }
        return elements;
    };
    const auto matches = [=](const Element& x, size_t) { return static_cast<double>(component<T>(x, last)) > 0.5; };
    return {expression + " on " + info(type).name, type, Predicate(expression), matches, make_data};
}
} // namespace

Fold builtin(DataType type, ReduceOperator op)
{
    return visit_scalar(type, [=](auto zero) { return builtin_of<decltype(zero)>(type, op); });
}

Fold affine_maps()
{
    const Operator op("followed_by(a, b)", "0x10000u", R"(
        uint followed_by(uint f, uint g)
        {
            uint m = g >> 16;
            return ((f >> 16) * m) << 16 | ((f * m + g) & 0xffffu);
        })");
    const auto combine = [](const Element& f, const Element& g)
    {
        const uint32_t m = g[0] >> 16;
        return Element{((f[0] >> 16) * m) << 16 | ((f[0] * m + g[0]) & 0xffff)};
    };
    // An odd m keeps each map invertible, so no later one hides an earlier mistake.
    const auto make_data = [](size_t count)
    { return make_elements(count, [] { return uint_element(rng()() | 0x10000); }); };
    return {"affine maps", DataType_Uint, op, {0x10000}, combine, make_data};
}

Fold matrices()
{
    const Operator op("a.xxzz * b.xyxy + a.yyww * b.zwzw", "uvec4(1, 0, 0, 1)");
    const auto combine = [](const Element& a, const Element& b)
    {
        return Element{a[0] * b[0] + a[1] * b[2], a[0] * b[1] + a[1] * b[3], a[2] * b[0] + a[3] * b[2],
                       a[2] * b[1] + a[3] * b[3]};
    };
    // An odd determinant keeps each matrix invertible.
    const auto make_data = [](size_t count)
    {
        Elements elements = random_elements(DataType_UVec4, count);
        for (Element& m : elements)
            m = {m[0] | 1, m[1] & ~1u, m[2], m[3] | 1};
        return elements;
    };
    return {"matrices", DataType_UVec4, op, {1, 0, 0, 1}, combine, make_data};
}

Filter positive(DataType type)
{
    const size_t components = info(type).components;
    // A denormal is not above 0.5, whether or not the GPU flushes it.
    std::string expression = components == 1 ? "x" : "x[" + std::to_string(components - 1) + "]";
    expression += detail::is_floating(type) ? " > 0.5" : " > 0";
    if (type == DataType_Uint64 || type == DataType_Int64)
        expression = "x.x != 0u && x.y == 0u";
    return visit_scalar(type, [&](auto zero) { return positive_of<decltype(zero)>(type, expression); });
}

Filter positive_off_thirds()
{
    Filter filter = positive(DataType_Int);
    filter.name = "positive off thirds";
    filter.predicate = Predicate("x > 0 && !is_third(i)", "bool is_third(uint n) { return n % 3u == 0u; }");
    filter.matches = [](const Element& x, size_t i) { return component<int32_t>(x) > 0 && i % 3 != 0; };
    return filter;
}
} // namespace test
