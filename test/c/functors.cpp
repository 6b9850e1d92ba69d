// What all functors share: the config, memory and rehearsals.
#include "fixture.hpp"

namespace test
{
namespace
{
/// A count with a program that no other test has compiled.
struct FreshCall : Fixture
{
    FreshCall() { glu_release_pooled_programs(); }

    static void make(void* user_data)
    {
        const auto& call = *static_cast<FreshCall*>(user_data);
        glu_count_if(call.odd, call.input, &call.out.last);
    }

    Activity watched()
    {
        return watch([&] { make(this); });
    }

    const Functor odd = glu_count_if_create(GLU_TYPE_UINT, "x % 2u == 1u", nullptr, &config);
    const Array in{counting(9)};
    const Array out{1};
    const glu_view* input = &in.view;
};

TEST_CASE_FIXTURE(FreshCall, "a rehearsal compiles, and runs nothing")
{
    SUBCASE("at once")
    {
        CHECK(glu_rehearse(make, static_cast<FreshCall*>(this)));
    }
    SUBCASE("in steps")
    {
        glu_readiness readiness = GLU_READINESS_COMPILING;
        while (readiness == GLU_READINESS_COMPILING)
            readiness = glu_rehearse_async(make, static_cast<FreshCall*>(this));
        CHECK(readiness == GLU_READINESS_READY);
    }
    SUBCASE("for a count")
    {
        CHECK(glu_reserve(odd, 9));
        CHECK_REFUSED(GLU_ERROR_TOO_LARGE, "2000000000", glu_reserve(odd, 2'000'000'000));
    }
    CHECK(out.holds({}));
    const Activity first = watched();
    CHECK(first.links + first.buffer_allocations == 0);
    CHECK(out.holds({4}));
}

TEST_CASE_FIXTURE(FreshCall, "a rehearsal fails with a call, whichever layer refuses it")
{
    glu_view too_long = in.view;
    ++too_long.count;
    void* const self = static_cast<FreshCall*>(this);
    input = &too_long;
    CHECK_REFUSED(GLU_ERROR_OUT_OF_BOUNDS, "in ends", glu_rehearse(make, self));
    input = nullptr;
    CHECK_REFUSED(GLU_ERROR_BAD_ARGUMENT, "in is null", glu_rehearse(make, self));
    CHECK_REFUSED(GLU_ERROR_BAD_ARGUMENT, "in is null", glu_rehearse_async(make, self));
}

TEST_CASE_FIXTURE(FreshCall, "release frees the scratch and the programs")
{
    CHECK(glu_scratch_bytes(odd) == 0);
    CHECK(watched().links != 0);
    CHECK(glu_scratch_bytes(odd) != 0);
    CHECK(glu_release(odd));
    CHECK(glu_scratch_bytes(odd) == 0);
    CHECK(watched().links != 0);
}

TEST("programs outlive a functor, until the pool is released")
{
    const Array in(1), out(1);
    const auto links = [&]
    {
        const Functor copy = glu_copy_create(GLU_TYPE_UINT, nullptr);
        return watch([&] { glu_copy(copy, &in.view, &out.view); }).links;
    };
    links();
    CHECK(links() == 0);
    CHECK(glu_release_pooled_programs());
    CHECK(links() != 0);
}

TEST("each field of the config has its effect")
{
    const Array in(1), out(1);
    const auto warm_call = [&](uint32_t flags, uint32_t exit_barriers = 0)
    {
        config.flags = flags;
        config.exit_barriers = exit_barriers;
        const Functor copy = glu_copy_create(GLU_TYPE_UINT, &config);
        CHECK(glu_copy(copy, &in.view, &out.view));
        glUseProgram(0);
        return watch([&] { glu_copy(copy, &in.view, &out.view); });
    };
    const auto leaves_a_program = [&](uint32_t flags)
    {
        warm_call(flags);
        GLint program = 0;
        glGetIntegerv(GL_CURRENT_PROGRAM, &program);
        return program != 0;
    };
    CHECK(leaves_a_program(GLU_CONFIG_NO_RESTORE_STATE));
    CHECK_FALSE(leaves_a_program(GLU_CONFIG_NO_VALIDATE));
    CHECK(warm_call(GLU_CONFIG_NO_RESTORE_STATE).queries != 0);
    CHECK(warm_call(GLU_CONFIG_NO_RESTORE_STATE | GLU_CONFIG_NO_VALIDATE).queries == 0);
    CHECK(warm_call(0).exit_barriers == GL_ALL_BARRIER_BITS);
    CHECK(warm_call(0, GL_COMMAND_BARRIER_BIT).exit_barriers == GL_COMMAND_BARRIER_BIT);
    CHECK(warm_call(GLU_CONFIG_NO_EXIT_BARRIERS).exit_barriers == 0);

    config.flags = GLU_CONFIG_FORCE_PORTABLE;
    CHECK_FALSE(glu_is_tuned(Functor(glu_copy_create(GLU_TYPE_UINT, &config))));
    if (const char* path = std::getenv("GLU_TEST_PATH"); path && !std::getenv("GLU_TEST_EMULATE"))
        CHECK(glu_is_tuned(Functor(glu_copy_create(GLU_TYPE_UINT, nullptr))) == (path == std::string("tuned")));
}
} // namespace
} // namespace test
