#pragma once

#include "KernelSource.hpp"
#include "ProgramPool.hpp"

GLU_COMPUTE_BEGIN
namespace detail
{

// One specialisation of a kernel, compiled and linked.
class Program
{
public:
    Program(const Dispatch& dispatch, const Device& device)
        : m_key(dispatch.program_key()), m_pooled(device.hooks.pool_programs)
    {
        std::snprintf(m_label.data(), m_label.size(), "%s %016llx", dispatch.kernel->name,
                      static_cast<unsigned long long>(m_key));
        m_name = m_pooled ? ProgramPool::take(m_label) : 0;
        if (m_name != 0)
            return;

        m_name = GLU_COMPUTE_GL(glCreateProgram());
        ProgramPool::set_label(m_name, m_label);
        if (!build(dispatch))
            erase();
    }

    Program(Program&& other) noexcept
        : m_key(other.m_key), m_pooled(other.m_pooled), m_label(other.m_label), m_name(std::exchange(other.m_name, 0)),
          m_failure(std::move(other.m_failure))
    {
    }

    Program& operator=(Program&&) = delete;

    ~Program()
    {
        if (m_name != 0 && m_pooled)
            ProgramPool::give(m_name, m_label);
        else
            erase();
    }

    // Deletes the program, where the destructor would pool it.
    void erase()
    {
        if (m_name != 0)
            GLU_COMPUTE_GL(glDeleteProgram(std::exchange(m_name, 0)));
    }

    [[nodiscard]] uint64_t key() const { return m_key; }
    [[nodiscard]] GLuint name() const { return m_name; }

    // Empty if the program linked. A failed one is kept, so that it is not compiled again on every frame.
    [[nodiscard]] const std::string& failure() const { return m_failure; }

private:
    bool build(const Dispatch& dispatch)
    {
        const KernelSource source(dispatch);
        m_failure = source.fault;
        if (!m_failure.empty() || !attach(source.text) || !link())
            m_failure = joined(dispatch.kernel->name, " does not build:\n", with_origins(m_failure, source.text),
                               source.user_listing);
        else if (dispatch.has_preamble())
            check_user_blocks();
        return m_failure.empty();
    }

    // A block of the user's on one of glu's bindings would read an operand in place of its own buffer.
    void check_user_blocks()
    {
        GLint blocks = 0;
        GLU_COMPUTE_GL(glGetProgramInterfaceiv(m_name, GL_SHADER_STORAGE_BLOCK, GL_ACTIVE_RESOURCES, &blocks));
        for (GLuint block = 0; block < static_cast<GLuint>(blocks) && m_failure.empty(); ++block)
        {
            const GLenum property = GL_BUFFER_BINDING;
            GLint binding = 0;
            Log name{};
            GLU_COMPUTE_GL(
                glGetProgramResourceiv(m_name, GL_SHADER_STORAGE_BLOCK, block, 1, &property, 1, nullptr, &binding));
            GLU_COMPUTE_GL(
                glGetProgramResourceName(m_name, GL_SHADER_STORAGE_BLOCK, block, log_bytes, nullptr, name.data()));
            if (static_cast<uint32_t>(binding) < max_bindings && !starts_with(name.data(), "glu_"))
                append(m_failure, "the preamble's storage block ", name.data(), " has binding ", binding,
                       ", but those below ", max_bindings, " are glu's");
        }
    }

    bool attach(const std::string& source)
    {
        const char* text = source.c_str();
        const GLuint shader = GLU_COMPUTE_GL(glCreateShader(GL_COMPUTE_SHADER));
        GLint compiled = GL_FALSE;
        GLU_COMPUTE_GL(glShaderSource(shader, 1, &text, nullptr));
        GLU_COMPUTE_GL(glCompileShader(shader));
        GLU_COMPUTE_GL(glGetShaderiv(shader, GL_COMPILE_STATUS, &compiled));
        if (compiled == GL_TRUE)
            GLU_COMPUTE_GL(glAttachShader(m_name, shader));
        else
        {
            Log log{};
            GLU_COMPUTE_GL(glGetShaderInfoLog(shader, log_bytes, nullptr, log.data()));
            m_failure = log.data();
        }
        // It lives on while it is attached.
        GLU_COMPUTE_GL(glDeleteShader(shader));
        return compiled == GL_TRUE;
    }

    bool link()
    {
        GLU_COMPUTE_GL(glLinkProgram(m_name));
        if (is_linked(m_name))
            return true;
        Log log{};
        GLU_COMPUTE_GL(glGetProgramInfoLog(m_name, log_bytes, nullptr, log.data()));
        m_failure = log.data();
        return false;
    }

    static constexpr GLsizei log_bytes = 4096;
    using Log = std::array<char, log_bytes>;

    uint64_t m_key;
    bool m_pooled;
    ProgramPool::Label m_label{};
    GLuint m_name = 0;
    std::string m_failure;
};

} // namespace detail
GLU_COMPUTE_END
