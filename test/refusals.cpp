// A call that cannot run returns false, names the cause, and dispatches nothing. The operands check that they are
// untouched, and each test ends by showing that its functor still works.
#include "harness/checks.hpp"
#include "harness/hook.hpp"

#include <algorithm>

namespace test
{
namespace
{
/// A sorter and 100 pairs. They are sorted at the end, whatever was refused before.
struct Pairs
{
    RadixSort sort{DataType_Uint, DataType_Uint, config()};
    Operand keys{"keys", DataType_Uint, dense, elements_of(iota(100))};
    Operand values{"values", DataType_Uint, dense, 100};
    const size_t buffer_bytes = 400 + dense.tail;

    /// The same fault must be found in the first operand and in a later one.
    void refuse_either(ErrorCode code, const std::vector<std::string>& words, View (*spoil)(View))
    {
        check_refused(code, words, [&] { return sort(spoil(keys.view()), values.view()); });
        check_refused(code, words, [&] { return sort(keys.view(), spoil(values.view())); });
    }

    void refuse_keys(ErrorCode code, const std::vector<std::string>& words, const View& view)
    {
        check_refused(code, words, [&] { return sort(view); });
    }

    ~Pairs()
    {
        run([&] { return sort(keys.view(), values.view(), {Order::Descending}); });
        for (Operand* operand : {&keys, &values})
        {
            const Elements elements = operand->elements();
            operand->expect({elements.rbegin(), elements.rend()});
        }
    }
};
} // namespace

SHORT_TEST("refusal: a view or a count past its buffer")
{
    Pairs pairs;
    const GLuint buffer = pairs.keys.buffer();
    const std::string size = std::to_string(pairs.buffer_bytes);
    pairs.refuse_keys(ErrorCode::OutOfBounds, {"keys", size}, View(buffer, pairs.buffer_bytes / 4 + 1));
    pairs.refuse_keys(ErrorCode::OutOfBounds, {size}, View(buffer, 10, 10, 72));
    pairs.refuse_keys(ErrorCode::OutOfBounds, {size},
                      pairs.keys.view().counted_by(Location(buffer, pairs.buffer_bytes)));
    pairs.refuse_either(ErrorCode::OutOfBounds, {size}, [](View view) { return view.at(260); });
    pairs.refuse_either(ErrorCode::OutOfBounds, {size}, [](View view) { return view.strided(8); });
}

SHORT_TEST("refusal: an offset, stride or pitch that is no multiple of 4")
{
    Pairs pairs;
    pairs.refuse_either(ErrorCode::Misaligned, {"offset", "22"}, [](View view) { return view.at(22); });
    pairs.refuse_either(ErrorCode::Misaligned, {"stride", "6"}, [](View view) { return view.strided(6); });
    pairs.refuse_keys(ErrorCode::Misaligned, {"pitch", "42"}, View(pairs.keys.buffer(), 10, 2, 42));
    pairs.refuse_keys(ErrorCode::Misaligned, {"offset", "13"},
                      pairs.keys.view().counted_by(Location(pairs.values.buffer(), 13)));
}

SHORT_TEST("refusal: a pitch shorter than a row, a stride shorter than an element")
{
    Pairs pairs;
    const GLuint buffer = pairs.keys.buffer();
    pairs.refuse_keys(ErrorCode::BadLayout, {"pitch", "36"}, View(buffer, 10, 2, 36));
    pairs.refuse_keys(ErrorCode::BadLayout, {"pitch", "72"}, View(buffer, 10, 2, 72).strided(8));

    Copy copy(DataType_Vec3, config());
    check_refused(ErrorCode::BadLayout, {"stride", "8", "12"},
                  [&] { return copy(View(buffer, 5).strided(8), View(pairs.values.buffer(), 5)); });
}

SHORT_TEST("refusal: sizes that overflow")
{
    Pairs pairs;
    const GLuint buffer = pairs.keys.buffer();
    const size_t half = size_t{1} << (4 * sizeof(size_t));
    const size_t quarter = SIZE_MAX / 4 + 1;
    for (const View& view : {View(buffer, SIZE_MAX), View(buffer, quarter + 1), View(buffer, (size_t{1} << 30) + 1),
                             View(buffer, half, half, 4 * half), View(buffer, 5).strided(quarter),
                             View(buffer, 1, 5, quarter), View(buffer, 2).at(SIZE_MAX - 3)})
        pairs.refuse_keys(ErrorCode::TooLarge, {"keys"}, view);

    BlellochScan scan(DataType_Uint, ReduceOperator_Sum, ScanKind::Exclusive, config());
    check_refused(ErrorCode::TooLarge, {}, [&] { return scan(buffer, half, half); });
}

TEST("refusal: a view beyond the device's block limit")
{
    const Adjustment small_blocks([](Device& device) { device.max_block_bytes = 640; });
    Pairs pairs;
    pairs.refuse_keys(ErrorCode::TooLarge, {"640", "160 of its 161"}, View(pairs.keys.buffer(), 161));
    pairs.refuse_keys(ErrorCode::TooLarge, {"640", "80 of its 82"}, View(pairs.keys.buffer(), 82).strided(8));
    Copy records(size_t{108}, config());
    check_refused(ErrorCode::TooLarge, {"5 of its 6 elements would fit"},
                  [&] { return records(View(pairs.keys.buffer(), 6), View(pairs.values.buffer(), 6)); });

    // The limit is on the view, not on its buffer or its offset.
    CopyCheck(DataType_Uint).copy({160, {1024}, {2048}});
}

SHORT_TEST("refusal: a name that is no buffer")
{
    Pairs pairs;
    const GLuint deleted = ShaderStorageBuffer(16).handle();
    for (const GLuint name : {0u, deleted, 987654u})
    {
        pairs.refuse_keys(ErrorCode::NotABuffer, {std::to_string(name)}, View(name, 4));
        pairs.refuse_keys(ErrorCode::NotABuffer, {std::to_string(name)}, pairs.keys.view().counted_by(Location(name)));
    }
}

SHORT_TEST("refusal: a mapped buffer")
{
    Pairs pairs;
    glBindBuffer(GL_ARRAY_BUFFER, pairs.keys.buffer());
    glMapBufferRange(GL_ARRAY_BUFFER, 0, 4, GL_MAP_READ_BIT);
    pairs.refuse_keys(ErrorCode::MappedBuffer, {"mapped"}, pairs.keys.view());
    glUnmapBuffer(GL_ARRAY_BUFFER);
}

SHORT_TEST("refusal: a later operand that is too short")
{
    Pairs pairs;
    const View in = pairs.keys.view();
    const View out(pairs.values.buffer(), 99);
    const Operand spare("spare", DataType_Uint, dense, 100);
    const auto refuse = [](const std::function<bool()>& call) {
        check_refused(ErrorCode::TooShort, {"99", "100"}, call);
    };

    refuse([&] { return pairs.sort(in, out); });
    refuse([&] { return pairs.sort.indices(in, out); });
    refuse([&] { return BlellochScan(DataType_Uint, ReduceOperator_Sum, ScanKind::Exclusive, config())(in, out); });
    refuse([&] { return Reduce(DataType_Uint, ReduceOperator_Sum, config())(in, out, Segments::of_size(1)); });
    refuse([&] { return CountIf(DataType_Uint, Predicate("true"), config())(in, out, Segments::of_size(1)); });
    refuse([&] { return Copy(DataType_Uint, config())(in, out); });
    refuse([&] { return Copy(DataType_Uint, config()).gather(spare.view(), in, out); });

    ReduceByKey reduce(DataType_Uint, DataType_Uint, ReduceOperator_Sum, config());
    const View few(spare.buffer(), 10);
    refuse([&] { return reduce(in, out, few, few.at(40), Location(spare.buffer(), 80)); });
}

SHORT_TEST("refusal: overlaps")
{
    Pairs pairs;
    const GLuint buffer = pairs.keys.buffer();
    const View low(buffer, 20);
    const View elsewhere(pairs.values.buffer(), 20);
    const Location inside(buffer, 76);
    const Location outside(buffer, 300);
    const auto refuse = [](const std::function<bool()>& call) { check_refused(ErrorCode::Overlap, {"overlap"}, call); };

    refuse([&] { return pairs.sort(low, low); });
    refuse([&] { return pairs.sort(low, low.at(76)); });
    refuse([&] { return pairs.sort(low.strided(8), low.at(4).strided(12)); });
    refuse([&] { return pairs.sort(View(buffer, 4, 5, 32), View(buffer, 4, 5, 32).at(12)); });
    refuse([&] { return pairs.sort(low.counted_by(inside)); });
    refuse([&] { return pairs.sort(low, Segments::from_offsets(low)); });
    refuse([&] { return pairs.sort.indices(low, low); });

    BlellochScan scan(DataType_Uint, ReduceOperator_Sum, ScanKind::Exclusive, config());
    refuse([&] { return scan(low, low.at(4)); });
    refuse([&] { return scan(low, low.strided(8)); });
    refuse([&] { return scan(low, low, inside); });
    refuse([&] { return scan(low.counted_by(outside), low, outside); });

    Compact compact(DataType_Uint, Predicate("true"), config());
    refuse([&] { return compact(low, low.at(4), outside); });
    refuse([&] { return compact(elsewhere, low, inside); });
    refuse([&] { return compact(low.counted_by(outside).through(low), elsewhere, outside); });

    ReduceByKey by_key(DataType_Uint, DataType_Uint, ReduceOperator_Sum, config());
    refuse([&] { return by_key(elsewhere, elsewhere, low, low, outside); });
    refuse([&] { return by_key.unique(low, low, outside); });
    refuse([&] { return Reduce(DataType_Uint, ReduceOperator_Sum, config())(low, low, Segments::of_size(4)); });
    refuse([&] { return Reduce(DataType_Uint, ReduceOperator_Sum, config())(low.counted_by(outside), outside); });
    refuse([&] { return Copy(DataType_Uint, config()).gather(low, elsewhere, low); });
    refuse([&] { return Copy(DataType_UVec2, config())(low.strided(12), low.at(8).strided(12)); });
}

TEST("no refusal: views that touch or interleave, but share no byte")
{
    const ShaderStorageBuffer buffer(Words{1, 2, 3, 4, 5, 6, 7, 8});
    const auto check_copy = [&](const View& from, size_t to, const Words& result)
    {
        run([&] { return Copy(DataType_Uint, config())(from, from.at(to)); });
        CHECK(buffer.get_data<uint32_t>() == result);
    };
    check_copy(View(buffer.handle(), 2, 2, 16), 8, {1, 2, 1, 2, 5, 6, 5, 6});
    check_copy(View(buffer.handle(), 4).strided(8), 4, {1, 1, 1, 1, 5, 5, 5, 5});
    check_copy(View(buffer.handle(), 4), 16, {1, 1, 1, 1, 1, 1, 1, 1});
}

SHORT_TEST("refusal: arguments that mean nothing")
{
    Pairs pairs;
    const View keys = pairs.keys.view();
    const View few(pairs.keys.buffer(), 4);
    const Location out = pairs.values.location();
    const auto refuse = [](const std::vector<std::string>& words, const std::function<bool()>& call)
    { check_refused(ErrorCode::BadArgument, words, call); };

    refuse({"9", "5"}, [&] { return pairs.sort(keys, {Order::Ascending, 9, 5}); });
    refuse({"33"}, [&] { return pairs.sort(keys, {Order::Ascending, 0, 33}); });
    refuse({"segment"}, [&] { return pairs.sort(keys, Segments::of_size(0)); });
    refuse({"key"}, [&] { return RadixSort(DataType_Vec2, DataType_Uint, config())(few); });
    refuse({"key"}, [&]
           { return ReduceByKey(DataType_Vec4, DataType_Uint, ReduceOperator_Sum, config()).count_runs(few, out); });
    refuse({"31"}, [&] { return Reduce(static_cast<DataType>(31), ReduceOperator_Sum, config())(few, out); });
    for (const size_t bytes : {0, 6})
        refuse({std::to_string(bytes)}, [&] { return Copy(bytes, config())(few, pairs.values.view()); });
}

SHORT_TEST("refusal: bad GLSL, with the user's own text in the message")
{
    const Operand in("in", DataType_Uint, dense, 50000);
    const Operand out("out", DataType_Uint, dense, 50000);
    const Operand count("count", DataType_Uint, dense, 1);
    const auto refuse_twice = [](const std::vector<std::string>& words, const std::function<bool()>& call)
    {
        check_refused(ErrorCode::BadShader, words, call);
        check_refused(ErrorCode::BadShader, words, call);
    };

    Reduce reduce(DataType_Uint, Operator("a + banana", "0u"), config());
    refuse_twice({"a + banana"}, [&] { return reduce(in.view(), count.location()); });

    BlellochScan scan(DataType_Uint, Operator("a + b", "nought"), ScanKind::Exclusive, config());
    refuse_twice({"nought"}, [&] { return scan(in.view(), out.view()); });

    Compact compact(DataType_Uint, Predicate("odd(x)", "bool odd(uint n)\n{\n    return n % two == 1u;\n}"), config());
    refuse_twice({"return n % two == 1u;"}, [&] { return compact(in.view(), out.view(), count.location()); });
    refuse_twice({"return n % two == 1u;"}, [&] { return compact.reserve(100); });
}

TEST("refusal: no context")
{
    Pairs pairs;
    RadixSort unused(DataType_Uint, DataType_Uint, config());
    run([&] { return pairs.sort(pairs.keys.view()); });

    driver().context->set_current(false);
    check_refused(ErrorCode::NoContext, {"context"}, [&] { return unused(pairs.keys.view()); });
    check_refused(ErrorCode::NoContext, {"context"}, [&] { return unused.reserve(100); });
    pairs.refuse_keys(ErrorCode::NoContext, {"context"}, pairs.keys.view());
    driver().context->set_current(true);
    run([&] { return unused(pairs.keys.view()); });
}

TEST("refusal: transform feedback is active, which forbids a change of program")
{
    Pairs pairs;
    const char* source = "#version 430\nout float x;\nvoid main() { x = 1.0; }";
    const char* varying = "x";
    const GLuint shader = glCreateShader(GL_VERTEX_SHADER);
    glShaderSource(shader, 1, &source, nullptr);
    glCompileShader(shader);
    const GLuint program = glCreateProgram();
    glAttachShader(program, shader);
    glTransformFeedbackVaryings(program, 1, &varying, GL_INTERLEAVED_ATTRIBS);
    glLinkProgram(program);
    glUseProgram(program);
    const ShaderStorageBuffer captured(16);
    glBindBufferBase(GL_TRANSFORM_FEEDBACK_BUFFER, 0, captured.handle());

    glBeginTransformFeedback(GL_POINTS);
    pairs.refuse_keys(ErrorCode::NoContext, {"transform feedback"}, pairs.keys.view());
    glEndTransformFeedback();

    glUseProgram(0);
    glDeleteProgram(program);
    glDeleteShader(shader);
}

TEST("refusal: any one of the scratch allocations fails")
{
    in_every_mode_if_thorough();
    const Words rising = iota(20000);
    const size_t allocations = SortCheck().pairs(rising.size()).buffer_allocations;
    CHECK(allocations > 0);

    for (size_t doomed = 0; doomed < allocations; ++doomed)
    {
        Operand keys("keys", DataType_Uint, dense, elements_of(Words(rising.rbegin(), rising.rend())));
        Operand values("values", DataType_Uint, dense, keys.elements());
        RadixSort sort(DataType_Uint, DataType_Uint, config());
        {
            const Hook<glBufferData> exhausted =
                [&, seen = size_t{0}](GLenum target, GLsizeiptr size, const void* data, GLenum usage) mutable
            { glBufferData(target, seen++ == doomed ? 0 : size, data, usage); };
            check_refused(ErrorCode::OutOfMemory, {"bytes"}, [&] { return sort(keys.view(), values.view()); });
        }
        run([&] { return sort(keys.view(), values.view()); });
        keys.expect(elements_of(rising));
        values.expect(elements_of(rising));
    }
}
} // namespace test
