#include "calls.hpp"

#include "support/gl_objects.hpp"

#include <algorithm>
#include <map>
#include <stdexcept>

namespace kernels
{
namespace
{
using namespace glu;

struct Functors
{
    DataType key;
    DataType value;
    Config config;

    Predicate is_set{std::string("x != ") + to_glsl_type_str(value) + "(0)"};
    Predicate skips_thirds{"i % 3u != 0u"};
    Predicate is_opaque{"x.a > 0.5"};
    Mapping to_value{DataType_Vec4, value, std::string(to_glsl_type_str(value)) + "(dot(x, x))"};
    RadixSort sort{key, value, config};
    Reduce reduce{value, ReduceOperator_Sum, config};
    BlellochScan scan{value, ReduceOperator_Sum, ScanKind::Exclusive, config};
    CountIf count_if{value, is_set, config};
    Compact compact{value, is_set, config};
    ReduceByKey by_key{key, value, ReduceOperator_Sum, config};
    Copy copy{value, config};
    Histogram histogram{key, config};
    TopK top{key, config};
    Search search{key, config};
};

/// About `count` texels of a texture that lasts as long as the context.
View texels(size_t count)
{
    constexpr size_t side = 4096;
    static GLuint texture = 0;
    if (texture == 0)
    {
        glGenTextures(1, &texture);
        glBindTexture(GL_TEXTURE_2D, texture);
        glTexStorage2D(GL_TEXTURE_2D, 1, GL_R8, side, side);
    }
    return View::of_texture(texture, std::min(count, side), std::clamp<size_t>(count / side, 1, side));
}

constexpr size_t record_bytes = 8;

/// Each operand has a buffer to itself, so that none overlap. Inputs take the shape's layout, and outputs are dense.
struct Operands
{
    const Shape& shape;
    size_t count;
    std::vector<support::Buffer> buffers{};

    View keys = input(shape.key);
    View values = input(shape.value);
    View colors = input(DataType_Uint).packed(Packing::UNorm8);
    View out_keys = dense(shape.key, count);
    View out = dense(shape.value, count);
    View uints = dense(DataType_Uint, count);
    View one = dense(DataType_Uint, 1);
    View few = dense(DataType_Uint, 16);
    View many = dense(DataType_Uint, 10000);
    Location key{allocate(size_of(shape.key))};
    Location result{allocate(size_of(shape.value))};
    Segments equal = Segments::of_size(shape.segment_size);
    size_t segments = (count - 1) / shape.segment_size + 1;
    Segments ragged = Segments::from_offsets(dense(DataType_Uint, segments + 1));
    View few_each = dense(DataType_Uint, 16 * segments);
    View many_each = dense(DataType_Uint, 100 * segments);
    View records{allocate(record_bytes * count), count};
    View columns = View(allocate(count * size_of(shape.value)), count / segments, segments, 0).transposed();
    Segments each_column = Segments::of_size(segments);

    GLuint allocate(size_t bytes) { return buffers.emplace_back(bytes).name(); }

    View dense(DataType type, size_t elements) { return {allocate(elements * size_of(type)), elements}; }

    View laid_out(DataType type)
    {
        constexpr size_t gap = 16;
        if (shape.layout == Layout::Strided)
            return View(allocate(count * (size_of(type) + gap)), count).strided(size_of(type) + gap);
        if (shape.layout == Layout::Pitched)
        {
            const size_t width = std::min(count, shape.segment_size);
            const size_t pitch = width * size_of(type) + gap;
            return {allocate(count / width * pitch), width, count / width, pitch};
        }
        return dense(type, count);
    }

    View input(DataType type)
    {
        return shape.counted_on_gpu ? laid_out(type).counted_by(Location(allocate(4))) : laid_out(type);
    }
};

// clang-format off
const std::map<std::string, bool (*)(Functors&, const Operands&)> calls = {
    {"sort.keys",         [](auto& f, auto& o) { return f.sort(o.keys); }},
    {"sort.keys.equal",   [](auto& f, auto& o) { return f.sort(o.keys, o.equal); }},
    {"sort.keys.ragged",  [](auto& f, auto& o) { return f.sort(o.keys, o.ragged); }},
    {"sort.pairs",        [](auto& f, auto& o) { return f.sort(o.keys, o.values); }},
    {"sort.pairs.equal",  [](auto& f, auto& o) { return f.sort(o.keys, o.values, o.equal); }},
    {"sort.pairs.ragged", [](auto& f, auto& o) { return f.sort(o.keys, o.values, o.ragged); }},
    {"sort.indices",      [](auto& f, auto& o) { return f.sort.indices(o.keys, o.uints); }},
    {"sort.indices.kept", [](auto& f, auto& o) { return f.sort.indices(o.keys.where(f.skips_thirds), o.uints, o.result); }},
    {"reduce",            [](auto& f, auto& o) { return f.reduce(o.values, o.result); }},
    {"reduce.equal",      [](auto& f, auto& o) { return f.reduce(o.values, o.out, o.equal); }},
    {"reduce.ragged",     [](auto& f, auto& o) { return f.reduce(o.values, o.out, o.ragged); }},
    {"reduce.columns",    [](auto& f, auto& o) { return f.reduce(o.columns, o.out, o.each_column); }},
    {"scan",              [](auto& f, auto& o) { return f.scan(o.values, o.out); }},
    {"scan.total",        [](auto& f, auto& o) { return f.scan(o.values, o.out, o.result); }},
    {"scan.equal",        [](auto& f, auto& o) { return f.scan(o.values, o.out, o.equal); }},
    {"scan.ragged",       [](auto& f, auto& o) { return f.scan(o.values, o.out, o.ragged); }},
    {"scan.columns",      [](auto& f, auto& o) { return f.scan(o.columns, o.columns, o.each_column); }},
    {"count",             [](auto& f, auto& o) { return f.count_if(o.values, o.result); }},
    {"count.equal",       [](auto& f, auto& o) { return f.count_if(o.values, o.uints, o.equal); }},
    {"count.ragged",      [](auto& f, auto& o) { return f.count_if(o.values, o.uints, o.ragged); }},
    {"compact",           [](auto& f, auto& o) { return f.compact(o.values, o.out, o.result); }},
    {"compact.indices",   [](auto& f, auto& o) { return f.compact.indices(o.values, o.uints, o.result); }},
    {"compact.partition", [](auto& f, auto& o) { return f.compact.partition(o.values, o.out, o.result); }},
    {"compact.in_place",  [](auto& f, auto& o) { return f.compact(o.values, o.values, o.result); }},
    {"compact.records",   [](auto& f, auto& o) { return f.compact.records(o.values, o.records, o.records, record_bytes,
                                                                          o.result); }},
    {"by_key",            [](auto& f, auto& o) { return f.by_key(o.keys, o.values, o.out_keys, o.out, o.result); }},
    {"by_key.unique",     [](auto& f, auto& o) { return f.by_key.unique(o.keys, o.out_keys, o.result); }},
    {"by_key.count_runs", [](auto& f, auto& o) { return f.by_key.count_runs(o.keys, o.result); }},
    {"copy",              [](auto& f, auto& o) { return f.copy(o.values, o.out); }},
    {"copy.gather",       [](auto& f, auto& o) { return f.copy.gather(o.values, o.uints, o.out); }},
    {"copy.scatter",      [](auto& f, auto& o) { return f.copy.scatter(o.values, o.uints, o.out); }},
    {"copy.append",       [](auto& f, auto& o) { return f.copy.append(o.values, o.out, o.result); }},
    {"copy.columns",      [](auto& f, auto& o) { return f.copy(o.columns, o.out); }},
    {"histogram.few",     [](auto& f, auto& o) { return f.histogram(o.keys, o.few, 0, 1); }},
    {"histogram.many",    [](auto& f, auto& o) { return f.histogram(o.keys, o.many, 0, 1); }},
    {"top.one",           [](auto& f, auto& o) { return f.top.indices(o.keys, o.one); }},
    {"top.few",           [](auto& f, auto& o) { return f.top.indices(o.keys, o.few); }},
    {"top.few.ragged",    [](auto& f, auto& o) { return f.top.indices(o.keys, o.few_each, o.ragged); }},
    {"top.many",          [](auto& f, auto& o) { return f.top.indices(o.keys, o.many); }},
    {"top.many.equal",    [](auto& f, auto& o) { return f.top.indices(o.keys, o.many_each, o.equal); }},
    {"top.quantile",      [](auto& f, auto& o) { return f.top.quantile(o.keys, 0.5, o.key); }},
    {"search",            [](auto& f, auto& o) { return f.search.lower_bound(o.keys, o.out_keys, o.uints); }},
    // Each kind of computed input once.
    {"reduce.texture",    [](auto& f, auto& o) { return f.reduce(texels(o.count).mapped(f.to_value), o.result); }},
    {"scan.packed",       [](auto& f, auto& o) { return f.scan(o.colors.mapped(f.to_value), o.out); }},
    {"compact.filtered",  [](auto& f, auto& o) { return f.compact(o.colors.where(f.is_opaque).mapped(f.to_value),
                                                                  o.out, o.result); }},
    {"reduce.through",    [](auto& f, auto& o) { return f.reduce(o.values.through(o.uints), o.result); }},
    {"copy.counting",     [](auto& f, auto& o) { return f.copy.gather(o.values, View::counting(o.count), o.out); }},
};
// clang-format on
} // namespace

std::vector<std::string> call_names()
{
    std::vector<std::string> names;
    names.reserve(calls.size());
    for (const auto& call : calls)
        names.push_back(call.first);
    return names;
}

void make_call(const std::string& name, const Shape& shape)
{
    std::string refusal;
    Config config;
    config.force_portable = shape.portable;
    config.on_error = [&](const Error& error) { refusal = name + " is refused: " + error.message; };
    Functors functors{shape.key, shape.value, config};

    // Downwards, so that scratch is allocated once, and in steps finer than those from one size of tile to the next.
    for (size_t count = shape.most_count; count >= shape.least_count; count -= count / 16 + 1)
    {
        if (!calls.at(name)(functors, Operands{shape, count}))
            throw std::runtime_error(refusal);
    }
}
} // namespace kernels
