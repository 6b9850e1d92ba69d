#pragma once

#include "Device.hpp"
#include "Operand.hpp"

GLU_COMPUTE_BEGIN
namespace detail
{

// A file of shaders/ with its includes, as null-terminated pieces. The generator writes these.
struct Kernel
{
    const char* name;
    const char* const* pieces;
};

// How a kernel uses a view.
enum Access : uint32_t
{
    Reads = 0,
    Writes = 1U << 0,
    Chunked = 1U << 1,  // Through load_rows or store_chunk.
    Coherent = 1U << 2, // Threads read what others wrote in the same dispatch.
    Polled = 1U << 3,   // ... and may spin on it.
};

// One line of a program's specialisation. Two dispatches with equal symbols share a program.
struct Symbol
{
    enum Kind : uint8_t
    {
        Constant,
        Argument,
        Count,
        View
    };

    std::string_view name;
    Kind kind = Constant;
    uint8_t argument = 0; // The first one that it takes.
    uint8_t binding = 0;
    uint8_t layout = 0;
    uint8_t unit = 0;
    uint8_t access = 0;
    bool wide = false;
    uint32_t value = 0; // Of a constant; a view's words; whether a count is on the GPU.

    bool operator==(const Symbol& other) const
    {
        return value == other.value && kind == other.kind && layout == other.layout && unit == other.unit &&
               access == other.access && wide == other.wide && name == other.name;
    }
};

// A vector that never allocates, which keeps warm calls off the heap.
template <typename T, size_t Capacity>
class FixedList
{
public:
    uint8_t add(const T& item)
    {
        m_items[m_size] = item;
        return m_size++;
    }

    [[nodiscard]] uint8_t size() const { return m_size; }
    [[nodiscard]] const T* begin() const { return m_items.data(); }
    [[nodiscard]] const T* end() const { return begin() + m_size; }
    T& operator[](size_t i) { return m_items[i]; }

private:
    std::array<T, Capacity> m_items{};
    uint8_t m_size = 0;
};

struct Binding
{
    Address start;
    uint64_t bytes = 0;
};

// All that OpenGL guarantees.
constexpr uint32_t max_bindings = 8;

// OpenGL has no empty ranges, so an empty view is bound to this much of the state: one element of any DataType.
constexpr uint64_t empty_view_bytes = 32;

// A kernel, specialised and given its operands, but not yet run.
class Dispatch
{
public:
    // The arguments that every kernel has: see prologue.glsl.
    enum : uint8_t
    {
        FirstGroup,
        Groups,
        Epoch
    };

    const Kernel* kernel;
    uint32_t groups;
    bool links_user_code = false;
    GLuint program = 0;
    FixedList<Symbol, 40> symbols;
    FixedList<Binding, max_bindings> bindings;
    FixedList<GLuint, 64> arguments;

    Dispatch(const Device& device, const Kernel& source, uint32_t threads, uint32_t group_count)
        : kernel(&source), groups(group_count), m_device(&device)
    {
        for (const GLuint argument : {0U, group_count, 0U})
            arguments.add(argument);
        define("THREADS", threads);
    }

    Dispatch& define(std::string_view name, uint32_t value)
    {
        Symbol symbol{name};
        symbol.value = value;
        symbols.add(symbol);
        return *this;
    }

    Dispatch& argument(std::string_view name, uint32_t value)
    {
        symbols.add({name, Symbol::Argument, arguments.add(value)});
        return *this;
    }

    // The shape of chunked accesses to `in` and the views that match it. Comes before those.
    Dispatch& chunks(const Operand& in, uint32_t chunk, uint32_t rows, bool aligned = true)
    {
        // Loads past the end go to the first chunk, so that must be whole.
        m_aligned_chunk = aligned && in.count >= chunk ? chunk : 0;
        return define("CHUNK", chunk).define("ROWS", rows);
    }

    // Gives the kernel name_count: see count.glsl.
    Dispatch& count(std::string_view name, const Operand& operand)
    {
        Symbol symbol{name, Symbol::Count, arguments.add(operand.count)};
        if (operand.counter)
        {
            symbol.value = 1;
            symbol.binding = bind(Operand::dense(*operand.counter, 1, 1), 1);
        }
        symbols.add(symbol);
        return *this;
    }

    // Gives the kernel name_load() and the like: see view.glsl.
    Dispatch& view(std::string_view name, const Operand& operand, uint32_t access = Reads, uint32_t max_unit = 4)
    {
        const uint32_t unit = lesser(operand.unit(), max_unit);
        Symbol symbol{name, Symbol::View, arguments.size()};
        symbol.binding = bind(operand, unit);
        symbol.layout = operand.layout();
        symbol.unit = static_cast<uint8_t>(unit);
        symbol.access = static_cast<uint8_t>(access);
        symbol.value = operand.words;

        // A wide view is declared twice, and no kernel that has one takes more than 7 bindings.
        symbol.wide = (access & Chunked) != 0 && unit < 4 && m_aligned_chunk != 0 &&
                      operand.has_aligned_chunks(m_aligned_chunk) && 7 + m_wide_views < m_device->max_blocks;
        m_wide_views += symbol.wide ? 1 : 0;
        symbols.add(symbol);

        const auto in_units = [unit](uint64_t bytes) { return static_cast<GLuint>(bytes / (uint64_t{4} * unit)); };
        if (operand.layout() != Operand::Dense)
            arguments.add(in_units(operand.stride));
        if (operand.layout() == Operand::Pitched)
        {
            const Divisor width(operand.width);
            arguments.add(in_units(operand.row_pitch) - operand.width * in_units(operand.stride));
            arguments.add(width.multiplier);
            arguments.add(width.shift);
        }
        return *this;
    }

    Dispatch& view(std::string_view name, const std::optional<Operand>& operand, uint32_t access = Reads)
    {
        return operand ? view(name, *operand, access) : *this;
    }

    // See segments.glsl.
    Dispatch& segments(const Segmentation& cut)
    {
        define("RAGGED", cut.offsets.has_value());
        if (cut.offsets)
            return view("offsets", *cut.offsets).count("offsets", *cut.offsets);
        const Divisor size(cut.size);
        argument("u_segments", cut.count).argument("u_segment_size", cut.size);
        return argument("u_segment_multiplier", size.multiplier).argument("u_segment_shift", size.shift);
    }

private:
    // Binds just the bytes that the operand spans, and adds its first address as an argument.
    uint8_t bind(const Operand& operand, uint32_t unit)
    {
        if (operand.count == 0)
        {
            arguments.add(0);
            return bindings.add({{Storage::State, 0, 0}, empty_view_bytes});
        }
        Address start = operand.start;
        const uint64_t slack = start.offset % m_device->offset_alignment;
        start.offset -= slack;
        arguments.add(static_cast<GLuint>(slack / 4 / unit));
        return bindings.add({start, operand.end() - start.offset});
    }

    const Device* m_device;
    uint32_t m_aligned_chunk = 0;
    uint32_t m_wide_views = 0;
};

// The fewest elements of `words` words that make whole quads.
inline uint32_t chunk_for(uint32_t words)
{
    return 4 / std::gcd(words, 4U);
}

// As many rows as hold about the data of `rows` quads.
inline uint32_t rows_for(uint32_t rows, uint32_t chunk_words)
{
    return power_of_two_within(rows * 4 / chunk_words);
}

} // namespace detail
GLU_COMPUTE_END
