#pragma once

#include "../base/FixedList.hpp"
#include "../gl/Texels.hpp"
#include "Footprint.hpp"
#include "Format.hpp"
#include "UserFunction.hpp"

GLU_COMPUTE_BEGIN
namespace detail
{

// Whose buffer an operand lies in. A functor's own buffers have no name until a call is submitted.
enum class Storage : uint8_t
{
    User,
    Scratch,
    State
};

struct Address
{
    Storage storage = Storage::User;
    GLuint buffer = 0;
    uint64_t offset = 0;
};

// What the rows of padded views keep aligned. Each is a variant of a kernel that streams them.
enum class RowAlignment : uint8_t
{
    Words,
    Elements,
    Quads // Each row is whole chunks, of 16 bytes or a multiple of that.
};

// A checked view: where its elements lie, how they are stored, and for an input what is applied on load.
struct Operand
{
    const char* name = ""; // For messages.
    Format format;
    Address start;
    uint32_t words = 1; // Of an element before any step.
    uint32_t count = 0;
    uint64_t stride = 4;
    uint32_t width = 0; // Zero unless rows are padded or transposed.
    uint64_t row_pitch = 0;
    uint32_t height = 0;     // Zero unless it is transposed.
    bool is_strided = false; // These two pick the program, and are set even if there happen to be no gaps.
    bool is_pitched = false;
    bool may_be_mapped = false; // A mapped buffer may lie in the host's memory.
    std::optional<Address> counter;
    FixedList<UserFunction, 4> steps; // Mappings and filters: see source.glsl.
    Texels texels;
    const Operand* table = nullptr; // These two make up an indirect operand, and must outlast it.
    const Operand* indices = nullptr;

    static Operand dense(Address start, uint32_t count, uint32_t words)
    {
        Operand operand;
        operand.start = start;
        operand.words = words;
        operand.count = count;
        operand.stride = uint64_t{4} * words;
        return operand;
    }

    // Element i is element indices[i] of the table, after the table's steps.
    static Operand indirect(const Operand& table, const Operand& indices)
    {
        Operand operand = dense({}, indices.count, table.loaded_words());
        operand.name = table.name;
        operand.format.form = Form::Indirect;
        operand.counter = indices.counter;
        operand.table = &table;
        operand.indices = &indices;
        return operand;
    }

    [[nodiscard]] uint64_t element_bytes() const { return format.element_bytes(words); }

    [[nodiscard]] bool is_in_buffer() const { return format.form == Form::Words || format.form == Form::Packed; }
    [[nodiscard]] bool is_texture() const { return format.form == Form::Texture; }
    [[nodiscard]] bool is_transposed() const { return height != 0; }

    // Whether its elements are just words in a buffer, and so can move in parts.
    [[nodiscard]] bool is_raw() const
    {
        return steps.empty() && (table ? table->is_raw() : format.form == Form::Words);
    }

    // Of an element as a kernel sees it.
    [[nodiscard]] uint32_t loaded_words() const { return steps.empty() ? words : info_of(steps.back().to).words; }

    // How many low bits of a loaded scalar can be set: fewer than all only for U8 and U16, as integers with no mapping.
    [[nodiscard]] uint32_t significant_bits() const
    {
        const bool is_narrow = format.form == Form::Packed && format.stored_scalar() == DataType_Uint &&
                               !is_floating(format.type) && !has_step(UserFunction::Mapping);
        return is_narrow ? 8 * format.component_bytes() : 32 * loaded_words();
    }

    [[nodiscard]] bool is_filtered() const { return has_step(UserFunction::Predicate); }

    [[nodiscard]] bool has_step(UserFunction::Role role) const
    {
        return std::any_of(steps.begin(), steps.end(), [=](const UserFunction& step) { return step.role == role; });
    }

    [[nodiscard]] bool runs_user_code() const
    {
        return !steps.empty() || (table && (table->runs_user_code() || indices->runs_user_code()));
    }

    [[nodiscard]] bool loops() const
    {
        return std::any_of(steps.begin(), steps.end(), [](const UserFunction& step) { return step.text->loops; }) ||
               (table && (table->loops() || indices->loops()));
    }

    [[nodiscard]] Operand then(const UserFunction& step) const
    {
        Operand operand = *this;
        operand.steps.add(step);
        return operand;
    }

    // For a transposed operand, this covers the whole of each column that the count reaches into.
    [[nodiscard]] Footprint footprint() const
    {
        if (!is_transposed())
            return {start.offset, count, element_bytes(), stride, width, row_pitch};
        const uint64_t columns = divide_up(count, height);
        return {start.offset, columns * lesser(count, height), element_bytes(), stride, columns, row_pitch};
    }

    [[nodiscard]] uint64_t end() const { return footprint().end(); }

    // Shaders load nothing narrower than a word.
    [[nodiscard]] uint64_t word_end() const { return round_up(end(), 4); }

    [[nodiscard]] Operand first(uint32_t n) const
    {
        Operand operand = *this;
        operand.count = lesser(count, n);
        return operand;
    }

    // Other elements in the memory of a dense operand.
    [[nodiscard]] Operand from_word(uint32_t word, uint32_t elements, uint32_t element_words = 1) const
    {
        return dense({start.storage, start.buffer, start.offset + uint64_t{4} * word}, elements, element_words);
    }

    // The size of one access to an element: the widest that its size allows, or the narrowest if it is misaligned.
    [[nodiscard]] uint32_t unit_bytes(RowAlignment rows) const
    {
        if (table)
            return table->unit_bytes(rows);
        const bool is_packed = format.form == Form::Packed;
        const uint64_t most = std::gcd(element_bytes(), is_packed ? 4U : 16U);
        const bool is_aligned = (start.offset | stride) % most == 0 && (!is_pitched || rows != RowAlignment::Words);
        return is_aligned ? static_cast<uint32_t>(most) : is_packed ? format.component_bytes() : 4;
    }

    // The fewest elements that are whole quads of 16 bytes.
    [[nodiscard]] uint32_t elements_in_quads() const
    {
        return static_cast<uint32_t>(16 / std::gcd(element_bytes(), 16U));
    }

    // Whether every run of `chunk` elements, from a multiple of `chunk`, is whole quads.
    [[nodiscard]] bool has_aligned_chunks(uint32_t chunk, RowAlignment rows) const
    {
        return stride == element_bytes() && (start.offset | chunk * stride) % 16 == 0 &&
               (!is_pitched || rows == RowAlignment::Quads) && !is_transposed();
    }
};

} // namespace detail
GLU_COMPUTE_END
