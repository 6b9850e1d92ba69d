#pragma once

#include "../gl/Buffer.hpp"
#include "../gl/Device.hpp"
#include "../operand/ViewSpec.hpp"
#include "Kind.hpp"
#include "TextureCheck.hpp"

GLU_COMPUTE_BEGIN
namespace detail
{

// The element type that a call expects of an operand: a DataType, or for Copy a record that has only a size.
struct ElementType
{
    DataType type;
    uint32_t words;
    bool is_record = false;

    ElementType(DataType data_type) : type(data_type), words(info_of(data_type).words) {}

    static ElementType record(uint32_t words)
    {
        ElementType element(DataType_Uint);
        element.words = words;
        element.is_record = true;
        return element;
    }
};

// Turns one view into an operand, whatever the call does with it.
class ViewChecks : public Verdict
{
public:
    uint32_t words_of(DataType type)
    {
        if (info_of(type).words == 0)
            refuse(ErrorCode::BadArgument, static_cast<int>(type), " is not a DataType");
        return info_of(type).words;
    }

protected:
    using Verdict::Verdict;

    Operand check_spec(const char* name, const ViewSpec& view, const ElementType& element, bool is_written = false)
    {
        const ElementType stored = check_types(name, view, element);
        return with_steps(check_storage(name, view, stored, is_written), view, stored.type);
    }

    // Returns the type of an element before any mapping.
    ElementType check_types(const char* name, const ViewSpec& view, const ElementType& element)
    {
        words_of(element.type);
        if (view.repeated)
            refuse(ErrorCode::BadArgument, name, " has a second ", view.repeated, ", but a view takes one");
        if (view.is_transposed && !view.is_pitched && view.form != Form::Texture)
            refuse(ErrorCode::BadArgument, name, " is transposed, but has no rows: give it a width and a height");
        if (view.mapping.get())
        {
            words_of(view.from);
            check_gives("the mapping on ", name, view.to, element);
        }
        const ElementType stored = view.mapping.get() ? view.from : element;
        if (view.form == Form::Counting)
            check_gives("the counting view ", name, DataType_Uint, stored);
        if (view.form != Form::Words && (view.offset != 0 || view.is_strided || view.is_packed))
            refuse(ErrorCode::BadArgument, name, " lies in no buffer, so it takes no offset, stride or packing");
        if (stored.is_record && (view.is_packed || view.form == Form::Texture))
            refuse(ErrorCode::BadArgument, name,
                   " is packed or a texture, so its elements need a DataType, not a size");
        else if (view.is_packed && !Format::is_known(view.packing))
            refuse(ErrorCode::BadArgument, static_cast<int>(view.packing), " is not a Packing");
        else if (view.is_packed && format_of(view, stored).stored_scalar() == DataType_Float &&
                 !is_floating(stored.type))
            refuse(ErrorCode::BadArgument, "the packing of ", name, " gives floats, where ", info_of(stored.type).name,
                   " is needed");
        return stored;
    }

    // The view without its mapping and its filter.
    Operand check_storage(const char* name, const ViewSpec& view, const ElementType& stored, bool is_written = false)
    {
        m_imagined = m_imagined || view.is_imaginary;
        Operand operand = is_refused() ? Operand{} : check_layout(name, view, stored);
        if (!is_refused() && operand.is_in_buffer())
        {
            operand.may_be_mapped = m_runs_on_trust;
            if (operand.count != 0 && !m_imagined && m_validates)
                check_buffer(operand);
            check_block_size(operand);
        }
        if (!is_refused() && operand.is_texture())
        {
            const bool is_trusted = m_runs_on_trust && view.is_likely_2d && !is_written;
            TextureCheck check(*this, operand, view);
            check.fill_in(is_trusted && !m_validates ? nullptr : m_device, is_written);
            if (is_trusted)
                check.require_plain_2d();
        }
        return is_refused() ? Operand{} : operand;
    }

    static Operand with_steps(Operand operand, const ViewSpec& view, DataType stored)
    {
        if (view.filter.get() && !view.filters_mapped)
            operand.steps.add({UserFunction::Predicate, stored, stored, view.filter.get(), operand.name});
        if (view.mapping.get())
            operand.steps.add({UserFunction::Mapping, view.from, view.to, view.mapping.get(), operand.name});
        if (view.filters_mapped)
            operand.steps.add({UserFunction::Predicate, view.to, view.to, view.filter.get(), operand.name});
        return operand;
    }

    const Device* m_device = nullptr;
    Kind m_kind;
    bool m_imagined = false;      // The call's buffers do not exist.
    bool m_validates = true;      // Whether OpenGL may be asked about a name.
    bool m_runs_on_trust = false; // validate is off. A rehearsal still validates, but must plan as the call will.

private:
    static Format format_of(const ViewSpec& view, const ElementType& stored)
    {
        if (view.is_packed)
            return {Form::Packed, stored.type, view.packing};
        return view.form == Form::Texture ? Format{Form::Texture, stored.type} : Format{view.form};
    }

    void check_gives(const char* giver, const char* name, DataType given, const ElementType& needed)
    {
        if (words_of(given) != needed.words || (!needed.is_record && given != needed.type))
            refuse(ErrorCode::BadArgument, giver, name, " gives ", info_of(given).name, ", where ",
                   needed.is_record ? joined("a record of ", 4 * needed.words, " bytes") : info_of(needed.type).name,
                   " is needed");
    }

    Operand check_layout(const char* name, const ViewSpec& view, const ElementType& stored)
    {
        const Format format = format_of(view, stored);
        const uint64_t grain = view.is_packed ? format.component_bytes() : 4;
        const uint64_t element = format.element_bytes(stored.words);
        const size_t width = view.region.width;
        const size_t height = view.region.height;
        const size_t depth = view.region.depth;
        const bool is_empty = width == 0 || height == 0 || depth == 0;
        const bool has_rows = view.is_pitched && !is_empty;
        uint64_t offset = view.offset;
        uint64_t stride = view.is_strided ? view.stride : element;
        const uint64_t pitch = !has_rows ? 0 : view.row_pitch != 0 ? view.row_pitch : width * stride;

        // An empty view has no layout to get wrong. A valid layout is kept, so that the empty view needs no program of
        // its own.
        if (is_empty && ((offset | stride) % grain != 0 || stride < element))
        {
            offset = 0;
            stride = element;
        }

        // These bounds keep all later arithmetic within 64 bits.
        if (!is_empty && height > max_elements / width / depth)
            refuse(ErrorCode::TooLarge, name, " has ", width, " x ", height, depth != 1 ? joined(" x ", depth) : "",
                   " elements, but the limit is ", max_elements);
        else if (stride >> 32 != 0 || pitch >> 32 != 0 || offset >> 62 != 0)
            refuse(ErrorCode::TooLarge, name, " has an offset of ", offset, ", a stride of ", stride,
                   " and a row pitch of ", pitch, " bytes, which overflow");
        check_multiple("offset", name, offset, grain);
        check_multiple("stride", name, stride, grain);
        check_multiple("row pitch", name, pitch, grain);
        if (stride < element)
            refuse(ErrorCode::BadLayout, "the stride of ", name, " is ", stride, " bytes, but an element takes ",
                   element);
        if (has_rows && pitch < (width - 1) * stride + element)
            refuse(ErrorCode::BadLayout, "the row pitch of ", name, " is ", pitch, " bytes, but a row takes ",
                   (width - 1) * stride + element);
        if (is_refused())
            return {};

        const auto count = static_cast<uint32_t>(width * height * depth);
        Operand operand = Operand::dense({Storage::User, view.name, offset}, count, stored.words);
        operand.name = name;
        operand.format = format;
        operand.stride = stride;
        operand.is_strided = view.is_strided || view.is_pitched;
        operand.is_pitched = view.is_pitched;
        if (view.is_transposed)
            operand.height = is_empty ? 1 : static_cast<uint32_t>(height);
        if (has_rows && (pitch != width * stride || view.is_transposed))
        {
            operand.width = static_cast<uint32_t>(lesser(width, max_elements));
            operand.row_pitch = pitch;
        }
        return operand;
    }

    void check_multiple(const char* part, const char* name, uint64_t bytes, uint64_t grain)
    {
        if (bytes % grain != 0)
            refuse(ErrorCode::Misaligned, "the ", part, " of ", name, " is ", bytes, " bytes, not a multiple of ",
                   grain);
    }

    void check_buffer(Operand& operand)
    {
        constexpr GLint64 map_persistent_bit = 0x40; // From OpenGL 4.4.
        const GLuint buffer = operand.start.buffer;
        if (GLU_COMPUTE_GL(glIsBuffer(buffer)) != GL_TRUE)
            return refuse(ErrorCode::NotABuffer, operand.name, " names ", buffer, ", which is not a buffer");

        bind_buffer(buffer);
        const bool is_mapped = bound_buffer_parameter(GL_BUFFER_MAPPED) != 0;
        operand.may_be_mapped = operand.may_be_mapped || is_mapped;
        if (is_mapped && (bound_buffer_parameter(GL_BUFFER_ACCESS_FLAGS) & map_persistent_bit) == 0)
            refuse(ErrorCode::MappedBuffer, operand.name, " lies in buffer ", buffer, ", which is mapped");
        const auto size = static_cast<uint64_t>(bound_buffer_parameter(GL_BUFFER_SIZE));
        if (operand.end() > size)
            refuse(ErrorCode::OutOfBounds, operand.name, " ends at byte ", operand.end(), ", but buffer ", buffer,
                   " has ", size, " bytes");
        if (operand.word_end() > size)
            refuse(ErrorCode::OutOfBounds, "the last word of ", operand.name, " ends at byte ", operand.word_end(),
                   ", but buffer ", buffer, " has ", size,
                   " bytes: shaders load whole words, so pad it to a multiple of 4");
    }

    void check_block_size(const Operand& operand)
    {
        const uint64_t block_start = operand.start.offset - operand.start.offset % m_device->offset_alignment;
        if (operand.word_end() - block_start > m_device->max_block_bytes)
            refuse(ErrorCode::TooLarge, operand.name, " spans ", operand.word_end() - block_start,
                   " bytes, but the device's limit for a storage block is ", m_device->max_block_bytes, ": ",
                   operand.footprint().first_ending_after(block_start + m_device->max_block_bytes / 4 * 4), " of its ",
                   operand.count, " elements would fit");
    }
};

} // namespace detail
GLU_COMPUTE_END
