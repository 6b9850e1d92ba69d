#pragma once

#include "../base/preprocessor.hpp"
#include "../gl/compiler_threads.hpp"
#include "../gl/uniform_types.hpp"

GLU_COMPUTE_BEGIN
namespace detail
{

// A uniform of a preamble, outside any block, that a linked program reads.
struct Uniform
{
    std::string name; // Without an array's [0].
    UniformType type;
    bool is_array = false;
    std::vector<GLint> locations; // Of each element. A driver may leave out the end of an array, if nothing reads it.
    size_t declared_length = 1;
    std::vector<GLuint> initial; // Empty if it has no initialiser.
    std::vector<GLuint> units;   // Of each element of a sampler or an image.
    bool is_image = false;
};

// OpenGL does not tell an initialiser of zero from none, so this looks for `uniform ... name[...] =` in the text.
inline bool is_initialised(std::string_view code, std::string_view name)
{
    bool found = false;
    const auto search = [&](std::string_view statement)
    {
        const size_t keyword = statement.find("uniform");
        for (size_t at = statement.find(name, keyword); at != std::string_view::npos; at = statement.find(name, at + 1))
        {
            size_t next = statement.find_first_not_of(" \t\n", at + name.size());
            while (next < statement.size() && statement[next] == '[')
                next = statement.find_first_not_of("] \t\n", statement.find(']', next));
            const bool starts_word = at > keyword && std::strchr(" \t\n,]", statement[at - 1]) != nullptr;
            found = found || (starts_word && next < statement.size() && statement[next] == '=');
        }
    };
    for_each_part(code, ';', search);
    return found;
}

inline GLint uniform_location(GLuint program, const std::string& name)
{
    return GLU_COMPUTE_GL(glGetUniformLocation(program, name.c_str()));
}

// Only the compiler knows how long an array was declared. So this links a tiny program whose uniforms start as those
// lengths. It fails only if an array was declared with no length, and the driver's count is then right.
inline void read_declared_lengths(std::vector<Uniform>& uniforms, std::string user_shader)
{
    std::string sum;
    for (size_t i = 0; i < uniforms.size(); ++i)
        if (uniforms[i].is_array && uniforms[i].type.bytes != 0)
        {
            append(user_shader, "uniform int glu_length_", i, " = ", uniforms[i].name, ".length();\n");
            append(sum, " + glu_length_", i);
        }
    if (sum.empty())
        return;
    append(user_shader, "void main() { glu_sum = 0", sum, "; }\n");

    const GLuint probe = GLU_COMPUTE_GL(glCreateProgram());
    start_link(probe, user_shader.c_str());
    for (size_t i = 0; i < uniforms.size() && is_linked(probe); ++i)
        if (const GLint location = uniform_location(probe, joined("glu_length_", i)); location >= 0)
        {
            GLint length = 0;
            GLU_COMPUTE_GL(glGetUniformiv(probe, location, &length));
            uniforms[i].declared_length = static_cast<size_t>(length);
        }
    GLU_COMPUTE_GL(glDeleteProgram(probe));
}

inline Uniform read_uniform(const Resource& resource, const std::string& user_code)
{
    const std::string name = resource.name();
    Uniform uniform;
    uniform.is_array = !name.empty() && name.back() == ']';
    uniform.name = name.substr(0, uniform.is_array ? name.rfind('[') : std::string::npos);
    const auto type = static_cast<GLenum>(resource.property(GL_TYPE));
    uniform.type = uniform_type(type);
    uniform.is_image = type >= GL_IMAGE_1D && type <= GL_UNSIGNED_INT_IMAGE_2D_MULTISAMPLE_ARRAY;
    uniform.declared_length = static_cast<size_t>(resource.property(GL_ARRAY_SIZE));

    const size_t element_words = uniform.type.bytes / 4;
    std::vector<GLuint> values(element_words * uniform.declared_length);
    for (size_t i = 0; i < uniform.declared_length; ++i)
    {
        const GLint location = uniform_location(resource.program, i == 0 ? name : joined(uniform.name, "[", i, "]"));
        uniform.locations.push_back(location);
        if (location >= 0 && element_words != 0)
            uniform.type.download(resource.program, location, &values[element_words * i]);
        else if (location >= 0)
            GLU_COMPUTE_GL(glGetUniformuiv(resource.program, location, &uniform.units.emplace_back()));
    }
    const bool is_zero = std::all_of(values.begin(), values.end(), [](GLuint word) { return word == 0; });
    if (!is_zero || is_initialised(user_code, name.substr(0, name.find_first_of(".["))))
        uniform.initial = std::move(values);
    return uniform;
}

inline bool is_own(const Resource& resource)
{
    return starts_with(resource.name(), "glu_");
}

// The program must have just linked, and so still hold its initial values. `user_shader` is as KernelSource gives it.
inline std::vector<Uniform> read_uniforms(GLuint program, const std::string& user_shader)
{
    const std::string code = without_comments(user_shader);
    std::vector<Uniform> uniforms;
    for (Resource resource{program, GL_UNIFORM, 0}; resource.exists(); ++resource.index)
        if (resource.property(GL_LOCATION) >= 0 && !is_own(resource))
            uniforms.push_back(read_uniform(resource, code));
    read_declared_lengths(uniforms, user_shader);
    return uniforms;
}

} // namespace detail
GLU_COMPUTE_END
