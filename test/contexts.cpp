// Several contexts in one process. Only EGL makes them here.
#ifdef __linux__
#include "harness/checks.hpp"
#include "harness/hook.hpp"

#define EGL_NO_X11
#include <EGL/egl.h>
#include <EGL/eglext.h>

#include <set>
#include <thread>

namespace test
{
namespace
{
bool has_egl()
{
    return eglGetCurrentContext() != EGL_NO_CONTEXT;
}

bool has_es()
{
    return has_egl() && std::strstr(eglQueryString(eglGetCurrentDisplay(), EGL_CLIENT_APIS), "OpenGL_ES") != nullptr;
}

/// Current from its construction. Afterwards the tests' own context is.
class OtherContext
{
public:
    enum Kind
    {
        Apart,
        Sharing,
        Es
    };

    explicit OtherContext(Kind kind = Apart)
    {
        driver().context->set_current(true);
        m_display = eglGetCurrentDisplay();
        EGLContext shared = kind == Sharing ? eglGetCurrentContext() : EGL_NO_CONTEXT;
        const EGLint version[] = {EGL_CONTEXT_MAJOR_VERSION, kind == Es ? 3 : 4, EGL_CONTEXT_MINOR_VERSION,
                                  kind == Es ? 1 : 3, EGL_NONE};
        eglBindAPI(kind == Es ? EGL_OPENGL_ES_API : EGL_OPENGL_API);
        m_context = eglCreateContext(m_display, EGL_NO_CONFIG_KHR, shared, version);
        eglBindAPI(EGL_OPENGL_API);
        CHECK(m_context != EGL_NO_CONTEXT);
        enter();
    }
    OtherContext(const OtherContext&) = delete;
    OtherContext& operator=(const OtherContext&) = delete;

    ~OtherContext()
    {
        driver().context->set_current(true);
        eglDestroyContext(m_display, m_context);
    }

    void enter() const { eglMakeCurrent(m_display, EGL_NO_SURFACE, EGL_NO_SURFACE, m_context); }

private:
    EGLDisplay m_display;
    EGLContext m_context;
};

void check_sorts(RadixSort& sort)
{
    const ShaderStorageBuffer keys(Words{3, 1, 2});
    run([&] { return sort(View(keys.handle(), 3)); });
    CHECK(keys.get_data<uint32_t>() == Words{1, 2, 3});
}

RadixSort new_sorter()
{
    return RadixSort(DataType_Uint, DataType_Uint, config());
}

size_t programs_here()
{
    size_t programs = 0;
    for (GLuint name = 1; name < 1000; ++name)
        programs += glIsProgram(name);
    return programs;
}
} // namespace

TEST_NEEDING("EGL", has_egl(), "contexts: a functor that outlives its context touches no name of the next")
{
    const ForeignNames names;
    std::array<std::optional<RadixSort>, 3> survivors;
    {
        const OtherContext first;
        for (auto& survivor : survivors)
            check_sorts(survivor.emplace(new_sorter()));
    }
    const OtherContext second;
    std::vector<ShaderStorageBuffer> buffers;
    std::vector<GLuint> programs;
    for (int i = 0; i < 10; ++i)
    {
        buffers.emplace_back(Words{5, 4});
        programs.push_back(glCreateProgram());
    }

    check_refused(ErrorCode::NoContext, {"another context", "release"},
                  [&] { return (*survivors[0])(View(buffers.back().handle(), 2)); });
    survivors[0].reset();
    survivors[1]->release();
    *survivors[2] = new_sorter();
    check_sorts(*survivors[1]);
    check_sorts(*survivors[2]);
    survivors = {};
    release_pooled_programs();

    for (const ShaderStorageBuffer& buffer : buffers)
        CHECK(buffer.get_data<uint32_t>() == Words{5, 4});
    for (const GLuint program : programs)
        CHECK(glIsProgram(program) == GL_TRUE);
    CHECK(programs_here() == programs.size());
}

TEST_NEEDING("EGL", has_egl(), "contexts: each has a pool of its own")
{
    const ForeignNames names;
    const size_t kinds = 4;
    const OwnPool pool;
    pool.limit_idle_programs(kinds);
    const auto frame = [&]
    {
        for (size_t words = 1; words <= kinds; ++words)
            Copy(4 * words, config()).reserve(1);
        return true;
    };
    const std::array<OtherContext, 2> contexts;
    for (const size_t links : {kinds, size_t{0}})
        for (const OtherContext& context : contexts)
        {
            context.enter();
            CHECK(run(frame).links == links);
        }
    for (const OtherContext& context : contexts)
    {
        context.enter();
        CHECK(programs_here() == kinds);
        release_pooled_programs();
        CHECK(programs_here() == 0);
    }
}

TEST_NEEDING("EGL", has_egl(), "contexts: a functor rehearsed in a sharing context is warm in this one")
{
    RadixSort sort = new_sorter();
    const ShaderStorageBuffer keys(Words{3, 1, 2});
    const ShaderStorageBuffer values(Words{0, 1, 2});
    const OtherContext loader(OtherContext::Sharing);
    run([&] { return sort.reserve(3); });
    glFinish();

    driver().context->set_current(true);
    check_warm(run([&] { return sort(keys.handle(), values.handle(), 3); }));
    CHECK(values.get_data<uint32_t>() == Words{1, 2, 0});
    sort.release(); // Zink 26.2 crashes if a context goes while one of its programs still compiles.
}

// The threads take turns here, as the recorder needs. integration/programs/threads.cpp runs them side by side.
TEST_NEEDING("EGL", has_egl(), "contexts: functors share a program unless they could run at the same time")
{
    std::set<GLuint> programs;
    const Hook<glDispatchCompute> note = [&](auto... groups)
    {
        programs.insert(bound(GL_CURRENT_PROGRAM));
        glDispatchCompute(groups...);
    };
    const ShaderStorageBuffer buffer(iota(8));
    const auto call = [&](Copy& copy) { CHECK(copy(View(buffer.handle(), 4), View(buffer.handle(), 4).at(16))); };

    for (const std::string rehearsed : {"nowhere", "here", "on threads of their own", "by a call here"})
        for (const size_t contexts : {1, 2})
            for (const bool has_threads : {false, true})
            {
                INFO("rehearsed ", rehearsed, ", in ", contexts, " contexts, on threads: ", has_threads);
                release_pooled_programs();
                std::array<OtherContext, 2> sharing{OtherContext(OtherContext::Sharing),
                                                    OtherContext(OtherContext::Sharing)};
                driver().context->set_current(true);
                const auto as_user = [&](size_t n, const std::function<void()>& work)
                {
                    driver().context->set_current(false);
                    const auto in_context = [&]
                    {
                        sharing[n % contexts].enter();
                        work();
                        driver().context->set_current(false);
                    };
                    has_threads ? std::thread(in_context).join() : in_context();
                    driver().context->set_current(true);
                };
                std::array<Copy, 2> copies{Copy(DataType_Uint, config()), Copy(DataType_Uint, config())};
                for (const size_t n : {0, 1})
                    if (rehearsed == "here")
                        CHECK(copies[n].reserve(4));
                    else if (rehearsed == "on threads of their own")
                        as_user(n, [&] { CHECK(copies[n].reserve(4)); });
                    else if (rehearsed == "by a call here")
                    {
                        sharing[0].enter();
                        call(copies[n]);
                    }

                programs.clear();
                for (const size_t n : {0, 1})
                    as_user(n, [&] { call(copies[n]); });
                CHECK(programs.size() == (has_threads ? contexts : 1));
            }
}

TEST_NEEDING("EGL", has_egl(), "contexts: a binding whose buffer a sharing context has deleted ends up empty")
{
    for (const bool is_warm : {false, true})
    {
        RadixSort sort = new_sorter();
        if (is_warm)
            check_sorts(sort);
        const ShaderStorageBuffer keys(Words{3, 1, 2});
        {
            std::optional<ShaderStorageBuffer> engines(std::in_place, 64);
            for (GLuint index = 0; index < 8; ++index)
                glBindBufferBase(GL_SHADER_STORAGE_BUFFER, index, index == 0 ? engines->handle() : 0);
            glBindBuffer(GL_SHADER_STORAGE_BUFFER, engines->handle());
            const OtherContext sharing(OtherContext::Sharing);
            engines.reset();
        }
        CHECK(sort(View(keys.handle(), 3)));
        CHECK(glGetError() == GL_NO_ERROR);
        GLint bound = -1;
        glGetIntegeri_v(GL_SHADER_STORAGE_BUFFER_BINDING, 0, &bound);
        CHECK(bound == 0);
        CHECK(keys.get_data<uint32_t>() == Words{1, 2, 3});
    }
}

TEST_NEEDING("EGL", has_egl(), "contexts: so does a texture unit whose texture and sampler it has deleted")
{
    const Texture input(GL_R32UI, 1, 1, GL_RED_INTEGER, GL_UNSIGNED_INT, Words{7}.data());
    const ShaderStorageBuffer out(4);
    Copy copy(DataType_Uint, config());
    const auto call = [&] { return copy(View::of_texture(input.name(), 1, 1), View(out.handle(), 1)); };
    run(call);

    GLuint texture = 0;
    GLuint sampler = 0;
    glGenTextures(1, &texture);
    glGenSamplers(1, &sampler);
    glActiveTexture(GL_TEXTURE0 + detail::first_texture_unit);
    glBindTexture(GL_TEXTURE_2D, texture);
    glBindSampler(detail::first_texture_unit, sampler);
    {
        const OtherContext sharing(OtherContext::Sharing);
        glDeleteTextures(1, &texture);
        glDeleteSamplers(1, &sampler);
    }
    CHECK(call());
    CHECK(glGetError() == GL_NO_ERROR);
    CHECK(bound(GL_TEXTURE_BINDING_2D) == 0);
    CHECK(bound(GL_SAMPLER_BINDING) == 0);
    glActiveTexture(GL_TEXTURE0);
}

TEST_NEEDING("OpenGL ES through EGL", has_es(), "contexts: one of OpenGL ES is named as such")
{
    std::string message;
    Config listening;
    listening.on_error = [&](const Error& error) { message = error.message; };
    const OtherContext es(OtherContext::Es);
    CHECK(!RadixSort(DataType_Uint, DataType_Uint, listening)(View(1, 3)));
    CHECK(message.find("is OpenGL ES") != std::string::npos);
}
} // namespace test
#endif
