// Every way to fail returns with a message.
#include "fixture.hpp"

#include <stdexcept>
#include <thread>

namespace test
{
namespace
{
constexpr glu_error bad_argument = GLU_ERROR_BAD_ARGUMENT;

/// Calls `visit` with every function that takes a functor and pointers after it.
template <typename Visit>
void for_each_call(const Visit& visit)
{
    const auto each = [&](auto... functions) { (visit(functions), ...); };
    each(glu_reduce, glu_reduce_segments, glu_scan, glu_scan_segments, glu_sort, glu_sort_segments, glu_sort_indices,
         glu_sort_indices_filtered, glu_sort_indices_segments, glu_count_if, glu_count_if_segments, glu_compact,
         glu_compact_indices, glu_compact_partition, glu_compact_records, glu_copy, glu_copy_append, glu_copy_gather,
         glu_copy_scatter, glu_reduce_by_key, glu_reduce_by_key_unique, glu_reduce_by_key_count_runs, glu_histogram,
         glu_histogram_range, glu_top_k_indices, glu_top_k_indices_segments, glu_top_k_quantile, glu_search_lower_bound,
         glu_search_upper_bound);
}

template <typename Result, typename... Parameters>
Result with_zeros(Result (*function)(glu_functor*, Parameters...), glu_functor* functor)
{
    return function(functor, Parameters{}...);
}

TEST("a null handle")
{
    const auto check = [&](auto function)
    { CHECK_REFUSED_UNHEARD(bad_argument, "the functor is null", with_zeros(function, nullptr)); };
    for_each_call(check);
    check(glu_set);
    check(glu_set_floats);
    check(glu_reserve);
    check(glu_scratch_bytes);
    check(glu_is_tuned);
    check(glu_release);
    glu_destroy(nullptr);
    glu_mapping_destroy(nullptr);
    glu_predicate_destroy(nullptr);
}

TEST("any other null pointer")
{
    const Functor sum = glu_reduce_create(GLU_TYPE_UINT, nullptr, &config);
    for_each_call([&](auto function) { CHECK_REFUSED(bad_argument, "is null", with_zeros(function, sum)); });

    const Array in(1);
    CHECK_REFUSED(bad_argument, "glu_reduce: out is null", glu_reduce(sum, &in.view, nullptr));
    CHECK_REFUSED(bad_argument, "segments is null", glu_reduce_segments(sum, &in.view, &in.view, nullptr));
    CHECK_REFUSED(bad_argument, "no name", glu_set(sum, nullptr, &in, 4));
    CHECK_REFUSED(bad_argument, "no value", glu_set(sum, "scale", nullptr, 4));
    CHECK_REFUSED(bad_argument, "predicate is null", glu_compact_create(GLU_TYPE_UINT, nullptr, nullptr, &config));
    CHECK_REFUSED_UNHEARD(bad_argument, "predicate is null", glu_predicate_create(nullptr, nullptr));
    CHECK_REFUSED_UNHEARD(bad_argument, "expression is null", glu_mapping_create(0, 0, nullptr, nullptr));
    CHECK_REFUSED_UNHEARD(bad_argument, "calls is null", glu_rehearse(nullptr, nullptr));
    CHECK_REFUSED_UNHEARD(bad_argument, "calls is null", glu_rehearse_async(nullptr, nullptr));
    CHECK_REFUSED_UNHEARD(bad_argument, "get_proc_address is null", glu_load_gl(nullptr));
}

TEST("a functor of another kind")
{
    const Array keys(1);
    const Functor search = glu_search_create(GLU_TYPE_UINT, &config);
    CHECK_REFUSED(bad_argument, "glu_sort: a functor from glu_search_create",
                  glu_sort(search, &keys.view, nullptr, nullptr));
}

TEST("a constant that is none")
{
    CHECK_REFUSED(bad_argument, "glu_copy_create: 17 is not a glu_type", glu_copy_create(17, &config));
    CHECK_REFUSED(bad_argument, "-1 is not a glu_type", glu_sort_create(GLU_TYPE_UINT, -1, &config));
    CHECK_REFUSED_UNHEARD(bad_argument, "99 is not a glu_type", glu_mapping_create(0, 99, "x", nullptr));
    CHECK_REFUSED(bad_argument, "2 is not a glu_scan_kind", glu_scan_create(GLU_TYPE_UINT, nullptr, 2, &config));
    glu_operator op{};
    op.built_in = 4;
    CHECK_REFUSED(bad_argument, "4 is not a glu_built_in", glu_reduce_create(GLU_TYPE_UINT, &op, &config));

    const Array keys(1), out(1);
    const Functor top = glu_top_k_create(GLU_TYPE_UINT, &config);
    CHECK_REFUSED(bad_argument, "2 is not a glu_order", glu_top_k_indices(top, &keys.view, &out.view, 2));
    const Functor sort = glu_sort_create(GLU_TYPE_UINT, GLU_TYPE_UINT, &config);
    glu_sort_options options{};
    options.order = -1;
    CHECK_REFUSED(bad_argument, "-1 is not a glu_order", glu_sort(sort, &keys.view, nullptr, &options));
}

TEST("a struct that contradicts itself, or is of a later release")
{
    glu_operator op{};
    const auto create = [&] { return glu_reduce_create(GLU_TYPE_UINT, &op, &config); };
    op.expression = "a + b";
    CHECK_REFUSED(bad_argument, "identity is null", create());
    op.identity = "0u";
    op.built_in = GLU_OPERATOR_MIN;
    CHECK_REFUSED(bad_argument, "both built in and GLSL", create());
    op = {};
    op.reserved[0] = 1;
    CHECK_REFUSED(bad_argument, "op has a reserved field", create());
    op = {};

    const Array keys(1);
    const Functor sort = glu_sort_create(GLU_TYPE_UINT, GLU_TYPE_UINT, &config);
    glu_segments segments{1, &keys.view, {}};
    glu_sort_options options{};
    const auto call = [&] { return glu_sort_segments(sort, &keys.view, nullptr, &segments, &options); };
    CHECK_REFUSED(bad_argument, "both a size and offsets", call());
    segments = {1, nullptr, {0, 1}};
    CHECK_REFUSED(bad_argument, "segments has a reserved field", call());
    segments = {1, nullptr, {}};
    options.reserved[3] = 1;
    CHECK_REFUSED(bad_argument, "options has a reserved field", call());

    config.flags = 16;
    CHECK_REFUSED(bad_argument, "config has the flags 0x10,", create());
    config.flags = GLU_CONFIG_NO_EXIT_BARRIERS;
    config.exit_barriers = GL_COMMAND_BARRIER_BIT;
    CHECK_REFUSED(bad_argument, "both exit_barriers and", create());
    config.flags = 0;
    config.reserved[0] = 1;
    CHECK_REFUSED(bad_argument, "config has a reserved field", create());
}

TEST("a long message is cut, but not for the callback")
{
    size_t length = 0;
    config.user_data = &length;
    config.on_error = [](glu_error, const char* message, void* to)
    { *static_cast<size_t*>(to) = std::strlen(message); };
    const Functor broken =
        glu_count_if_create(GLU_TYPE_UINT, (std::string(5000, ' ') + "x >").c_str(), nullptr, &config);
    const Array in(1), out(1);
    CHECK_FALSE(glu_count_if(broken, &in.view, &out.last));
    CHECK(glu_last_error() == GLU_ERROR_BAD_SHADER);
    CHECK(std::strlen(glu_last_error_message()) == 4095);
    CHECK(length > 5000);
}

TEST("each thread has its own last error, and its own context")
{
    const Array in(1), out(1);
    const Functor copy = glu_copy_create(GLU_TYPE_UINT, &config);
    CHECK_REFUSED(bad_argument, "out is null", glu_copy(copy, &in.view, nullptr));
    const auto elsewhere = [&]
    {
        CHECK(glu_last_error() == GLU_ERROR_NONE);
        CHECK(std::strlen(glu_last_error_message()) == 0);
        CHECK_REFUSED(GLU_ERROR_NO_CONTEXT, "no context", glu_copy(copy, &in.view, &out.view));
    };
    std::thread(elsewhere).join();
    CHECK(glu_last_error() == bad_argument);
}

TEST("a callback's exception stops at the boundary")
{
    config.on_error = [](glu_error, const char*, void*) { throw std::runtime_error("from the engine"); };
    const Functor copy = glu_copy_create(GLU_TYPE_UINT, &config);
    const Array in(1);
    CHECK_FALSE(glu_copy(copy, nullptr, nullptr));
    CHECK_FALSE(glu_copy_gather(copy, &in.view, &in.view, &in.view));
    CHECK_REFUSED_UNHEARD(bad_argument, "a callback threw", glu_rehearse([](void*) { throw 1; }, nullptr));
    const Array out(Words{0});
    RUN(glu_copy(copy, &in.view, &out.view));
    CHECK(out.holds({}));
}

TEST("the heap may run out at any allocation")
{
    const Array in(counting(5));
    const uint32_t scale = 3;

    // Returns whether the budget was enough to make a functor and run it. If not, it may get a second chance.
    const auto is_enough = [&](size_t budget, bool tries_again)
    {
        const Array out(1);
        glu_view view = in.view;
        glu_mapping* scaled = nullptr;
        glu_functor* sum = nullptr;
        bool enough = false;
        const auto call = [&]
        { return glu_set(sum, "scale", &scale, sizeof scale) && glu_reduce(sum, &view, &out.last); };
        const auto create_and_call = [&]
        {
            view.mapping = scaled =
                glu_mapping_create(GLU_TYPE_UINT, GLU_TYPE_UINT, "x * scale", "uniform uint scale;");
            sum = scaled ? glu_reduce_create(GLU_TYPE_UINT, nullptr, &config) : nullptr;
            enough = sum && call();
        };
        watch(create_and_call, budget);
        CHECK(out.holds({enough ? 30 : blank}));
        CHECK((enough || glu_last_error() == GLU_ERROR_OUT_OF_MEMORY));
        CHECK((enough || std::strstr(glu_last_error_message(), ": the heap is out of memory")));
        if (sum && tries_again)
            CHECK((call() && out.holds({30})));
        watch([&] { glu_destroy(sum); }, 0);
        glu_mapping_destroy(scaled);
        return enough;
    };

    // The first sweep fails the program's build. The second finds it in the pool, so a second chance is cheap.
    glu_release_pooled_programs();
    for (const bool is_pooled : {false, true})
    {
        size_t budget = 0;
        while (!is_enough(budget, is_pooled))
            REQUIRE(++budget < 10'000);
        CHECK(budget > 5);
    }
}

TEST("unloaded: calls are refused until all of OpenGL 4.3 is found")
{
    const Array in(Words{7}), out(1);
    const Functor copy = glu_copy_create(GLU_TYPE_UINT, &config);
    const auto check_unloaded = [&]
    {
        CHECK_REFUSED(GLU_ERROR_NO_CONTEXT, "glu_copy: glu_load_gl", glu_copy(copy, &in.view, &out.view));
        CHECK_REFUSED(GLU_ERROR_NO_CONTEXT, "glu_load_gl", glu_reserve(copy, 1));
        CHECK_REFUSED(GLU_ERROR_NO_CONTEXT, "glu_load_gl", glu_is_tuned(copy));
        CHECK(glu_release(copy));
        CHECK(glu_release_pooled_programs());
    };
    check_unloaded();

    static const char* missing = "glUseProgram";
    const auto all_but_one = [](const char* name)
    { return std::strcmp(name, missing) == 0 ? nullptr : get_watched_proc_address(name); };
    CHECK_REFUSED_UNHEARD(GLU_ERROR_NO_CONTEXT, "does not find glUseProgram", glu_load_gl(all_but_one));
    check_unloaded();

    missing = "glGetTextureParameteriv";
    CHECK(glu_load_gl(all_but_one));
    RUN(glu_copy(copy, &in.view, &out.view));
    CHECK(out.holds({7}));
}
} // namespace
} // namespace test
