// Regions of every kind of texture, read and written.
#include "harness/checks.hpp"

#include <numeric>

namespace test
{
namespace
{
/// A texture of random uints that was given no parameters. The destructor compares it with `texels`.
class UintTexture
{
public:
    Words texels;

    /// The size is that of `level`. If that is not 0, the texture has all its mipmaps.
    UintTexture(GLenum target, GLsizei width, GLsizei height, GLsizei depth = 1, GLint level = 0)
        : texels(static_cast<size_t>(width * height * depth)), m_target(target), m_width(width), m_height(height),
          m_level(level)
    {
        std::generate(texels.begin(), texels.end(), [] { return static_cast<uint32_t>(rng()()); });
        glGenTextures(1, &m_name);
        glBindTexture(target, m_name);
        for (GLint above = 0; above <= level; ++above)
            define(above, level - above, target == GL_TEXTURE_3D ? depth << (level - above) : depth);
        if (level != 0)
            glTexParameteri(target, GL_TEXTURE_MAX_LEVEL, level);
    }

    UintTexture(const UintTexture&) = delete;
    UintTexture& operator=(const UintTexture&) = delete;

    ~UintTexture()
    {
        Words actual(texels.size());
        glBindTexture(m_target, m_name);
        for (GLenum face = 0; face < faces(); ++face)
            glGetTexImage(face_target(face), m_level, GL_RED_INTEGER, GL_UNSIGNED_INT, &actual[face * area()]);
        CHECK(actual == texels);
        CHECK(detail::texture_parameter(m_target, GL_TEXTURE_MAG_FILTER) == GL_LINEAR);
        glDeleteTextures(1, &m_name);
    }

    View view(const TextureRegion& region) const { return View::of_texture(m_name, region); }

    /// Where in `texels` each element of that view is.
    Words places(const TextureRegion& box, bool transposed = false) const
    {
        Words places;
        for (size_t i = 0; i < box.width * box.height * box.depth; ++i)
        {
            const size_t in_layer = i % (box.width * box.height);
            const size_t x = box.x + (transposed ? in_layer / box.height : in_layer % box.width);
            const size_t y = box.y + (transposed ? in_layer % box.height : in_layer / box.width);
            const size_t z = box.z + i / (box.width * box.height);
            places.push_back(static_cast<uint32_t>(z * area() + y * static_cast<size_t>(m_width) + x));
        }
        return places;
    }

private:
    size_t area() const { return static_cast<size_t>(m_width) * static_cast<size_t>(m_height); }
    GLenum faces() const { return m_target == GL_TEXTURE_CUBE_MAP ? 6 : 1; }
    GLenum face_target(GLenum face) const { return faces() == 6 ? GL_TEXTURE_CUBE_MAP_POSITIVE_X + face : m_target; }

    void define(GLint level, GLint doublings, GLsizei depth) const
    {
        const GLsizei width = m_width << doublings;
        const GLsizei height = m_height << doublings;
        for (GLenum face = 0; face < faces(); ++face)
        {
            const uint32_t* data = doublings == 0 ? &texels[face * area()] : nullptr;
            if (m_target == GL_TEXTURE_3D || m_target == GL_TEXTURE_2D_ARRAY)
                glTexImage3D(m_target, level, GL_R32UI, width, height, depth, 0, GL_RED_INTEGER, GL_UNSIGNED_INT, data);
            else
                glTexImage2D(face_target(face), level, GL_R32UI, width, height, 0, GL_RED_INTEGER, GL_UNSIGNED_INT,
                             data);
        }
    }

    GLenum m_target;
    GLsizei m_width;
    GLsizei m_height;
    GLint m_level;
    GLuint m_name = 0;
};

/// Reads the region into a buffer, and then writes other values to it.
void read_and_write(UintTexture& texture, const TextureRegion& region, bool transposed)
{
    const View view = transposed ? texture.view(region).transposed() : texture.view(region);
    const Words places = texture.places(region, transposed);
    Operand old("old", DataType_Uint, dense, places.size());
    const Operand fresh("fresh", DataType_Uint, dense, places.size());
    const Elements values = fresh.elements();
    for (size_t i = 0; i < places.size(); ++i)
        old.expect({{std::exchange(texture.texels[places[i]], values[i][0])}}, i);
    Copy copy(DataType_Uint, config());
    run([&] { return copy(view, old.view()); });
    run([&] { return copy(fresh.view(), view); });
}
} // namespace

TEST_NEEDING("textures", !is_wide_lavapipe(), "region: every target is read and written, at any level, in either order")
{
    for (const GLenum target :
         {GL_TEXTURE_2D, GL_TEXTURE_RECTANGLE, GL_TEXTURE_2D_ARRAY, GL_TEXTURE_CUBE_MAP, GL_TEXTURE_3D})
        for (const GLint level : {0, target != GL_TEXTURE_RECTANGLE ? 1 : 0})
        {
            CAPTURE(target);
            const size_t layers = target == GL_TEXTURE_2D || target == GL_TEXTURE_RECTANGLE ? 1 : 6;
            UintTexture texture(target, 67, 67, static_cast<GLsizei>(layers), level);
            read_and_write(texture, {0, 0, 0, 67, 67, layers, level}, false);
            read_and_write(texture, {3, 20, layers / 2, 41, 45, (layers + 1) / 3 + layers % 2, level}, level != 0);
        }
}

TEST_IN_NEEDING("short", "textures", !is_wide_lavapipe(), "region: a summed-area table, by way of the output itself")
{
    in_every_mode_if_thorough();
    const TextureRegion box{5, 2, 0, 190, 107};
    const UintTexture image(GL_TEXTURE_2D, 200, 110);
    UintTexture table(GL_TEXTURE_2D, 200, 110);
    BlellochScan sum(DataType_Uint, ReduceOperator_Sum, ScanKind::Inclusive, config());
    const View columns = table.view(box).transposed();
    run([&] { return sum(image.view(box), table.view(box), Segments::of_size(box.width)); });
    run([&] { return sum(columns, columns, Segments::of_size(box.height)); });

    Words above(box.width);
    const Words places = table.places(box);
    for (size_t i = 0, in_row = 0; i < places.size(); ++i)
    {
        in_row = (i % box.width != 0 ? in_row : 0) + image.texels[places[i]];
        table.texels[places[i]] = above[i % box.width] += static_cast<uint32_t>(in_row);
    }
}

TEST("region: a volume is reduced, and one of its slices is copied to another")
{
    UintTexture volume(GL_TEXTURE_3D, 20, 13, 9);
    const TextureRegion box{1, 2, 3, 17, 11, 5};
    const Words places = volume.places(box);
    Operand total("total", DataType_Uint, dense, 1);
    run([&] { return Reduce(DataType_Uint, ReduceOperator_Sum, config())(volume.view(box), total.location()); });
    total.expect({{std::accumulate(places.begin(), places.end(), 0U,
                                   [&](uint32_t sum, uint32_t at) { return sum + volume.texels[at]; })}});

    run([&] { return Copy(DataType_Uint, config())(volume.view({0, 0, 1, 20, 13}), volume.view({0, 0, 0, 20, 13})); });
    std::copy_n(&volume.texels[260], 260, volume.texels.begin());
}

TEST("region: floats and ints are converted to the format, by every call of Copy")
{
    const Texture bytes(GL_RGBA8, 3, 1, GL_RGBA, GL_UNSIGNED_BYTE, Words{1, 2, 3}.data());
    const View texels = View::of_texture(bytes.name(), 3, 1);
    const ShaderStorageBuffer colour(std::vector<float>{1, 0, 2, -1});
    const ShaderStorageBuffer one(Words{1});
    const View in(colour.handle(), 1);
    Copy copy(DataType_Vec4, config());
    Words read(3);
    const auto expect = [&](GLenum format, GLenum type, const Words& expected)
    {
        glGetTexImage(GL_TEXTURE_2D, 0, format, type, read.data());
        CHECK(read == expected);
    };
    run([&] { return copy.scatter(in, View(one.handle(), 1), texels); });
    expect(GL_RGBA, GL_UNSIGNED_BYTE, {1, 0xff00ff, 3});
    run([&] { return copy.gather(in, View(one.handle(), 1), texels); });
    expect(GL_RGBA, GL_UNSIGNED_BYTE, {0, 0xff00ff, 3});
    run([&] { return copy(texels.mapped({DataType_Vec4, DataType_Vec4, "1.0 - x"}), texels); });
    run([&] { return copy.append(in, texels, Location(one.handle())); });
    expect(GL_RGBA, GL_UNSIGNED_BYTE, {0xffffffff, 0xff00ff, 0xfffffffc});

    const Texture shorts(GL_R16I, 3, 1, GL_RED_INTEGER, GL_INT, nullptr);
    const View negative = View::counting(3).mapped({DataType_Uint, DataType_Int, "-int(x)"});
    run([&] { return Copy(DataType_Int, config())(negative, View::of_texture(shorts.name(), 3, 1)); });
    expect(GL_RED_INTEGER, GL_INT, {0, ~0U, ~1U});
}

TEST("region: a rehearsal refuses what a call with validate off would take for 2D")
{
    const UintTexture rectangle(GL_TEXTURE_RECTANGLE, 4, 4);
    const Operand total("total", DataType_Uint, dense, 1);
    Config trusting = config();
    trusting.validate = false;
    Reduce sum(DataType_Uint, ReduceOperator_Sum, trusting);
    const View view = View::of_texture(bound(GL_TEXTURE_BINDING_RECTANGLE), 4, 4);
    check_refused(ErrorCode::BadArgument, {"not 2D", "TextureRegion"},
                  [&] { return sum.reserve([&] { sum(view, total.location()); }); });
}

SHORT_TEST("region: what is refused")
{
    const UintTexture layers(GL_TEXTURE_2D_ARRAY, 4, 3, 2);
    const Operand buffer("buffer", DataType_DVec4, dense, 24);
    const auto refuse = [&](ErrorCode code, const std::vector<std::string>& words, DataType type, View in, View out)
    { check_refused(code, words, [&] { return Copy(type, config())(in, out); }); };
    for (const TextureRegion& box : {TextureRegion{1, 0, 0, 4}, {0, 3, 0, 1}, {0, 0, 1, 1, 1, 2}, {SIZE_MAX, 0, 0, 2}})
        refuse(ErrorCode::OutOfBounds, {"has 4 x 3 x 2 texels"}, DataType_Uint, layers.view(box), buffer.view());
    refuse(ErrorCode::TooLarge, {"limit"}, DataType_Uint, layers.view({0, 0, 0, 2, 2, SIZE_MAX}), buffer.view());
    const View corner = layers.view({0, 0, 0, 2, 2});
    refuse(ErrorCode::Overlap, {"out overlaps in", "texture"}, DataType_Uint, corner, layers.view({1, 1, 0, 2, 2}));
    refuse(ErrorCode::Overlap, {"out overlaps in", "texture"}, DataType_Uint, corner, corner.transposed());
    const View one(buffer.buffer(), 1);
    refuse(ErrorCode::BadArgument, {"gives uints", "DataType_Float"}, DataType_Float, one, corner);
    refuse(ErrorCode::BadArgument, {"64 bits"}, DataType_Uint64, one, corner);
    check_refused(ErrorCode::BadArgument, {"keys is written", "texture"},
                  [&] { return RadixSort(DataType_Uint, DataType_Uint, config())(corner); });

    for (const auto& [format, name] :
         {std::pair{GL_SRGB8_ALPHA8, "GL_SRGB8_ALPHA8"}, {GL_RGB32F, "GL_RGB32F"}, {GL_RGBA16F, "4 channels"}})
    {
        const Texture texture(format, 1, 1, GL_RGB, GL_FLOAT, nullptr);
        refuse(ErrorCode::BadArgument, {name}, DataType_Vec3, one, View::of_texture(texture.name(), 1, 1));
    }

    std::array<GLuint, 2> names{};
    glGenTextures(2, names.data());
    glBindTexture(GL_TEXTURE_2D_MULTISAMPLE, names[0]);
    refuse(ErrorCode::BadArgument, {"a multisample texture"}, DataType_Float, View::of_texture(names[0], {0, 0, 0, 1}),
           one);
    glBindTexture(GL_TEXTURE_CUBE_MAP, names[1]);
    glTexImage2D(GL_TEXTURE_CUBE_MAP_POSITIVE_X, 0, GL_R32F, 1, 1, 0, GL_RED, GL_FLOAT, nullptr);
    refuse(ErrorCode::BadArgument, {"six faces"}, DataType_Float, View::of_texture(names[1], {0, 0, 0, 1}), one);
    glDeleteTextures(2, names.data());
}
} // namespace test
