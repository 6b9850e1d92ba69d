#pragma once

#include "../gl/queries.hpp"
#include "../gl/uniform_types.hpp"
#include "preprocessor.hpp"

GLU_COMPUTE_BEGIN
namespace detail
{

// A uniform of a preamble, outside any block, that a linked program reads.
struct Uniform
{
    std::string name; // Without an array's [0].
    GLint location = 0;
    UniformType type;
    GLsizei length = 1; // A driver may leave out the end of an array, if nothing reads it.
    bool is_array = false;
    std::vector<GLuint> initial; // Empty if it has no initialiser.

    [[nodiscard]] size_t bytes() const { return type.bytes * static_cast<size_t>(length); }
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
            size_t next = statement.find_first_not_of(" \t\r\n", at + name.size());
            while (next < statement.size() && statement[next] == '[')
                next = statement.find_first_not_of("] \t\r\n", statement.find(']', next));
            const bool starts_word = at > keyword && std::strchr(" \t\r\n,]", statement[at - 1]) != nullptr;
            found = found || (starts_word && next < statement.size() && statement[next] == '=');
        }
    };
    for_each_part(code, ';', search);
    return found;
}

// Of a program that has just linked, and so still holds its initial values.
inline std::vector<Uniform> read_uniforms(GLuint program, const std::string& preambles)
{
    const std::string code = without_comments(preambles);
    std::vector<Uniform> uniforms;
    const GLuint count = count_resources(program, GL_UNIFORM);
    for (GLuint index = 0; index < count; ++index)
    {
        const Resource resource{program, GL_UNIFORM, index};
        const std::string name = resource.name();
        const bool is_array = !name.empty() && name.back() == ']';
        Uniform uniform{name.substr(0, is_array ? name.rfind('[') : std::string::npos),
                        resource.property(GL_LOCATION),
                        uniform_type(static_cast<GLenum>(resource.property(GL_TYPE))),
                        resource.property(GL_ARRAY_SIZE),
                        is_array,
                        {}};
        if (uniform.location < 0 || starts_with(uniform.name, "glu_"))
            continue;

        std::vector<GLuint> values(uniform.bytes() / 4);
        const size_t element_words = uniform.type.bytes / 4;
        for (GLint i = 0; i < uniform.length && !values.empty(); ++i)
            uniform.type.download(program, uniform.location + i, &values[element_words * static_cast<size_t>(i)]);
        bool is_zero = true;
        for (const GLuint word : values)
            is_zero = is_zero && word == 0;
        if (!is_zero || is_initialised(code, name.substr(0, name.find_first_of(".["))))
            uniform.initial = std::move(values);
        uniforms.push_back(std::move(uniform));
    }
    return uniforms;
}

// What a functor has been given by set(). Functors share programs, so each dispatch uploads all that it reads.
class UniformValues
{
public:
    enum class Kind
    {
        Bytes,
        Signed,
        Unsigned,
        Floating
    };

    void set(std::string_view name, const void* data, size_t bytes, Kind kind)
    {
        const size_t index = index_of(name);
        if (index == m_values.size())
            m_values.push_back({std::string(name), {}, bytes, kind});
        Value& value = m_values[index];
        value.words.assign(divide_up(bytes, 4), GLuint{0});
        std::memcpy(value.words.data(), data, bytes);
        value.bytes = bytes;
        value.kind = kind;
    }

    // Why the uniform cannot be uploaded, or nothing.
    [[nodiscard]] std::string fault(const Uniform& uniform) const
    {
        const Value* value = find(uniform.name);
        const auto say = [&](const auto&... parts) { return joined("the uniform ", uniform.name, parts...); };
        if (!value)
            return 4 * uniform.initial.size() == uniform.bytes() ? ""
                                                                 : say(" has no value: set() it, or initialise it");
        const size_t given = value->bytes;
        if (uniform.type.bytes == 0)
            return say(" is of a type that set() does not take; a sampler or an image takes a binding");
        if (uniform.is_array ? given < uniform.bytes() || given % uniform.type.bytes != 0 : given != uniform.bytes())
            return say(" takes ", uniform.bytes(), " bytes, but was set to ", given);
        if (value->kind == Kind::Floating && uniform.type.scalar >= UniformType::Int)
            return say(" is an integer or a bool, but was set to a floating-point number");
        if (value->kind == Kind::Floating && uniform.type.scalar == UniformType::Float && given != sizeof(GLfloat))
            return say(" is made of floats, but was set to a double");
        if (value->is_integer() && uniform.type.scalar < UniformType::Int && given != sizeof(GLfloat))
            return say(" is floating-point, but was set to a 64-bit integer");
        return "";
    }

    // To the current program. The uniform has no fault.
    void upload(const Uniform& uniform) const
    {
        if (uniform.type.bytes == 0)
            return;
        const Value* value = find(uniform.name);
        if (value && value->is_integer() && uniform.type.scalar == UniformType::Float)
        {
            const GLfloat converted = value->as_float();
            return uniform.type.upload(uniform.location, 1, &converted);
        }
        uniform.type.upload(uniform.location, uniform.length, (value ? value->words : uniform.initial).data());
    }

private:
    struct Value
    {
        std::string name;
        std::vector<GLuint> words;
        size_t bytes;
        Kind kind;

        [[nodiscard]] bool is_integer() const { return kind == Kind::Signed || kind == Kind::Unsigned; }

        // Of a 32-bit integer, as GLSL converts it.
        [[nodiscard]] GLfloat as_float() const
        {
            const GLuint word = words[0];
            return kind == Kind::Signed ? static_cast<GLfloat>(static_cast<int32_t>(word)) : static_cast<GLfloat>(word);
        }
    };

    [[nodiscard]] size_t index_of(std::string_view name) const
    {
        size_t index = 0;
        while (index < m_values.size() && m_values[index].name != name)
            ++index;
        return index;
    }

    [[nodiscard]] const Value* find(std::string_view name) const
    {
        const size_t index = index_of(name);
        return index < m_values.size() ? &m_values[index] : nullptr;
    }

    std::vector<Value> m_values;
};

} // namespace detail
GLU_COMPUTE_END
