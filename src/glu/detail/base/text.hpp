#pragma once

#include "numbers.hpp"

GLU_COMPUTE_BEGIN
namespace detail
{

inline std::string decimal(double number)
{
    char digits[32]{};
    std::snprintf(digits, sizeof digits, "%.15g", number);
    return digits;
}

template <typename Part>
void append_part(std::string& text, const Part& part)
{
    if constexpr (std::is_integral_v<Part>)
        text += std::to_string(part);
    else if constexpr (std::is_floating_point_v<Part>)
        text += decimal(part);
    else
        text += part;
}

// These join text and numbers.
template <typename... Parts>
void append(std::string& text, const Parts&... parts)
{
    (append_part(text, parts), ...);
}

template <typename... Parts>
std::string joined(const Parts&... parts)
{
    std::string text;
    append(text, parts...);
    return text;
}

inline bool starts_with(std::string_view text, std::string_view start)
{
    return text.substr(0, start.size()) == start;
}

// Calls `visit` with each part of the text between separators.
template <typename Visit>
void for_each_part(std::string_view text, char separator, const Visit& visit)
{
    for (size_t begin = 0; begin < text.size();)
    {
        const size_t end = lesser(text.find(separator, begin), text.size());
        visit(text.substr(begin, end - begin));
        begin = end + 1;
    }
}

// FNV-1a, taking a number in one step.
class Hash
{
public:
    template <typename... Parts>
    Hash& add(const Parts&... parts)
    {
        (add_one(parts), ...);
        return *this;
    }

    [[nodiscard]] uint64_t value() const { return m_value; }

private:
    void add_one(uint64_t number)
    {
        m_value = (m_value ^ number) * 0x100000001b3;
        m_value ^= m_value >> 32;
    }

    void add_one(std::string_view text)
    {
        add_one(text.size());
        for (const char c : text)
            add_one(static_cast<unsigned char>(c));
    }

    uint64_t m_value = 0xcbf29ce484222325;
};

} // namespace detail
GLU_COMPUTE_END
