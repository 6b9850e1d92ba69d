#include "kernel.hpp"

#include <glad/gl.h>

#include <cstdio>
#include <cstdlib>
#include <cstring>
#include <ctime>
#include <filesystem>
#include <fstream>
#include <iomanip>
#include <random>
#include <regex>
#include <sstream>
#include <stdexcept>
#include <utility>

namespace kernels
{
namespace
{
/// Replaces one of glad's function pointers while it lives: by default, with a function that does nothing.
template <typename... Arguments>
class Replacement
{
public:
    using Function = void(GLAD_API_PTR*)(Arguments...);

    explicit Replacement(
        Function& pointer, Function with = [](Arguments...) {})
        : m_pointer(pointer), m_real(std::exchange(pointer, with))
    {
    }
    Replacement(const Replacement&) = delete;
    Replacement& operator=(const Replacement&) = delete;
    ~Replacement() { m_pointer = m_real; }

private:
    Function& m_pointer;
    Function m_real;
};

std::vector<Kernel> caught;
PFNGLOBJECTLABELPROC set_label = nullptr;

// glu labels a program "glu NAME HASH/TAG" before it gives it any text.
void GLAD_API_PTR note_label(GLenum kind, GLuint name, GLsizei length, const GLchar* label)
{
    set_label(kind, name, length, label);
    static const std::regex pattern("glu (\\S+) ([0-9a-f]{16})/.*");
    if (std::cmatch match; kind == GL_PROGRAM && std::regex_match(label, match, pattern))
        caught.push_back({match[1], match[2], {}});
}

void GLAD_API_PTR note_source(GLuint, GLsizei count, const GLchar* const* pieces, const GLint* lengths)
{
    std::string& text = caught.at(caught.size() - 1).text;
    for (GLsizei i = 0; i < count; ++i)
        text.append(pieces[i], lengths ? static_cast<size_t>(lengths[i]) : std::strlen(pieces[i]));
}

void GLAD_API_PTR claim_success(GLuint, GLenum, GLint* status)
{
    *status = GL_TRUE;
}

void GLAD_API_PTR note_message(GLenum, GLenum, GLuint, GLenum, GLsizei, const GLchar* message, const void* messages)
{
    *static_cast<std::stringstream*>(const_cast<void*>(messages)) << message << '\n';
}
} // namespace

std::vector<Kernel> catch_kernels(const std::function<void()>& calls)
{
    set_label = glObjectLabel;
    const Replacement label(glObjectLabel, note_label);
    const Replacement source(glShaderSource, note_source);
    const Replacement compile(glCompileShader);
    const Replacement compiled(glGetShaderiv, claim_success);
    const Replacement link(glLinkProgram);
    const Replacement linked(glGetProgramiv, claim_success);
    const Replacement use(glUseProgram);
    const Replacement arguments(glUniform4uiv);
    const Replacement dispatch(glDispatchCompute);
    calls();
    return std::exchange(caught, {});
}

Kernel read_kernel(const std::string& path)
{
    std::ostringstream text;
    if (!(text << std::ifstream(path).rdbuf()))
        throw std::invalid_argument(path + " is empty or cannot be read");
    std::ostringstream hash;
    hash << std::hex << std::setfill('0') << std::setw(16) << std::hash<std::string>()(text.str());
    return {std::filesystem::path(path).stem().string(), hash.str(), text.str()};
}

std::string with_line_directives(const std::string& text)
{
    static const std::regex marker("//# (.*):([0-9]+)");
    // A directive inside a branch that is not taken has no effect, so the place is stated again where one ends.
    static const std::regex end_of_branch("\\s*#\\s*(elif|else|endif)\\b.*");

    std::istringstream lines(text);
    std::ostringstream result;
    std::string file;
    int number = 1;
    for (std::string line; std::getline(lines, line);)
    {
        std::smatch place;
        if (std::regex_match(line, place, marker))
        {
            file = place[1];
            number = std::stoi(place[2]);
        }
        else
        {
            result << line << '\n';
            ++number;
        }
        if (line.rfind("#version", 0) == 0)
            result << "#extension GL_GOOGLE_cpp_style_line_directive : require\n";
        else if (!place.empty() || std::regex_match(line, end_of_branch))
            result << "#line " << number << " \"" << file << "\"\n";
    }
    return result.str();
}

bool validate(const Kernel& kernel)
{
    const auto file = std::filesystem::temp_directory_path() / ("glu_" + std::to_string(std::random_device()()));
    std::ofstream(file) << with_line_directives(kernel.text);
    std::printf("\n");
    std::fflush(stdout);
    const int status = std::system(("glslangValidator --stdin -S comp < \"" + file.string() + '"').c_str());
    std::filesystem::remove(file);
    return status == 0;
}

bool build(const Kernel& kernel)
{
    // With synchronous output, Mesa's hardware drivers finish the code inside glLinkProgram and report its statistics.
    std::stringstream messages;
    glDebugMessageCallback(note_message, &messages);
    glDebugMessageControl(GL_DONT_CARE, GL_DONT_CARE, GL_DONT_CARE, 0, nullptr, GL_TRUE);
    glEnable(GL_DEBUG_OUTPUT_SYNCHRONOUS);
    glEnable(GL_DEBUG_OUTPUT);

    const std::clock_t start = std::clock();
    const GLuint program = glCreateProgram();
    const GLuint shader = glCreateShader(GL_COMPUTE_SHADER);
    const char* source = kernel.text.c_str();
    glShaderSource(shader, 1, &source, nullptr);
    glCompileShader(shader);
    glAttachShader(program, shader);
    glDeleteShader(shader);
    glLinkProgram(program);
    GLint linked = GL_FALSE;
    glGetProgramiv(program, GL_LINK_STATUS, &linked);
    std::printf(" %.2f s\n", static_cast<double>(std::clock() - start) / CLOCKS_PER_SEC);

    glDeleteProgram(program);
    glDisable(GL_DEBUG_OUTPUT);
    for (std::string line; std::getline(messages, line);)
    {
        if (!line.empty())
            std::printf("    %s\n", line.c_str());
    }
    std::fflush(stdout);
    return linked == GL_TRUE;
}
} // namespace kernels
