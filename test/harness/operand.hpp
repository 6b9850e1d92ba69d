#pragma once

#include "elements.hpp"

#include <memory>
#include <optional>

namespace test
{
/// Where elements lie in a buffer, for elements of any size.
struct Layout
{
    size_t offset = 0;
    size_t gap = 0;         // bytes between neighbours
    size_t width = 0;       // 0: one row
    size_t row_padding = 0; // bytes
    size_t tail = 256;      // bytes of the buffer after the last element
    bool transposed = false;

    /// `count`, rounded up to whole rows.
    size_t fit(size_t count) const { return width == 0 ? count : (count + width - 1) / width * width; }

    /// The place of element `index` of `count` in row-major order.
    size_t in_rows(size_t index, size_t count) const
    {
        return transposed ? index % (count / width) * width + index / (count / width) : index;
    }
};

std::ostream& operator<<(std::ostream& out, const Layout& layout);

inline constexpr Layout dense{};
inline constexpr Layout aligned{528};             // allows 16-byte loads, but cannot be bound there on every device
inline constexpr Layout shifted{260, 0, 0, 0, 0}; // forbids them, and ends with its buffer
inline constexpr Layout strided{8, 12};
inline constexpr Layout pitched{4, 0, 37, 20, 0};
inline constexpr Layout aligned_rows{256, 0, 48, 64};
inline constexpr Layout strided_rows{300, 4, 5, 8};

/// Padded rows of that width, taken column by column.
constexpr Layout columns_of(size_t width)
{
    return {12, 0, width, 8, 0, true};
}

inline constexpr std::array all_layouts = {dense, aligned, shifted, strided, pitched, aligned_rows, strided_rows};

/// A view in a buffer of its own, with canaries before, between and after its elements, and a copy on the CPU of what
/// the buffer should hold. The destructor compares the two, word for word: what no `expect` names must be unchanged.
class Operand
{
public:
    /// `count` elements of noise, rounded up to whole rows. The view is counted by `gpu_count`, in a second buffer.
    Operand(const char* name, size_t element_bytes, const Layout& layout, size_t count,
            std::optional<uint32_t> gpu_count = {});
    Operand(const char* name, DataType type, const Layout& layout, size_t count);
    Operand(const char* name, DataType type, const Layout& layout, const Elements& elements,
            std::optional<uint32_t> gpu_count = {});
    Operand(const Operand&) = delete;
    Operand& operator=(const Operand&) = delete;
    ~Operand();

    View view() const;
    Location location() const { return Location(m_buffer, m_layout.offset); }
    /// That of the count on the GPU.
    Operand& counter() { return *m_count; }
    GLuint buffer() const { return m_buffer; }
    size_t capacity() const { return m_capacity; }
    /// The elements that take part: all, or as many as the count on the GPU says.
    size_t size() const { return m_size; }
    Elements elements() const;

    /// Writes these to the end of each element, and returns a view of just that field.
    View set_last_field(DataType type, const Elements& fields);

    /// Elements that pass the end of the view are dropped.
    void expect(const Elements& elements, size_t first = 0);
    /// Element `index` should equal one of `source`, or be zero where that has none. For elements of any size.
    void expect_copy(size_t index, const Operand& source, size_t source_index);
    /// For results that are not specified, from element `first` on.
    void expect_anything(size_t first = 0) { m_first_unspecified = first; }

private:
    size_t stride() const { return 4 * m_element_words + m_layout.gap; }
    size_t row_pitch() const { return m_layout.width * stride() + m_layout.row_padding; }
    size_t first_word(size_t index) const;
    void upload() const;
    std::string describe_word(size_t word) const;

    const char* m_name;
    size_t m_element_words;
    Layout m_layout;
    size_t m_capacity;
    size_t m_size;
    Words m_expected;
    size_t m_first_unspecified = SIZE_MAX;
    GLuint m_buffer = 0;
    std::unique_ptr<Operand> m_count;
};
} // namespace test
