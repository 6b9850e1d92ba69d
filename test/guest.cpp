// How a functor behaves in an engine. The recorder holds every call of every test to the basic rules; these tests add
// what needs an engine's state or a functor's history.
#include "harness/checks.hpp"
#include "harness/sources.hpp"

namespace test
{
namespace
{
/// The engine's own program, current while it lives. Each invocation writes its index to binding 0.
class EngineProgram
{
public:
    EngineProgram()
    {
        const char* source = R"(#version 430
            layout(local_size_x = 1) in;
            layout(std430, binding = 0) buffer Data { uint data[]; };
            void main() { data[gl_WorkGroupID.x] = gl_WorkGroupID.x; })";
        m_name = glCreateShaderProgramv(GL_COMPUTE_SHADER, 1, &source);
        glUseProgram(m_name);
    }
    ~EngineProgram()
    {
        glUseProgram(0);
        if (glIsProgram(m_name) == GL_TRUE)
            glDeleteProgram(m_name);
    }

    GLuint name() const { return m_name; }

private:
    GLuint m_name;
};

template <typename Functor>
constexpr bool moves_and_does_not_copy =
    std::is_nothrow_move_constructible_v<Functor>&& std::is_move_assignable_v<Functor> &&
    !std::is_copy_constructible_v<Functor> && !std::is_copy_assignable_v<Functor>;

static_assert(moves_and_does_not_copy<Reduce> && moves_and_does_not_copy<BlellochScan> &&
              moves_and_does_not_copy<RadixSort> && moves_and_does_not_copy<CountIf> &&
              moves_and_does_not_copy<Compact> && moves_and_does_not_copy<ReduceByKey> &&
              moves_and_does_not_copy<Copy>);
} // namespace

SHORT_TEST("guest: the engine's program and bindings stay as they were")
{
    const EngineProgram program;
    const ShaderStorageBuffer ranged(4096);
    const ShaderStorageBuffer whole(64);
    const ShaderStorageBuffer generic(64);
    for (GLuint index = 0; index < 8; index += 2)
    {
        glBindBufferRange(GL_SHADER_STORAGE_BUFFER, index, ranged.handle(), 256 * index, 20 + 4 * index);
        glBindBufferBase(GL_SHADER_STORAGE_BUFFER, index + 1, whole.handle());
    }
    for (const GLenum target : {GL_SHADER_STORAGE_BUFFER, GL_DISPATCH_INDIRECT_BUFFER, GL_COPY_READ_BUFFER,
                                GL_COPY_WRITE_BUFFER, GL_UNIFORM_BUFFER, GL_ARRAY_BUFFER})
        glBindBuffer(target, generic.handle());

    SortCheck().pair_segments(20001, Ragged::Mixed);
    ScanCheck(builtin(DataType_Uint)).in_place(20001);
    check_refused(ErrorCode::OutOfBounds, {},
                  [&] { return RadixSort(DataType_Uint, DataType_Uint, config())(View(whole.handle(), 17)); });
    CHECK(bound(GL_CURRENT_PROGRAM) == program.name());
}

TEST("guest: a current program that the engine has deleted causes no GL error")
{
    const EngineProgram program;
    glDeleteProgram(program.name());
    Operand keys("keys", DataType_Uint, dense, elements_of({2, 0, 1}));
    CHECK(RadixSort(DataType_Uint, DataType_Uint, config())(keys.view()));
    keys.expect(elements_of({0, 1, 2}));
}

TEST("guest: a current program that has failed to relink causes no GL error")
{
    const EngineProgram program;
    const GLuint uncompiled = glCreateShader(GL_COMPUTE_SHADER);
    glAttachShader(program.name(), uncompiled);
    glDeleteShader(uncompiled);
    glLinkProgram(program.name());
    Operand keys("keys", DataType_Uint, dense, elements_of({2, 0, 1}));
    CHECK(RadixSort(DataType_Uint, DataType_Uint, config())(keys.view()));
    keys.expect(elements_of({0, 1, 2}));
    CHECK(bound(GL_CURRENT_PROGRAM) == 0);
}

SHORT_TEST("guest: a call sees what the engine's shader has just written")
{
    const EngineProgram program;
    Operand data("data", DataType_Uint, dense, 20000);
    Operand sum("sum", DataType_Uint, dense, 1);
    Reduce reduce(DataType_Uint, ReduceOperator_Sum, config());
    run([&] { return reduce.reserve(20000); });

    glBindBufferBase(GL_SHADER_STORAGE_BUFFER, 0, data.buffer());
    glDispatchCompute(20000, 1, 1);
    run([&] { return reduce(data.view(), sum.location()); });
    data.expect(elements_of(iota(20000)));
    sum.expect({{19999 * 20000 / 2}});
}

TEST("guest: a preamble sees what shaders have written to an image or an atomic counter")
{
    const Predicate reads_both("x < imageLoad(bar, ivec2(0)).x + atomicCounter(more)",
                               "layout(binding = 0, r32ui) readonly uniform uimage2D bar;"
                               "layout(binding = 0) uniform atomic_uint more;");
    GLuint image = 0;
    glGenTextures(1, &image);
    glBindTexture(GL_TEXTURE_2D, image);
    glTexStorage2D(GL_TEXTURE_2D, 1, GL_R32UI, 1, 1);
    glTexSubImage2D(GL_TEXTURE_2D, 0, 0, 0, 1, 1, GL_RED_INTEGER, GL_UNSIGNED_INT, Words{30}.data());
    glBindImageTexture(0, image, 0, GL_FALSE, 0, GL_READ_ONLY, GL_R32UI);
    const ShaderStorageBuffer counter(Words{4});
    glBindBufferBase(GL_ATOMIC_COUNTER_BUFFER, 0, counter.handle());

    // Mesa forgives a missing barrier, so its bits are checked.
    GLbitfield barriers = 0;
    const Hook<glMemoryBarrier> note = [&](GLbitfield bits) { glMemoryBarrier(barriers = bits); };
    const Hook<glDispatchCompute> check = [&](auto... groups)
    {
        CHECK((barriers & GL_SHADER_IMAGE_ACCESS_BARRIER_BIT) != 0);
        CHECK((barriers & GL_ATOMIC_COUNTER_BARRIER_BIT) != 0);
        glDispatchCompute(groups...);
    };
    Operand count("count", DataType_Uint, dense, 1);
    run([&] { return CountIf(DataType_Uint, reads_both, config())(View::counting(100), count.location()); });
    count.expect({{34}});
    glDeleteTextures(1, &image);
}

TEST("guest: the engine's pending GL error is still there afterwards")
{
    const ShaderStorageBuffer keys(iota(20000));
    glEnable(GL_TRIANGLES);
    CHECK(RadixSort(DataType_Uint, DataType_Uint, config())(View(keys.handle(), 20000)));
    CHECK(glGetError() == GL_INVALID_ENUM);
}

TEST("guest: a debug stack that is full, or nearly, keeps its depth")
{
    RadixSort sort(DataType_Uint, DataType_Uint, config());
    const GLuint outermost = bound(GL_DEBUG_GROUP_STACK_DEPTH);
    const GLuint most = bound(GL_MAX_DEBUG_GROUP_STACK_DEPTH);
    for (GLuint groups = 1; groups < most; ++groups)
    {
        glPushDebugGroup(GL_DEBUG_SOURCE_APPLICATION, 0, -1, "the engine's");
        Operand keys("keys", DataType_Uint, dense, elements_of({2, 0, 1}));
        CHECK(sort(keys.view()));
        keys.expect(elements_of({0, 1, 2}));
        CHECK(glGetError() == GL_NO_ERROR);
        CHECK(bound(GL_DEBUG_GROUP_STACK_DEPTH) == outermost + groups);
    }
    for (GLuint groups = 1; groups < most; ++groups)
        glPopDebugGroup();
}

TEST("guest: first calls send a debug callback nothing above a notification")
{
    // A text that no cache has seen, so that the compiler does run.
    const OwnPool from_source;
    const SourceEdit fresh([](std::string& source) { source += "\n// " + std::to_string(std::random_device()()); });
    const ShaderStorageBuffer buffer(iota(1000));
    const View in(buffer.handle(), 400);
    const View out = in.at(1600);
    const Location count(buffer.handle(), 3200);

    std::vector<std::string> messages;
    const GLDEBUGPROC listen =
        [](GLenum, GLenum, GLuint, GLenum severity, GLsizei, const GLchar* text, const void* list)
    {
        if (severity != GL_DEBUG_SEVERITY_NOTIFICATION)
            static_cast<std::vector<std::string>*>(const_cast<void*>(list))->emplace_back(text);
    };
    glDebugMessageCallback(listen, &messages);
    glEnable(GL_DEBUG_OUTPUT);
    glEnable(GL_DEBUG_OUTPUT_SYNCHRONOUS);
    run([&] { return RadixSort(DataType_Uint, DataType_Uint, config())(in, out); });
    run([&] { return Reduce(DataType_Uint, ReduceOperator_Sum, config())(in, count); });
    run([&] { return Compact(DataType_Uint, Predicate("x > 9u"), config())(in, out, count); });
    glDisable(GL_DEBUG_OUTPUT_SYNCHRONOUS);
    glDisable(GL_DEBUG_OUTPUT);
    glDebugMessageCallback(nullptr, nullptr);
    CHECK(messages == std::vector<std::string>{});
}

TEST_NEEDING("buffer storage", glBufferStorage != nullptr, "guest: a persistently mapped buffer is welcome")
{
    const Words input = {2, 0, 1};
    const GLbitfield access = GL_MAP_READ_BIT | GL_MAP_PERSISTENT_BIT;
    GLuint buffer = 0;
    glGenBuffers(1, &buffer);
    glBindBuffer(GL_ARRAY_BUFFER, buffer);
    glBufferStorage(GL_ARRAY_BUFFER, 12, input.data(), access);
    const auto* keys = static_cast<const uint32_t*>(glMapBufferRange(GL_ARRAY_BUFFER, 0, 12, access));

    run([&] { return RadixSort(DataType_Uint, DataType_Uint, config())(View(buffer, 3)); });
    glFinish();
    CHECK(Words(keys, keys + 3) == Words{0, 1, 2});
    glDeleteBuffers(1, &buffer);
}

TEST("guest: Config can narrow the exit barriers and skip the restoring of state")
{
    Operand keys("keys", DataType_Uint, dense, elements_of({2, 0, 1}));
    Config narrow = config();
    narrow.exit_barriers = GL_BUFFER_UPDATE_BARRIER_BIT;
    const Trace trace = record([&] { return RadixSort(DataType_Uint, DataType_Uint, narrow)(keys.view()); });
    CHECK(trace.exit_barriers == GL_BUFFER_UPDATE_BARRIER_BIT);

    Config careless = config();
    careless.restore_state = false;
    RadixSort sort(DataType_Uint, DataType_Uint, careless);
    CHECK(sort(keys.view(), {Order::Descending}));
    CHECK(bound(GL_CURRENT_PROGRAM) != 0);
    glUseProgram(0);
    keys.expect(elements_of({2, 1, 0}));
}

SHORT_TEST("guest: the path follows the driver, unless Config forces the portable one")
{
    in_every_mode();
    const Path expected = current_mode() == Mode::Portable ? Path::Portable : Path::Tuned;
    CHECK(RadixSort(DataType_Uint, DataType_Uint, config()).path() == expected);
}

TEST("guest: a functor that is never called makes no GL call")
{
    const Trace trace = run(
        []
        {
            const Reduce reduce(DataType_Uint, ReduceOperator_Sum);
            const BlellochScan scan(DataType_Uint);
            const RadixSort sort;
            const CountIf count_if(DataType_Uint, Predicate("true"));
            const Compact compact(DataType_Uint, Predicate("true"));
            const ReduceByKey by_key(DataType_Uint, DataType_Uint, ReduceOperator_Sum);
            const Copy copy(DataType_Uint);
            return sort.scratch_bytes() == 0;
        });
    CHECK(trace.gl_calls == 0);
}
} // namespace test
