// An engine's own blocks and images in a preamble, on any binding.
#include "harness/checks.hpp"

namespace test
{
namespace
{
/// Binds a buffer for as long as it lives.
struct Bound
{
    Bound(GLuint index, const Words& words, GLenum kind = GL_SHADER_STORAGE_BUFFER) : buffer(words)
    {
        glBindBufferBase(kind, index, buffer.handle());
    }

    ShaderStorageBuffer buffer;
};

/// Blocks Block0, Block1, ... with the arrays data0, data1, ..., each on the binding of its number.
std::string blocks(size_t count)
{
    std::string text;
    for (size_t n = 0; n < count; ++n)
        text += detail::joined("layout(std430, binding = ", n, ") buffer Block", n, " { uint data", n, "[]; };\n");
    return text;
}

Mapping from_index(const std::string& expression, const std::string& preamble)
{
    return {DataType_Uint, DataType_Uint, expression, preamble};
}
} // namespace

SHORT_TEST("bindings: only the blocks that are read need a buffer, and the operands make way for them")
{
    const Bound first(0, {1, 2, 3});
    const Bound second(2, {10, 20, 30});
    for (const GLuint unread : {1, 3})
        glBindBufferBase(GL_SHADER_STORAGE_BUFFER, unread, 0);
    const std::string shared_glsl = "#version 430\n" + blocks(4) + "uint unused() { return data3[0]; }" +
                                    "layout(shared, binding = 5) uniform Unread { uint nothing; };";
    Operand total("total", DataType_Uint, dense, 1);
    Reduce sum(DataType_Uint, ReduceOperator_Sum, config());
    const View products = View::counting(3).mapped(from_index("data0[i] * data2[i]", shared_glsl));
    const auto call = [&] { return sum(products, total.location()); };
    run(call);
    check_warm(run(call));
    total.expect({{140}});
}

TEST("bindings: a block is there for each dispatch, whatever the others have bound, with or without restore_state")
{
    use(Mode::Portable); // It takes the most dispatches.
    const size_t count = 30000;
    Words keys = iota(count);
    std::shuffle(keys.begin(), keys.end(), rng());
    const Bound bound(1, keys);
    Operand order("order", DataType_Uint, dense, count);
    for (size_t i = 0; i < count; ++i)
        order.expect({uint_element(i)}, keys[i]);

    const View looked_up = View::counting(count).mapped(from_index("data1[i]", blocks(4)));
    run([&] { return RadixSort(DataType_Uint, DataType_Uint, config()).indices(looked_up, order.view()); });

    // Here the count is saved first, by a kernel that has no preamble.
    Config careless = config();
    careless.restore_state = false;
    Compact keep(DataType_Uint, Predicate("data1[i] < 2u", blocks(2)), careless);
    Operand pool("pool", DataType_Uint, dense, elements_of(keys), count);
    const Location held = pool.counter().location();
    CHECK(keep(pool.view(), pool.view(), held));
    CHECK(detail::get_integer(GL_SHADER_STORAGE_BUFFER_BINDING, 1) == bound.buffer.handle());
    keys.erase(std::remove_if(keys.begin(), keys.end(), [](uint32_t key) { return key >= 2; }), keys.end());
    pool.expect(elements_of(keys));
    pool.expect_anything(2);
    pool.counter().expect({{2}});
}

SHORT_TEST("bindings: a block with no buffer is refused by name, but not in a rehearsal")
{
    Operand out("out", DataType_Uint, dense, 1);
    Copy copy(DataType_Uint, config());
    const std::string preamble = blocks(6) + "layout(std140, binding = 3) uniform Frame { uint scale; };";
    const View scaled = View::counting(1).mapped(from_index("scale * data5[i]", preamble));
    const auto call = [&] { return copy(scaled, out.view()); };
    glBindBufferBase(GL_SHADER_STORAGE_BUFFER, 5, 0);
    CHECK(rehearse(call));
    check_refused(ErrorCode::BadArgument, {"storage block Block5", "binding 5", "no buffer"}, call);
    const Bound data(5, {6});
    check_refused(ErrorCode::BadArgument, {"uniform block Frame", "binding 3", "no buffer"}, call);
    const Bound frame(3, {7, 0, 0, 0}, GL_UNIFORM_BUFFER);
    run(call);
    out.expect({{42}});
}

TEST("bindings: more blocks than the device has room for")
{
    const Operand data("data", size_t{4}, dense, 100, 50);
    const auto refuse = [&](size_t count, const std::vector<std::string>& words)
    {
        std::string sum = "x";
        for (size_t n = 0; n < count; ++n)
            sum += detail::joined(" + data", n, "[0]");
        const View mapped = data.view().mapped(from_index(sum, blocks(count)));
        check_refused(ErrorCode::BadShader, words, [&] { return Copy(DataType_Uint, config())(mapped, data.view()); });
    };
    refuse(driver().device.storage_blocks, {"storage"});

    const Adjustment least([](Device& device) { device.storage_blocks = 8; });
    refuse(6, {"have 6 storage blocks", "needs 3", "bindings for 8"});
}

TEST("bindings: a preamble's image keeps its unit while a texture is written")
{
    const Texture engines(GL_R32UI, 2, 1, GL_RED_INTEGER, GL_UNSIGNED_INT, Words{5, 6}.data());
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MIN_FILTER, GL_NEAREST);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MAG_FILTER, GL_NEAREST);
    glBindImageTexture(0, engines.name(), 0, GL_FALSE, 0, GL_READ_ONLY, GL_R32UI);
    const Texture out(GL_R32UI, 2, 1, GL_RED_INTEGER, GL_UNSIGNED_INT, nullptr);
    const Mapping loaded = from_index("imageLoad(picture, ivec2(i, 0)).r", "layout(r32ui) uniform uimage2D picture;");
    run(
        [&] {
            return Copy(DataType_Uint, config())(View::counting(2).mapped(loaded), View::of_texture(out.name(), 2, 1));
        });

    Words texels(2);
    glGetTexImage(GL_TEXTURE_2D, 0, GL_RED_INTEGER, GL_UNSIGNED_INT, texels.data());
    CHECK(texels == Words{5, 6});
}
} // namespace test
