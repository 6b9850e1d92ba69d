#pragma once

#include "Dispatch.hpp"
#include "UserCode.hpp"
#include "embedded/count.hpp"
#include "embedded/prologue.hpp"
#include "embedded/view.hpp"

GLU_COMPUTE_BEGIN
namespace detail
{

// GLSL has no templates, so a file is instantiated by putting a name in place of its VIEW prefix.
inline void append_instance(std::string& text, const Kernel& file, std::string_view name)
{
    constexpr std::string_view prefix = "VIEW_";
    for (const char* const* piece = file.pieces; *piece; ++piece)
    {
        std::string_view rest = *piece;
        for (size_t at = rest.find(prefix); at != std::string_view::npos; at = rest.find(prefix))
        {
            append(text, rest.substr(0, at), name, "_");
            rest.remove_prefix(at + prefix.size());
        }
        text += rest;
    }
}

inline std::string qualifiers_for(uint32_t access)
{
    std::string text = (access & Writes) != 0 ? "" : "readonly";
    if ((access & (Coherent | Polled)) != 0)
        text += " coherent";
    if ((access & Polled) != 0)
        text += " volatile";
    return text;
}

// All that comes before a kernel's own text: its defines, the prologue, and the view layer for each operand.
inline std::string specialisation_of(const Dispatch& dispatch, const Device& device)
{
    std::string defines;
    std::string views;
    const uint32_t lanes = device.subgroups ? device.lanes : 0;
    append(defines, "#version 430\n#define LANES ", lanes, "\n#define LANES_LOG2 ", log2_up(lanes),
           "\n#define FULL_SUBGROUPS ", device.full_subgroups, "\n#define BARRIER_ORDERS_SHARED ", device.version >= 46,
           "\n");
    for (const Symbol& symbol : dispatch.symbols)
    {
        const auto define = [&](const char* suffix, const auto&... value)
        { append(defines, "#define ", symbol.name, suffix, " ", value..., "\n"); };
        switch (symbol.kind)
        {
        case Symbol::Constant:
            define("", symbol.value);
            break;
        case Symbol::Argument:
            define("", "ARGUMENT(", symbol.argument, ")");
            break;
        case Symbol::Count:
            define("_COUNTED", symbol.value);
            define("_COUNT_BINDING", symbol.binding);
            define("_COUNT_ARGUMENTS", symbol.argument);
            append_instance(views, kernels::count, symbol.name);
            break;
        case Symbol::View:
            define("_WORDS", symbol.value);
            define("_UNIT", symbol.unit);
            define("_LAYOUT", symbol.layout);
            define("_BINDING", symbol.binding);
            define("_ARGUMENTS", symbol.argument);
            define("_QUALIFIERS", qualifiers_for(symbol.access));
            define("_WRITTEN", (symbol.access & Writes) != 0);
            define("_CHUNKED", (symbol.access & Chunked) != 0);
            define("_WIDE", symbol.wide);
            append_instance(views, kernels::view, symbol.name);
            break;
        }
    }
    return defines + text_of(kernels::prologue) + views;
}

} // namespace detail
GLU_COMPUTE_END
