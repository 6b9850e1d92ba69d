#include "recorder.hpp"

#include "driver.hpp"
#include "hook.hpp"

#include <algorithm>
#include <cstdlib>
#include <map>
#include <set>
#include <string_view>

namespace test
{
namespace
{
/// All of OpenGL 4.3 that the library has reason to call.
const std::set<std::string_view> permitted_functions = {"glAttachShader",
                                                        "glBindBuffer",
                                                        "glBindBufferBase",
                                                        "glBindBufferRange",
                                                        "glBufferData",
                                                        "glClearBufferSubData",
                                                        "glCompileShader",
                                                        "glCreateProgram",
                                                        "glCreateShader",
                                                        "glDeleteBuffers",
                                                        "glDeleteProgram",
                                                        "glDeleteShader",
                                                        "glDispatchCompute",
                                                        "glGenBuffers",
                                                        "glGetBufferParameteri64v",
                                                        "glGetInteger64i_v",
                                                        "glGetInteger64v",
                                                        "glGetIntegeri_v",
                                                        "glGetIntegerv",
                                                        "glGetObjectLabel",
                                                        "glGetProgramInfoLog",
                                                        "glGetProgramiv",
                                                        "glGetShaderInfoLog",
                                                        "glGetShaderiv",
                                                        "glGetString",
                                                        "glGetStringi",
                                                        "glIsBuffer",
                                                        "glIsProgram",
                                                        "glLinkProgram",
                                                        "glMemoryBarrier",
                                                        "glObjectLabel",
                                                        "glPopDebugGroup",
                                                        "glPushDebugGroup",
                                                        "glShaderSource",
                                                        "glShaderStorageBlockBinding",
                                                        "glUseProgram",
                                                        "glGetProgramInterfaceiv",
                                                        "glGetProgramResourceiv",
                                                        "glGetProgramResourceName"};

/// Those for texture views.
const std::set<std::string_view> texture_functions = {
    "glActiveTexture",          "glBindSampler",       "glBindTexture",  "glDeleteSamplers", "glGenSamplers",
    "glGetTexLevelParameteriv", "glGetTexParameteriv", "glIsSampler",    "glIsTexture",      "glSamplerParameteri",
    "glBindImageTexture",       "glProgramUniform1i",  "glTexParameteri"};

struct Extent
{
    size_t begin;
    size_t end;
};

struct Recording
{
    Trace trace;
    Device limits = device();
    GLint group_depth = 0;
    std::vector<GLuint> scratch;
};

thread_local Recording* recording = nullptr; // the driver's threads allocate too
thread_local int gl_call_depth = 0;
std::string_view latest_function;
size_t queries = 0;
std::map<GLuint, Extent> extents;
std::set<GLuint> buffers;
std::set<GLuint> programs_and_shaders;

bool is_permitted(std::string_view function)
{
    const auto starts_with = [&](std::string_view start) { return function.substr(0, start.size()) == start; };
    // OpenGL 4.4 can bind a texture of any target. Before that, a failed bind tells, and its error is taken back.
    const char* target_query = driver().device.version >= 44 ? "glBindTextures" : "glGetError";
    return permitted_functions.count(function) != 0 || starts_with("glUniform") || starts_with("glGetUniform") ||
           texture_functions.count(function) != 0 || function == target_query ||
           (function == "glDispatchComputeIndirect" && recording->limits.compiles_at_dispatch);
}

GLint get_integer(GLenum name)
{
    GLint value = 0;
    glGetIntegerv(name, &value);
    return value;
}

std::string label_of(GLenum kind, GLuint name)
{
    char label[256] = {};
    glGetObjectLabel(kind, name, sizeof(label), nullptr, label);
    return label;
}

std::vector<GLint64> engine_state()
{
    std::vector<GLint64> state;
    for (const GLenum name : {GL_CURRENT_PROGRAM, GL_SHADER_STORAGE_BUFFER_BINDING, GL_DISPATCH_INDIRECT_BUFFER_BINDING,
                              GL_COPY_READ_BUFFER_BINDING, GL_COPY_WRITE_BUFFER_BINDING, GL_UNIFORM_BUFFER_BINDING,
                              GL_ARRAY_BUFFER_BINDING, GL_DEBUG_GROUP_STACK_DEPTH})
        state.push_back(get_integer(name));
    for (GLuint index = 0; index < 16; ++index)
        for (const GLenum name :
             {GL_SHADER_STORAGE_BUFFER_BINDING, GL_SHADER_STORAGE_BUFFER_START, GL_SHADER_STORAGE_BUFFER_SIZE})
            glGetInteger64i_v(name, index, &state.emplace_back());

    for (GLuint unit = 0; unit < 2; ++unit)
        for (const GLenum name : {GL_IMAGE_BINDING_NAME, GL_IMAGE_BINDING_LEVEL, GL_IMAGE_BINDING_LAYERED,
                                  GL_IMAGE_BINDING_LAYER, GL_IMAGE_BINDING_ACCESS, GL_IMAGE_BINDING_FORMAT})
            state.push_back(detail::get_integer(name, unit));

    const GLint active = get_integer(GL_ACTIVE_TEXTURE);
    for (const GLuint unit : {0, 76, 77, 78, 79})
    {
        glActiveTexture(GL_TEXTURE0 + unit);
        state.insert(state.end(), {active, get_integer(GL_SAMPLER_BINDING)});
        for (const detail::TextureTarget& target : detail::texture_targets)
            state.push_back(get_integer(target.binding));
    }
    glActiveTexture(static_cast<GLenum>(active));
    return state;
}

void check_blocks_of(GLuint program)
{
    GLint blocks = 0;
    glGetProgramInterfaceiv(program, GL_SHADER_STORAGE_BLOCK, GL_ACTIVE_RESOURCES, &blocks);

    std::set<GLint> taken;
    for (GLuint block = 0; block < static_cast<GLuint>(blocks); ++block)
    {
        const GLenum property = GL_BUFFER_BINDING;
        GLint binding = 0;
        glGetProgramResourceiv(program, GL_SHADER_STORAGE_BLOCK, block, 1, &property, 1, nullptr, &binding);
        CHECK_MESSAGE(taken.insert(binding).second, "two blocks share binding ", binding);

        GLint buffer = 0;
        GLint64 start = 0;
        GLint64 size = 0;
        glGetIntegeri_v(GL_SHADER_STORAGE_BUFFER_BINDING, static_cast<GLuint>(binding), &buffer);
        glGetInteger64i_v(GL_SHADER_STORAGE_BUFFER_START, static_cast<GLuint>(binding), &start);
        glGetInteger64i_v(GL_SHADER_STORAGE_BUFFER_SIZE, static_cast<GLuint>(binding), &size);
        const Extent bound = {static_cast<size_t>(start), static_cast<size_t>(start + size)};
        const size_t alignment = recording->limits.offset_alignment;

        INFO("binding ", binding);
        CHECK(bound.begin % alignment == 0);
        CHECK(bound.end - bound.begin <= recording->limits.max_block_bytes);
        if (const auto operand = extents.find(static_cast<GLuint>(buffer)); operand != extents.end())
        {
            CHECK_MESSAGE(size != 0, "a whole buffer is bound");
            CHECK(bound.begin >= operand->second.begin / alignment * alignment);
            CHECK(bound.end <= operand->second.end);
        }
    }
}

void check_shader_of(GLuint program)
{
    std::array<GLuint, 2> shaders{};
    GLsizei count = 0;
    glGetAttachedShaders(program, shaders.size(), &count, shaders.data());
    CHECK(count == 1);

    char log[2048] = {};
    glGetShaderInfoLog(shaders[0], sizeof log, nullptr, log);
    const bool warns = driver().is_software && std::string_view(log).find("warning") != std::string::npos;
    CHECK_MESSAGE(!warns, label_of(GL_PROGRAM, program), ": ", std::string(log));
}

void on_dispatch(GLuint most_groups)
{
    if (recording == nullptr)
        return;
    const auto program = static_cast<GLuint>(get_integer(GL_CURRENT_PROGRAM));
    const std::string label = label_of(GL_PROGRAM, program);
    const std::string kernel = label.substr(0, label.rfind(' ')).erase(0, 4);
    INFO("dispatch ", recording->trace.kernels.size(), ": ", label);

    CHECK(label.substr(0, 4) == "glu ");
    CHECK(get_integer(GL_DEBUG_GROUP_STACK_DEPTH) > recording->group_depth);
    CHECK((recording->trace.exit_barriers & GL_SHADER_STORAGE_BARRIER_BIT) != 0);
    CHECK(most_groups <= recording->limits.max_groups);
    check_blocks_of(program);

    recording->trace.kernels.push_back(kernel);
    recording->trace.exit_barriers = 0;
}

void hook_passes()
{
    static Hook<glDispatchCompute> dispatch = [](GLuint x, GLuint y, GLuint z)
    {
        on_dispatch(std::max({x, y, z}));
        glDispatchCompute(x, y, z);
    };
    static Hook<glBindBufferRange> bind = [](GLenum target, GLuint index, auto... range)
    {
        if (recording != nullptr && gl_call_depth != 0)
            CHECK(index < recording->limits.storage_blocks);
        glBindBufferRange(target, index, range...);
    };
    static Hook<glClearBufferSubData> clear = [](auto... arguments)
    {
        if (recording != nullptr)
            CHECK((recording->trace.exit_barriers & GL_BUFFER_UPDATE_BARRIER_BIT) != 0);
        glClearBufferSubData(arguments...);
    };
    static Hook<glLinkProgram> link = [](GLuint program)
    {
        if (recording != nullptr && !label_of(GL_PROGRAM, program).empty()) // A probe has none, and never runs.
            check_shader_of(program);
        glLinkProgram(program);
    };
    static Hook<glGetObjectLabel> get_label = [](GLenum kind, auto... arguments)
    {
        if (recording != nullptr && kind == GL_PROGRAM && latest_function == "glGetObjectLabel")
            ++recording->trace.programs_fetched;
        glGetObjectLabel(kind, arguments...);
    };
    static Hook<glMemoryBarrier> barrier = [](GLbitfield bits)
    {
        if (recording != nullptr)
            recording->trace.exit_barriers |= bits;
        glMemoryBarrier(bits);
    };
}

void hook_names()
{
    static Hook<glGenBuffers> gen_buffers = [](GLsizei count, GLuint* names)
    {
        glGenBuffers(count, names);
        buffers.insert(names, names + count);
        if (recording != nullptr)
            recording->scratch.insert(recording->scratch.end(), names, names + count);
    };
    static Hook<glDeleteBuffers> delete_buffers = [](GLsizei count, const GLuint* names)
    {
        for (GLsizei i = 0; i < count; ++i)
        {
            buffers.erase(names[i]);
            extents.erase(names[i]);
        }
        glDeleteBuffers(count, names);
    };
    static Hook<glCreateProgram> create_program = [] { return *programs_and_shaders.insert(glCreateProgram()).first; };
    static Hook<glCreateShader> create_shader = [](GLenum stage)
    { return *programs_and_shaders.insert(glCreateShader(stage)).first; };
    static Hook<glDeleteProgram> delete_program = [](GLuint name)
    {
        programs_and_shaders.erase(name);
        glDeleteProgram(name);
    };
    static Hook<glDeleteShader> delete_shader = [](GLuint name)
    {
        programs_and_shaders.erase(name);
        glDeleteShader(name);
    };
}
} // namespace

GlCall::GlCall(const char* text)
{
    ++gl_call_depth;
    const std::string_view call = text;
    queries += call.substr(0, 5) == "glGet" || call.substr(0, 4) == "glIs" ? 1 : 0;
    if (recording == nullptr)
        return;
    const std::string_view function = call.substr(0, call.find('('));
    latest_function = function;
    if (!is_permitted(function))
        FAIL_CHECK("the library calls ", std::string(function));

    Trace& trace = recording->trace;
    ++trace.gl_calls;
    trace.programs_fetched += function == "glCreateProgram" ? 1 : 0;
    trace.links += function == "glLinkProgram" ? 1 : 0;
    trace.clears += function == "glClearBufferSubData" ? 1 : 0;
    trace.buffer_allocations += function == "glBufferData" ? 1 : 0;
}

GlCall::~GlCall()
{
    --gl_call_depth;
}

bool admit_heap_allocation()
{
    if (recording != nullptr && gl_call_depth == 0)
        ++recording->trace.heap_allocations;
    return true;
}

bool Trace::ran(const std::string& kernel) const
{
    return std::find(kernels.begin(), kernels.end(), kernel) != kernels.end();
}

size_t Trace::times_run(const std::string& kernel) const
{
    auto runs = kernels;
    return static_cast<size_t>(std::count(runs.begin(), std::unique(runs.begin(), runs.end()), kernel));
}

Trace record(const std::function<bool()>& call)
{
    INFO("mode: ", doctest::String(name_of(current_mode())));
    const std::vector<GLint64> state_before = engine_state();
    Recording current;
    current.group_depth = get_integer(GL_DEBUG_GROUP_STACK_DEPTH);

    recording = &current;
    current.trace.succeeded = call();
    recording = nullptr;

    for (const GLuint buffer : current.scratch)
        if (glIsBuffer(buffer) == GL_TRUE)
            CHECK(label_of(GL_BUFFER, buffer).substr(0, 4) == "glu ");
    CHECK(engine_state() == state_before);
    CHECK(glGetError() == GL_NO_ERROR);
    return current.trace;
}

Trace run(const std::function<bool()>& call)
{
    Trace trace = record(call);
    CHECK(trace.succeeded);
    for (const Error& error : trace.errors)
        FAIL_CHECK("refused: ", error.message);
    if (!trace.kernels.empty())
        CHECK(trace.exit_barriers == GL_ALL_BARRIER_BITS);
    return trace;
}

void check_refused(ErrorCode code, const std::vector<std::string>& words, const std::function<bool()>& call)
{
    const Trace trace = record(call);
    INFO("a refusal with code ", code, " that mentions ", words);
    CHECK(!trace.succeeded);
    CHECK(trace.kernels.empty());
    CHECK(trace.errors.size() == 1);
    for (const Error& error : trace.errors)
    {
        INFO("message: ", error.message);
        CHECK(error.code == code);
        for (const std::string& word : words)
            CHECK(error.message.find(word) != std::string::npos);
    }
}

size_t count_queries(const std::function<void()>& calls)
{
    const size_t before = queries;
    calls();
    return queries - before;
}

void check_warm(const Trace& trace)
{
    INFO("kernels: ", trace.kernels);
    CHECK(trace.programs_fetched == 0);
    CHECK(trace.buffer_allocations == 0);
    CHECK(trace.heap_allocations == 0);
}

void start_recorder()
{
    hook_passes();
    hook_names();
}

void record_error(const Error& error)
{
    if (recording != nullptr)
        recording->trace.errors.push_back(error);
    else
        FAIL_CHECK("refused: ", error.message);
}

void declare_extent(GLuint buffer, size_t begin, size_t end)
{
    extents[buffer] = {begin, end};
}

ForeignNames::ForeignNames()
    : m_restore(
          [own_buffers = buffers, own_programs = programs_and_shaders, own_extents = std::exchange(extents, {})]
          {
              buffers = own_buffers;
              programs_and_shaders = own_programs;
              extents = own_extents;
          })
{
}

size_t live_buffers()
{
    return buffers.size();
}

size_t live_programs()
{
    return programs_and_shaders.size();
}
} // namespace test
