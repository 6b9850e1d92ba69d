// Textures as inputs.
#include "harness/checks.hpp"
#include "harness/hook.hpp"

namespace test
{
namespace
{
/// Shows what a texture view holds, or why it is refused.
template <typename T>
struct Reader
{
    DataType type;
    Copy copy{type, config()};
    ShaderStorageBuffer out{256};

    std::vector<T> read(const View& view, size_t components)
    {
        run([&] { return copy(view, View(out.handle(), 16)); });
        std::vector<T> values = out.get_data<T>();
        values.resize(components);
        return values;
    }

    void refuse(ErrorCode code, const std::vector<std::string>& words, const View& view)
    {
        check_refused(code, words, [&] { return copy(view, View(out.handle(), 16)); });
    }
};

using Floats = std::vector<float>;

/// Defines a level of the bound texture, with every texel the level's number.
void define_level(GLint level, GLsizei width, GLsizei height)
{
    const Floats texels(static_cast<size_t>(width) * static_cast<size_t>(height), static_cast<float>(level));
    glTexImage2D(GL_TEXTURE_2D, level, GL_R32F, width, height, 0, GL_RED, GL_FLOAT, texels.data());
}
} // namespace

#define SHORT_TEXTURE_TEST(name) TEST_IN_NEEDING("short", "textures", !is_wide_lavapipe(), name)

SHORT_TEXTURE_TEST("texture: a reduce, at several counts")
{
    ReduceCheck sum(builtin(DataType_Vec4));
    for (const size_t count : {0, 1, 37, 2048, 60000})
        sum.whole(Input(count).from({Storage::Texture}));
}

TEST("texture: a reduce visits each texel once, under its own index, at any shape")
{
    const Mapping weighed(DataType_Uint, DataType_Uint, "x * (i + 1u)");
    Reduce sum(DataType_Uint, ReduceOperator_Sum, config());
    for (const auto& size : {std::pair<size_t, size_t>{1, 8}, {3, 7}, {5, 16}, {131, 77}, {1, 1001}})
    {
        const size_t width = size.first;
        const size_t height = size.second;
        CAPTURE(width);
        Words texels(width * height);
        std::generate(texels.begin(), texels.end(), [] { return static_cast<uint32_t>(rng()()); });
        const Texture texture(GL_R32UI, width, height, GL_RED_INTEGER, GL_UNSIGNED_INT, texels.data());
        Operand total("total", DataType_Uint, dense, 1);
        run([&] { return sum(View::of_texture(texture.name(), width, height).mapped(weighed), total.location()); });
        total.expect({{std::inner_product(texels.begin(), texels.end(), iota(texels.size() + 1).begin() + 1, 0U)}});
    }
}

TEST("texture: the other functors, and the other kinds of sampler")
{
    const Input input = Input(20000, pitched).from({Storage::Texture}).counted(19001);
    use_next_mode();
    ScanCheck(builtin(DataType_Int64)).with_total(input);
    use_next_mode();
    RunsCheck(DataType_Uint, builtin(DataType_IVec2)).reduce(input);
    use_next_mode();
    CompactCheck(positive(DataType_Float)).elements(input.from({Storage::Texture, true, Where::AfterMapping}));
    use_next_mode();
    ReduceCheck(affine_maps()).segments(input, 37);
}

SHORT_TEXTURE_TEST("texture: formats, and depth whatever its comparison")
{
    Reader<float> floats{DataType_Float};
    const Floats depths = {0.25f, 1, 0, 0.5f};
    const Texture depth(GL_DEPTH_COMPONENT32F, 2, 2, GL_DEPTH_COMPONENT, GL_FLOAT, depths.data());
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_COMPARE_MODE, GL_COMPARE_REF_TO_TEXTURE);
    CHECK(floats.read(View::of_texture(depth.name(), 2, 2), 4) == depths);
    CHECK(floats.read(View::of_texture(depth.name(), 1, 2), 2) == Floats{0.25f, 0});
    const Texture halves(GL_RGBA16F, 1, 1, GL_RGBA, GL_FLOAT, depths.data());
    CHECK(floats.read(View::of_texture(halves.name(), 1, 1), 1) == Floats{0.25f});

    Reader<uint32_t> uints{DataType_Uint};
    const Words depth_and_stencil = {0xffffff07, 0x000000c8};
    const Texture both(GL_DEPTH24_STENCIL8, 2, 1, GL_DEPTH_STENCIL, GL_UNSIGNED_INT_24_8, depth_and_stencil.data());
    const View view = View::of_texture(both.name(), 2, 1);
    CHECK(floats.read(view, 2) == Floats{1, 0});
    uints.refuse(ErrorCode::BadArgument, {"gives floats", "DataType_Uint", "usampler2D"}, view);
    glTexParameteri(GL_TEXTURE_2D, GL_DEPTH_STENCIL_TEXTURE_MODE, GL_STENCIL_INDEX);
    CHECK(uints.read(view, 2) == Words{7, 200});
    floats.refuse(ErrorCode::BadArgument, {"gives uints", "DataType_Float"}, view);
    const Texture ints(GL_R8I, 1, 1, GL_RED_INTEGER, GL_BYTE, depths.data());
    uints.refuse(ErrorCode::BadArgument, {"gives ints"}, View::of_texture(ints.name(), 1, 1));
}

TEST("texture: levels are absolute, and those that a shader cannot read are refused")
{
    Reader<float> floats{DataType_Float};
    const Texture texture(GL_R32F, 4, 2, GL_RED, GL_FLOAT, Floats(8).data());
    const auto level = [&](int number, size_t width = 1) { return View::of_texture(texture.name(), width, 1, number); };
    floats.refuse(ErrorCode::OutOfBounds, {"level 1 has 0 x 0"}, level(1));
    define_level(1, 2, 1);
    floats.refuse(ErrorCode::BadArgument, {"incomplete from level 2", "GL_TEXTURE_MAX_LEVEL"}, level(1));
    define_level(2, 1, 1);
    CHECK(floats.read(level(1, 2), 2) == Floats{1, 1});
    CHECK(floats.read(level(2), 1) == Floats{2});
    floats.refuse(ErrorCode::OutOfBounds, {"level 1 has 2 x 1", "not 3 x 1"}, level(1, 3));
    floats.refuse(ErrorCode::OutOfBounds, {"4 x 2", "1 x 3"}, View::of_texture(texture.name(), 1, 3));
    for (const int number : {-1, 3, 1000})
        floats.refuse(ErrorCode::OutOfBounds, {"0 to 2, not " + std::to_string(number)}, level(number));

    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_BASE_LEVEL, 1);
    CHECK(floats.read(level(1), 1) == Floats{1});
    CHECK(floats.read(level(2), 1) == Floats{2});
    floats.refuse(ErrorCode::OutOfBounds, {"1 to 2, not 0"}, level(0));

    glTexStorage2D(GL_TEXTURE_2D, 2, GL_R32F, 4, 4);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_BASE_LEVEL, 0);
    glTexSubImage2D(GL_TEXTURE_2D, 1, 0, 0, 2, 1, GL_RED, GL_FLOAT, Floats{8, 9}.data());
    CHECK(floats.read(level(1, 2), 2) == Floats{8, 9});
    floats.refuse(ErrorCode::OutOfBounds, {"0 to 1, not 2"}, level(2));
}

SHORT_TEST("texture: a name that is no texture, and a layout that none has")
{
    Reader<float> floats{DataType_Float};
    GLuint unused = 0;
    glGenTextures(1, &unused);
    for (const GLuint name : {unused, 0u, 987654u})
        floats.refuse(ErrorCode::BadArgument, {std::to_string(name), "not a texture"}, View::of_texture(name, 1, 1));
    glDeleteTextures(1, &unused);

    const Texture texture(GL_R32F, 1, 1, GL_RED, GL_FLOAT, nullptr);
    const View view = View::of_texture(texture.name(), 1, 1);
    for (const View& spoilt : {view.at(4), view.strided(8), view.packed(Packing::F16)})
        floats.refuse(ErrorCode::BadArgument, {"lies in no buffer"}, spoilt);
    floats.refuse(ErrorCode::TooLarge, {"limit"}, View::of_texture(texture.name(), SIZE_MAX, 2));
}

TEST_NEEDING("OpenGL 4.4", driver().device.version >= 44,
             "texture: finding its target leaves the engine's error pending, and its binding in place")
{
    std::array<GLuint, 2> cubes{};
    glGenTextures(2, cubes.data());
    glActiveTexture(GL_TEXTURE0 + detail::first_texture_unit);
    for (const GLuint cube : cubes)
        glBindTexture(GL_TEXTURE_CUBE_MAP, cube);

    Config quiet = config();
    quiet.on_error = [](const Error&) {};
    const ShaderStorageBuffer out(4);
    glEnable(GL_TRIANGLES);
    CHECK(!Copy(DataType_Float, quiet)(View::of_texture(cubes[0], 1, 1), View(out.handle(), 1)));
    CHECK(glGetError() == GL_INVALID_ENUM);
    CHECK(bound(GL_TEXTURE_BINDING_CUBE_MAP) == cubes[1]);
    glActiveTexture(GL_TEXTURE0);
    glDeleteTextures(2, cubes.data());
}

TEST("texture: a driver that rejects the query of a texture's target gets no error")
{
    const Hook<glGetTextureParameteriv> reject = [](auto...) { glEnable(GL_TRIANGLES); };
    const Texture texture(GL_R32F, 1, 1, GL_RED, GL_FLOAT, Floats{7}.data());
    CHECK(Reader<float>{DataType_Float}.read(View::of_texture(texture.name(), 1, 1), 1) == Floats{7});
}

TEST("texture: a preamble has samplers of its own, on any unit but the view's")
{
    Reader<float> floats{DataType_Float};
    const Texture input(GL_R32F, 2, 1, GL_RED, GL_FLOAT, Floats{2, 3}.data());
    const Texture scale(GL_R32F, 1, 1, GL_RED, GL_FLOAT, Floats{10}.data());
    const auto scaled = [&](const std::string& unit)
    {
        const Mapping times(DataType_Float, DataType_Float, "x * texelFetch(scale, ivec2(0), 0).r",
                            "layout(binding = " + unit + ") uniform sampler2D scale;");
        return View::of_texture(input.name(), 2, 1).mapped(times);
    };
    CHECK(floats.read(scaled("0"), 2) == Floats{20, 30});
    floats.refuse(ErrorCode::BadShader, {"sampler scale", "binding 76"}, scaled("76"));
}

TEST("texture: taken on trust, it needs no query")
{
    Config trusting = config();
    trusting.validate = false;
    trusting.restore_state = false;
    const Texture input(GL_R32UI, 2, 1, GL_RED_INTEGER, GL_UNSIGNED_INT, Words{2, 3}.data());
    Operand total("total", DataType_Uint, dense, 1);
    Reduce sum(DataType_Uint, ReduceOperator_Sum, trusting);
    const auto call = [&] { return sum(View::of_texture(input.name(), 2, 1), total.location()); };
    CHECK(call());
    CHECK(count_queries([&] { CHECK(call()); }) == 0);
    total.expect({{5}});
    glUseProgram(0);
}

TEST("texture: the engine's units are kept, its writes are seen, and the samplers are released")
{
    // The recorder compares the bindings.
    GLuint sampler = 0;
    glGenSamplers(1, &sampler);
    glBindSampler(76, sampler);
    glActiveTexture(GL_TEXTURE0 + 76);
    const Texture engines(GL_R32F, 1, 1, GL_RED, GL_FLOAT, Floats{1}.data());
    glActiveTexture(GL_TEXTURE0 + 5);
    const Texture input(GL_R32F, 1, 1, GL_RED, GL_FLOAT, Floats{2}.data());

    GLbitfield barriers = 0;
    GLint lent = 0;
    const Hook<glMemoryBarrier> watch = [&](GLbitfield bits)
    {
        if (std::exchange(barriers, barriers != 0 ? barriers : bits) == 0)
            glGetIntegerv(GL_SAMPLER_BINDING, &lent);
        glMemoryBarrier(bits);
    };
    Reader<float> floats{DataType_Float};
    floats.read(View::of_texture(input.name(), 1, 1), 1);
    barriers = 0;
    CHECK(floats.read(View::of_texture(input.name(), 1, 1), 1) == Floats{2});
    CHECK((barriers & GL_TEXTURE_FETCH_BARRIER_BIT) != 0);
    CHECK(glIsSampler(static_cast<GLuint>(lent)) == GL_TRUE);
    floats.copy.release();
    CHECK(glIsSampler(static_cast<GLuint>(lent)) == GL_FALSE);

    glDeleteSamplers(1, &sampler);
    glActiveTexture(GL_TEXTURE0);
}
} // namespace test
