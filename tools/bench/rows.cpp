#include "rows.hpp"

namespace bench
{
namespace
{
using Sizes = std::vector<int>;
using LayoutWorkload = Workload (*)(const Layout&);

/// One kind of row. Sizes are given as their log2.
struct Family
{
    std::string name;
    Sizes sizes;
    std::function<Workload(size_t power_of_two)> make_workload;
    std::function<void(Row&, int size)> set_targets;
};

struct Primitive
{
    const char* name;
    LayoutWorkload make_workload;
    bool is_sort;
};

Sizes sizes_between(int first, int last, int step)
{
    Sizes sizes;
    for (int size = first; size <= last; size += step)
    {
        sizes.push_back(size);
    }
    return sizes;
}

/// Sorts take an odd count 3% under the power of two, so that no tile or bucket size divides it.
size_t sort_count(size_t power_of_two)
{
    return power_of_two - power_of_two / 32 - 1;
}

Workload sort_uniform_pairs(const Layout& layout)
{
    return sort_pairs(layout, key_shapes().front());
}

auto dense(LayoutWorkload make_workload)
{
    return [=](size_t count) { return make_workload(Layout::dense(count)); };
}

auto dense_sort(LayoutWorkload make_workload)
{
    return [=](size_t power_of_two) { return make_workload(Layout::dense(sort_count(power_of_two))); };
}

auto ratio_between(int first, int last, double ratio)
{
    return [=](Row& row, int size) { row.min_ratio = size >= first && size <= last ? ratio : 0; };
}

auto streaming_targets(double large_ratio)
{
    return [=](Row& row, int size)
    {
        ratio_between(24, 26, large_ratio)(row, size);
        row.max_us = size <= 18 ? 8 : 0;
        row.with_portable = size == 20 || size == 24;
    };
}

double pair_sort_ratio(int size, bool is_uniform, bool is_depth)
{
    if (size > 26)
    {
        return 0.8;
    }
    if (size < 14 || !(is_uniform || is_depth))
    {
        return 1;
    }
    if (size <= 18)
    {
        return is_uniform ? 2.5 : 2;
    }
    if (size <= 20)
    {
        return is_uniform ? 1.5 : 1.3;
    }
    return is_uniform ? 1.15 : 1;
}

void add_sorts(std::vector<Family>& families)
{
    for (const KeyShape& shape : key_shapes())
    {
        const bool is_uniform = shape.generate == uniform_word;
        const auto set_targets = [=](Row& row, int size)
        {
            row.min_ratio = pair_sort_ratio(size, is_uniform, shape.is_float);
            row.with_portable = is_uniform && (size == 16 || size == 20 || size == 24);
        };
        families.push_back(
            {std::string("sort/pairs/") + shape.name, is_uniform ? sizes_between(10, 28, 1) : sizes_between(10, 26, 2),
             [=](size_t power) { return sort_pairs(Layout::dense(sort_count(power)), shape); }, set_targets});
    }
    families.push_back(
        {"sort/keys/uniform", sizes_between(10, 28, 2), dense_sort(sort_keys), ratio_between(14, 26, 1.15)});
    families.push_back({"sort/pairs64/uniform", {16, 20, 24}, dense_sort(sort_pairs64), ratio_between(20, 24, 1.3)});
}

void add_streaming(std::vector<Family>& families)
{
    const Sizes sizes = {10, 14, 16, 18, 20, 22, 24, 26, 28};
    families.push_back({"reduce", sizes, dense(reduce_uints), streaming_targets(0.98)});
    families.push_back({"reduce/float", {16, 24}, dense(reduce_floats), streaming_targets(0.98)});
    families.push_back({"scan", sizes, dense(scan_uints), streaming_targets(1.05)});
    families.push_back({"scan/float", {16, 24}, dense(scan_floats), streaming_targets(1.05)});
    families.push_back({"count", {16, 20, 24}, dense(count_half), ratio_between(24, 24, 0.9)});
    families.push_back({"compact", {16, 20, 24}, dense(compact_half), ratio_between(24, 24, 0.9)});
    families.push_back({"bykey", {16, 20, 24}, dense(reduce_by_key), ratio_between(24, 24, 0.9)});
    families.push_back({"copy", {24}, dense(copy_uints), [](Row&, int) {}});
}

void add_segmented(std::vector<Family>& families)
{
    for (const auto& kind : {std::pair("segsort/", &sort_segments), std::pair("segreduce/", &reduce_segments)})
    {
        for (const SegmentShape& shape : {SegmentShape{"rows32", 32}, {"rows2048", 2048}, {"ragged", 0}})
        {
            families.push_back({kind.first + std::string(shape.name),
                                {24},
                                [=](size_t count) { return kind.second(count, shape); },
                                ratio_between(24, 24, 1)});
        }
    }
}

/// Each functor on another layout, compared with its own dense row.
void add_layout(std::vector<Family>& families, const std::string& prefix, Layout (*layout_of)(size_t), double ratio)
{
    const Primitive primitives[] = {{"reduce", reduce_uints, false},
                                    {"scan", scan_uints, false},
                                    {"count", count_half, false},
                                    {"compact", compact_half, false},
                                    {"bykey", reduce_by_key, false},
                                    {"copy", copy_uints, false},
                                    {"sort/pairs/uniform", sort_uniform_pairs, true}};
    for (const Primitive& primitive : primitives)
    {
        const auto make_workload = [=](size_t power)
        { return primitive.make_workload(layout_of(primitive.is_sort ? sort_count(power) : power)); };
        const auto set_targets = [=](Row& row, int size)
        {
            row.peer = primitive.name + ("/" + std::to_string(size));
            ratio_between(24, 24, ratio)(row, size);
        };
        families.push_back({prefix + primitive.name, {24}, make_workload, set_targets});
    }
}

void add_lifetime(std::vector<Family>& families)
{
    const auto set_targets = [](Row& row, int)
    {
        row.max_us = 2000;
        row.by_wall_clock = true;
    };
    const auto make_workload = [](size_t count)
    { return with_fresh_functor(sort_uniform_pairs(Layout::dense(count))); };
    families.push_back({"construct_sort_destroy", {20}, make_workload, set_targets});
}
} // namespace

std::vector<Row> all_rows(bool quick)
{
    std::vector<Family> families;
    add_sorts(families);
    add_streaming(families);
    add_segmented(families);
    add_layout(families, "pitched/", Layout::pitched, 0.85);
    add_layout(
        families, "gpucount/full/", [](size_t count) { return Layout::counted(count, count); }, 0.9);
    add_layout(
        families, "gpucount/1pct/", [](size_t count) { return Layout::counted(count, count / 100); }, 5);
    add_lifetime(families);

    std::vector<Row> rows;
    for (const Family& family : families)
    {
        for (const int size : quick ? Sizes{13} : family.sizes)
        {
            Row row;
            row.name = family.name + "/" + std::to_string(size);
            row.make_workload = [make = family.make_workload, size] { return make(size_t{1} << size); };
            family.set_targets(row, size);
            rows.push_back(row);
        }
    }
    return rows;
}
} // namespace bench
