#pragma once

#include "Dispatch.hpp"
#include "embedded/core/user_types.glsl.hpp"
#include "source_lines.hpp"

GLU_COMPUTE_BEGIN
namespace detail
{

// The user's GLSL in one dispatch, as the parts of a shader that it becomes.
//
// The user's GLSL comes last, where nothing that it declares can affect the kernel. The kernel calls it through
// prototypes. The kernel's own globals are renamed, and its macros are undefined before the user's GLSL.
class UserSource
{
public:
    std::string extensions;
    std::string declarations; // For the kernel: each function, on bits.
    std::string definitions;
    std::string calls;   // For probes: statements that call each function on values which the compiler cannot know.
    std::string listing; // For messages.
    bool has_loop = false;

    explicit UserSource(const Dispatch& dispatch)
    {
        std::string functions;
        for (const Symbol* symbol = dispatch.symbols.begin(); symbol != dispatch.symbols.end(); ++symbol)
        {
            const UserFunction& function = symbol->function;
            if (!function.text)
                continue;
            if (declarations.empty())
                declarations = shaders::user_types.text() + marker("the host's glue");

            has_loop = has_loop || function.text->loops;
            if (brings_new_preamble(dispatch, symbol))
                add_preamble(place_of(*symbol, "preamble"), function.text->preamble);

            const std::string name = joined("glu_user_", symbol - dispatch.symbols.begin());
            functions += add_function(*symbol, name);
            if (symbol->kind == Symbol::Hook)
                add_hook(*symbol, name);
            else
                add_step(symbol, name, symbol + 1 == dispatch.symbols.end() || symbol[1].kind != Symbol::Step);
        }
        definitions += functions;
    }

    [[nodiscard]] bool empty() const { return declarations.empty(); }

private:
    static const char* glsl(DataType type) { return info_of(type).glsl; }
    static std::string words(DataType type) { return joined("Words(", info_of(type).words, ")"); }

    static bool brings_new_preamble(const Dispatch& dispatch, const Symbol* symbol)
    {
        const std::string& preamble = symbol->function.text->preamble;
        for (const Symbol* earlier = dispatch.symbols.begin(); earlier != symbol; ++earlier)
            if (earlier->function.text && earlier->function.text->preamble == preamble)
                return false;
        return !preamble.empty();
    }

    static std::string place_of(const Symbol& symbol, const char* part)
    {
        const UserFunction& function = symbol.function;
        const char* role =
            std::array{"operator", function.view ? "where predicate" : "predicate", "mapping"}[function.role];
        return joined(role, "'s ", part, function.view ? joined(" on ", function.view) : "");
    }

    // Returns the text under its marker. What follows counts as its last line, as NVIDIA blames the token after a
    // fault.
    std::string quote(const std::string& place, std::string_view text)
    {
        unsigned number = 0;
        for_each_part(text, '\n',
                      [&](std::string_view line) { append(listing, place, ":", ++number, ": ", line, "\n"); });
        return joined(marker(place), text, "\n", marker(place, greater(number, 1U)));
    }

    void add_preamble(const std::string& place, std::string_view text)
    {
        std::string preamble = quote(place, text);
        if (const std::string hoisted = hoist_extensions(preamble); !hoisted.empty())
            append(extensions, marker(place + ", its directives"), hoisted);
        definitions += preamble;
    }

    // Declares it, and returns its definition.
    std::string add_function(const Symbol& symbol, const std::string& name)
    {
        const UserFunction& function = symbol.function;
        const char* from = glsl(function.from);
        const bool is_operator = function.role == UserFunction::Operator;
        const char* to = function.role == UserFunction::Predicate ? "bool" : glsl(function.to);
        append(calls, "glu_sum += int(", name, "(", from, "(glu_sum), ",
               is_operator ? joined(name, "_identity()") : "uint(glu_sum)", ") == ", to, "(glu_sum));\n");
        const std::string head = joined(
            to, " ", name, is_operator ? joined("(", from, " a, ", from, " b)") : joined("(", from, " x, uint i)"));
        append(declarations, head, ";\n");
        std::string text =
            joined(head, " { return", quote(place_of(symbol, "expression"), function.text->expression), "; }\n");
        if (is_operator)
        {
            append(declarations, from, " ", name, "_identity();\n");
            append(text, from, " ", name, "_identity() { return ", from, "(",
                   quote(place_of(symbol, "identity"), function.text->identity), "); }\n");
        }
        return text;
    }

    void add_hook(const Symbol& hook, const std::string& name)
    {
        const std::string bits = words(hook.function.from);
        const std::string as = joined("glu_as_", glsl(hook.function.from));
        if (hook.function.role == UserFunction::Predicate)
            return append(declarations, "bool glu_", hook.name.text(), "(", bits, " x, uint i) { return glu_decided(",
                          name, "(", as, "(x), i)); }\n");
        append(declarations, bits, " glu_", hook.name.text(), "(", bits, " a, ", bits, " b) { return glu_bits(", name,
               "(", as, "(a), ", as, "(b))); }\n");
        append(declarations, bits, " glu_", hook.name.text(), "_identity() { return glu_bits(", name,
               "_identity()); }\n");
    }

    // A source's steps become one function. No step sees an element that an earlier one has dropped.
    void add_step(const Symbol* step, const std::string& name, bool is_last)
    {
        const UserFunction& function = step->function;
        if (step[-1].kind == Symbol::Source)
        {
            m_element = "x";
            m_steps = joined("(", words(function.from), " bits, uint i, inout bool kept)\n{\n    ", glsl(function.from),
                             " x = glu_as_", glsl(function.from), "(bits);\n");
        }
        const std::string call = joined(name, "(", m_element, ", i)");
        if (function.role == UserFunction::Predicate)
            append(m_steps, "    kept = kept && glu_decided(", call, ");\n");
        else
        {
            m_element += "x";
            append(m_steps, "    ", glsl(function.to), " ", m_element, " = kept ? ", call, " : ", glsl(function.to),
                   "(0);\n");
        }
        if (is_last)
            append(declarations, words(function.to), " glu_", step->name.text(), "_steps", m_steps,
                   "    return glu_bits(", m_element, ");\n}\n");
    }

    std::string m_steps;   // The function so far,
    std::string m_element; // and its variable that holds the element.
};

} // namespace detail
GLU_COMPUTE_END
