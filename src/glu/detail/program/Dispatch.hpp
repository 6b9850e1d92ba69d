#pragma once

#include "../base/Shader.hpp"
#include "../gl/Texture.hpp"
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
    FixedList<Binding, max_own_blocks> bindings;
    TextureList textures;
    std::optional<Texels> image; // The texture that it writes.
    FixedList<GLuint, 64> arguments;

    // Gives what prologue.glsl takes.
    Dispatch(const Device& device, const Shader& shader, uint32_t threads, uint32_t group_count, RowAlignment rows)
        : kernel(&shader), groups(group_count), m_device(&device), m_rows(rows)
    {
        argument("u_first_group", 0).argument("u_epoch", 0).argument("u_groups", group_count);
        constant("k_threads", threads).constant("k_lanes", device.subgroups ? device.lanes : 0);
        constant("k_full_subgroups", device.full_subgroups).constant("k_barrier_orders_shared", device.version >= 46);
    }

    Dispatch& constant(Name name, uint32_t value)
    {
        symbols.add({name, Symbol::Constant, value});
        return *this;
    }

    Dispatch& argument(Name name, uint32_t value) { return argument_bits(name, value); }

    // The bits of any value, or its lowest words: up to three.
    template <typename T>
    Dispatch& argument_bits(Name name, const T& value, uint32_t word_count = sizeof(T) / 4)
    {
        std::array<uint32_t, sizeof(T) / 4> words{};
        std::memcpy(words.data(), &value, sizeof value);
        symbols.add({name, Symbol::Argument, word_count, arguments.size()});
        for (uint32_t w = 0; w < word_count; ++w)
            arguments.add(words[w]);
        return *this;
    }

    // Gives the kernel name_count: see element_count.glsl.
    Dispatch& count(Name name, const Operand& operand, uint32_t access = Reads)
    {
        Symbol symbol{name, Symbol::Count, operand.counter.has_value(), arguments.add(operand.count)};
        symbol.access = static_cast<uint8_t>(access);
        if (operand.counter)
            symbol.binding = bind(Operand::dense(*operand.counter, 1, 1), 4);
        symbols.add(symbol);
        return *this;
    }

    // Gives the kernel name_read(), name_store() and the like: see view.glsl.
    Dispatch& view(Name name, const Operand& operand, uint32_t access = Reads, uint32_t max_unit = 4)
    {
        return add_view({name, Symbol::View}, operand, access, max_unit);
    }

    // Gives the kernel name_load() and the like: see source.glsl.
    Dispatch& source(Name name, const Operand& operand, uint32_t access = Reads, uint32_t max_unit = 4)
    {
        // See indirect.glsl.
        if (operand.table)
            source(name.table(), *operand.table, Reads, max_unit)
                .count(name.table(), *operand.table)
                .source(name.indices(), *operand.indices);
        add_view({name, Symbol::Source}, operand, access, max_unit);
        for (const UserFunction& step : operand.steps)
            add_function({name, Symbol::Step}, step);
        m_overflowed = m_overflowed || operand.steps.overflowed();
        return *this;
    }

    Dispatch& view(Name name, const std::optional<Operand>& operand, uint32_t access = Reads)
    {
        return operand ? view(name, *operand, access) : absent(name);
    }

    Dispatch& source(Name name, const std::optional<Operand>& operand, uint32_t access = Reads)
    {
        return operand ? source(name, *operand, access) : absent(name);
    }

    // Gives the kernel glu_name(), and for an operator glu_name_identity().
    Dispatch& hook(Name name, const UserFunction& function) { return add_function({name, Symbol::Hook}, function); }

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
        return argument("u_segments", cut.count).argument_bits("u_segment_size", Divisor(cut.size));
    }

    // Call this last. Returns the name of a resource that has run out, or null.
    const char* finish()
    {
        // A wide view is a second block over its range. That needs a binding to spare, as Mesa refuses two blocks on
        // one in SPIR-V.
        for (size_t i = 0; i < symbols.size(); ++i)
        {
            Symbol& view = symbols[i];
            view.wide = view.wide && bindings.size() < guaranteed_blocks;
            if (view.wide)
                view.wide_binding = bindings.add(view.has_whole_chunk ? bindings[view.binding] : empty_view);
        }

        if (bindings.overflowed() || bindings.size() > m_device->storage_blocks)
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

    Dispatch& absent(Name name)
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
        else if (operand.is_texture())
            add_texture(symbol, operand);
        symbols.add(symbol);
        return *this;
    }

    // See region.glsl.
    void add_texture(Symbol& symbol, const Operand& operand)
    {
        const Texels& texels = operand.texels;
        if ((symbol.access & Writes) != 0)
            image = texels;
        else
            symbol.binding = static_cast<uint8_t>(first_texture_unit + textures.add(texels));
        symbol.transposed = operand.is_transposed();

        const Divisor line(texels.size[symbol.transposed ? 1 : 0]);
        const Divisor lines(texels.size[symbol.transposed ? 0 : 1]);
        const GLuint sure_lines = operand.counter ? 0 : operand.count / line.divisor;
        add_arguments({texels.lod, texels.origin[0], texels.origin[1], sure_lines});
        add_arguments({line.divisor, line.shift, line.multiplier});
        if (texels.target->has_layers)
            add_arguments({texels.origin[2], texels.level_width, lines.divisor, lines.shift, lines.multiplier});
    }

    void add_arguments(std::initializer_list<GLuint> values)
    {
        for (const GLuint value : values)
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
        // A transposed view's columns take the place of rows, and the gap after each is negative.
        const bool swaps = operand.is_transposed();
        const GLuint step = in_units(swaps ? operand.row_pitch : operand.stride);
        const GLuint pitch = in_units(swaps ? operand.stride : operand.row_pitch);
        const GLuint length = swaps ? operand.height : operand.width;
        if (symbol.strided)
            arguments.add(step);
        if (symbol.pitched)
        {
            const Divisor row(greater(length, 1));
            add_arguments({pitch - length * step, row.divisor, row.shift, row.multiplier});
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
