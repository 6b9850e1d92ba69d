#pragma once

#include "../base/Shader.hpp"
#include "../operand/Segmentation.hpp"
#include "SharedMemory.hpp"
#include "Symbol.hpp"

GLU_COMPUTE_BEGIN
namespace detail
{

class Program;

struct Binding
{
    Address start;
    uint64_t bytes = 0;
};

// Kernels load their first element or chunk even if the view is too short to have one, and drop the result. Such a view
// is bound to this much of the state, which holds any chunk at any offset that a binding's alignment leaves.
constexpr uint64_t empty_view_bytes = 256 + 128;

// A kernel with all that it takes, but not yet run. There is a method for each kind of #pragma that opens a kernel.
class Dispatch
{
public:
    // The arguments that are set only when it runs.
    enum : uint8_t
    {
        FirstGroup,
        Epoch
    };

    const Shader* kernel;
    uint32_t groups;
    const char* variant = "";
    Program* program = nullptr;
    FixedList<Symbol, 64> symbols;
    FixedList<Binding, max_bindings> bindings;
    TextureList textures;
    FixedList<GLuint, 64> arguments;

    // Gives what prologue.glsl takes.
    Dispatch(const Device& device, const Shader& shader, uint32_t threads, uint32_t group_count, RowAlignment rows)
        : kernel(&shader), groups(group_count), m_device(&device), m_rows(rows)
    {
        argument("u_first_group", 0).argument("u_epoch", 0).argument("u_groups", group_count);
        constant("k_threads", threads).constant("k_lanes", device.subgroups ? device.lanes : 0);
        constant("k_full_subgroups", device.full_subgroups).constant("k_barrier_orders_shared", device.version >= 46);
    }

    Dispatch& constant(std::string_view name, uint32_t value)
    {
        symbols.add({name, Symbol::Constant, value});
        return *this;
    }

    Dispatch& argument(std::string_view name, uint32_t value) { return argument_bits(name, value); }

    // The bits of any value, or its lowest words: up to three.
    template <typename T>
    Dispatch& argument_bits(std::string_view name, const T& value, uint32_t word_count = sizeof(T) / 4)
    {
        std::array<uint32_t, sizeof(T) / 4> words{};
        std::memcpy(words.data(), &value, sizeof value);
        symbols.add({name, Symbol::Argument, word_count, arguments.size()});
        for (uint32_t w = 0; w < word_count; ++w)
            arguments.add(words[w]);
        return *this;
    }

    // Gives the kernel name_count: see element_count.glsl.
    Dispatch& count(std::string_view name, const Operand& operand)
    {
        Symbol symbol{name, Symbol::Count, operand.counter.has_value(), arguments.add(operand.count)};
        if (operand.counter)
            symbol.binding = bind(Operand::dense(*operand.counter, 1, 1), 4);
        symbols.add(symbol);
        return *this;
    }

    // Gives the kernel name_read(), name_store() and the like: see view.glsl.
    Dispatch& view(std::string_view name, const Operand& operand, uint32_t access = Reads, uint32_t max_unit = 4)
    {
        return add_view({name, Symbol::View}, operand, access, max_unit);
    }

    // Gives the kernel name_load() and the like: see source.glsl.
    Dispatch& source(std::string_view name, const Operand& operand, uint32_t access = Reads, uint32_t max_unit = 4)
    {
        add_view({name, Symbol::Source}, operand, access, max_unit);
        for (const UserFunction& step : operand.steps)
            add_function({name, Symbol::Step}, step);
        m_overflowed = m_overflowed || operand.steps.overflowed();
        return *this;
    }

    Dispatch& view(std::string_view name, const std::optional<Operand>& operand, uint32_t access = Reads)
    {
        return operand ? view(name, *operand, access) : absent(name);
    }

    Dispatch& source(std::string_view name, const std::optional<Operand>& operand, uint32_t access = Reads)
    {
        return operand ? source(name, *operand, access) : absent(name);
    }

    // Gives the kernel glu_name(), and for an operator glu_name_identity().
    Dispatch& hook(std::string_view name, const UserFunction& function)
    {
        return add_function({name, Symbol::Hook}, function);
    }

    Dispatch& shared(const SharedMemory& memory)
    {
        for (const SharedMemory::Array& array : memory.arrays())
            constant(array.constant, array.length);
        m_fits_shared = memory.fits();
        return *this;
    }

    // The shape of the chunked accesses to the views that follow. Unless `aligned`, chunks may start at any element.
    Dispatch& chunks(uint32_t chunk, uint32_t rows, bool aligned = true)
    {
        m_aligned_chunk = aligned ? chunk : 0;
        return constant("k_chunk", chunk).constant("k_rows", rows);
    }

    // See segments.glsl.
    Dispatch& segments(const Segmentation& cut)
    {
        constant("k_ragged", cut.offsets.has_value());
        if (cut.offsets)
            return source("offsets", *cut.offsets).count("offsets", *cut.offsets);
        const Divisor size(cut.size);
        argument("u_segments", cut.count).argument("u_segment_size", cut.size);
        return argument("u_segment_multiplier", size.multiplier).argument("u_segment_shift", size.shift);
    }

    // Once all is given: what there is not enough of, or null.
    const char* finish()
    {
        // A wide view is a second block over its range. That needs a binding to spare, as Mesa refuses two blocks on
        // one in SPIR-V.
        for (size_t i = 0; i < symbols.size(); ++i)
        {
            Symbol& view = symbols[i];
            view.wide = view.wide && bindings.size() < max_bindings;
            if (view.wide)
                view.wide_binding = bindings.add(view.has_whole_chunk ? bindings[view.binding] : empty_view);
        }

        if (bindings.overflowed())
            return "storage bindings";
        if (textures.overflowed())
            return "texture units";
        if (m_overflowed || symbols.overflowed() || arguments.overflowed())
            return "arguments";
        return m_fits_shared ? nullptr : "shared memory";
    }

    // Equal for dispatches that can share a program.
    [[nodiscard]] uint64_t program_key() const
    {
        Hash hash;
        hash.add(kernel->name);
        for (const Symbol& symbol : symbols)
            symbol.add_to(hash);
        return hash.value();
    }

    // Only through a preamble can a kernel read the engine's uniform blocks, images and the like.
    [[nodiscard]] bool has_preamble() const { return m_has_preamble; }

private:
    static constexpr Binding empty_view{{Storage::State, 0, 0}, empty_view_bytes};

    Dispatch& absent(std::string_view name)
    {
        symbols.add({name, Symbol::Absent});
        return *this;
    }

    Dispatch& add_function(Symbol symbol, const UserFunction& function)
    {
        symbol.function = function;
        symbols.add(symbol);
        m_has_preamble = m_has_preamble || !function.text->preamble.empty();
        return *this;
    }

    Dispatch& add_view(Symbol symbol, const Operand& operand, uint32_t access, uint32_t max_unit)
    {
        symbol.value = operand.words;
        symbol.format = operand.format;
        symbol.access = static_cast<uint8_t>(access);
        symbol.argument = arguments.size();
        // Only a kernel that streams gains enough from aligned rows to have variants for them.
        const RowAlignment rows = (access & Chunked) != 0 ? m_rows : RowAlignment::Words;
        if (operand.is_in_buffer())
            add_buffer(symbol, operand, lesser(operand.unit_bytes(rows), 4 * max_unit));
        else if (operand.format.form == Form::Texture)
            add_texture(symbol, operand);
        symbols.add(symbol);
        return *this;
    }

    // See texture.glsl.
    void add_texture(Symbol& symbol, const Operand& operand)
    {
        const Texels& texels = operand.texels;
        const GLuint sure_rows = operand.counter ? 0 : operand.count / texels.width;
        symbol.binding = static_cast<uint8_t>(first_texture_unit + textures.add(texels));
        const Divisor width(texels.width);
        for (const GLuint value : {texels.lod, texels.width, width.multiplier, width.shift, sure_rows})
            arguments.add(value);
    }

    // See layout.glsl.
    void add_buffer(Symbol& symbol, const Operand& operand, uint32_t unit_bytes)
    {
        symbol.binding = bind(operand, unit_bytes);
        symbol.unit_bytes = static_cast<uint8_t>(unit_bytes);
        symbol.strided = operand.is_strided;
        symbol.pitched = operand.is_pitched;
        symbol.wide = (symbol.access & Chunked) != 0 && unit_bytes < 16 && m_aligned_chunk != 0 &&
                      operand.has_aligned_chunks(m_aligned_chunk, m_rows);
        symbol.has_whole_chunk = operand.count >= m_aligned_chunk;

        const auto in_units = [unit_bytes](uint64_t bytes) { return static_cast<GLuint>(bytes / unit_bytes); };
        if (symbol.strided)
            arguments.add(in_units(operand.stride));
        if (symbol.pitched)
        {
            const Divisor width(greater(operand.width, 1));
            arguments.add(in_units(operand.row_pitch) - operand.width * in_units(operand.stride));
            arguments.add(width.multiplier);
            arguments.add(width.shift);
        }
    }

    // Binds just the words that the operand spans, and adds its first address as an argument.
    uint8_t bind(const Operand& operand, uint32_t unit_bytes)
    {
        if (operand.count == 0)
        {
            arguments.add(0);
            return bindings.add(empty_view);
        }
        Address start = operand.start;
        const uint64_t slack = start.offset % m_device->offset_alignment;
        start.offset -= slack;
        arguments.add(static_cast<GLuint>(slack / unit_bytes));
        return bindings.add({start, operand.word_end() - start.offset});
    }

    const Device* m_device;
    RowAlignment m_rows;
    uint32_t m_aligned_chunk = 0;
    bool m_overflowed = false;
    bool m_fits_shared = true;
    bool m_has_preamble = false;
};

} // namespace detail
GLU_COMPUTE_END
