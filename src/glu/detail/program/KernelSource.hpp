#pragma once

#include "UserSource.hpp"
#include "embedded/core/chunk_store.glsl.hpp"
#include "embedded/core/components.glsl.hpp"
#include "embedded/core/counting.glsl.hpp"
#include "embedded/core/element_count.glsl.hpp"
#include "embedded/core/image.glsl.hpp"
#include "embedded/core/indirect.glsl.hpp"
#include "embedded/core/layout.glsl.hpp"
#include "embedded/core/packed.glsl.hpp"
#include "embedded/core/prologue.glsl.hpp"
#include "embedded/core/region.glsl.hpp"
#include "embedded/core/source.glsl.hpp"
#include "embedded/core/texture.glsl.hpp"
#include "embedded/core/view.glsl.hpp"

GLU_COMPUTE_BEGIN
namespace detail
{

// The one shader of a dispatch: the host's defines, the prologue, each operand's copy of the view layer, the kernel,
// and the user's GLSL.
class KernelSource
{
public:
    std::string text;
    // For probes: the user's GLSL alone, with an int glu_sum and a glu_call_all() that adds to it, lacking only main().
    // Empty if there is no preamble.
    std::string user_shader;
    std::string user_listing;
    std::string fault; // Something that the host gave and the kernel does not take. The reverse is an #error.

    explicit KernelSource(const Dispatch& dispatch)
        : m_globals(joined(shaders::prologue.globals, " ", dispatch.kernel->globals, " "))
    {
        const std::string takes = joined(" ", shaders::prologue.takes, " ", dispatch.kernel->takes, " ");
        for (const Symbol* symbol = dispatch.symbols.begin(); symbol != dispatch.symbols.end(); ++symbol)
        {
            if (takes.find(joined(" ", symbol->name.base(), " ")) == std::string::npos)
                append(fault, "the kernel takes no ", symbol->name.base(), "\n");
            add(symbol, dispatch.symbols.end());
        }

        const UserSource user(dispatch);
        append(m_defines, "#define k_user_loops ", user.has_loop, "\n");
        std::string own =
            joined(m_defines, shaders::prologue.text(), user.declarations, m_operands, dispatch.kernel->text());
        if (!user.empty())
        {
            own = private_names() + own;
            own += undefining(own);
        }
        text = joined("#version 430\n", user.extensions, marker("the host's defines"), own, user.definitions);
        user_listing = user.listing;
        if (dispatch.has_preamble())
            user_shader = joined("#version 430\n", user.extensions, probe_start, user.definitions,
                                 "void glu_call_all()\n{\n", user.calls, "}\n");
    }

private:
    static constexpr const char* probe_start = "layout(local_size_x = 1) in;\n"
                                               "layout(packed) buffer;\n"
                                               "layout(packed) uniform;\n"
                                               "buffer glu_Sum { int glu_sum; };";

    // GLSL has no templates, so a file is instantiated by putting a name in place of its VIEW prefix.
    static std::string instance(std::string_view pattern, std::string_view name)
    {
        constexpr std::string_view prefix = "VIEW_";
        std::string result;
        for (size_t at = pattern.find(prefix); at != std::string_view::npos; at = pattern.find(prefix))
        {
            append(result, pattern.substr(0, at), name, "_");
            pattern.remove_prefix(at + prefix.size());
        }
        return result += pattern;
    }

    static std::string qualifiers_for(uint32_t access)
    {
        return joined((access & (Writes | Aliased)) != 0 ? "" : "readonly",
                      (access & (Coherent | Polled)) != 0 ? " coherent" : "",
                      (access & Polled) != 0 ? " volatile" : "");
    }

    // GLSL has no `static`, so macros rename the kernel's globals to keep them apart from the user's.
    [[nodiscard]] std::string private_names() const
    {
        std::string lines;
        const auto rename = [&](std::string_view name)
        {
            if (!name.empty())
                append(lines, "#define ", name, " glu_own_", name, "\n");
        };
        for_each_part(m_globals, ' ', rename);
        return lines;
    }

    template <typename... Value>
    void define(const Symbol& symbol, const char* suffix, const Value&... value)
    {
        append(m_defines, "#define ", symbol.name.text(), suffix, " ", value..., "\n");
    }

    void paste(const Shader& file, const Symbol& symbol)
    {
        m_operands += instance(file.text(), symbol.name.text());
        append(m_globals, instance(file.globals, symbol.name.text()), " ");
    }

    void add(const Symbol* symbol, const Symbol* end)
    {
        switch (symbol->kind)
        {
        case Symbol::Constant:
            return define(*symbol, "", symbol->value);
        case Symbol::Argument:
            return define(*symbol, "", "ARGUMENTS", symbol->value, "(", symbol->argument, ")");
        case Symbol::Count:
            define(*symbol, "_COUNTED", symbol->value);
            define(*symbol, "_COUNT_BINDING", symbol->binding);
            define(*symbol, "_COUNT_ARGUMENTS", symbol->argument);
            define(*symbol, "_COUNT_QUALIFIERS", qualifiers_for(symbol->access));
            return paste(shaders::element_count, *symbol);
        case Symbol::View:
            add_view(*symbol);
            if ((symbol->access & Chunked) != 0)
                paste(shaders::chunk_store, *symbol);
            return;
        case Symbol::Source:
            add_view(*symbol);
            return add_source(symbol, end);
        case Symbol::Hook:
            return define(*symbol, "_GIVEN", 1);
        case Symbol::Step:
            return;
        case Symbol::Absent:
            define(*symbol, "_GIVEN", 0);
            return define(*symbol, "_STEPS", 0);
        }
    }

    void add_view(const Symbol& view)
    {
        define(view, "_GIVEN", 1);
        define(view, "_STORED_WORDS", view.value);
        define(view, "_CHUNKED", (view.access & Chunked) != 0);
        define(view, "_BANDED", (view.access & AnyOrder) != 0 && view.format.form == Form::Texture);
        define(view, "_WIDE", view.wide);
        define(view, "_WIDE_BINDING", view.wide_binding);
        define(view, "_BINDING", view.binding);
        define(view, "_ARGUMENTS", view.argument);
        switch (view.format.form)
        {
        case Form::Words:
            add_layout(view);
            define(view, "_UNIT", view.unit_bytes / 4);
            return paste(shaders::view, view);
        case Form::Packed:
            add_layout(view);
            add_components(view);
            define(view, "_FRACTIONAL", view.format.stored_scalar() == DataType_Float);
            define(view, "_HALF", view.format.packing == Packing::F16);
            return paste(shaders::packed, view);
        case Form::Texture:
            return add_texture(view);
        case Form::Counting:
            return paste(shaders::counting, view);
        case Form::Indirect:
            return paste(shaders::indirect, view);
        }
    }

    void add_texture(const Symbol& view)
    {
        const TextureTarget& target = texture_targets[view.format.target];
        const bool is_written = (view.access & Writes) != 0;
        add_components(view);
        define(view, "_TRANSPOSED", view.transposed);
        define(view, "_LAYERED", target.has_layers);
        define(view, "_CUBE", target.name == GL_TEXTURE_CUBE_MAP);
        define(view, "_RECTANGLE", target.name == GL_TEXTURE_RECTANGLE);
        define(view, "_Texture", view.format.glsl_prefix(), is_written ? "image" : "sampler", target.glsl);
        define(view, "_Texel", view.format.glsl_prefix(), "vec4");
        paste(shaders::region, view);
        paste(is_written ? shaders::image : shaders::texture, view);
    }

    void add_layout(const Symbol& view)
    {
        define(view, "_BYTES", view.format.element_bytes(view.value));
        define(view, "_UNIT_BYTES", view.unit_bytes);
        define(view, "_STRIDED", view.strided);
        define(view, "_PITCHED", view.pitched);
        define(view, "_WRITTEN", (view.access & Writes) != 0);
        define(view, "_QUALIFIERS", qualifiers_for(view.access));
        paste(shaders::layout, view);
    }

    void add_components(const Symbol& view)
    {
        define(view, "_Component", info_of(view.format.stored_scalar()).glsl);
        define(view, "_COMPONENTS", components_of(view.format.type));
        define(view, "_FLOATING", is_floating(view.format.type));
        paste(shaders::components, view);
    }

    void add_source(const Symbol* source, const Symbol* end)
    {
        const Symbol* last = source;
        bool filtered = false;
        while (last + 1 != end && last[1].kind == Symbol::Step)
            filtered = (++last)->function.role == UserFunction::Predicate || filtered;
        define(*source, "_WORDS", last == source ? source->value : info_of(last->function.to).words);
        define(*source, "_STEPS", last - source);
        define(*source, "_FILTERED", filtered);
        paste(shaders::source, *source);
    }

    std::string m_defines;
    std::string m_operands;
    std::string m_globals;
};

} // namespace detail
GLU_COMPUTE_END
