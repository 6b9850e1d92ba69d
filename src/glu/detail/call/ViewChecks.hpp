#pragma once

#include "../../View.hpp"
#include "../gl/Buffer.hpp"
#include "../gl/Device.hpp"
#include "../operand/Operand.hpp"
#include "Kind.hpp"
#include "TextureCheck.hpp"

GLU_COMPUTE_BEGIN
namespace detail
{

// What a call takes an operand's elements for: a DataType, or for Copy a record that has only a size.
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

    Operand check(const char* name, const View& view, const ElementType& element)
    {
        m_imagined = m_imagined || view.m_is_imaginary;
        const ElementType stored = check_types(name, view, element);
        if (is_refused())
            return {};
        Operand operand = check_layout(name, view, stored);
        const bool exists = operand.count != 0 && !m_imagined;
        if (!is_refused() && operand.is_in_buffer())
        {
            operand.may_be_mapped = m_runs_on_trust;
            if (exists && m_validates)
                check_buffer(operand);
            check_block_size(operand);
        }
        if (!is_refused() && exists && view.m_form == Form::Texture)
        {
            operand.texels = {view.m_texture, static_cast<GLuint>(view.m_level), static_cast<GLuint>(view.m_width)};
            if (m_validates)
                operand.texels.lod = TextureCheck(*this, operand).lod_of(view.m_level, *m_device);
        }
        add_steps(operand, view, stored.type);
        return is_refused() ? Operand{} : operand;
    }

    const Device* m_device = nullptr;
    Kind m_kind;
    bool m_imagined = false;      // The call's buffers do not exist.
    bool m_validates = true;      // Whether OpenGL may be asked about a name.
    bool m_runs_on_trust = false; // A rehearsal then still validates, but must plan as the call will.

private:
    // Returns the type of an element before any mapping.
    ElementType check_types(const char* name, const View& view, const ElementType& element)
    {
        words_of(element.type);
        if (view.m_has_second_mapping || view.m_has_second_filter)
            refuse(ErrorCode::BadArgument, name, " has a second ", view.m_has_second_mapping ? "mapping" : "filter",
                   ", but a view takes one");
        if (view.m_mapping.get())
        {
            words_of(view.m_from);
            check_gives("the mapping on ", name, view.m_to, element);
        }
        const ElementType stored = view.m_mapping.get() ? view.m_from : element;
        if (view.m_form == Form::Counting)
            check_gives("the counting view ", name, DataType_Uint, stored);
        if (view.m_form != Form::Words && (view.m_offset != 0 || view.m_is_strided || view.m_is_packed))
            refuse(ErrorCode::BadArgument, name, " lies in no buffer, so it takes no offset, stride or packing");
        if (stored.is_record && (view.m_is_packed || view.m_form == Form::Texture))
            refuse(ErrorCode::BadArgument, name,
                   " is packed or a texture, so its elements need a DataType, not a size");
        else if (view.m_is_packed && !Format::is_known(view.m_packing))
            refuse(ErrorCode::BadArgument, static_cast<int>(view.m_packing), " is not a Packing");
        else if (view.m_is_packed && format_of(view, stored).stored_scalar() == DataType_Float &&
                 !is_floating(stored.type))
            refuse(ErrorCode::BadArgument, "the packing of ", name, " gives floats, where ", info_of(stored.type).name,
                   " is needed");
        return stored;
    }

    static Format format_of(const View& view, const ElementType& stored)
    {
        if (view.m_is_packed)
            return {Form::Packed, stored.type, view.m_packing};
        return view.m_form == Form::Texture ? Format{Form::Texture, stored.type} : Format{view.m_form};
    }

    void check_gives(const char* giver, const char* name, DataType given, const ElementType& needed)
    {
        if (words_of(given) != needed.words || (!needed.is_record && given != needed.type))
            refuse(ErrorCode::BadArgument, giver, name, " gives ", info_of(given).name, ", where ",
                   needed.is_record ? joined("a record of ", 4 * needed.words, " bytes") : info_of(needed.type).name,
                   " is needed");
    }

    static void add_steps(Operand& operand, const View& view, DataType stored)
    {
        if (view.m_filter.get() && !view.m_filters_mapped)
            operand.steps.add({UserFunction::Predicate, stored, stored, view.m_filter.get(), operand.name});
        if (view.m_mapping.get())
            operand.steps.add({UserFunction::Mapping, view.m_from, view.m_to, view.m_mapping.get(), operand.name});
        if (view.m_filters_mapped)
            operand.steps.add({UserFunction::Predicate, view.m_to, view.m_to, view.m_filter.get(), operand.name});
    }

    Operand check_layout(const char* name, const View& view, const ElementType& stored)
    {
        const Format format = format_of(view, stored);
        const uint64_t grain = view.m_is_packed ? format.component_bytes() : 4;
        const uint64_t element = format.element_bytes(stored.words);
        const size_t width = view.m_width;
        const size_t height = view.m_height;
        const bool has_rows = view.m_is_pitched && width != 0 && height != 0;
        uint64_t offset = view.m_offset;
        uint64_t stride = view.m_is_strided ? view.m_stride : element;
        const uint64_t pitch = has_rows ? view.m_row_pitch : 0;

        // An empty view has no layout to get wrong. One that is right is kept, so that it needs no program of its own.
        if ((width == 0 || height == 0) && ((offset | stride) % grain != 0 || stride < element))
        {
            offset = 0;
            stride = element;
        }

        // These bounds keep all later arithmetic within 64 bits.
        if (width != 0 && height > max_elements / width)
            refuse(ErrorCode::TooLarge, name, " has ", width, " x ", height, " elements, but the limit is ",
                   max_elements);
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

        Operand operand =
            Operand::dense({Storage::User, view.m_buffer, offset}, static_cast<uint32_t>(width * height), stored.words);
        operand.name = name;
        operand.format = format;
        operand.stride = stride;
        operand.is_strided = view.m_is_strided || view.m_is_pitched;
        operand.is_pitched = view.m_is_pitched;
        if (has_rows && pitch != width * stride)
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
                   operand.first_ending_after(block_start + m_device->max_block_bytes / 4 * 4), " of its ",
                   operand.count, " elements would fit");
    }
};

} // namespace detail
GLU_COMPUTE_END
