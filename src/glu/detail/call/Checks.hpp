#pragma once

#include "../operand/UserCode.hpp"
#include "../operand/overlap.hpp"
#include "../program/Dispatch.hpp"
#include "ViewChecks.hpp"

GLU_COMPUTE_BEGIN
namespace detail
{

// Turns a call's arguments into operands, and refuses those that do not suit their part in it, or each other.
class Checks : public ViewChecks
{
public:
    UserFunction function(const UserCode& code)
    {
        if (!code.is_known())
            refuse(ErrorCode::BadArgument, "the operator is not a ReduceOperator");
        m_kind.add(code.function());
        return code.function();
    }

    DataType scalar(const char* what, DataType type)
    {
        if (words_of(type) != 0 && !is_scalar(type))
            refuse(ErrorCode::BadArgument, what, " must be scalars, not ", info_of(type).name);
        return type;
    }

    // An operand that sets its own count, perhaps on the GPU.
    Operand counted(const char* name, const View& view, const ElementType& type, Access access = Reads)
    {
        return unfiltered(use(with_counter(check(name, view, type), view), access));
    }

    // The same, for an input whose kernels leave out what `where` drops.
    Operand filtered(const char* name, const View& view, const ElementType& type)
    {
        return use(with_counter(check(name, view, type), view), Reads);
    }

    // An operand with an element for each of `needed`. Any more are left alone.
    Operand matching(const char* name, const View& view, const ElementType& type, uint32_t needed, Access access)
    {
        return unfiltered(use(check_length(name, view, type, needed), access));
    }

    // The same, for an input whose count on the GPU counts too.
    Operand counted_matching(const char* name, const View& view, const ElementType& type, uint32_t needed)
    {
        return unfiltered(use(with_counter(check_length(name, view, type, needed), view), Reads));
    }

    // An output that takes as many elements as it holds, of at most `most`.
    Operand limited(const char* name, const View& view, const ElementType& type, uint32_t most = max_elements)
    {
        return use(check(name, view, type).first(most), Writes);
    }

    Operand location(const char* name, const Location& place, DataType type, Access access = Writes)
    {
        return use(check(name, view_of(place), type), access);
    }

    // A result that is written only after all of `in` is read, and so may lie inside it.
    Operand last_write(const char* name, const Location& place, DataType type, const Operand& in)
    {
        return use(check(name, view_of(place), type), Writes, in.name);
    }

    // An output that may also take exactly the bytes of `in`.
    Operand matching_or_same(const char* name, const View& view, DataType type, const Operand& in)
    {
        const Operand out = check_length(name, view, type, in.count);
        return use(out, Writes, same_elements(in, out) ? in.name : nullptr);
    }

    Segmentation segments(const Segments& cut, const Operand& in)
    {
        m_kind.add(cut.m_is_ragged);
        if (cut.m_is_ragged)
        {
            const Operand offsets = counted("offsets", cut.m_offsets, DataType_Uint);
            if (offsets.count == 0)
                refuse(ErrorCode::TooShort, "offsets has 0 elements, but n segments need n + 1");
            return {offsets.count - 1, 1, offsets.loops() ? store_first(offsets) : offsets};
        }
        if (cut.m_size == 0 && in.count != 0)
            refuse(ErrorCode::BadArgument, "the segment size is 0");
        const auto size = static_cast<uint32_t>(greater(lesser(cut.m_size, in.count), 1));
        return {divide_up(in.count, size), size, std::nullopt};
    }

protected:
    using ViewChecks::ViewChecks;

    std::optional<Operand> m_stored_offsets; // To be copied to the start of the scratch, before all else.

private:
    struct Use
    {
        Operand operand;
        Access access = Reads;
    };

    static View view_of(const Location& place) { return View(place.m_buffer, 1).at(place.m_offset); }

    Operand use(const Operand& operand, Access access, const char* may_be = nullptr)
    {
        if (access == Writes && operand.is_computed())
            refuse(ErrorCode::BadArgument, operand.name,
                   " is written, so it cannot be counting, a texture, packed, mapped or filtered");
        m_kind.add(operand);
        if (is_refused() || m_imagined || !operand.is_in_buffer())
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

    // Each thread searches the offsets, and would run a loop in their mapping at every step.
    Operand store_first(const Operand& offsets)
    {
        m_stored_offsets = offsets;
        Operand stored = Operand::dense({Storage::Scratch, 0, 0}, offsets.count, 1);
        stored.counter = offsets.counter;
        return stored;
    }

    Operand unfiltered(const Operand& operand)
    {
        if (operand.is_filtered())
            refuse(ErrorCode::BadArgument, operand.name, " has a filter, but this call cannot take where() there");
        return operand;
    }

    Operand with_counter(Operand operand, const View& view)
    {
        if (view.m_is_counted)
            operand.counter = location("a counted_by location", view.m_count, DataType_Uint, Reads).start;
        return operand;
    }

    Operand check_length(const char* name, const View& view, const ElementType& type, uint32_t needed)
    {
        const Operand operand = check(name, view, type);
        if (operand.count < needed)
            refuse(ErrorCode::TooShort, name, " has ", operand.count, " elements, but the call needs ", needed);
        return operand.first(needed);
    }

    FixedList<Use, max_bindings> m_uses;
};

} // namespace detail
GLU_COMPUTE_END
