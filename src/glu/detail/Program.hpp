#pragma once

#include "ProgramPool.hpp"
#include "kernel_source.hpp"

GLU_COMPUTE_BEGIN
namespace detail
{

// One specialisation of a kernel, compiled and linked.
class Program
{
public:
    Program(const Dispatch& dispatch, const Device& device, const UserCode& code)
        : m_kernel(dispatch.kernel), m_symbols(dispatch.symbols.begin(), dispatch.symbols.end()),
          m_pooled(device.pool_programs)
    {
        const std::string specialisation = specialisation_of(dispatch, device);
        const std::string user_source = dispatch.links_user_code ? code.source() : "";
        std::snprintf(m_label.data(), m_label.size(), "%s %016llx", m_kernel->name,
                      static_cast<unsigned long long>(hash_of(specialisation + user_source)));
        m_name = m_pooled ? ProgramPool::take(m_label) : 0;
        if (m_name != 0)
            return;

        m_name = GLU_COMPUTE_GL(glCreateProgram());
        ProgramPool::set_label(m_name, m_label);
        if (!build(specialisation, user_source, code))
            erase();
    }

    Program(Program&& other) noexcept
        : m_kernel(other.m_kernel), m_symbols(std::move(other.m_symbols)), m_pooled(other.m_pooled),
          m_label(other.m_label), m_name(std::exchange(other.m_name, 0)), m_failure(std::move(other.m_failure))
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

    [[nodiscard]] bool serves(const Dispatch& dispatch) const
    {
        return m_kernel == dispatch.kernel &&
               std::equal(m_symbols.begin(), m_symbols.end(), dispatch.symbols.begin(), dispatch.symbols.end());
    }

    [[nodiscard]] GLuint name() const { return m_name; }

    // Empty if the program linked. A failed one is kept, so that it is not compiled again on every frame.
    [[nodiscard]] const std::string& failure() const { return m_failure; }

private:
    // FNV-1a.
    static uint64_t hash_of(const std::string& text)
    {
        uint64_t hash = 0xcbf29ce484222325;
        for (const char c : text)
            hash = (hash ^ static_cast<unsigned char>(c)) * 0x100000001b3;
        return hash;
    }

    bool build(const std::string& specialisation, const std::string& user_source, const UserCode& code)
    {
        std::vector<const char*> pieces{specialisation.c_str()};
        for (const char* const* piece = m_kernel->pieces; *piece; ++piece)
            pieces.push_back(*piece);

        const char* subject = code.identity ? "the operator" : "the predicate";
        if (!user_source.empty() && !attach({user_source.c_str()}))
            m_failure = subject + (" does not compile:\n" + m_failure) + code.listing();
        else if (!attach(pieces) || !link())
            m_failure =
                m_kernel->name + (" does not build:\n" + m_failure) + (user_source.empty() ? "" : code.listing());
        else if (!user_source.empty())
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
            if (static_cast<uint32_t>(binding) < max_bindings && std::string_view(name.data()).substr(0, 4) != "glu_")
                append(m_failure, "the preamble's storage block ", name.data(), " has binding ", binding,
                       ", but those below ", max_bindings, " are glu's");
        }
    }

    bool attach(const std::vector<const char*>& pieces)
    {
        const GLuint shader = GLU_COMPUTE_GL(glCreateShader(GL_COMPUTE_SHADER));
        GLint compiled = GL_FALSE;
        GLU_COMPUTE_GL(glShaderSource(shader, static_cast<GLsizei>(pieces.size()), pieces.data(), nullptr));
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

    const Kernel* m_kernel;
    std::vector<Symbol> m_symbols;
    bool m_pooled;
    ProgramPool::Label m_label{};
    GLuint m_name = 0;
    std::string m_failure;
};

} // namespace detail
GLU_COMPUTE_END
