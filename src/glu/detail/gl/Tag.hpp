#pragma once

#include "../base/platform.hpp"

GLU_COMPUTE_BEGIN
namespace detail
{

// OpenGL cannot tell which context is current, and contexts reuse names. So glu gives each of its objects a unique
// debug label. Before it relies on a name, such as to delete it, glu checks that the object still has that label.
class Tag
{
public:
    Tag() = default;

    // `kind` is GL_PROGRAM, GL_BUFFER or GL_SAMPLER.
    Tag(GLenum kind, GLuint name, const char* title) : m_kind(kind), m_name(name)
    {
        // The address tells this counter from that of another loader or library.
        static std::atomic<unsigned> serial{0};
        std::snprintf(m_label, sizeof m_label, "%s/%p/%u", title, static_cast<void*>(&serial), ++serial);
        GLU_COMPUTE_GL(glObjectLabel(kind, name, -1, m_label));
    }

    // Whether the object is in the current context.
    [[nodiscard]] bool is_here() const
    {
        if (m_name == 0 || exists() != GL_TRUE)
            return false;
        Label label{};
        GLU_COMPUTE_GL(glGetObjectLabel(m_kind, m_name, sizeof label, nullptr, label));
        return std::strcmp(label, m_label) == 0;
    }

private:
    using Label = char[96];

    [[nodiscard]] GLboolean exists() const
    {
        if (m_kind == GL_SAMPLER)
            return GLU_COMPUTE_GL(glIsSampler(m_name));
        return m_kind == GL_PROGRAM ? GLU_COMPUTE_GL(glIsProgram(m_name)) : GLU_COMPUTE_GL(glIsBuffer(m_name));
    }

    GLenum m_kind = GL_PROGRAM;
    GLuint m_name = 0;
    Label m_label{};
};

} // namespace detail
GLU_COMPUTE_END
