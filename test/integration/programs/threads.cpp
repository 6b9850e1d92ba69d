// Two functors of one kind sum on two threads at once, in contexts that share their programs.

#include <glad/gl.h>

#include "Reduce.hpp"

#include "host.hpp"

#include <EGL/egl.h>
#include <EGL/eglext.h>

#include <future>

namespace
{
/// Runs `work` on a new thread, in a context that shares this thread's objects.
template <typename Work>
std::future<bool> in_sharing_context(Work work)
{
    EGLDisplay display = eglGetCurrentDisplay();
    const EGLint version[] = {EGL_CONTEXT_MAJOR_VERSION, 4, EGL_CONTEXT_MINOR_VERSION, 3, EGL_NONE};
    EGLContext context = eglCreateContext(display, EGL_NO_CONFIG_KHR, eglGetCurrentContext(), version);
    glFinish();
    return std::async(std::launch::async,
                      [=]
                      {
                          eglBindAPI(EGL_OPENGL_API);
                          const bool passed =
                              eglMakeCurrent(display, EGL_NO_SURFACE, EGL_NO_SURFACE, context) && work();
                          glFinish();
                          eglMakeCurrent(display, EGL_NO_SURFACE, EGL_NO_SURFACE, EGL_NO_CONTEXT);
                          return eglDestroyContext(display, context) && passed;
                      });
}

/// The count is a uniform, so a program that two threads shared would give one of them the other's sum.
bool sums(glu::Reduce& kept, uint32_t count)
{
    constexpr size_t calls = 2000;
    const glu::ShaderStorageBuffer ones(std::vector<uint32_t>(count, 1));
    const glu::ShaderStorageBuffer results(4 * calls);
    for (size_t call = 0; call < calls; ++call)
    {
        // Some calls are by a new functor, which takes a program from the pool and gives it back.
        glu::Reduce brief(glu::DataType_Uint, glu::ReduceOperator_Sum);
        (call % 10 == 9 ? brief : kept)(glu::View(ones.handle(), count), glu::Location(results.handle(), 4 * call));
    }
    return results.get_data<uint32_t>() == std::vector<uint32_t>(calls, count) && glGetError() == GL_NO_ERROR;
}

enum class Rehearsed
{
    Never,
    OnMainThread,
    OnOwnThreads
};

bool passes(host::Loader loader)
{
    bool passed = gladLoadGL(loader) != 0;
    for (const Rehearsed rehearsed : {Rehearsed::Never, Rehearsed::OnMainThread, Rehearsed::OnOwnThreads})
    {
        glu::Reduce first(glu::DataType_Uint, glu::ReduceOperator_Sum);
        glu::Reduce second(glu::DataType_Uint, glu::ReduceOperator_Sum);
        for (glu::Reduce* functor : {&first, &second})
            if (rehearsed == Rehearsed::OnMainThread)
                passed = functor->reserve(100) && passed;
            else if (rehearsed == Rehearsed::OnOwnThreads)
                passed = in_sharing_context([=] { return functor->reserve(100); }).get() && passed;

        std::future<bool> one = in_sharing_context([&] { return sums(first, 30); });
        std::future<bool> other = in_sharing_context([&] { return sums(second, 70); });
        passed = one.get() && passed;
        passed = other.get() && passed;
    }
    return passed;
}

const host::Check check("two threads", passes);
} // namespace
