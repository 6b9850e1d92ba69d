// What keeps a frame from freezing: rehearsals, compiles in the background, and calls that ask OpenGL nothing.
#include "harness/checks.hpp"
#include "harness/hook.hpp"
#include "harness/ranking_checks.hpp"

#include <set>

namespace test
{
namespace
{
/// Makes any driver one whose compiles end only when the test says so, or when the library waits for them.
class SlowCompiler
{
public:
    size_t waits = 0;
    size_t links_after_a_status = 0;

    void finish() { m_busy.clear(); }
    bool is_busy() const { return !m_busy.empty(); }

private:
    static constexpr GLenum completion_status = 0x91b1;

    std::set<GLuint> m_busy;
    bool m_was_asked = false;
    OwnPool m_pool;
    Adjustment m_background{[](Device& device)
                            {
                                device.compiles_in_parallel = true;
                                device.compiles_at_dispatch = false;
                                device.tuning.scan.short_rows = 1;
                                device.tuning.scan.most_for_short = 5000;
                            }};
    Hook<glLinkProgram> m_link = [this](GLuint program)
    {
        links_after_a_status += m_was_asked ? 1 : 0;
        m_busy.insert(program);
        glLinkProgram(program);
    };
    Hook<glGetProgramiv> m_status = [this](GLuint program, GLenum name, GLint* value)
    {
        m_was_asked = true;
        if (name == completion_status)
            *value = m_busy.count(program) == 0 ? GL_TRUE : GL_FALSE;
        else
        {
            waits += m_busy.erase(program);
            glGetProgramiv(program, name, value);
        }
    };
};

/// Two functors, and a frame that sums the even numbers below `count`.
struct Frame
{
    static constexpr uint32_t most = 9000;

    bool draw(uint32_t count = most)
    {
        const View kept(evens.handle(), count);
        const Location tally(results.handle());
        return compact(View(numbers.handle(), count), kept, tally) &&
               reduce(kept.counted_by(tally), Location(results.handle(), 4));
    }

    void check_warm_and_right()
    {
        CHECK(results.get_data<uint32_t>() == Words{7, 7});
        for (const uint32_t count : {most, 4000u, 2u})
        {
            check_warm(run([&] { return draw(count); }));
            CHECK(results.get_data<uint32_t>() == Words{count / 2, count / 2 * (count / 2 - 1)});
        }
    }

    Compact compact{DataType_Uint, Predicate("x % 2u == 0u"), config()};
    Reduce reduce{DataType_Uint, ReduceOperator_Sum, config()};
    ShaderStorageBuffer numbers{iota(most)};
    ShaderStorageBuffer evens{4 * most};
    ShaderStorageBuffer results{Words{7, 7}};
};

/// Calls rehearse_async as a loading screen would, with the compiler finishing between frames.
Readiness rehearse_each_frame(SlowCompiler& compiler, const std::function<void()>& calls)
{
    Readiness readiness = rehearse_async(calls);
    for (int frame = 0; frame < 100 && readiness == Readiness::Compiling; ++frame)
    {
        compiler.finish();
        readiness = rehearse_async(calls);
    }
    return readiness;
}

/// Only the first of the calls may compile.
template <typename Call>
void check_only_the_first_waits(SlowCompiler& compiler, size_t first, const Call& call)
{
    call(first);
    CHECK(!compiler.is_busy());
    for (const size_t count : {0, 1, 100, 3000, 30000, 70001})
        CHECK(call(count).programs_fetched == 0);
    check_warm(call(70001));
}
} // namespace

SHORT_TEST("rehearse: it prepares every functor, runs none, and starts all compiles before it asks about any")
{
    SlowCompiler compiler;
    Frame frame;
    int calls = 0;
    const Trace trace = run([&] { return rehearse([&] { calls += frame.draw() ? 1 : 0; }); });
    CHECK(calls == 1);
    CHECK(trace.kernels.empty());
    CHECK(trace.links > 2);
    CHECK(compiler.links_after_a_status == 0);
    CHECK(!compiler.is_busy());
    frame.check_warm_and_right();
}

TEST("rehearse: reserve rehearses its own functor, and lets the others run")
{
    Frame frame;
    run([&] { return frame.reduce.reserve([&] { frame.draw(); }); });
    CHECK(frame.results.get_data<uint32_t>() == Words{Frame::most / 2, 7});
}

TEST("rehearse: each kind of refusal is reported once")
{
    SlowCompiler compiler;
    const ShaderStorageBuffer buffer(64);
    const auto refuse = [&](ErrorCode code, const std::string& word, const Predicate& predicate, size_t count)
    {
        for (const bool waits : {true, false})
        {
            CountIf count_if(DataType_Uint, predicate, config());
            const auto call = [&] { count_if(View(buffer.handle(), count).at(4), Location(buffer.handle())); };
            check_refused(
                code, {word},
                [&] { return waits ? rehearse(call) : rehearse_each_frame(compiler, call) != Readiness::Refused; });
            CHECK((count_if.path() == Path::Tuned) == driver().device.subgroups);
        }
    };
    refuse(ErrorCode::OutOfBounds, "64", Predicate("true"), 16);
    refuse(ErrorCode::BadShader, "banana", Predicate("banana"), 1);
    refuse(ErrorCode::BadArgument, "uniform t", Predicate("x > t", "uniform uint t;"), 1);
}

TEST("rehearse: an exception ends a rehearsal of any kind")
{
    Config throwing = config();
    throwing.on_error = [](const Error& error) { throw error; };
    RadixSort sort(DataType_Uint, DataType_Uint, throwing);
    const auto refused = [&] { sort(View(0, 3)); };
    for (const auto& rehearsal :
         std::vector<std::function<void()>>{[&] { sort.reserve(refused); }, [&] { sort.reserve(SIZE_MAX); },
                                            [&] { rehearse(refused); },
                                            [&] { rehearse_async([&] { sort.reserve(refused); }); }})
    {
        bool was_thrown = false;
        try
        {
            rehearsal();
        }
        catch (const Error&)
        {
            was_thrown = true;
        }
        CHECK(was_thrown);
        Operand keys("keys", DataType_Uint, dense, elements_of({3, 1, 2}));
        run([&] { return sort(keys.view()); });
        keys.expect(elements_of({1, 2, 3}));
    }
}

TEST("rehearse: where code is generated at the first dispatch, each program gets one of no workgroups")
{
    const OwnPool from_source;
    const Adjustment lazy([](Device& device) { device.compiles_at_dispatch = true; });
    Frame frame;
    std::multiset<GLuint> dispatched;
    const Hook<glDispatchComputeIndirect> indirect = [&](GLintptr offset)
    {
        Words groups(3, 1);
        glGetBufferSubData(GL_DISPATCH_INDIRECT_BUFFER, offset, 12, groups.data());
        CHECK(groups == Words{0, 0, 0});
        dispatched.insert(bound(GL_CURRENT_PROGRAM));
        glDispatchComputeIndirect(offset);
    };
    const Hook<glDispatchCompute> direct = [&](auto... groups)
    {
        CHECK(dispatched.count(bound(GL_CURRENT_PROGRAM)) == 1);
        glDispatchCompute(groups...);
    };

    glBindBuffer(GL_DISPATCH_INDIRECT_BUFFER, frame.results.handle());
    while (rehearse_async([&] { frame.draw(); }) == Readiness::Compiling)
    {
    }
    CHECK(rehearse([&] { frame.draw(); }));
    CHECK(bound(GL_DISPATCH_INDIRECT_BUFFER_BINDING) == frame.results.handle());
    CHECK(bound(GL_CURRENT_PROGRAM) == 0);
    frame.check_warm_and_right();
}

TEST("rehearse_async: it never waits, nor does a reserve or a rehearse within it")
{
    SlowCompiler compiler;
    Frame frame;
    Copy copy(DataType_Uint, config());
    const auto calls = [&] { rehearse([&] { frame.draw(); }) && copy.reserve(100); };
    for (int stalled = 0; stalled < 3; ++stalled)
        CHECK(rehearse_async(calls) == Readiness::Compiling);
    CHECK(rehearse_each_frame(compiler, calls) == Readiness::Ready);
    CHECK(compiler.waits == 0);
    frame.check_warm_and_right();
    check_warm(run([&] { return copy(View(frame.numbers.handle(), 9), View(frame.evens.handle(), 9)); }));
}

TEST("rehearse_async: within a rehearsal that waits, it waits too")
{
    SlowCompiler compiler;
    Frame frame;
    CHECK(rehearse([&] { CHECK(rehearse_async([&] { frame.draw(); }) == Readiness::Ready); }));
    CHECK(!compiler.is_busy());
    frame.check_warm_and_right();
}

TEST("rehearse_async: it ends with the driver as it is, whether or not that compiles in the background")
{
    for (const bool background : {false, device_as_read().compiles_in_parallel})
    {
        const Adjustment as_it_is([=](Device& device) { device.compiles_in_parallel = background; });
        Frame frame;
        while (rehearse_async([&] { frame.draw(); }) == Readiness::Compiling)
        {
        }
        frame.check_warm_and_right();
    }
}

TEST("frames: as a count grows, only the first call of a kind waits")
{
    in_every_mode_if_thorough();
    SlowCompiler compiler;
    ReduceCheck reduce(builtin(DataType_Uint));
    ScanCheck scan(builtin(DataType_Float));
    CompactCheck compact(positive(DataType_Uint));
    RunsCheck runs(DataType_Uint, builtin(DataType_Uint));
    CopyCheck copy(DataType_Uint);
    check_only_the_first_waits(compiler, 100, [&](size_t count) { return reduce.whole(count); });
    check_only_the_first_waits(compiler, 2, [&](size_t count) { return reduce.segments(count, 50000); });
    check_only_the_first_waits(compiler, 0, [&](size_t count) { return scan.whole(count); });
    check_only_the_first_waits(compiler, 9000, [&](size_t count) { return compact.elements(count); });
    check_only_the_first_waits(compiler, 100, [&](size_t count) { return runs.reduce(count); });
    check_only_the_first_waits(compiler, 0, [&](size_t count) { return copy.copy(count); });
}

TEST("frames: the same holds for sorts, histograms, searches and top-k")
{
    SlowCompiler compiler;
    SortCheck sort;
    HistogramCheck histogram(DataType_Uint);
    SearchCheck search;
    TopKCheck top;
    check_only_the_first_waits(compiler, 100, [&](size_t count) { return sort.pairs(count); });
    check_only_the_first_waits(compiler, 100, [&](size_t count) { return histogram.count(count, 1 + count / 4); });
    check_only_the_first_waits(compiler, 0, [&](size_t count) { return search.lower_bound(count, count); });
    check_only_the_first_waits(compiler, 0, [&](size_t count) { return top.whole(count, count / 25); });
    check_only_the_first_waits(compiler, 100, [&](size_t count) { return top.quantile(count, 0.5); });
}

TEST("frames: a count that creeps up allocates about a dozen times")
{
    // No dispatch needs to run for this.
    const Hook<glDispatchCompute> skip = [](GLuint, GLuint, GLuint) {};
    const ShaderStorageBuffer keys(4 * 700000);
    RadixSort sort(DataType_Uint, DataType_Uint, config());
    RadixSort reserved(DataType_Uint, DataType_Uint, config());
    size_t count = 80000;
    run([&] { return reserved.reserve([&] { reserved(View(keys.handle(), count)); }); });
    run([&] { return sort(View(keys.handle(), count)); });
    CHECK(sort.scratch_bytes() <= reserved.scratch_bytes());

    size_t allocations = 0;
    for (int frame = 0; frame < 209; ++frame)
        allocations += run([&] { return sort(View(keys.handle(), count += count / 100)); }).buffer_allocations;
    CHECK(allocations <= 14);
    run([&] { return reserved.reserve([&] { reserved(View(keys.handle(), count)); }); });
    CHECK(sort.scratch_bytes() <= reserved.scratch_bytes() * 3 / 2);
}

TEST("frames: with no validation and no restoring, a warm call asks OpenGL nothing")
{
    Config trusting = config();
    trusting.restore_state = false;
    trusting.validate = false;
    RadixSort sort(DataType_Uint, DataType_Uint, trusting);
    CountIf above(DataType_Uint, Predicate("x >= t", "uniform uint t;"), trusting);
    const ShaderStorageBuffer keys(iota(20000));
    const ShaderStorageBuffer count(4);
    const View all(keys.handle(), 20000);
    const auto frame = [&](uint32_t t)
    { return sort(all, {Order::Descending}) && above.set("t", t) && above(all, Location(count.handle())); };

    CHECK(frame(0));
    CHECK(count_queries([&] { CHECK(frame(15000)); }) == 0);
    glUseProgram(0);
    CHECK(count.get_data<uint32_t>() == Words{5000});
    CHECK(keys.get_data<uint32_t>().front() == 19999);
    CHECK(count_queries([&] { Copy(DataType_Uint, config()).path(); }) > 0);

    // What needs no query is still checked, and a rehearsal checks all.
    check_refused(ErrorCode::Overlap, {}, [&] { return sort(all, all); });
    glBindBuffer(GL_SHADER_STORAGE_BUFFER, keys.handle());
    check_refused(ErrorCode::OutOfBounds, {}, [&] { return rehearse([&] { sort(all.at(4)); }); });
}

TEST("pool: a second live functor links nothing, and keeps its programs when the first is released")
{
    std::optional<Frame> first(std::in_place);
    Frame second;
    run([&] { return rehearse([&] { first->draw(); }); });
    CHECK(run([&] { return rehearse([&] { second.draw(); }); }).links == 0);
    first->compact.release();
    first.reset();
    release_pooled_programs();
    second.check_warm_and_right();
}

TEST("pool: 20 short-lived programs a frame link only once")
{
    const ShaderStorageBuffer buffer(2048);
    const auto frame = [&]
    {
        for (size_t bytes = 4; bytes <= 4 * 20; bytes += 4)
            Copy(bytes, config())(View(buffer.handle(), 1), View(buffer.handle(), 1).at(1024));
    };
    run([&] { return rehearse(frame); });
    CHECK(run([&] { return rehearse(frame); }).links == 0);
}
} // namespace test
