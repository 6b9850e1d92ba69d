#pragma once

#include "../../View.hpp"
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

    // For elements that have only a size.
    ElementType record(const char* what, size_t bytes)
    {
        if (bytes == 0 || bytes % 4 != 0 || bytes > max_elements)
            refuse(ErrorCode::BadArgument, what, " is ", bytes, " bytes, not a multiple of 4 from 4 to ", max_elements);
        return ElementType::record(static_cast<uint32_t>(bytes / 4));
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

    // An operand with an element for each of `needed`. Extra elements are left alone.
    Operand matching(const char* name, const View& view, const ElementType& type, uint32_t needed, Access access)
    {
        return unfiltered(use(at_least(needed, check(name, view, type, access)), access));
    }

    // The same, for an input that may also have a count on the GPU.
    Operand counted_matching(const char* name, const View& view, const ElementType& type, uint32_t needed)
    {
        return unfiltered(use(with_counter(at_least(needed, check(name, view, type)), view), Reads));
    }

    // An output that takes as many elements as it holds, of at most `most`.
    Operand limited(const char* name, const View& view, const ElementType& type, uint32_t most = max_elements,
                    Access access = Writes)
    {
        return use(check(name, view, type, access).first(most), access);
    }

    // An output that may also take exactly the bytes or texels of `in`.
    Operand matching_or_same(const char* name, const View& view, const ElementType& type, const Operand& in)
    {
        const Operand out = at_least(in.count, check(name, view, type, Stores));
        return use(out, Stores, {is_same(in, out) ? in.name : nullptr});
    }

    // The same, for an output that takes as many elements as it holds. In place, `keys` may be a field of each element.
    Operand limited_or_same(const char* name, const View& view, const ElementType& type, const Operand& in,
                            const Operand& keys)
    {
        const Operand out = check(name, view, type).first(in.count);
        const bool same = is_same(in, out);
        return use(out, Writes, {same ? in.name : nullptr, same && is_field_of(keys, in) ? keys.name : nullptr});
    }

    [[nodiscard]] bool is_same(const Operand& a, const Operand& b) const { return !m_imagined && same_elements(a, b); }

    Operand location(const char* name, const Location& place, DataType type)
    {
        return use(check(name, view_of(place), type), Writes);
    }

    // A result that is written only after all of `in` is read, and so may lie inside it.
    Operand last_write(const char* name, const Location& place, DataType type, const Operand& in)
    {
        return use(check(name, view_of(place), type), Writes, {in.name});
    }

    // A count that may replace the one by which the input is counted.
    Operand new_count(const char* name, const Location& place)
    {
        return use(check(name, view_of(place), DataType_Uint), Writes, {counter_name});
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
    // An operand is known by the address of its name.
    static constexpr char counter_name[] = "a counted_by location";

    struct Use
    {
        Operand operand;
        Access access = Reads;
    };

    static View view_of(const Location& place) { return View(place.m_buffer, 1).at(place.m_offset); }

    Operand check(const char* name, const View& view, const ElementType& type, Access access = Reads)
    {
        if (!view.m_is_indirect)
            return check_spec(name, view.m_spec, type, access == Stores);
        const ElementType stored = check_types(name, view.m_spec, type);
        Operand table = check_storage(name, view.m_spec, stored);
        table = use(with_counter(table, view.m_spec, "the count before through()"), Reads);
        const Operand indices =
            unfiltered(use(check_spec("the argument of through()", view.m_indices, DataType_Uint), Reads));
        const Operand& kept_table = m_parts[m_parts.add(table)];
        return with_steps(Operand::indirect(kept_table, m_parts[m_parts.add(indices)]), view.m_spec, stored.type);
    }

    // Declares an operand. It may overlap only the operands that `may_be` names.
    Operand use(const Operand& operand, Access access, const std::array<const char*, 2>& may_be = {})
    {
        if (access != Reads)
            check_writable(operand, access);
        m_kind.add(operand);
        if (is_refused() || m_imagined)
            return operand;
        for (const auto& [earlier, its_access] : m_uses)
            if ((access != Reads || its_access != Reads) && earlier.name != may_be[0] && earlier.name != may_be[1] &&
                overlap(earlier, operand))
                refuse_overlap(operand, earlier);
        m_uses.add({operand, access});
        if (m_uses.overflowed())
            refuse(ErrorCode::BadArgument, "the call has more than ", max_own_blocks, " operands");
        return operand;
    }

    void check_writable(const Operand& operand, Access access)
    {
        if (operand.is_texture() && access != Stores)
            refuse(ErrorCode::BadArgument, operand.name,
                   " is written, and only the output of Copy or BlellochScan can be a texture");
        else if (!operand.steps.empty() || (operand.format.form != Form::Words && !operand.is_texture()))
            refuse(ErrorCode::BadArgument, operand.name,
                   " is written, so it cannot be counting, packed, mapped, filtered or read through indices");
    }

    void refuse_overlap(const Operand& a, const Operand& b)
    {
        if (a.is_texture())
            refuse(ErrorCode::Overlap, a.name, " overlaps ", b.name, " in texture ", a.texels.texture);
        refuse(ErrorCode::Overlap, a.name, " (bytes ", a.start.offset, " to ", a.end(), ") overlaps ", b.name,
               " (bytes ", b.start.offset, " to ", b.end(), ") in buffer ", a.start.buffer);
    }

    // Offsets whose mapping has a loop are stored first, or each thread would run that loop at every search step.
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

    Operand with_counter(Operand operand, const ViewSpec& view, const char* name)
    {
        const Location count(view.count_buffer, view.count_offset);
        if (view.is_counted)
            operand.counter = use(check(name, view_of(count), DataType_Uint), Reads).start;
        return operand;
    }

    Operand with_counter(const Operand& operand, const View& view)
    {
        return with_counter(operand, view.m_is_indirect ? view.m_indices : view.m_spec, counter_name);
    }

    Operand at_least(uint32_t needed, const Operand& operand)
    {
        if (operand.count < needed)
            refuse(ErrorCode::TooShort, operand.name, " has ", operand.count, " elements, but the call needs ", needed);
        return operand.first(needed);
    }

    FixedList<Use, max_own_blocks> m_uses;
    FixedList<Operand, 6> m_parts; // The tables and indices of up to three indirect views.
};

} // namespace detail
GLU_COMPUTE_END
