// dist/workgroup.glsl: scan, reduce and sort inside a user's shader.
#include "harness/keys.hpp"
#include "harness/workgroup_shader.hpp"

#include <cmath>
#include <numeric>

namespace test::workgroup
{
namespace
{
template <typename T>
Words words_of(const std::vector<T>& values)
{
    Words words(values.size() * sizeof(T) / 4);
    std::memcpy(words.data(), values.data(), 4 * words.size());
    return words;
}

template <typename T>
std::vector<T> values_of(const Words& words)
{
    std::vector<T> values(4 * words.size() / sizeof(T));
    std::memcpy(values.data(), words.data(), 4 * words.size());
    return values;
}

/// Calls glu_scan_NAME and then glu_reduce_NAME on `values`, one for each thread.
template <typename Value, typename Join>
void add_scan(Calls& calls, const std::string& name, DataType type, const std::vector<Value>& values, Value identity,
              Join join)
{
    std::vector<Value> prefixes(values.size());
    std::vector<Value> totals;
    const std::ptrdiff_t threads = calls.group().threads();
    for (auto first = values.begin(); first != values.end(); first += threads)
    {
        std::exclusive_scan(first, first + threads, prefixes.begin() + (first - values.begin()), identity, join);
        totals.insert(totals.end(), calls.group().threads(), std::accumulate(first, first + threads, identity, join));
    }

    const std::string glsl = to_glsl_type_str(type);
    const std::string bits = info(type).components == 1 ? "uint" : "uvec" + std::to_string(info(type).components);
    const bool is_float = info(type).scalar == DataType_Float;
    const std::string input = bits + "(" + calls.input(words_of(values)) + ")";
    const std::string x = calls.variable(glsl, (is_float ? "uintBitsToFloat" : glsl) + "(" + input + ")");
    const auto expect = [&](const std::string& what, const std::string& value, const std::vector<Value>& expected)
    {
        const std::string result = calls.variable(bits, (is_float ? "floatBitsToUint" : bits) + "(" + value + ")");
        calls.expect(what + " of " + glsl + " by " + name, result, words_of(expected));
    };
    const std::string total = calls.variable(glsl);
    expect("scan", "glu_scan_" + name + "(" + x + ", " + total + ")", prefixes);
    expect("total", total, totals);
    expect("reduce", "glu_reduce_" + name + "(" + x + ")", totals);
}

/// Integers of any size, and floats that are whole and small, so that their sums are exact.
template <typename Scalar, size_t Components>
void add_built_in(Calls& calls, const std::string& name, DataType type)
{
    using Value = std::array<Scalar, Components>;
    using Limits = std::numeric_limits<Scalar>;
    std::vector<Value> values(calls.threads_in_all());
    for (Value& value : values)
        for (Scalar& x : value)
            x = Limits::is_integer ? static_cast<Scalar>(rng()()) : static_cast<Scalar>(random_below(2000)) - 1000;

    const Scalar greatest = Limits::has_infinity ? Limits::infinity() : Limits::max();
    const Scalar least = Limits::has_infinity ? -Limits::infinity() : Limits::min();
    Value identity;
    identity.fill(name == "add" ? 0 : name == "min" ? greatest : least);
    const auto join = [&](Value a, const Value& b)
    {
        for (size_t c = 0; c < Components; ++c)
            a[c] = name == "add"   ? static_cast<Scalar>(static_cast<int64_t>(a[c]) + static_cast<int64_t>(b[c]))
                   : name == "min" ? std::min(a[c], b[c])
                                   : std::max(a[c], b[c]);
        return a;
    };
    add_scan(calls, name, type, values, identity, join);
}

/// Maps of the form x * a + b. Composing them does not commute, so any thread out of its place shows.
void add_own_operator(Calls& calls)
{
    using Map = std::array<uint32_t, 2>;
    std::vector<Map> maps(calls.threads_in_all());
    for (Map& map : maps)
        map = {static_cast<uint32_t>(rng()()) | 1, static_cast<uint32_t>(rng()())};
    calls.declare("uvec2 sum(uvec2 f, uvec2 g) { return uvec2(g.x * f.x, g.x * f.y + g.y); }\n"
                  "GLU_DEFINE_SCAN(affine, uvec2, sum, uvec2(1u, 0u))");
    const auto compose = [](const Map& f, const Map& g) { return Map{g[0] * f[0], g[0] * f[1] + g[1]}; };
    add_scan(calls, "affine", DataType_UVec2, maps, Map{1, 0}, compose);
}

/// Each workgroup gets another shape of keys. `to_key` and `from_key` name GLSL functions on the keys' bits.
void add_sort(Calls& calls, const std::array<Shape, groups>& shapes, DataType type = DataType_Uint,
              const std::string& to_key = "uint", const std::string& from_key = "uint")
{
    const size_t tile = size_t{calls.group().threads()} * calls.group().sort_items;
    Words keys;
    Words values;
    Words sorted_keys;
    Words sorted_values;
    for (const Shape shape : shapes)
    {
        std::vector<std::pair<Element, uint32_t>> pairs;
        for (const Element& key : make_keys(type, shape, tile))
        {
            keys.push_back(key[0]);
            pairs.emplace_back(key, values.emplace_back(static_cast<uint32_t>(rng()())));
        }
        std::stable_sort(pairs.begin(), pairs.end(),
                         [=](const auto& a, const auto& b)
                         { return ordered_form(type, a.first) < ordered_form(type, b.first); });
        for (const auto& [key, value] : pairs)
        {
            sorted_keys.push_back(type == DataType_Float && key[0] == 0x80000000 ? 0 : key[0]);
            sorted_values.push_back(value);
        }
    }

    const std::string array = "uint[GLU_WORKGROUP_SORT_ITEMS]";
    const std::string key_array = calls.variable(array, array + "(" + calls.input(keys) + ")");
    const std::string value_array = calls.variable(array, array + "(" + calls.input(values) + ")");
    const std::string for_each_key = "for (int k = 0; k < GLU_WORKGROUP_SORT_ITEMS; ++k) " + key_array + "[k] = ";
    calls.add(for_each_key + to_key + "(" + key_array + "[k]);");
    calls.add("glu_sort(" + key_array + ", " + value_array + ");");
    calls.add(for_each_key + from_key + "(" + key_array + "[k]);");
    calls.expect("sorted keys", key_array, sorted_keys, true);
    calls.expect("sorted values", value_array, sorted_values, true);
}

/// The sort lies between scans, which use the same shared memory.
void check_every_call(const Group& group)
{
    Calls calls(group);
    add_built_in<uint32_t, 1>(calls, "add", DataType_Uint);
    if (group.sort_items != 0)
        add_sort(calls, {Shape::Uniform, Shape::Dozen, Shape::Extremes});
    add_built_in<float, 1>(calls, "min", DataType_Float);
    add_own_operator(calls);
    calls.check();
}

/// Every operator on the scalar. Outside a thorough run, each vector takes only one of the operators.
template <typename Scalar>
void check_built_ins(const std::array<DataType, 4>& types)
{
    for (const std::string name : {"add", "min", "max"})
    {
        Calls calls(Group{{12, 1, 1}});
        add_built_in<Scalar, 1>(calls, name, types[0]);
        if (driver().is_thorough || name == "add")
            add_built_in<Scalar, 2>(calls, name, types[1]);
        if (driver().is_thorough || name == "min")
            add_built_in<Scalar, 3>(calls, name, types[2]);
        if (driver().is_thorough || name == "max")
            add_built_in<Scalar, 4>(calls, name, types[3]);
        calls.check();
    }
}
} // namespace

SHORT_TEST("workgroup: every call, in whole and ragged workgroups")
{
    check_every_call({{16, 16, 1}, Lanes::AsGiven, 4});
    check_every_call({{11, 7, 1}, Lanes::Shuffled, 3});
}

SHORT_TEST("workgroup: subgroups are used where the driver has them")
{
    Calls calls(Group{{1, 1, 1}});
    const uint32_t has_subgroups = device_as_read().lanes != 0;
    calls.expect("GLU_WORKGROUP_SUBGROUPS", "uint(GLU_WORKGROUP_SUBGROUPS)", Words(groups, has_subgroups));
    add_built_in<int32_t, 2>(calls, "max", DataType_IVec2);
    calls.check();
}

TEST("workgroup: any number of threads")
{
    check_every_call({{1, 1, 1}, Lanes::AsGiven, 5});
    check_every_call({{3, 1, 1}, Lanes::AsGiven, 9});
    check_every_call({{11, 5, 5}, Lanes::AsGiven, 1});
    check_every_call({{1024, 1, 1}, Lanes::Shuffled, 5});
}

LARGE_TEST("workgroup: random numbers of threads")
{
    check_every_call({{31, 33, 1}, Lanes::Shuffled, 4});
    for (size_t i = 0; i < 20; ++i)
    {
        const auto threads = static_cast<uint32_t>(1 + random_below(size_t{4} << random_below(9)));
        check_every_call({{threads, 1, 1}, Lanes::AsGiven, static_cast<uint32_t>(1 + random_below(5))});
    }
}

TEST_NEEDING("subgroups", device_as_read().lanes != 0, "workgroup: lanes that are unused, idle or taken on trust")
{
    check_every_call({{100, 1, 1}, Lanes::Unused});
    check_every_call({{100, 1, 1}, Lanes::Gapped});
    check_every_call({{1000, 1, 1}, Lanes::Trusted});
    check_every_call({{32, 1, 1}, Lanes::Trusted});
}

TEST("workgroup: every type and operator")
{
    check_built_ins<uint32_t>({DataType_Uint, DataType_UVec2, DataType_UVec3, DataType_UVec4});
    check_built_ins<int32_t>({DataType_Int, DataType_IVec2, DataType_IVec3, DataType_IVec4});
    check_built_ins<float>({DataType_Float, DataType_Vec2, DataType_Vec3, DataType_Vec4});
}

TEST("workgroup: float sums are close, and the same in every workgroup and run")
{
    constexpr uint32_t threads = 600;
    std::vector<float> terms(threads);
    for (float& term : terms)
        term = std::exp2(std::uniform_real_distribution<float>(-10, 10)(rng()));
    std::vector<float> repeated;
    for (uint32_t group = 0; group < groups; ++group)
        repeated.insert(repeated.end(), terms.begin(), terms.end());

    Calls calls(Group{{threads, 1, 1}});
    const std::string x = calls.variable("float", "uintBitsToFloat(" + calls.input(words_of(repeated)) + ")");
    const std::string total = calls.variable("float");
    const std::string sums = calls.variable("uvec2", "floatBitsToUint(vec2(glu_scan_add(" + x + ", " + total + "), " +
                                                         "glu_reduce_add(" + x + ")))");
    calls.expect("sums", sums, Words(2 * repeated.size()));
    const Words bits = calls.run();
    CHECK(calls.run() == bits);
    CHECK(std::equal(bits.begin() + 2 * threads, bits.end(), bits.begin()));

    const auto found = values_of<std::array<float, 2>>(bits);
    double exact = 0;
    for (uint32_t t = 0; t < threads; exact += terms[t++])
    {
        CHECK(std::abs(found[t][0] - exact) <= 1e-5 * exact);
        CHECK(found[t][1] == found[0][1]);
    }
    CHECK(std::abs(found[0][1] - exact) <= 1e-5 * exact);
}

TEST("workgroup: sorts of floats and ints, and of keys in order")
{
    Calls calls(Group{{50, 1, 1}, Lanes::AsGiven, 4});
    calls.declare(R"(
        uint from_float(uint bits) { return glu_sort_key(uintBitsToFloat(bits)); }
        uint to_float(uint key) { return floatBitsToUint(glu_float_of_key(key)); }
        uint from_int(uint bits) { return glu_sort_key(int(bits)); }
        uint to_int(uint key) { return uint(glu_int_of_key(key)); })");
    add_sort(calls, {Shape::Uniform, Shape::Depths, Shape::Extremes}, DataType_Float, "from_float", "to_float");
    add_sort(calls, {Shape::Uniform, Shape::Dozen, Shape::Extremes}, DataType_Int, "from_int", "to_int");
    add_sort(calls, {Shape::Sorted, Shape::Reversed, Shape::AllEqual});
    calls.check();
}

TEST("workgroup: the manual's shared memory is enough")
{
    for (const auto& [sort_items, stated_bytes] : {std::pair(0U, 1192U), std::pair(4U, 4228U)})
    {
        // The rest of the device's shared memory, less what aligning two arrays may cost.
        const uint32_t own_words = (device_as_read().shared_bytes - stated_bytes - 32) / 4;
        Calls calls(Group{{256, 1, 1}, Lanes::AsGiven, sort_items});
        Words places(calls.threads_in_all());
        std::generate(places.begin(), places.end(), [=, t = 0U]() mutable { return own_words - 1 - t++ % 256; });
        calls.declare("shared uint own[" + std::to_string(own_words) + "];");
        calls.add("uint place = " + calls.input(places) + "; own[place] = place;");
        add_built_in<float, 2>(calls, "add", DataType_Vec2);
        if (sort_items != 0)
            add_sort(calls, {Shape::Uniform, Shape::Morton, Shape::MostlyEqual});
        calls.expect("the user's own shared memory", "own[place]", places);
        calls.check();
    }
}

TEST("workgroup: the user's macros do not reach into the file")
{
    std::string macros;
    for (const char* name :
         {"T",    "N",    "name",  "join", "identity", "total", "keys", "values",  "sum",    "run", "first",
          "lane", "rank", "count", "next", "left",     "j",     "k",    "THREADS", "thread", "sync"})
        macros += define(name, "?");
    const std::string code = "void main() { uint a[2] = uint[2](1u, 2u), b[2] = a; glu_sort(a, b); }";
    for (const Lanes lanes : {Lanes::AsGiven, Lanes::Unused})
        CHECK(build_error(shader_for({{64, 1, 1}, lanes, 2}, code, macros)) == "");
}

TEST("workgroup: wrong sizes fail the build, and say why")
{
    const auto error_with = [](const std::string& defines, const std::string& check = "")
    { return build_error(with_workgroup_glsl(defines, "layout(local_size_x = 13) in;" + check + "void main() {}")); };
    const auto says = [](const std::string& error, const char* words)
    { return error.find(words) != std::string::npos; };
    const auto threads = [](const char* number) { return define("GLU_WORKGROUP_THREADS", number); };
    const auto items = [](const char* number) { return define("GLU_WORKGROUP_SORT_ITEMS", number); };

    CHECK(says(error_with(""), "Define GLU_WORKGROUP_THREADS"));
    for (const char* wrong : {"0", "1025", "-64", ""})
        CHECK(says(error_with(threads(wrong)), "GLU_WORKGROUP_THREADS must be"));
    CHECK(says(error_with(threads("13") + items("0")), "GLU_WORKGROUP_SORT_ITEMS must be"));
    CHECK(says(error_with(threads("1024") + items("8")), "does not fit"));
    CHECK(says(error_with(threads("13") + items("612")), "does not fit"));
    CHECK(error_with(threads("13") + items("611"), "GLU_CHECK_WORKGROUP_THREADS;") == "");
    CHECK(error_with(threads("12"), "GLU_CHECK_WORKGROUP_THREADS;") != "");
}
} // namespace test::workgroup
