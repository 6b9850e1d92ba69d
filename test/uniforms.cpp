// set(): plain uniforms of a preamble.
#include "harness/checks.hpp"
#include "harness/hook.hpp"

namespace test
{
namespace
{
/// Counts among the floats 0 to 9.
struct Digits
{
    Digits(const char* expression, const char* preamble)
        : count_if(DataType_Float, Predicate(expression, preamble), config())
    {
    }

    bool call() { return count_if(View(digits.handle(), 10), Location(result.handle())); }

    uint32_t count()
    {
        trace = run([&] { return call(); });
        return result.get_data<uint32_t>()[0];
    }

    void refuse(const std::vector<std::string>& words)
    {
        check_refused(ErrorCode::BadArgument, words, [&] { return call(); });
    }

    CountIf count_if;
    ShaderStorageBuffer digits{std::vector<float>{0, 1, 2, 3, 4, 5, 6, 7, 8, 9}};
    ShaderStorageBuffer result{4};
    Trace trace;
};
} // namespace

SHORT_TEST("set: a uniform is refused until it has a value, which then holds until the next")
{
    Digits above("x > t", "uniform float t;");
    run([&] { return above.count_if.reserve(10); });
    above.refuse({"uniform t", "no value"});
    check_refused(ErrorCode::BadArgument, {"uniform t"}, [&] { return rehearse([&] { above.call(); }); });

    CHECK(above.count_if.set("t", 6.5f));
    CHECK(above.count() == 3);
    CHECK(above.count() == 3);
    check_warm(run([&] { return above.count_if.set("t", 1.5f) && above.call(); }));
    CHECK(above.count() == 8);

    // As in GLSL, an integer converts.
    above.count_if.set("t", -1);
    CHECK(above.count() == 10);
    above.count_if.set("t", 4u);
    above.count_if.release();
    CHECK(above.count() == 5);

    above.count_if.set("t", 0.5);
    above.refuse({"uniform t", "4 bytes", "8"});
    check_refused(ErrorCode::BadArgument, {"name"}, [&] { return above.count_if.set(nullptr, 1); });
}

TEST("set: a value may overload the address operator")
{
    struct Threshold
    {
        float value;
        void operator&() const = delete;
    };
    Digits above("x > t", "uniform float t;");
    CHECK(above.count_if.set("t", Threshold{6.5f}));
    CHECK(above.count() == 3);
}

TEST("set: a double is not taken for two floats")
{
    Digits between("x > range.x && x < range.y", "uniform vec2 range;");
    between.count_if.set("range", 5.0);
    between.refuse({"uniform range", "double"});
}

TEST("set: an array of the wrong size or type is refused, however little of it is read")
{
    Digits above("x > w[0] + p[1].x", "#define N 3\nuniform float w[N]; uniform vec3 p[N];");
    above.count_if.set("p", std::array<float, 9>{0, 0, 0, 4});
    const double doubles[] = {1, 2, 3};
    above.count_if.set("w", doubles);
    above.refuse({"uniform w", "12 bytes", "24"});
    above.count_if.set("w", std::array{1, 2, 3});
    CHECK(above.count() == 4);

    above.count_if.set("p", std::array<std::array<float, 4>, 3>{});
    above.refuse({"uniform p", "36 bytes", "48"});

    Digits wide("x > w[0]", "uniform float w[6];");
    wide.count_if.set("w", doubles);
    wide.refuse({"uniform w", "floats", "doubles"});
}

TEST("set: one element of an array, before or after the whole")
{
    Digits between("x > w[0] && x < w[1]", "uniform float w[3];");
    CountIf& count_if = between.count_if;
    count_if.set("w[0]", 1.0f);
    between.refuse({"uniform w[1]", "no value"});
    count_if.set("w", std::array{5.0f, 6.0f, 0.0f});
    CHECK(between.count() == 0);
    count_if.set("w[1]", 9);
    count_if.set("w[2]", 0);
    count_if.set("w[x]", 0); // No uniform has that name.
    CHECK(between.count() == 3);
    check_warm(run([&] { return count_if.set("w[0]", 2.0f) && between.call(); }));
    CHECK(between.count() == 6);

    count_if.set("w[3]", 0);
    between.refuse({"uniform w[3]", "3 elements"});
    count_if.set("w", std::array{0.0f, 3.0f, 0.0f});
    CHECK(between.count() == 2);

    Digits initialised("x > w[0] && x < w[1]", "uniform float w[2] = float[](5.0, 6.0);");
    initialised.count_if.set("w[1]", 9.0f);
    CHECK(initialised.count() == 3);
}

TEST("set: an array's elements may have any locations")
{
    // This driver numbers them backwards, as far as the library can tell.
    constexpr GLint top = 1000;
    const OwnPool from_source;
    const Hook<glGetUniformLocation> locate = [](GLuint program, const char* name)
    { return name[0] == 'w' ? top - glGetUniformLocation(program, name) : glGetUniformLocation(program, name); };
    const Hook<glGetUniformfv> download = [](GLuint program, GLint at, GLfloat* to)
    { glGetUniformfv(program, top - at, to); };
    const Hook<glUniform1fv> upload = [](GLint at, GLsizei count, const GLfloat* from)
    { glUniform1fv(top - at, count, from); };

    Digits between("x > w[1] && x < w[2] + w[0]", "uniform float w[3] = float[](0.0, 2.0, 6.0);");
    CHECK(between.count() == 3);
    between.count_if.set("w[2]", 9.0f);
    CHECK(between.count() == 6);
}

TEST("set: a struct is set member by member, and the message says so")
{
    struct Band
    {
        float low, high;
    };
    Digits between("x > p.a && x < p.b", "struct Band { float a, b; }; uniform Band p;");
    between.count_if.set("p", Band{1, 4});
    between.refuse({"uniform p ", "set each member", "p."});
    between.count_if.set("p.a", 1.0f);
    between.count_if.set("p.b", 4.0f);
    CHECK(between.count() == 2);
}

TEST("set: functors that share a program keep their own values, and the initialisers")
{
    const char* const expression = "x >= low && x < high[1] + zero";
    const char* const preamble = R"(
        #define GIVEN(name, value) uniform float name = value;
        GIVEN(low, 2.0)
        uniform float unread, high[2] = float[](0.0, 8.0), zero /* ; */ = 0.0;)";
    Digits first(expression, preamble);
    Digits second(expression, preamble);
    first.count_if.set("low", 0.0f);
    first.count_if.set("high", std::array{0.0f, 3.0f});
    first.count_if.set("zero", 1.0f);
    CHECK(first.count() == 4);
    CHECK(second.count() == 6);
    CHECK(second.trace.links == 0);
    CHECK(first.count() == 4);
}

TEST("set: vectors, matrices, arrays, members, integers and bools")
{
    Digits all("on && x < m[2][1] + n[1][2] + v[1].z + light.power + float(i3.y + int(u)) + float(d)", R"(
        // uniform bool on = true;
        struct Light { float power; };
        uniform Light light;
        uniform mat4 m; uniform mat2x3 n; uniform vec3 v[3]; uniform ivec3 i3; uniform uint u; uniform double d;
        uniform bool on;
        const bool moon = false;)");
    CountIf& count_if = all.count_if;
    float m[16] = {};
    m[9] = 1;
    count_if.set("m", m);
    count_if.set("n", std::array<float, 6>{0, 0, 0, 0, 0, 1});
    count_if.set("v", std::array<float, 9>{0, 0, 0, 0, 0, 1});
    count_if.set("light.power", 1.0f);
    count_if.set("i3", std::array{0, -2, 0});
    count_if.set("u", 3);
    count_if.set("d", 2.0);
    all.refuse({"uniform on"});
    count_if.set("on", true);
    CHECK(all.count() == 7);
    count_if.set("on", false);
    CHECK(all.count() == 0);

    count_if.set("u", 3.0f);
    all.refuse({"uniform u", "integer"});
    count_if.set("u", 3u);
    count_if.set("v", std::array<float, 8>{});
    all.refuse({"uniform v", "32"});
    count_if.set("v", std::array<float, 9>{});
    count_if.set("m", std::array<float, 9>{});
    all.refuse({"uniform m", "64 bytes", "36"});
}
} // namespace test
