#pragma once

#include "../operand/Format.hpp"
#include "../operand/UserFunction.hpp"

GLU_COMPUTE_BEGIN
namespace detail
{

// How a kernel uses a view.
enum Access : uint32_t
{
    Reads = 0,
    Writes = 1U << 0,
    Chunked = 1U << 1,  // Through load_rows or store_chunk.
    Coherent = 1U << 2, // Threads read what others wrote in the same dispatch.
    Polled = 1U << 3,   // ... and may spin on it.
    AnyOrder = 1U << 4, // Through take(), over the whole view, by a kernel that does not mind which element comes when.
    Aliased = 1U << 5,  // It is read, and the dispatch may write the same bytes through another view.
    Stores = Writes | 1U << 6, // Writes whole elements and does nothing else, so a texture will do.
};

// A kernel's name for something, or the name of a part of an indirect view, such as in_table.
class Name
{
public:
    Name(const char* base = "") : m_base(base) {}
    Name(std::string_view base) : m_base(base) {}

    [[nodiscard]] Name table() const { return part(1); }
    [[nodiscard]] Name indices() const { return part(2); }

    [[nodiscard]] std::string_view base() const { return m_base; }
    [[nodiscard]] uint32_t path() const { return m_path; }

    [[nodiscard]] std::string text() const
    {
        std::string parts;
        for (uint32_t path = m_path; path != 0; path /= 3)
            parts.insert(0, path % 3 == 1 ? "_table" : "_indices");
        return joined(m_base, parts);
    }

private:
    [[nodiscard]] Name part(uint32_t digit) const
    {
        Name name = *this;
        name.m_path = 3 * m_path + digit;
        return name;
    }

    std::string_view m_base;
    uint32_t m_path = 0; // A digit for each part, as a string would take the heap.
};

// One of the things that a kernel takes, as far as its text depends on it. Equal symbols make equal programs.
struct Symbol
{
    enum Kind : uint8_t
    {
        Constant,
        Argument,
        Count,
        View,
        Source,
        Hook,  // The user's operator or predicate.
        Step,  // Of the source before it.
        Absent // An optional view or source.
    };

    Name name;
    Kind kind = Constant;
    uint32_t value = 0;   // Of a constant; an argument's or a view's stored words; whether a count is on the GPU.
    uint8_t argument = 0; // The first one that it takes.
    uint8_t binding = 0;  // Or a texture's unit.
    Format format{};
    uint8_t unit_bytes = 0;
    uint8_t access = 0;
    bool strided = false;
    bool pitched = false;
    bool transposed = false; // Of a texture. In a buffer, that is only a matter of strides.
    bool wide = false;
    uint8_t wide_binding = 0;
    bool has_whole_chunk = false; // Does not affect the shader's text.
    UserFunction function{};

    void add_to(Hash& hash) const
    {
        hash.add(name.base(), name.path(), kind, value, access);
        if (kind == View || kind == Source)
            hash.add(format.key(), unit_bytes, strided, pitched, transposed, wide);
        if (function.text)
            function.add_to(hash);
    }
};

} // namespace detail
GLU_COMPUTE_END
