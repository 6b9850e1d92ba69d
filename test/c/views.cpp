// Each field of a glu_view has its C++ meaning.
#include "fixture.hpp"

namespace test
{
namespace
{
struct Views : Fixture
{
    Views() { view.count = 0; }

    bool copies_as(const Words& expected) const
    {
        const Array out(16);
        RUN(glu_copy(copy, &view, &out.view));
        return out.holds(expected);
    }

    uint32_t total() const
    {
        const Array out(1);
        RUN(glu_reduce(sum, &view, &out.last));
        return out.read()[0];
    }

    const Functor copy = glu_copy_create(GLU_TYPE_UINT, &config);
    const Functor sum = glu_reduce_create(GLU_TYPE_UINT, nullptr, &config);
    const Array numbers{counting(64)};
    glu_view view = numbers.view;
};

TEST_CASE_FIXTURE(Views, "views: offset, stride and a count on the GPU")
{
    CHECK(copies_as({}));
    view.count = 4;
    view.offset = 8;
    view.stride = 12;
    CHECK(copies_as({2, 5, 8, 11}));
    const Array alive(Words{1, 3});
    view.counted_by = alive.last;
    CHECK(copies_as({2, 5, 8}));
}

TEST_CASE_FIXTURE(Views, "views: rows")
{
    view.width = 3;
    CHECK(copies_as({}));
    view.height = 2;
    CHECK(copies_as({0, 1, 2, 3, 4, 5}));
    view.row_pitch = 20;
    CHECK(copies_as({0, 1, 2, 5, 6, 7}));
    view.flags = GLU_VIEW_TRANSPOSED;
    CHECK(copies_as({0, 5, 1, 6, 2, 7}));
    view.row_pitch = 0;
    CHECK(copies_as({0, 3, 1, 4, 2, 5}));
}

TEST_CASE_FIXTURE(Views, "views: through indices")
{
    const Array indices(Words{5, 9, 2});
    view.count = 8;
    view.through = &indices.view;
    CHECK(copies_as({5, 0, 2}));
}

TEST_CASE_FIXTURE(Views, "views: a region of a volume, written and read")
{
    view = {};
    glGenTextures(1, &view.texture);
    glBindTexture(GL_TEXTURE_3D, view.texture);
    glTexStorage3D(GL_TEXTURE_3D, 1, GL_R32UI, 4, 4, 4);
    view.width = view.height = view.depth = 4;
    RUN(glu_copy(copy, &numbers.view, &view));
    view.x = 3;
    view.y = 1;
    view.z = 2;
    view.width = 1;
    view.height = view.depth = 2;
    CHECK(copies_as({39, 43, 55, 59}));
    glDeleteTextures(1, &view.texture);
}

TEST_CASE_FIXTURE(Views, "views: packed")
{
    view.count = 4;
    view.offset = 4;
    view.packing = GLU_PACKING_U16;
    CHECK(copies_as({1, 0, 2, 0}));
}

TEST_CASE_FIXTURE(Views, "views: a texture")
{
    view = {};
    glGenTextures(1, &view.texture);
    glBindTexture(GL_TEXTURE_2D, view.texture);
    glTexStorage2D(GL_TEXTURE_2D, 2, GL_R32UI, 8, 8);
    glTexSubImage2D(GL_TEXTURE_2D, 1, 0, 0, 4, 4, GL_RED_INTEGER, GL_UNSIGNED_INT, counting(16).data());
    view.level = 1;
    view.width = 3;
    view.height = 2;
    CHECK(copies_as({0, 1, 2, 4, 5, 6}));
    glDeleteTextures(1, &view.texture);
}

TEST_CASE_FIXTURE(Views, "views: counting, mapped, filtered before or after, and set")
{
    view = {};
    view.flags = GLU_VIEW_COUNTING;
    view.count = 5;
    CHECK(copies_as({0, 1, 2, 3, 4}));

    const Mapping scaled = glu_mapping_create(GLU_TYPE_UINT, GLU_TYPE_UINT, "x * scale", "uniform uint scale;");
    const Predicate large = glu_predicate_create("x > limit", "const uint limit = 2u;");
    uint32_t scale = 10;
    RUN(glu_set(sum, "scale", &scale, sizeof scale));
    view.mapping = scaled;
    view.filter = large;
    CHECK(total() == 30 + 40);
    std::swap(view.filter, view.filter_mapped);
    CHECK(total() == 10 + 20 + 30 + 40);
    scale = 2;
    RUN(glu_set(sum, "scale", &scale, sizeof scale));
    CHECK(total() == 4 + 6 + 8);
}

TEST_CASE_FIXTURE(Views, "views: the typed setters convert integers, and any other mismatch is refused")
{
    const Mapping added = glu_mapping_create(GLU_TYPE_UINT, GLU_TYPE_UINT, "uint(f + float(d)) + u",
                                             "uniform float f; uniform double d; uniform uint u;");
    view = {};
    view.flags = GLU_VIEW_COUNTING;
    view.count = 1;
    view.mapping = added;
    const int32_t fifty = 50;
    const uint32_t seven = 7;
    const double thousand = 1000;
    const float two = 2;
    RUN(glu_set_ints(sum, "f", &fifty, 1));
    RUN(glu_set_doubles(sum, "d", &thousand, 1));
    RUN(glu_set_uints(sum, "u", &seven, 1));
    CHECK(total() == 1057);
    RUN(glu_set_floats(sum, "f", &two, 1));
    CHECK(total() == 1009);

    const Array out(1);
    RUN(glu_set_floats(sum, "u", &two, 1));
    CHECK_REFUSED(GLU_ERROR_BAD_ARGUMENT, "u is made of integers", glu_reduce(sum, &view, &out.last));
}

TEST_CASE_FIXTURE(Views, "views: those that mean nothing are refused")
{
    const Predicate any = glu_predicate_create("true", nullptr);
    const Mapping to_float = glu_mapping_create(GLU_TYPE_UINT, GLU_TYPE_FLOAT, "float(x)", nullptr);
    const Array out(1);
    const auto check = [&](glu_error code, const char* words, const std::function<void()>& spoil)
    {
        view = numbers.view;
        spoil();
        CHECK_REFUSED(code, words, glu_reduce(sum, &view, &out.last));
    };
    const glu_error bad = GLU_ERROR_BAD_ARGUMENT;
    check(bad, "glu_reduce: in has both a count and rows", [&] { view.height = 2; });
    check(bad, "in is counting", [&] { view.flags = GLU_VIEW_COUNTING; });
    check(bad, "in is a texture", [&] { view.texture = 1; });
    check(bad, "in is a texture", [&] { view.level = 1; });
    check(bad, "in has the flags 0x4,", [&] { view.flags = 5; });
    check(bad, "in has a reserved field", [&] { view.reserved[0] = 1; });
    check(bad, "in has a second through", [&] { view.through = &view; });
    check(bad, "in is transposed", [&] { view.flags = GLU_VIEW_TRANSPOSED; });
    check(bad, "8 is not a glu_packing", [&] { view.packing = 8; });
    check(bad, "second filter", [&] { view.filter = view.filter_mapped = any; });
    check(bad, "gives DataType_Float", [&] { view.mapping = to_float; });
    check(GLU_ERROR_NOT_A_BUFFER, "in names 0", [&] { view.buffer = 0; });
    check(GLU_ERROR_NOT_A_BUFFER, "counted_by", [&] { view.counted_by.offset = 4; });
    check(GLU_ERROR_OUT_OF_BOUNDS, "glu::Reduce: in ends at byte 260", [&] { view.offset = 4; });
    const auto wrap_to_nothing = [&]
    {
        view.count = 0;
        view.width = SIZE_MAX / 2 + 1;
        view.height = 2;
    };
    check(GLU_ERROR_TOO_LARGE, "x 2 elements", wrap_to_nothing);
    CHECK(out.holds({}));
}
} // namespace
} // namespace test
