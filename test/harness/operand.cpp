#include "operand.hpp"

#include "recorder.hpp"

#include <algorithm>
#include <ostream>

namespace test
{
namespace
{
/// Binds a buffer for a transfer, and leaves the binding as the test had set it.
class Transfer
{
public:
    explicit Transfer(GLuint buffer)
    {
        glGetIntegerv(GL_COPY_READ_BUFFER_BINDING, &m_previous);
        glBindBuffer(GL_COPY_READ_BUFFER, buffer);
    }
    ~Transfer() { glBindBuffer(GL_COPY_READ_BUFFER, static_cast<GLuint>(m_previous)); }

private:
    GLint m_previous = 0;
};

GLsizeiptr bytes_in(const Words& words)
{
    return static_cast<GLsizeiptr>(4 * words.size());
}
} // namespace

std::ostream& operator<<(std::ostream& out, const Layout& layout)
{
    out << "{offset " << layout.offset << ", gap " << layout.gap;
    if (layout.width != 0)
        out << ", rows of " << layout.width << " padded by " << layout.row_padding;
    return out << (layout.transposed ? ", transposed}" : "}");
}

Operand::Operand(const char* name, size_t element_bytes, const Layout& layout, size_t count,
                 std::optional<uint32_t> gpu_count)
    : m_name(name), m_element_words(element_bytes / 4), m_layout(layout), m_capacity(layout.fit(count)),
      m_size(m_capacity)
{
    const size_t end = m_capacity == 0 ? layout.offset / 4 : first_word(m_capacity - 1) + m_element_words;
    m_expected.resize(end + layout.tail / 4);
    std::generate(m_expected.begin(), m_expected.end(),
                  [state = rng()()]() mutable
                  { return static_cast<uint32_t>((state = state * 0x5851f42d4c957f2d + 1) >> 32); });

    glGenBuffers(1, &m_buffer);
    const Transfer transfer(m_buffer);
    glBufferData(GL_COPY_READ_BUFFER, bytes_in(m_expected), m_expected.data(), GL_DYNAMIC_COPY);
    declare_extent(m_buffer, layout.offset, 4 * end);

    if (gpu_count)
    {
        m_count = std::make_unique<Operand>("GPU count", DataType_Uint, shifted, Elements{{*gpu_count}});
        m_size = std::min<size_t>(m_size, *gpu_count);
    }
}

Operand::Operand(const char* name, DataType type, const Layout& layout, size_t count)
    : Operand(name, info(type).bytes, layout, count)
{
}

Operand::Operand(const char* name, DataType type, const Layout& layout, const Elements& elements,
                 std::optional<uint32_t> gpu_count)
    : Operand(name, info(type).bytes, layout, elements.size(), gpu_count)
{
    expect(elements);
    upload();
}

View Operand::set_last_field(DataType type, const Elements& fields)
{
    const size_t words = info(type).bytes / 4;
    for (size_t i = 0; i < m_capacity; ++i)
        std::copy_n(fields[i].begin(), words, &m_expected[first_word(i) + m_element_words - words]);
    upload();
    return view().at(m_layout.offset + 4 * (m_element_words - words)).strided(stride());
}

void Operand::upload() const
{
    const Transfer transfer(m_buffer);
    glBufferSubData(GL_COPY_READ_BUFFER, 0, bytes_in(m_expected), m_expected.data());
}

Operand::~Operand()
{
    Words actual(m_expected.size());
    {
        const Transfer transfer(m_buffer);
        glGetBufferSubData(GL_COPY_READ_BUFFER, 0, bytes_in(actual), actual.data());
    }
    glDeleteBuffers(1, &m_buffer);

    for (size_t i = m_first_unspecified; i < m_size; ++i)
        std::copy_n(&actual[first_word(i)], m_element_words, &m_expected[first_word(i)]);

    const auto word =
        static_cast<size_t>(std::mismatch(actual.begin(), actual.end(), m_expected.begin()).first - actual.begin());
    const bool holds_what_it_should = word == actual.size();
    CHECK_MESSAGE(holds_what_it_should, describe_word(word), " is ", actual[word], ", not ", m_expected[word]);
}

View Operand::view() const
{
    View view = m_layout.width == 0 ? View(m_buffer, m_capacity)
                                    : View(m_buffer, m_layout.width, m_capacity / m_layout.width, row_pitch());
    view = view.at(m_layout.offset);
    if (m_layout.gap != 0)
        view = view.strided(stride());
    if (m_layout.transposed)
        view = view.transposed();
    return m_count ? view.counted_by(m_count->location()) : view;
}

Elements Operand::elements() const
{
    Elements elements(m_size);
    for (size_t i = 0; i < m_size; ++i)
        std::copy_n(&m_expected[first_word(i)], m_element_words, elements[i].begin());
    return elements;
}

void Operand::expect(const Elements& elements, size_t first)
{
    for (size_t i = 0; i < elements.size() && first + i < m_capacity; ++i)
        std::copy_n(elements[i].begin(), m_element_words, &m_expected[first_word(first + i)]);
}

void Operand::expect_copy(size_t index, const Operand& source, size_t source_index)
{
    uint32_t* words = &m_expected[first_word(index)];
    if (source_index < source.size())
        std::memmove(words, &source.m_expected[source.first_word(source_index)], 4 * m_element_words);
    else
        std::fill_n(words, m_element_words, 0);
}

size_t Operand::first_word(size_t index) const
{
    index = m_layout.in_rows(index, m_capacity);
    const size_t row = m_layout.width == 0 ? 0 : index / m_layout.width;
    return (m_layout.offset + row * row_pitch() + (index - row * m_layout.width) * stride()) / 4;
}

std::string Operand::describe_word(size_t word) const
{
    for (size_t i = 0; i < m_capacity; ++i)
        if (word - first_word(i) < m_element_words)
            return m_name + ("[" + std::to_string(i) + "], word " + std::to_string(word - first_word(i)) + ",");
    return "the canary at byte " + std::to_string(4 * word) + " of " + m_name;
}
} // namespace test
