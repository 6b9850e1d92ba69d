#include "source.hpp"

#include <algorithm>
#include <cmath>

namespace test
{
namespace
{
constexpr size_t most_texels = 16384; // along an axis

/// A mapping, and the same on the CPU. `stored_for` gives an element that it maps to the wanted one, if it can.
struct Twin
{
    DataType from;
    std::string expression;
    std::function<Element(const Element& x, size_t i)> map;
    std::function<Element(const Element& wanted, size_t i)> stored_for;
};

DataType uints(size_t count)
{
    return std::array{DataType_Uint, DataType_UVec2, DataType_UVec3, DataType_UVec4}[count - 1];
}

std::string glsl_from_words(DataType type, const std::string& words)
{
    if (type == DataType_DVec2)
        return "dvec2(packDouble2x32((" + words + ").xy), packDouble2x32((" + words + ").zw))";
    if (type == DataType_Double)
        return "packDouble2x32(" + words + ")";
    return (info(type).scalar == DataType_Float ? "uintBitsToFloat" : to_glsl_type_str(type)) + ("(" + words + ")");
}

/// From wider elements, whose words are mixed with the index.
Twin unscrambling(DataType type)
{
    if (type == DataType_DVec4)
    {
        const auto swap = [](const Element& x, size_t)
        { return Element{x[4], x[5], x[6], x[7], x[0], x[1], x[2], x[3]}; };
        return {type, "x.zwxy", swap, swap};
    }
    const size_t words = info(type).bytes / 4;
    const auto mix = [words](const Element& x, size_t i)
    {
        Element mixed{};
        for (size_t w = 0; w < words; ++w)
            mixed[w] = x[w] ^ static_cast<uint32_t>(i * 0x9e3779b9);
        return mixed;
    };
    return {uints(std::min<size_t>(words + 1, 4)),
            glsl_from_words(type, "x." + std::string("xyzw", words) + " ^ i * 0x9e3779b9u"), mix, mix};
}

/// From whatever small numbers there are, to ones and zeros.
Twin hashing(DataType type, DataType from)
{
    const std::string bit = "uint((uint(x.x) * 5u + i / 3u) % 7u < 3u)";
    const bool is_64_bit = type == DataType_Uint64 || type == DataType_Int64;
    const auto map = [=](const Element& x, size_t i)
    {
        const uint32_t first = from == DataType_Uint ? x[0] : static_cast<uint32_t>(std::abs(component<float>(x)));
        const bool is_one = (first * 5 + static_cast<uint32_t>(i / 3)) % 7 < 3;
        Element element{};
        for (size_t c = 0; c < info(type).components; ++c)
            visit_scalar(type, [&](auto zero) { set_component(element, c, static_cast<decltype(zero)>(is_one)); });
        return element;
    };
    const auto any = [=](const Element&, size_t)
    { return from == DataType_Uint ? uint_element(rng()()) : element_of(static_cast<float>(random_below(256))); };
    return {from, to_glsl_type_str(type) + ("(" + bit + (is_64_bit ? ", 0u)" : ")")), map, any};
}

Twin mapping_to(DataType type, const Computed& how)
{
    if (how.storage == Storage::Packed)
        return hashing(type, how.packing == Packing::F16 ? DataType_Vec3 : DataType_Uint);
    return how.storage == Storage::Counting ? hashing(type, DataType_Uint) : unscrambling(type);
}

/// Replaces each component by a `Narrow` that is like it, and tells `store` of that.
template <typename Narrow, typename Store>
void narrow(DataType type, Elements& elements, const Store& store, int64_t modulus = INT64_MAX)
{
    const auto narrow_all = [&](auto zero)
    {
        using T = decltype(zero);
        for (size_t i = 0; i < elements.size(); ++i)
            for (size_t c = 0; c < info(type).components; ++c)
            {
                T value = component<T>(elements[i], c);
                if constexpr (std::is_floating_point_v<T>)
                    value = std::abs(value) < 1e9 ? (std::is_signed_v<Narrow> ? value : std::abs(value)) : 0;
                const auto small = static_cast<Narrow>(static_cast<int64_t>(value) % modulus);
                set_component(elements[i], c, static_cast<T>(small));
                store(i, c, small);
            }
    };
    visit_scalar(type, narrow_all);
}

/// Some that the filter will drop, and that would spoil any result if it did not.
void add_doomed_floats(DataType type, Elements& elements)
{
    for (Element& element : elements)
        if (detail::is_floating(type) && chance(0.05))
        {
            const double doomed = one_of(std::array{std::nan(""), -std::nan(""), -HUGE_VAL});
            if (info(type).scalar == DataType_Float)
                set_component(element, 0, static_cast<float>(doomed));
            else
                set_component(element, 0, doomed);
        }
}

uint16_t half_of(int whole)
{
    const uint32_t bits = element_of(static_cast<float>(whole))[0];
    return static_cast<uint16_t>(whole == 0 ? 0 : (bits >> 31 << 15) | (((bits & 0x7fffffff) >> 13) - (112 << 10)));
}

/// Of the widest rectangle of that area which a texture can hold, or 0.
size_t texture_width(size_t area)
{
    for (size_t width = 300; width != 0 && area / width < most_texels; --width)
        if (area % width == 0)
            return width;
    return 0;
}
} // namespace

Texture::Texture(GLenum internal_format, size_t width, size_t height, GLenum format, GLenum type, const void* texels)
{
    glGenTextures(1, &m_name);
    bind();
    glTexImage2D(GL_TEXTURE_2D, 0, static_cast<GLint>(internal_format), static_cast<GLsizei>(width),
                 static_cast<GLsizei>(height), 0, format, type, texels);
}

Source::Source(const char* name, DataType type, const Input& input, const Elements& wanted)
    : m_capacity(input.capacity), m_elements(wanted), m_kept(input.capacity, true)
{
    const Computed& how = input.computed;
    std::optional<Twin> twin;
    if (how.mapped || (how.storage == Storage::Counting && type != DataType_Uint))
        twin = mapping_to(type, how);
    const DataType stored = twin ? twin->from : type;
    if (how.filter == Where::AfterMapping || (how.filter == Where::BeforeMapping && !twin))
        add_doomed_floats(type, m_elements);
    for (size_t i = 0; twin && i < m_capacity; ++i)
        m_elements[i] = twin->stored_for(m_elements[i], i);

    const Words places = how.through ? shuffle() : Words();
    if (how.storage == Storage::Counting)
    {
        m_elements = elements_of(iota(m_capacity));
        m_view = View::counting(m_capacity);
    }
    else if (how.storage == Storage::Packed)
        store_packed(name, stored, input.first, how.packing);
    else if (how.storage == Storage::Texture && texture_width(m_capacity) != 0)
        store_in_texture(stored, input.first.transposed);
    else
        m_view = m_buffer.emplace(name, stored, input.first, m_elements).view();

    if (how.through)
        read_through(places, input.first);
    if (input.gpu_count)
    {
        m_count.emplace("GPU count", DataType_Uint, shifted, Elements{{*input.gpu_count}});
        m_view = m_view.counted_by(m_count->location());
        m_elements.resize(std::min<size_t>(m_capacity, *input.gpu_count));
    }

    if (how.filter == Where::BeforeMapping)
        filter(stored);
    if (twin)
        m_view = m_view.mapped(Mapping(stored, type, twin->expression));
    for (size_t i = 0; twin && i < size(); ++i)
        m_elements[i] = twin->map(m_elements[i], i);
    if (how.filter == Where::AfterMapping)
        filter(type);
}

Elements Source::elements_or(const Element& filler) const
{
    Elements elements = m_elements;
    for (size_t i = 0; i < size(); ++i)
        elements[i] = keeps(i) ? elements[i] : filler;
    return elements;
}

/// The layout's words become components.
void Source::store_packed(const char* name, DataType type, const Layout& layout, Packing packing)
{
    const size_t bytes = packing == Packing::U8 || packing == Packing::I8 ? 1 : 2;
    const size_t element = info(type).components * bytes;
    const size_t width = layout.width != 0 ? layout.width : std::max<size_t>(m_capacity, 1);
    const size_t offset = layout.offset / 4 * bytes;
    const size_t stride = element + layout.gap / 4 * bytes;
    const size_t pitch = width * stride + layout.row_padding / 4 * bytes;
    const auto offset_of = [=, count = m_capacity](size_t i)
    {
        i = layout.in_rows(i, count);
        return offset + i / width * pitch + i % width * stride;
    };

    Elements words =
        random_elements(DataType_Uint, m_capacity == 0 ? 0 : (offset_of(m_capacity - 1) + element + 3) / 4);
    const auto store = [&](size_t i, size_t c, auto value)
    {
        const size_t byte = offset_of(i) + c * bytes;
        std::memcpy(reinterpret_cast<char*>(words[byte / 4].data()) + byte % 4, &value, sizeof value);
    };
    if (packing == Packing::U8)
        narrow<uint8_t>(type, m_elements, store);
    else if (packing == Packing::I8)
        narrow<int8_t>(type, m_elements, store);
    else if (packing == Packing::U16)
        narrow<uint16_t>(type, m_elements, store);
    else if (packing == Packing::I16)
        narrow<int16_t>(type, m_elements, store);
    else
        narrow<int16_t>(
            type, m_elements, [&](size_t i, size_t c, int whole) { store(i, c, half_of(whole)); }, 2048);

    m_buffer.emplace(name, DataType_Uint, Layout{0, 0, 0, 0, 0}, words);
    m_view = View(m_buffer->buffer(), width, m_capacity / width, pitch).at(offset).strided(stride).packed(packing);
    m_view = layout.transposed ? m_view.transposed() : m_view;
}

/// With a column and a row to spare.
void Source::store_in_texture(DataType type, bool transposed)
{
    const size_t width = texture_width(m_capacity);
    const size_t height = m_capacity / width;
    Words texels(4 * (width + 1) * (height + 1), 77);
    const auto store = [&](size_t i, size_t c, auto value)
    {
        i = Layout{0, 0, width, 0, 0, transposed}.in_rows(i, m_capacity);
        texels[4 * (i + i / width) + c] = element_of(value)[0];
    };

    const DataType scalar = info(type).scalar;
    if (scalar == DataType_Double)
        narrow<float>(type, m_elements, store);
    else if (scalar == DataType_Int64)
        narrow<int32_t>(type, m_elements, store);
    else if (scalar == DataType_Uint64)
        narrow<uint32_t>(type, m_elements, store);
    else
        for (size_t n = 0; n < 4 * m_capacity; ++n)
            store(n / 4, n % 4, m_elements[n / 4][n % 4]);

    if (scalar == DataType_Float || scalar == DataType_Double)
        m_texture.emplace(GL_RGBA32F, width + 1, height + 1, GL_RGBA, GL_FLOAT, texels.data());
    else if (scalar == DataType_Int || scalar == DataType_Int64)
        m_texture.emplace(GL_RGBA32I, width + 1, height + 1, GL_RGBA_INTEGER, GL_INT, texels.data());
    else
        m_texture.emplace(GL_RGBA32UI, width + 1, height + 1, GL_RGBA_INTEGER, GL_UNSIGNED_INT, texels.data());
    m_view = View::of_texture(m_texture->name(), width, height);
    m_view = transposed ? m_view.transposed() : m_view;
}

/// Returns where each element has gone.
Words Source::shuffle()
{
    Words places = iota(m_capacity);
    std::shuffle(places.begin(), places.end(), rng());
    const Elements in_order = m_elements;
    for (size_t i = 0; i < m_capacity; ++i)
        m_elements[places[i]] = in_order[i];
    return places;
}

/// A few indices stray past the end.
void Source::read_through(Words places, const Layout& layout)
{
    const Elements table = m_elements;
    for (size_t i = 0; i < m_capacity; ++i)
    {
        if (chance(0.01))
            places[i] = one_of(std::array{static_cast<uint32_t>(m_capacity), 1U << 30, UINT32_MAX});
        m_elements[i] = places[i] < m_capacity ? table[places[i]] : Element{};
    }
    m_view = m_view.through(m_indices.emplace("indices", DataType_Uint, layout, elements_of(places)).view());
}

/// Floats meet a bare comparison, which a compiler is most tempted to turn round. It drops NaNs and minus infinity.
void Source::filter(DataType type)
{
    constexpr double bar = 0x1p100;
    const bool is_floating = detail::is_floating(type);
    m_view = m_view.where(Predicate(is_floating ? "x.x > uintBitsToFloat(i / 5u % 3u != 0u ? 0xf1800000u : 0x71800000u)"
                                                : "(uint(x.x) % 11u + i / 5u) % 3u != 0u"));
    for (size_t i = 0; i < size(); ++i)
    {
        const Element& x = m_elements[i];
        const double first = info(type).scalar == DataType_Float ? component<float>(x) : component<double>(x);
        m_kept[i] = is_floating ? first > (i / 5 % 3 != 0 ? -bar : bar) : (x[0] % 11 + i / 5) % 3 != 0;
    }
}
} // namespace test
