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

    std::string_view name;
    Kind kind = Constant;
    uint32_t value = 0;   // Of a constant; an argument's or a view's stored words; whether a count is on the GPU.
    uint8_t argument = 0; // The first one that it takes.
    uint8_t binding = 0;  // Or a texture's unit.
    Format format{};
    uint8_t unit_bytes = 0;
    uint8_t access = 0;
    bool strided = false;
    bool pitched = false;
    bool wide = false;
    uint8_t wide_binding = 0;
    bool has_whole_chunk = false; // Not a part of the text.
    UserFunction function{};

    void add_to(Hash& hash) const
    {
        hash.add(name, kind, value);
        if (kind == View || kind == Source)
            hash.add(format.key(), unit_bytes, access, strided, pitched, wide);
        if (function.text)
            function.add_to(hash);
    }
};

} // namespace detail
GLU_COMPUTE_END
