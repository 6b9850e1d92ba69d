// When a functor compiles and allocates, how much it holds, and when it lets go.
#include "harness/checks.hpp"
#include "harness/hook.hpp"

namespace test
{
namespace
{
/// After `reserve(max_count)`, `call(functor, in, out, location)` must be warm on dense views of any size up to that.
template <typename Functor, typename Call>
void check_reserve(Functor functor, Call call)
{
    const size_t max_count = 70001;
    CHECK(run([&] { return functor.reserve(max_count); }).programs_fetched > 0);
    const size_t scratch = functor.scratch_bytes();

    const ShaderStorageBuffer in(iota(max_count));
    const ShaderStorageBuffer out(in.size());
    const ShaderStorageBuffer location(4);
    for (const size_t count : {max_count, size_t{0}, size_t{1}, size_t{3}, size_t{300}, size_t{4097}, size_t{32768}})
    {
        CAPTURE(count);
        check_warm(run(
            [&] {
                return call(functor, View(in.handle(), count), View(out.handle(), count), Location(location.handle()));
            }));
    }
    CHECK(functor.scratch_bytes() == scratch);
}

template <typename Functor>
size_t scratch_for(Functor functor, size_t max_count)
{
    run([&] { return functor.reserve(max_count); });
    return functor.scratch_bytes();
}

detail::SortJob sort_job(uint32_t count, uint32_t key_words, uint32_t value_words, bool counted = false)
{
    detail::SortJob job;
    job.keys = detail::Operand::dense({}, count, key_words);
    if (counted)
        job.keys.counter = job.keys.start;
    if (value_words != 0)
        job.values = detail::Operand::dense({}, count, value_words);
    job.end_bit = 32 * key_words;
    return job;
}

detail::Memory planned_sort(const Device& device, uint32_t count, uint32_t key_words, uint32_t value_words,
                            bool counted = false)
{
    std::vector<detail::Dispatch> dispatches;
    detail::Plan plan(device, dispatches, detail::Plan::Scope::WholeKind, detail::RowAlignment::Quads, 0);
    plan_sort(plan, sort_job(count, key_words, value_words, counted));
    return plan.memory;
}
} // namespace

TEST("reserve: afterwards a plain call compiles and allocates nothing")
{
    // Radix passes start below the reserved size, so that every design of the sort is met.
    const Adjustment early_radix([](Device& device)
                                 { device.hooks.most_for_small_sample = device.hooks.most_for_large_sample = 8192; });
    const Predicate predicate = positive(DataType_Uint).predicate;
    const ShaderStorageBuffer spare(8 * 70001);

    check_reserve(Reduce(DataType_Uint, ReduceOperator_Sum, config()),
                  [](Reduce& reduce, View in, View, Location out) { return reduce(in, out); });
    check_reserve(BlellochScan(DataType_Uint, ReduceOperator_Sum, ScanKind::Exclusive, config()),
                  [](BlellochScan& scan, View in, View out, Location) { return scan(in, out) && scan(out, out); });
    check_reserve(RadixSort(DataType_Uint, DataType_Uint, config()),
                  [](RadixSort& sort, View keys, View values, Location) { return sort(keys, values); });
    check_reserve(CountIf(DataType_Uint, predicate, config()),
                  [](CountIf& count_if, View in, View, Location count) { return count_if(in, count); });
    check_reserve(Compact(DataType_Uint, predicate, config()),
                  [](Compact& compact, View in, View out, Location count) { return compact(in, out, count); });
    check_reserve(Copy(DataType_Uint, config()), [](Copy& copy, View in, View out, Location) { return copy(in, out); });
    check_reserve(Histogram(DataType_Uint, config()), [&](Histogram& histogram, View in, View, Location)
                  { return histogram(in, View(spare.handle(), 9)) && histogram(in, View(spare.handle(), 70001)); });
    check_reserve(TopK(DataType_Uint, config()),
                  [&](TopK& top, View keys, View, Location out)
                  {
                      return top.indices(keys, View(spare.handle(), 1)) &&
                             top.indices(keys, View(spare.handle(), 40)) && top.quantile(keys, 0.5, out);
                  });
    check_reserve(Search(DataType_Uint, config()),
                  [](Search& search, View in, View out, Location) { return search.upper_bound(in, in, out); });
    check_reserve(ReduceByKey(DataType_Uint, DataType_Uint, ReduceOperator_Sum, config()),
                  [&](ReduceByKey& reduce, View keys, View sums, Location count)
                  { return reduce(keys, keys, View(spare.handle(), 70001), sums, count); });
}

TEST("reserve: no smaller count needs more of a sort, whatever its design and tile")
{
    in_every_mode_if_thorough();
    const size_t max_count = driver().is_thorough ? 1200000 : 20000;
    const ShaderStorageBuffer keys(iota(max_count));
    const ShaderStorageBuffer values(keys.size());
    RadixSort sort(DataType_Uint, DataType_Uint, config());
    run([&] { return sort.reserve(max_count); });
    for (size_t count = max_count; count > 0; count -= 1 + random_below(count / 4 + 1))
    {
        CAPTURE(count);
        check_warm(run([&] { return sort(keys.handle(), values.handle(), count); }));
    }
}

TEST("reserve: afterwards no kind of call allocates scratch")
{
    const size_t count = 20001;
    const Operand offsets("offsets", DataType_Uint, dense, elements_of({0, 5, 15000, count}));
    const ShaderStorageBuffer first(iota(count));
    const ShaderStorageBuffer second(iota(count));
    const View in(first.handle(), count);
    const View out(second.handle(), count);

    const Fold fold = affine_maps();
    RadixSort sort(DataType_Uint, DataType_Uint, config());
    Reduce reduce(fold.type, fold.op, config());
    BlellochScan scan(fold.type, fold.op, ScanKind::Exclusive, config());
    run([&] { return sort.reserve(count) && reduce.reserve(count) && scan.reserve(count); });

    const auto check = [](const std::function<bool()>& call) { CHECK(run(call).buffer_allocations == 0); };
    check([&] { return sort.indices(in, out); });
    for (const Segments& segments :
         {Segments::of_size(1), Segments::of_size(4099), Segments::from_offsets(offsets.view())})
    {
        check([&] { return sort(in, out, segments); });
        check([&] { return reduce(in, out, segments); });
        check([&] { return scan(in, out, segments); });
    }
}

TEST("reserve: a rehearsal runs nothing, and prepares its layouts for that size and all smaller ones")
{
    const Adjustment early_radix([](Device& device)
                                 { device.hooks.most_for_small_sample = device.hooks.most_for_large_sample = 8192; });
    Operand keys("keys", DataType_Uint, strided, elements_of(iota(20000)), 20000);
    RadixSort sort(DataType_Uint, DataType_Uint, config());
    const ShaderStorageBuffer count(Words{20000});
    const auto view_of = [&](size_t size) {
        return View(keys.buffer(), size)
            .at(strided.offset)
            .strided(4 + strided.gap)
            .counted_by(Location(count.handle()));
    };

    const Trace rehearsal = run([&] { return sort.reserve([&] { sort(view_of(20000), {Order::Descending}); }); });
    CHECK(rehearsal.programs_fetched > 0);
    for (const size_t size : {20000, 9999, 8191, 300, 2})
        check_warm(run([&] { return sort(view_of(size)); }));

    // Had the rehearsal run, the keys would end in falling order.
    run([&] { return sort.reserve([&] { sort(view_of(20000), {Order::Descending}); }); });
    check_refused(ErrorCode::Misaligned, {}, [&] { return sort.reserve([&] { sort(view_of(5).at(2)); }); });
}

TEST("reserve: a rehearsal covers counts smaller than a segment")
{
    const ShaderStorageBuffer in(iota(100000));
    const ShaderStorageBuffer out(in.size());
    const auto check = [&](auto functor)
    {
        const auto call = [&](size_t count)
        { return functor(View(in.handle(), count), View(out.handle(), count), Segments::of_size(50000)); };
        run([&] { return functor.reserve([&] { call(100000); }); });
        for (const size_t count : {50001, 4001, 1000, 3})
            check_warm(run([&] { return call(count); }));
    };
    check(Reduce(DataType_Uint, ReduceOperator_Sum, config()));
    check(CountIf(DataType_Uint, positive(DataType_Uint).predicate, config()));
    check(BlellochScan(DataType_Uint, ReduceOperator_Sum, ScanKind::Exclusive, config()));
    check(RadixSort(DataType_Uint, DataType_Uint, config()));
}

SHORT_TEST("a second call compiles and allocates nothing")
{
    SortCheck sort;
    ScanCheck scan(affine_maps());
    for (const size_t count : {400, 20001})
    {
        sort.pairs(count);
        check_warm(sort.pairs(count));
        scan.segments(count, 33);
        check_warm(scan.segments(count, 33));
    }
}

TEST("pool: a second functor of a kind compiles nothing")
{
    SortCheck().pairs(400);
    const Hook<glCompileShader> compile = [](GLuint shader)
    {
        FAIL_CHECK("a shader was compiled");
        glCompileShader(shader);
    };
    SortCheck().pairs(400);
}

TEST("pool: a name that now means another program is neither used nor deleted")
{
    // As in another context, where the number that the pool remembers belongs to the engine.
    GLuint name = 0;
    {
        const Hook<glUseProgram> use_program = [&](GLuint program)
        {
            name = program != 0 ? program : name;
            glUseProgram(program);
        };
        CopyCheck(DataType_Uint).copy(100);
    }
    glObjectLabel(GL_PROGRAM, name, -1, "the engine's");
    CopyCheck(DataType_Uint).copy(100);

    release_pooled_programs();
    CHECK(glIsProgram(name) == GL_TRUE);
    glDeleteProgram(name);
    CHECK(live_programs() == 0);
}

TEST("pool: a program in use is never taken for one that the pool remembers")
{
    // As in a new context, where a functor's own program of the same kind gets the name that the pooled one had.
    GLuint name = 0;
    char label[128] = {};
    for (int life = 0; life < 2; ++life)
    {
        release_pooled_programs();
        const Hook<glUseProgram> use_program = [&](GLuint program)
        {
            name = program != 0 ? program : name;
            if (program != 0 && life == 0)
                glGetObjectLabel(GL_PROGRAM, name, sizeof label, nullptr, label);
            glUseProgram(program);
        };
        CopyCheck(DataType_Uint).copy(100);
    }
    glObjectLabel(GL_PROGRAM, name, -1, label);
    release_pooled_programs();
    CHECK(glIsProgram(name) == GL_TRUE);
    glDeleteProgram(name);
}

TEST("pool: it does not grow without end")
{
    const size_t others = live_programs();
    const OwnPool pool;
    pool.limit_idle_programs(16);
    const ShaderStorageBuffer buffer(2048);
    for (size_t bytes = 4; bytes <= 4 * 20; bytes += 4)
    {
        Copy copy(bytes, config());
        run([&] { return copy.reserve([&] { copy(View(buffer.handle(), 1), View(buffer.handle(), 1).at(1024)); }); });
    }
    CHECK(live_programs() <= others + 16);
}

TEST("scratch: on a GPU, a sort holds at most 1.2 times its data, and a large reduce or scan under 1%")
{
    in_every_mode_if_thorough();
    const Adjustment gpu_tiles([](Device& device) { device.tuning = {}; });
    for (const size_t count : {1 << 20, 3000001, 1 << 23})
    {
        CAPTURE(count);
        const ShaderStorageBuffer data(8 * count);
        const View keys(data.handle(), count);
        RadixSort sort(DataType_Uint, DataType_Uint, config());
        run([&] { return sort.reserve([&] { sort(keys, keys.at(4 * count)); }); });
        CHECK(sort.scratch_bytes() <= data.size() * 12 / 10);
        CHECK(scratch_for(std::move(sort), count) <= data.size() * 16 / 10); // for segments and indices too
        CHECK(scratch_for(Reduce(DataType_Uint, ReduceOperator_Sum, config()), count) < 4 * count / 100);
        CHECK(scratch_for(BlellochScan(DataType_Uint, ReduceOperator_Sum, ScanKind::Exclusive, config()), count) <
              4 * count / 100);
    }
}

TEST("plan: on an H100, both paths take the sample sort up to 2^24 pairs")
{
    Device h100 = driver().device;
    pose_as_h100(h100);
    h100.max_block_bytes = INT32_MAX;
    for (const Device& device : {h100, h100.portable()})
    {
        std::vector<detail::Dispatch> dispatches;
        detail::Plan plan(device, dispatches, detail::Plan::Scope::ThisCall, detail::RowAlignment::Quads, 0);
        plan_sort(plan, sort_job(1 << 24, 1, 1));
        CHECK(std::string(dispatches.back().kernel->name) == "glu sample_finish");
    }
}

TEST("scratch: on an H100, no count takes a sort past 1.2 times its data")
{
    Device h100 = driver().device;
    pose_as_h100(h100);
    h100.offset_alignment = 16;
    h100.max_block_bytes = INT32_MAX;
    for (const Device& device : {h100, h100.portable()})
        for (const auto& words : {std::pair{1u, 0u}, {1u, 1u}, {2u, 0u}, {2u, 1u}, {1u, 4u}})
            for (uint32_t count = 1 << 14; count < 1 << 25; count += count / 20)
                for (const bool counted : {false, true})
                {
                    INFO(count, " keys of ", words.first, " words, with values of ", words.second,
                         "; counted: ", counted);
                    const detail::Memory bytes = planned_sort(device, count, words.first, words.second, counted);
                    CHECK(bytes.scratch + bytes.state <= uint64_t{4} * count * (words.first + words.second) * 12 / 10);
                }
}

TEST("scratch: a search or a small k holds under 5% of its keys, however narrow they are")
{
    const size_t count = 1 << 22;
    const ShaderStorageBuffer in(4 * count);
    const ShaderStorageBuffer out(in.size());
    const View words(in.handle(), count);
    for (const auto& [keys, bytes] :
         {std::pair{words, 4}, {words.packed(Packing::U16), 2}, {words.packed(Packing::U8), 1}})
    {
        const size_t limit = bytes * count / 20;
        CAPTURE(limit);
        const auto check = [&](auto functor, const auto& call)
        {
            run([&] { return functor.reserve([&] { call(functor); }); });
            CHECK(functor.scratch_bytes() < limit);
        };
        check(Search(DataType_Uint, config()),
              [&, keys = keys](Search& search) { search.lower_bound(keys, words, View(out.handle(), count)); });
        for (const size_t k : {16, 64})
            for (const size_t size : {count, count / 4})
                check(TopK(DataType_Uint, config()), [&, keys = keys](TopK& top)
                      { top.indices(keys, View(out.handle(), k * count / size), Segments::of_size(size)); });
        check(TopK(DataType_Uint, config()),
              [&, keys = keys](TopK& top) { top.indices(keys, View(out.handle(), 1000)); });
    }
}

TEST("scratch: scratch_bytes is what was allocated, moves with the functor, and is freed by release")
{
    const ShaderStorageBuffer keys(iota(20001));
    const ShaderStorageBuffer values(iota(20001));
    const auto sort_with = [&](RadixSort& sort)
    { return run([&] { return sort(keys.handle(), values.handle(), 20001); }); };

    RadixSort first(DataType_Uint, DataType_Uint, config());
    size_t allocated = 0;
    {
        const Hook<glBufferData> allocate = [&](GLenum target, GLsizeiptr size, const void* data, GLenum usage)
        {
            allocated += static_cast<size_t>(size);
            glBufferData(target, size, data, usage);
        };
        sort_with(first);
    }
    CHECK(allocated > 0);
    CHECK(first.scratch_bytes() == allocated);

    RadixSort second(std::move(first));
    check_warm(sort_with(second));
    RadixSort third(DataType_Uint, DataType_Uint, config());
    sort_with(third);
    third = std::move(second);
    check_warm(sort_with(third));
    CHECK(third.scratch_bytes() == allocated);

    const size_t programs = live_programs();
    third.release();
    CHECK(third.scratch_bytes() == 0);
    CHECK(live_buffers() == 2);
    CHECK(live_programs() < programs);
    CHECK(sort_with(third).programs_fetched > 0);
    CHECK(values.get_data<uint32_t>() == iota(20001));
}
} // namespace test
