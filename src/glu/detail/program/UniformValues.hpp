#pragma once

#include "Uniforms.hpp"

GLU_COMPUTE_BEGIN
namespace detail
{

template <typename T>
struct ElementOf
{
    using Type = T;
};

template <typename T, size_t N>
struct ElementOf<T[N]> : ElementOf<std::remove_cv_t<T>>
{
};

template <typename T, size_t N>
struct ElementOf<std::array<T, N>> : ElementOf<std::remove_cv_t<T>>
{
};

// What a scalar or an array is made of. Any other value is only bytes.
template <typename Value>
constexpr Scalar scalar_of()
{
    using T = typename ElementOf<Value>::Type;
    if (std::is_floating_point_v<T>)
        return sizeof(T) == 4 ? Scalar::Float : Scalar::Double;
    if (!std::is_integral_v<T> || sizeof(T) < 4)
        return Scalar::Unknown;
    if (sizeof(T) > 4)
        return Scalar::Int64;
    return std::is_signed_v<T> ? Scalar::Int : Scalar::Uint;
}

// What a functor has been given by set(). Functors share programs, so each dispatch uploads all that it reads.
class UniformValues
{
public:
    void set(std::string_view name, const void* data, size_t bytes, Scalar scalar)
    {
        const auto has_name = [&](const Value& value) { return value.name == name; };
        if (const auto old = std::find_if(m_values.begin(), m_values.end(), has_name); old != m_values.end())
            std::rotate(old, old + 1, m_values.end());
        else
            m_values.emplace_back(name);
        m_values.back().assign(data, bytes, scalar);
    }

    // Why the uniform cannot be uploaded, or nothing.
    [[nodiscard]] std::string fault(const Uniform& uniform) const
    {
        const auto first = first_in_force(uniform);
        for (auto value = first; value != m_values.end(); ++value)
            if (std::string fault = value->sets(uniform) ? value->fault(uniform) : ""; !fault.empty())
                return fault;
        const bool is_whole = first != m_values.end() && first->name == uniform.name;
        return is_whole || !uniform.initial.empty() || uniform.type.bytes == 0 ? "" : lack_in(uniform);
    }

    // Uploads to the current program. fault() must have found nothing.
    void upload(const Uniform& uniform) const
    {
        const size_t length = uniform.locations.size();
        if (!uniform.initial.empty())
            uniform.type.upload(uniform.locations[0], static_cast<GLsizei>(length), uniform.initial.data());
        for (auto value = first_in_force(uniform); value != m_values.end(); ++value)
            if (value->sets(uniform) && value->index < length)
                uniform.type.upload(uniform.locations[value->index],
                                    static_cast<GLsizei>(value->name == uniform.name ? length : 1),
                                    value->data_for(uniform.type));
    }

private:
    // For a whole uniform, or for one element of an array.
    struct Value
    {
        std::string name;
        std::string array; // For a name such as w[1], this is w,
        size_t index = 0;  // and this is 1.
        size_t bytes = 0;
        Scalar scalar = Scalar::Unknown;
        std::vector<GLuint> words;
        std::vector<GLfloat> converted; // Integers or numbers, as GLSL would make floats of them.
        std::vector<GLuint> integers;   // Numbers, for a uniform of ints or uints.
        bool fits_int = false;          // Whether all the numbers are whole and in range.
        bool fits_uint = false;

        explicit Value(std::string_view full_name) : name(full_name)
        {
            const size_t bracket = name.rfind('[');
            if (bracket == std::string::npos)
                return;
            index = std::strtoul(&name[bracket + 1], nullptr, 10);
            if (name.substr(bracket) == joined("[", index, "]"))
                array = name.substr(0, bracket);
        }

        void assign(const void* data, size_t size, Scalar made_of)
        {
            bytes = size;
            scalar = made_of;
            words.assign(divide_up(bytes, 4), GLuint{0});
            std::memcpy(words.data(), data, bytes);
            if (scalar == Scalar::Number)
                return convert_numbers();
            converted.resize(words.size());
            for (size_t i = 0; i < words.size(); ++i)
                converted[i] = scalar == Scalar::Int ? static_cast<GLfloat>(static_cast<int32_t>(words[i]))
                                                     : static_cast<GLfloat>(words[i]);
        }

        // Converts to every type, since the uniform's own is known only once a program has been linked.
        void convert_numbers()
        {
            converted.resize(bytes / sizeof(double));
            integers.resize(converted.size());
            fits_int = fits_uint = true;
            for (size_t i = 0; i < converted.size(); ++i)
            {
                double number = 0;
                std::memcpy(&number, &words[2 * i], sizeof number);
                const bool is_integer = number >= INT32_MIN && number <= UINT32_MAX && number == std::floor(number);
                converted[i] = static_cast<GLfloat>(number);
                integers[i] = is_integer ? static_cast<GLuint>(static_cast<int64_t>(number)) : 0;
                fits_int = fits_int && is_integer && number <= INT32_MAX;
                fits_uint = fits_uint && is_integer && number >= 0;
            }
        }

        [[nodiscard]] bool is_converted_for(const UniformType& type) const
        {
            return type.scalar == Scalar::Float &&
                   (scalar == Scalar::Int || scalar == Scalar::Uint || scalar == Scalar::Number);
        }

        [[nodiscard]] const void* data_for(const UniformType& type) const
        {
            if (scalar == Scalar::Number && (type.scalar == Scalar::Int || type.scalar == Scalar::Uint))
                return integers.data();
            return is_converted_for(type) ? static_cast<const void*>(converted.data()) : words.data();
        }

        [[nodiscard]] bool sets(const Uniform& uniform) const
        {
            return name == uniform.name || (uniform.is_array && array == uniform.name);
        }

        [[nodiscard]] std::string fault(const Uniform& uniform) const
        {
            const auto say = [&](const auto&... parts) { return joined("the uniform ", name, parts...); };
            const auto is_integer = [](Scalar of) { return of >= Scalar::Int; };
            const UniformType& type = uniform.type;
            const bool is_whole = name == uniform.name;
            if (type.bytes == 0)
                return say(" is of a type that set() does not take; a sampler or an image takes a binding");
            if (!is_whole && index >= uniform.declared_length)
                return say(" is past the end of its array, which has ", uniform.declared_length, " elements");
            const size_t needed = type.bytes * (is_whole ? uniform.declared_length : 1);
            if (scalar == Scalar::Number)
                return fault_of_numbers(type.scalar, needed / (type.scalar == Scalar::Double ? 8 : 4));
            if (bytes != needed)
                return say(" takes ", needed, " bytes, but was set to ", bytes);
            if (scalar == Scalar::Unknown || scalar == type.scalar || is_converted_for(type) ||
                (is_integer(scalar) && is_integer(type.scalar)))
                return "";
            return say(" is made of ", plural_of(type.scalar), ", but was set to ", plural_of(scalar));
        }

        [[nodiscard]] std::string fault_of_numbers(Scalar wanted, size_t needed) const
        {
            if (converted.size() != needed)
                return joined("the uniform ", name, " takes ", needed, needed == 1 ? " number" : " numbers",
                              ", but was set to ", converted.size());
            if ((wanted == Scalar::Int && !fits_int) || (wanted == Scalar::Uint && !fits_uint))
                return joined("the uniform ", name, " is made of ", wanted == Scalar::Int ? "ints or bools" : "uints",
                              ", but was set to a number that is not whole, or is out of their range");
            return "";
        }
    };

    static const char* plural_of(Scalar scalar)
    {
        constexpr std::array names{"bytes", "floats", "doubles", "numbers", "integers", "integers", "64-bit integers"};
        return names[static_cast<size_t>(scalar)];
    }

    // A value for the whole uniform replaces those set earlier for its elements.
    [[nodiscard]] std::vector<Value>::const_iterator first_in_force(const Uniform& uniform) const
    {
        const auto is_whole = [&](const Value& value) { return value.name == uniform.name; };
        const auto whole = std::find_if(m_values.begin(), m_values.end(), is_whole);
        return whole != m_values.end() ? whole : m_values.begin();
    }

    // For a uniform that was not set as a whole: a message that names what has no value, or nothing.
    [[nodiscard]] std::string lack_in(const Uniform& uniform) const
    {
        size_t unset = 0;
        const auto sets_it = [&](const Value& value) { return value.sets(uniform) && value.index == unset; };
        while (std::any_of(m_values.begin(), m_values.end(), sets_it))
            ++unset;
        if (unset >= uniform.locations.size())
            return "";
        for (const Value& value : m_values)
            if (starts_with(uniform.name, value.name + ".") || starts_with(uniform.name, value.name + "["))
                return joined("the uniform ", value.name, " is a struct or a nested array, which cannot be set whole: ",
                              "set each member, such as ", uniform.name);
        return joined("the uniform ", uniform.name, unset != 0 ? joined("[", unset, "]") : "",
                      " has no value: set() it, or initialise it");
    }

    std::vector<Value> m_values; // The last that was set is last.
};

} // namespace detail
GLU_COMPUTE_END
