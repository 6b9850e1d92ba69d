#pragma once

#include "Reporter.hpp"

struct glu_mapping
{
    glu::Mapping object;
};

struct glu_predicate
{
    glu::Predicate object;
};

GLU_COMPUTE_BEGIN
namespace detail::c_layer
{

// Turns C's arguments into C++'s. It refuses only the mistakes that the C++ types cannot express, and leaves the rest
// to the library. A refused argument becomes a harmless value, which is never used.
class Arguments : public Reporter
{
public:
    using Reporter::Reporter;

    template <typename Pointer>
    bool require(const char* name, Pointer pointer)
    {
        if (!pointer)
            bad("%s is null", name);
        return pointer != nullptr;
    }

    // For calls. These allocate nothing.

    DataType type(glu_type value) { return constant<DataType>("glu_type", value, GLU_TYPE_INT64); }
    ScanKind kind(glu_scan_kind value) { return constant<ScanKind>("glu_scan_kind", value, GLU_SCAN_INCLUSIVE); }
    Order order(glu_order value) { return constant<Order>("glu_order", value, GLU_ORDER_DESCENDING); }

    Location location(const char* name, const glu_location* given)
    {
        return require(name, given) ? Location(given->buffer, given->offset) : Location(0);
    }

    View view(const char* name, const glu_view* given)
    {
        if (!require(name, given))
            return {0, 0};
        check_reserved(name, *given);
        View view = elements(name, *given).at(given->offset);
        if (given->stride != 0)
            view = view.strided(given->stride);
        if (given->counted_by.buffer != 0 || given->counted_by.offset != 0)
            view = view.counted_by(location(name, &given->counted_by));
        if (const int packing = constant<int>("glu_packing", given->packing, GLU_PACKING_UNORM16))
            view = view.packed(static_cast<Packing>(packing - 1));
        if ((given->flags & GLU_VIEW_TRANSPOSED) != 0)
            view = view.transposed();
        if (given->through && given->through->through)
            bad("%s has a second through, but a view takes one", name);
        else if (given->through)
            view = view.through(this->view("through", given->through));
        if (given->filter)
            view = view.where(given->filter->object);
        if (given->mapping)
            view = view.mapped(given->mapping->object);
        if (given->filter_mapped)
            view = view.where(given->filter_mapped->object);
        return view;
    }

    Segments segments(const glu_segments* given)
    {
        if (!require("segments", given))
            return Segments::of_size(0);
        check_reserved("segments", *given);
        if (given->offsets && given->size != 0)
            bad("%s has both a size and offsets", "segments");
        return given->offsets ? Segments::from_offsets(view("offsets", given->offsets))
                              : Segments::of_size(given->size);
    }

    SortOptions options(const glu_sort_options* optional)
    {
        const glu_sort_options given = or_defaults("options", optional);
        return {order(given.order), given.begin_bit, given.end_bit != 0 ? given.end_bit : SortOptions{}.end_bit};
    }

    // For constructors. These allocate, so they run inside attempt().

    std::string text(const char* name, const char* given) { return require(name, given) ? given : ""; }
    static std::string preamble(const char* optional) { return optional ? optional : ""; }

    Predicate predicate(const char* expression, const char* optional_preamble)
    {
        return Predicate(text("the predicate", expression), preamble(optional_preamble));
    }

    Operator op(const glu_operator* optional)
    {
        const glu_operator given = or_defaults("op", optional);
        if (!given.expression && !given.identity && !given.preamble)
            return constant<ReduceOperator>("glu_built_in", given.built_in, GLU_OPERATOR_MAX);
        if (given.built_in != 0)
            bad("%s is both built in and GLSL", "op");
        return {text("the operator's expression", given.expression), text("the operator's identity", given.identity),
                preamble(given.preamble)};
    }

    Config config(const glu_config* optional)
    {
        const glu_config given = or_defaults("config", optional);
        check_flags("config", given.flags, GLU_CONFIG_FORCE_PORTABLE);
        Config config;
        config.on_error = m_listener;
        config.restore_state = (given.flags & GLU_CONFIG_NO_RESTORE_STATE) == 0;
        config.validate = (given.flags & GLU_CONFIG_NO_VALIDATE) == 0;
        config.force_portable = (given.flags & GLU_CONFIG_FORCE_PORTABLE) != 0;
        const bool has_none = (given.flags & GLU_CONFIG_NO_EXIT_BARRIERS) != 0;
        if (has_none && given.exit_barriers != 0)
            bad("%s has both exit_barriers and GLU_CONFIG_NO_EXIT_BARRIERS", "config");
        if (has_none || given.exit_barriers != 0)
            config.exit_barriers = given.exit_barriers;
        return config;
    }

private:
    template <typename... Values>
    void bad(const char* format, Values... values)
    {
        refuse(GLU_ERROR_BAD_ARGUMENT, format, values...);
    }

    template <typename Enum>
    Enum constant(const char* type_name, int32_t value, int32_t last)
    {
        if (value >= 0 && value <= last)
            return static_cast<Enum>(value);
        bad("%d is not a %s", value, type_name);
        return {};
    }

    // These two refuse unknown flags and nonzero reserved fields, so that a later release can give them a meaning.

    void check_flags(const char* name, uint32_t flags, uint32_t last)
    {
        if (flags >= 2 * last)
            bad("%s has the flags 0x%x, which this release does not know", name, flags & ~(2 * last - 1));
    }

    template <typename Struct>
    void check_reserved(const char* name, const Struct& given)
    {
        for (const size_t word : given.reserved)
            if (word != 0)
                bad("%s has a reserved field that is not 0: it was not zeroed, or is for a later release", name);
    }

    template <typename Struct>
    Struct or_defaults(const char* name, const Struct* optional)
    {
        const Struct given = optional ? *optional : Struct{};
        check_reserved(name, given);
        return given;
    }

    View elements(const char* name, const glu_view& given)
    {
        check_flags(name, given.flags, GLU_VIEW_TRANSPOSED);
        const bool is_counting = (given.flags & GLU_VIEW_COUNTING) != 0;
        const bool has_region = (given.x | given.y | given.z | given.depth) != 0;
        const bool is_texture = given.texture != 0 || given.level != 0 || has_region;
        const bool has_rows = given.width != 0 || given.height != 0 || given.row_pitch != 0;
        if (is_counting && (given.buffer != 0 || is_texture || has_rows))
            bad("%s is counting, so it takes no buffer, texture or rows", name);
        if (is_texture && (given.buffer != 0 || given.count != 0 || given.row_pitch != 0))
            bad("%s is a texture, so it takes a width and a height, and no buffer, count or row pitch", name);
        if (has_rows && given.count != 0)
            bad("%s has both a count and rows: give it either count, or width and height", name);

        if (is_counting)
            return View::counting(given.count);
        if (has_region)
            return View::of_texture(given.texture, {given.x, given.y, given.z, given.width, given.height,
                                                    greater(given.depth, 1), given.level});
        if (is_texture)
            return View::of_texture(given.texture, given.width, given.height, given.level);
        const bool is_transposed = has_rows && (given.flags & GLU_VIEW_TRANSPOSED) != 0;
        // A product that overflows stays as rows, to be refused as too large.
        if (given.row_pitch != 0 || is_transposed || (given.height != 0 && given.width > SIZE_MAX / given.height))
            return {given.buffer, given.width, given.height, given.row_pitch};
        return {given.buffer, has_rows ? given.width * given.height : given.count};
    }
};

} // namespace detail::c_layer
GLU_COMPUTE_END
