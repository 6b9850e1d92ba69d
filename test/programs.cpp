// How a kernel, the host's constants and the user's GLSL become one shader.
#include "harness/checks.hpp"
#include "harness/sources.hpp"

#include <regex>
#include <set>

namespace test
{
namespace
{
/// Adds a dispatch to a plan in whatever way a test likes.
struct Planned : detail::Functor
{
    Planned() : Functor(config()) {}

    bool operator()(const std::function<void(detail::Plan&, const detail::Operand&)>& planner)
    {
        detail::Call call(*this, "test");
        const detail::Operand in = call.counted("in", View(buffer.handle(), 4), DataType_Uint);
        return call.run([&](detail::Plan& plan) { planner(plan, in); });
    }

    ShaderStorageBuffer buffer{16};
};

/// The names in all that `calls` compile, but for those that could be GLSL's own and those that are taken.
std::set<std::string> names_in_kernels(const std::function<void()>& calls)
{
    std::set<std::string> names;
    const std::regex name(R"(\b(?!gl_|GL_|glu_|local_size)([A-Z]\w*|[a-z]\w*_\w+)\b)");
    const OwnPool from_source;
    const SourceEdit read(
        [&](const std::string& source) {
            names.insert(std::sregex_token_iterator(source.begin(), source.end(), name), std::sregex_token_iterator());
        });
    calls();
    return names;
}

Fold sum_with(const std::string& expression, const std::string& preamble, DataType type = DataType_Uint)
{
    Fold fold = builtin(type);
    fold.op = Operator(expression, "0", preamble);
    return fold;
}

// NOLINTNEXTLINE(misc-unused-parameters)
template <typename... Parts>
bool append(std::string&, const Parts&...)
{
    return true;
}
} // namespace

TEST("programs: the user's GLSL may use any name that a kernel does")
{
    Fold fold = builtin(DataType_Uint);
    fold.op = Operator("join(a, b)", "THREADS", R"(
        #define THREADS 0u
        float thread, tiles, terms, in_count, in_items, in_units, s_words;
        uint padded(uint x) { return x; }
        uint in_load(uint x) { return x; }
        uint join(uint x, uint y) { return padded(x) + in_load(y); })");
    ReduceCheck(fold).whole(100);
    ScanCheck(fold).whole(100);
}

TEST("programs: every name in a kernel is free, as a variable and as a macro")
{
    const auto check = [](const std::string& preamble)
    {
        ScanCheck(sum_with("a + b", preamble)).segments(100, Ragged::Tiny);
        RunsCheck(DataType_Uint, sum_with("a + b", preamble)).reduce(100);
    };
    std::string preamble;
    for (const std::string& name : names_in_kernels([&] { check(""); }))
        preamble += detail::joined("float ", name, ";\n#define ", name, " 1.0\n");
    CHECK(preamble.find("float s_words;") != std::string::npos);
    check(preamble);
}

TEST_NEEDING("doubles in operators", !is_wide_lavapipe(),
             "programs: the user's names do not meet the conversions of wide types")
{
    ReduceCheck(sum_with("a + b + low", "#define low 0.0\nstruct Words8 { float high; };", DataType_DVec4)).whole(100);
}

TEST("programs: the user's macros and overloads do not reach the kernel")
{
    ScanCheck(sum_with("a + b", "#define min max\n#define barrier()\nfloat max;")).whole(5000);
}

TEST("programs: #extension lines work, under conditions and among comments")
{
    const Fold fold = sum_with("a + b + none.values[1]", R"(
        // #extension GL_not_one : require
        /* #extension GL_nor_this : require
        */
        #define WANTED 1
        #if WANTED && defined(GL_ARB_shading_language_420pack)
        #  extension GL_ARB_shading_language_420pack : require /* a comment that
                                                                  runs on */
        #else
        #extension GL_not_one : require
        #endif
        struct Pair { uint values[2]; };
        const Pair none = {{1u, 0u}};)");
    ReduceCheck(fold).whole(100);

    const Operand in("in", DataType_Uint, dense, 100);
    CountIf count(DataType_Uint, Predicate("true", "#extension GL_not_one : require"), config());
    check_refused(ErrorCode::BadShader, {"GL_not_one"}, [&] { return count.reserve(100); });
}

TEST("programs: a preamble's globals are initialised before the kernel runs")
{
    ReduceCheck(sum_with("a + b + one - 1u", "uint one = min(gl_NumWorkGroups.x, 1u);")).whole(100);

    in_every_mode();
    Fold least = builtin(DataType_Uint, ReduceOperator_Min);
    least.op = Operator("min(a, b)", "top", "uniform uint u = 0xffffffffu; uint top = u;");
    ScanCheck(least, ScanKind::Inclusive).with_total(20000);
    RunsCheck(DataType_Uint, least).reduce(20000, 5000);
    ReduceCheck(least).segments(20000, Ragged::Mixed);
}

TEST("programs: a byte order mark and any line ends work like clean text")
{
    const std::string mark = "\xef\xbb\xbf";
    for (const std::string end : {"\r\n", "\r"})
    {
        const std::string first = detail::joined(mark, "#define ADD(a, b) \\", end, "(a + b)", end, "// More.", end);
        const std::string second = detail::joined(mark, "uint add(uint a, uint b) { return ADD(a, b); }", end);
        ReduceCheck(sum_with(detail::joined(mark, "add(a, b)", end), first + second)).whole(100);
    }
}

TEST("programs: an error names the piece of the user's GLSL, and the line in it")
{
    const auto refuse = [](const Operator& op, const std::string& place)
    { check_refused(ErrorCode::BadShader, {place}, [&] { return Reduce(DataType_Uint, op, config()).reserve(1); }); };
    // The listing that follows the log has a colon after the line's number; compilers put a column or a space.
    const std::string after = driver().is_software ? "(" : " ";
    refuse(Operator("a +\nbanana", "0u", "const uint one = 1u;"), "operator's expression:2" + after);
    refuse(Operator("a + b", "nought"), "operator's identity:1" + after);
    refuse(Operator("a + b", "0u", "// A comment.\n\nuint one = two;"), "operator's preamble:3" + after);
}

TEST("programs: an error in a kernel names its file")
{
    const OwnPool from_source;
    const SourceEdit spoil([](std::string& source)
                           { replace_all(source, "counter_at(0u) = in_count", "counter_at(0u) = o"); });
    const auto planner = [](detail::Plan& plan, const detail::Operand& in)
    { plan.add(detail::shaders::set_counter, 1, 1).view("counter", in, detail::Writes).count("in", in); };
    check_refused(ErrorCode::BadShader, {"shaders/grid/set_counter.comp:8"}, [&] { return Planned()(planner); });
}

TEST("programs: what a kernel takes and is not given, or is given and does not take, is named")
{
    using namespace detail;
    const auto refuse = [](const std::string& words, const std::function<void(Dispatch&, const detail::Operand&)>& give)
    {
        const auto planner = [&](Plan& plan, const detail::Operand& in)
        { give(plan.add(shaders::set_counter, 1, 1).count("in", in), in); };
        check_refused(ErrorCode::BadShader, {words}, [&] { return Planned()(planner); });
    };
    refuse("no view counter", [](Dispatch&, auto&) {});
    refuse("takes no countre", [](Dispatch& dispatch, auto& in) { dispatch.view("countre", in, Writes); });
    refuse("takes no k_items",
           [](Dispatch& dispatch, auto& in) { dispatch.view("counter", in, Writes).constant("k_items", 1); });
    refuse("more storage bindings",
           [](Dispatch& dispatch, auto& in)
           {
               for (int view = 0; view <= max_own_blocks; ++view)
                   dispatch.view("counter", in);
           });
}

TEST("programs: argument-dependent lookup finds nothing of glu's internals")
{
    std::string text;
    CHECK(append(text, RadixSort()));
}
} // namespace test
