#pragma once

#include "../../Config.hpp"
#include "../../View.hpp"
#include "../gl/Buffer.hpp"
#include "../operand/UserCode.hpp"
#include "../operand/overlap.hpp"
#include "../program/Dispatch.hpp"

GLU_COMPUTE_BEGIN
namespace detail
{

// Turns a call's arguments into operands, and refuses bad ones. The first refusal sticks, and what follows it does
// nothing, so a functor can state its operands without testing each.
class Checks
{
public:
    template <typename... Parts>
    void refuse(ErrorCode code, const Parts&... parts)
    {
        if (!m_error)
            m_error = Error{code, joined(m_label, ": ", parts...)};
    }

    uint32_t words_of(DataType type)
    {
        if (info_of(type).words == 0)
            refuse(ErrorCode::BadArgument, static_cast<int>(type), " is not a DataType");
        return info_of(type).words;
    }

    UserFunction function(const UserCode& code)
    {
        if (!code.is_known())
            refuse(ErrorCode::BadArgument, "the operator is not a ReduceOperator");
        return code.function();
    }

    // An operand that sets its own count, perhaps on the GPU.
    Operand counted(const char* name, const View& view, uint32_t words, Access access = Reads)
    {
        Operand operand = check(name, view, words);
        if (view.m_is_counted)
            operand.counter = location("a counted_by location", view.m_count, 1, Reads).start;
        return use(operand, access);
    }

    // An operand with an element for each of `needed`. Any more are left alone.
    Operand matching(const char* name, const View& view, uint32_t words, uint32_t needed, Access access)
    {
        return use(check_length(name, view, words, needed), access);
    }

    // An output that takes as many elements as it holds, of at most `most`.
    Operand limited(const char* name, const View& view, uint32_t words, uint32_t most)
    {
        return use(check(name, view, words).first(most), Writes);
    }

    Operand location(const char* name, const Location& place, uint32_t words, Access access = Writes)
    {
        return use(check(name, View(place.m_buffer, 1).at(place.m_offset), words), access);
    }

    // A result that is written only after all of `in` is read, and so may lie inside it.
    Operand last_write(const char* name, const Location& place, const Operand& in)
    {
        return use(check(name, View(place.m_buffer, 1).at(place.m_offset), in.words), Writes, in.name);
    }

    // An output that may also be exactly `in`.
    Operand matching_or_same(const char* name, const View& view, const Operand& in)
    {
        const Operand out = check_length(name, view, in.words, in.count);
        return use(out, Writes, same_elements(in, out) ? in.name : nullptr);
    }

    Segmentation segments(const Segments& cut, const Operand& in)
    {
        if (cut.m_is_ragged)
        {
            const Operand offsets = counted("offsets", cut.m_offsets, 1);
            if (offsets.count == 0)
                refuse(ErrorCode::TooShort, "offsets has 0 elements, but n segments need n + 1");
            return {offsets.count - 1, 1, offsets};
        }
        if (cut.m_size == 0 && in.count != 0)
            refuse(ErrorCode::BadArgument, "the segment size is 0");
        return Segmentation{0, static_cast<uint32_t>(lesser(cut.m_size, max_elements)), std::nullopt}.over(in.count);
    }

protected:
    // The buffers of an `imagined` call do not exist.
    Checks(const char* label, bool imagined) : m_label(label), m_imagined(imagined) {}

    const char* m_label;
    const Device* m_device = nullptr;
    std::optional<Error> m_error;

private:
    struct Use
    {
        Operand operand;
        Access access = Reads;
    };

    Operand use(const Operand& operand, Access access, const char* may_be = nullptr)
    {
        if (m_error || m_imagined)
            return operand;
        for (const Use& earlier : m_uses)
            if ((access == Writes || earlier.access == Writes) && earlier.operand.name != may_be &&
                overlap(earlier.operand, operand))
                refuse(ErrorCode::Overlap, operand.name, " (bytes ", operand.start.offset, " to ", operand.end(),
                       ") overlaps ", earlier.operand.name, " (bytes ", earlier.operand.start.offset, " to ",
                       earlier.operand.end(), ") in buffer ", operand.start.buffer);
        m_uses.add({operand, access});
        if (m_uses.overflowed())
            refuse(ErrorCode::BadArgument, "the call has more than ", max_bindings, " operands");
        return operand;
    }

    Operand check_length(const char* name, const View& view, uint32_t words, uint32_t needed)
    {
        const Operand operand = check(name, view, words);
        if (operand.count < needed)
            refuse(ErrorCode::TooShort, name, " has ", operand.count, " elements, but the call needs ", needed);
        return operand.first(needed);
    }

    Operand check(const char* name, const View& view, uint32_t words)
    {
        if (m_error)
            return {};
        const Operand operand = check_layout(name, view, words);
        if (!m_error && operand.count != 0 && !m_imagined)
            check_buffer(operand);
        const uint64_t span = operand.end() - operand.start.offset + operand.start.offset % m_device->offset_alignment;
        if (span > m_device->max_block_bytes)
            refuse(ErrorCode::TooLarge, name, " spans ", span, " bytes, but the device's limit for a storage block is ",
                   m_device->max_block_bytes);
        return m_error ? Operand{} : operand;
    }

    Operand check_layout(const char* name, const View& view, uint32_t words)
    {
        const uint64_t element = uint64_t{4} * words;
        const uint64_t offset = view.m_offset;
        const uint64_t stride = view.m_is_strided ? view.m_stride : element;
        const uint64_t pitch = view.m_row_pitch;
        const size_t width = view.m_width;
        const size_t height = view.m_height;

        // These bounds keep all later arithmetic within 64 bits.
        if (width != 0 && height > max_elements / width)
            refuse(ErrorCode::TooLarge, name, " has ", width, " x ", height, " elements, but the limit is ",
                   max_elements);
        else if (stride >> 32 != 0 || pitch >> 32 != 0 || offset >> 62 != 0)
            refuse(ErrorCode::TooLarge, name, " has an offset of ", offset, ", a stride of ", stride,
                   " and a row pitch of ", pitch, " bytes, which overflow");
        for (const auto& [part, bytes] : {std::pair{"offset", offset}, {"stride", stride}, {"row pitch", pitch}})
            if (bytes % 4 != 0)
                refuse(ErrorCode::Misaligned, "the ", part, " of ", name, " is ", bytes, " bytes, not a multiple of 4");
        if (stride < element)
            refuse(ErrorCode::BadLayout, "the stride of ", name, " is ", stride, " bytes, but an element takes ",
                   element);
        if (view.m_is_pitched && width != 0 && pitch < (width - 1) * stride + element)
            refuse(ErrorCode::BadLayout, "the row pitch of ", name, " is ", pitch, " bytes, but a row takes ",
                   (width - 1) * stride + element);
        if (m_error)
            return {};

        Operand operand =
            Operand::dense({Storage::User, view.m_buffer, offset}, static_cast<uint32_t>(width * height), words);
        operand.name = name;
        operand.stride = stride;
        if (view.m_is_pitched && width != 0 && pitch != width * stride)
        {
            operand.width = static_cast<uint32_t>(lesser(width, max_elements));
            operand.row_pitch = pitch;
        }
        return operand;
    }

    void check_buffer(const Operand& operand)
    {
        constexpr GLint64 map_persistent_bit = 0x40; // From OpenGL 4.4.
        const GLuint buffer = operand.start.buffer;
        if (GLU_COMPUTE_GL(glIsBuffer(buffer)) != GL_TRUE)
            return refuse(ErrorCode::NotABuffer, operand.name, " names ", buffer, ", which is not a buffer");

        bind_buffer(buffer);
        if (bound_buffer_parameter(GL_BUFFER_MAPPED) != 0 &&
            (bound_buffer_parameter(GL_BUFFER_ACCESS_FLAGS) & map_persistent_bit) == 0)
            refuse(ErrorCode::MappedBuffer, operand.name, " lies in buffer ", buffer, ", which is mapped");
        const auto size = static_cast<uint64_t>(bound_buffer_parameter(GL_BUFFER_SIZE));
        if (operand.end() > size)
            refuse(ErrorCode::OutOfBounds, operand.name, " ends at byte ", operand.end(), ", but buffer ", buffer,
                   " has ", size, " bytes");
    }

    bool m_imagined;
    FixedList<Use, max_bindings> m_uses;
};

} // namespace detail
GLU_COMPUTE_END
