#include "rows.hpp"

#include "workgroup_rows.hpp"

#include <map>
#include <set>

namespace bench
{
namespace
{
/// The counts past which the sort takes another design. A row lies 10% past each, where that design is at its weakest.
constexpr size_t design_switches[] = {2'048, 1 << 14, 276'480, 1 << 24};

using Sizes = std::set<int>;
using LayoutWorkload = Workload (*)(const Layout&);

/// One kind of row. Sizes are given as their log2.
struct Family
{
    std::string name;
    Sizes sizes;
    std::function<Workload(size_t count)> make_workload;
    std::function<void(Row&, int size)> set_targets;
    int quick_size = 13;
};

struct Primitive
{
    const char* name;
    LayoutWorkload make_workload;
};

/// `sizes`, and those from `first` to `last`.
Sizes sizes_between(int first, int last, int step, Sizes sizes = {})
{
    for (int size = first; size <= last; size += step)
    {
        sizes.insert(size);
    }
    return sizes;
}

Workload sort_uniform_pairs(const Layout& layout)
{
    return sort_pairs(layout, key_shapes().front());
}

auto dense(LayoutWorkload make_workload)
{
    return [=](size_t count) { return make_workload(Layout::dense(count)); };
}

auto ratio_between(int first, int last, double ratio)
{
    return [=](Row& row, int size) { row.targets.min_ratio = size >= first && size <= last ? ratio : 0; };
}

auto streaming_targets(double large_ratio)
{
    return [=](Row& row, int size)
    {
        ratio_between(24, 26, large_ratio)(row, size);
        row.targets.max_us = size <= 18 ? 8 : 0;
        row.with_portable = size == 20 || size == 24;
    };
}

/// Target ratios, each under the largest size that it holds for.
using Steps = std::map<int, double>;

const Steps uniform_ratios = {{13, 1},   {16, 2.4},  {19, 2},    {20, 1.85}, {21, 1.65},
                              {22, 1.8}, {23, 1.62}, {24, 1.45}, {26, 1.15}, {28, 0.8}};
const Steps other_shape_ratios = {{13, 1}, {22, 1.15}, {23, 1.05}, {24, 0.97}, {26, 1}};
const Steps keys_alone_ratios = {{13, 0}, {26, 1.15}, {28, 0}};
const Steps wide_key_ratios = {{13, 0}, {16, 2.5}, {22, 2}, {23, 1.3}, {24, 0.83}};

auto ratio_by(const Steps& steps)
{
    return [=](Row& row, int size)
    {
        const auto step = steps.lower_bound(size);
        row.targets.min_ratio = step == steps.end() ? 0 : step->second;
    };
}

std::string uniform_pairs_row(int size)
{
    return "sort/pairs/uniform/" + std::to_string(size);
}

void set_uniform_pairs_targets(Row& row, int size)
{
    ratio_by(uniform_ratios)(row, size);
    row.with_portable = size >= 14 && size <= 24;
    row.targets.min_portable_share = size >= 14 && size <= 23 ? 0.75 : 0;
}

auto no_slower_than_pairs(const Steps& steps)
{
    return [=](Row& row, int size)
    {
        ratio_by(steps)(row, size);
        row.targets.no_slower_than = uniform_pairs_row(size);
    };
}

/// As if the sample had been as unlucky as it can be: every key falls into one bucket.
void force_overflow(Row& row, int size)
{
    row.adjust = [](glu::detail::Device& device) { device.hooks.last_splitter = 0; };
    row.peer = uniform_pairs_row(size);
    row.targets.min_ratio = 0.2;
}

void add_sorts(std::vector<Family>& families)
{
    const Sizes core = sizes_between(18, 24, 1, {14, 16});
    families.push_back(
        {"sort/pairs/uniform", sizes_between(10, 28, 1), dense(sort_uniform_pairs), set_uniform_pairs_targets});
    for (const KeyShape& shape : key_shapes())
    {
        const auto make_workload = [=](size_t count) { return sort_pairs(Layout::dense(count), shape); };
        const std::string name = shape.name;
        if (name != "uniform")
        {
            families.push_back(
                {"sort/pairs/" + name, sizes_between(10, 26, 2, core), make_workload, ratio_by(other_shape_ratios)});
        }
        // An overflow searches its tiles side by side, which is quickest if they are alike and slowest if not.
        if (name == "uniform" || name == "nearly" || name == "dozen")
        {
            families.push_back({"overflow/" + name, {15, 16, 19, 20, 22, 23, 24}, make_workload, force_overflow});
        }
    }
    const auto lone = [](size_t count)
    {
        Workload work = sort_uniform_pairs(Layout::dense(count));
        work.is_lone = true;
        return work;
    };
    families.push_back(
        {"lone/sort/pairs/uniform", sizes_between(16, 24, 2, {19, 21}), lone, ratio_between(16, 22, 1.6)});
    families.push_back({"sort/keys/uniform", sizes_between(10, 28, 2, core), dense(sort_keys),
                        no_slower_than_pairs(keys_alone_ratios)});
    families.push_back({"sort/indices/uniform", core, sort_order, no_slower_than_pairs(uniform_ratios)});
    families.push_back({"sort/pairs64/uniform", core, dense(sort_pairs64), ratio_by(wide_key_ratios)});
}

/// Uniform pairs at awkward counts: primes, which no tile divides, and others that matter in themselves.
std::vector<Row> exact_sort_rows(bool quick)
{
    std::set<size_t> counts = {100'003, 1'500'007, 3'000'017, 6'000'000, 12'000'017};
    for (const size_t count : design_switches)
    {
        counts.insert(count + count / 10);
    }

    std::vector<Row> rows;
    for (const size_t count : quick ? std::set<size_t>{6'000} : counts)
    {
        Row& row = rows.emplace_back();
        row.name = "sort/pairs/uniform/n" + std::to_string(count);
        row.make_workload = [=] { return sort_uniform_pairs(Layout::dense(count)); };
        row.targets.min_ratio = count == 6'000'000 ? 1.7 : 0;
    }
    return rows;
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
        for (const SegmentShape& shape :
             {SegmentShape{"rows32", 32}, {"rows1024", 1024}, {"rows2048", 2048}, {"ragged", 0}})
        {
            families.push_back({kind.first + std::string(shape.name),
                                {24},
                                [=](size_t count) { return kind.second(count, shape); },
                                ratio_between(24, 24, 1)});
        }
    }
}

/// A family of the one size that has a target.
template <typename Make>
Family at_24(const std::string& name, const Make& make_workload, double ratio, const std::string& peer = "")
{
    const auto set_targets = [=](Row& row, int size)
    {
        row.peer = peer.empty() ? peer : peer + "/" + std::to_string(size);
        ratio_between(24, 24, ratio)(row, size);
    };
    return {name, {24}, make_workload, set_targets};
}

void add_histograms(std::vector<Family>& families)
{
    for (const uint32_t bins : {256, 4096, 262144})
    {
        const auto uniform = [=](size_t count) { return histogram_uints(count, bins, bins); };
        families.push_back(at_24("histogram/" + std::to_string(bins) + "/uniform", uniform, bins == 256 ? 1 : 3));
    }
    const auto one_bin = [](size_t count) { return histogram_uints(count, 256, 1); };
    const auto floats = [](size_t count) { return histogram_floats(count, 256); };
    families.push_back(at_24("histogram/256/one_bin", one_bin, 1));
    families.push_back(at_24("histogram/256/float", floats, 0.9));

    const auto uniform = [](size_t count) { return histogram_uints(count, 65536, 65536); };
    const auto hot = [](size_t count) { return histogram_hot_bins(count, 65536); };
    families.push_back(at_24("histogram/65536/uniform", uniform, 0));
    families.push_back(at_24("histogram/65536/hot", hot, 0.2, "histogram/65536/uniform"));
    for (const uint32_t bins : {256, 65536})
    {
        const std::string name = "histogram/" + std::to_string(bins);
        const auto to_host = [=](size_t count) { return histogram_to_host(count, bins); };
        families.push_back(at_24(name + "/mapped", to_host, 1.0 / 3, name + "/uniform"));
    }
}

void add_selections(std::vector<Family>& families)
{
    for (const KeyShape& shape : key_shapes())
    {
        const auto against_a_sort = [=](Row& row, int size)
        {
            row.make_cub_workload = [=] { return sort_pairs(Layout::dense(size_t{1} << size), shape); };
            ratio_between(24, 24, 5)(row, size);
        };
        const auto against_top_k = [=](Row& row, int size)
        {
            if (cub_has_top_k())
            {
                row.make_cub_workload = [=] { return top_k_of_any_ties(size_t{1} << size, shape, 1000); };
            }
            ratio_between(20, 24, 1)(row, size);
        };
        const auto thousand = [=](size_t count) { return top_k(count, shape, 1000); };
        const auto middle = [=](size_t count) { return median_key(count, shape); };
        families.push_back({std::string("top/1000/") + shape.name, {20, 24}, thousand, against_top_k});
        families.push_back({std::string("median/") + shape.name, {24}, middle, against_a_sort});
    }
    const auto uniform = [](size_t k, size_t segment_size)
    { return [=](size_t count) { return top_k(count, key_shapes().front(), k, segment_size); }; };
    families.push_back(at_24("top/1/uniform", uniform(1, 0), 0.8, "reduce"));
    families.push_back(at_24("top/16/uniform", uniform(16, 0), 0, "reduce"));
    families.push_back(at_24("top/16/rows1024", uniform(16, 1024), 3, "segsort/rows1024"));
}

void add_lookups(std::vector<Family>& families)
{
    for (const bool sorted : {false, true})
    {
        const auto make_workload = [=](size_t count) { return search_uints(count, sorted); };
        families.push_back(at_24(sorted ? "search/sorted" : "search/random", make_workload, 1));
    }
    families.push_back(at_24("scatter", scatter_uints, 0.9));
}

/// Each functor on another layout, compared with its own dense row.
void add_layout(std::vector<Family>& families, const std::string& prefix, Layout (*layout_of)(size_t), double ratio)
{
    const Primitive primitives[] = {{"reduce", reduce_uints},
                                    {"scan", scan_uints},
                                    {"count", count_half},
                                    {"compact", compact_half},
                                    {"bykey", reduce_by_key},
                                    {"copy", copy_uints},
                                    {"sort/pairs/uniform", sort_uniform_pairs}};
    for (const Primitive& primitive : primitives)
    {
        const auto make_workload = [=](size_t count) { return primitive.make_workload(layout_of(count)); };
        const auto set_targets = [=](Row& row, int size)
        {
            row.peer = primitive.name + ("/" + std::to_string(size));
            ratio_between(24, 24, ratio)(row, size);
        };
        families.push_back({prefix + primitive.name, {24}, make_workload, set_targets});
    }
}

/// A sort's cost should follow the count on the GPU, and not the capacity.
void add_partly_alive(std::vector<Family>& families)
{
    const auto thousand_alive = [](size_t count) { return sort_uniform_pairs(Layout::counted(count, 1000)); };
    const auto set_thousand_targets = [](Row& row, int size)
    {
        row.peer = uniform_pairs_row(size);
        row.with_portable = true;
        row.targets.max_us = 45;
        row.targets.max_portable_us = 90;
    };
    families.push_back({"gpucount/1000/sort/pairs/uniform", {24}, thousand_alive, set_thousand_targets});

    const auto half_alive = [](size_t count) { return sort_uniform_pairs(Layout::counted(count, count / 2)); };
    const auto set_half_targets = [](Row& row, int size)
    {
        row.peer = uniform_pairs_row(size - 1);
        row.targets.min_ratio = 1 / 1.15;
    };
    families.push_back({"gpucount/half/sort/pairs/uniform", {20, 22, 23, 24}, half_alive, set_half_targets, 14});
}

/// Each is compared with the plain call: on the same bytes, or for the sort on as many keys.
void add_computed(std::vector<Family>& families)
{
    families.push_back(at_24("mapped/reduce", reduce_mapped, 0.95, "reduce"));
    families.push_back(at_24("mapped/count", count_mapped, 0.95, "count"));
    families.push_back(at_24("mapped/scan", scan_mapped, 0.95, "scan"));
    families.push_back(at_24("u8/reduce", reduce_bytes, 0.8, "reduce"));
    families.push_back(at_24("u16/reduce", reduce_shorts, 0.8, "reduce"));
    families.push_back(at_24("rgba16f/reduce", reduce_texture, 0.8, "reduce"));

    const auto set_targets = [](Row& row, int size)
    {
        row.peer = "sort/indices/uniform/" + std::to_string(size);
        ratio_between(22, 22, 1.3)(row, size);
    };
    families.push_back({"u16/sort/indices", {22}, sort_order_of_shorts, set_targets});
}

void add_splat_frames(std::vector<Row>& rows, bool quick)
{
    for (const size_t count : quick ? std::set<size_t>{20'000} : std::set<size_t>{1'000'000, 6'000'000})
    {
        Row& row = rows.emplace_back();
        row.name = "splats/n" + std::to_string(count);
        row.make_workload = [=] { return splat_frame(count); };
        row.targets.min_ratio = quick ? 0 : 1.7;

        // The positions within whole splats, which carry their spherical harmonics.
        Row wide = row;
        wide.peer = wide.name;
        wide.name = "splats/stride236/n" + std::to_string(count);
        wide.make_workload = [=] { return splat_frame(count, 236 / 4); };
        wide.targets = {};
        rows.push_back(wide);
    }
}

void add_pipelines(std::vector<Family>& families)
{
    for (const auto& call : {std::pair("scan", &scan_lines), {"reduce", &reduce_lines}, {"copy", &copy_lines}})
    {
        const auto along = [=](Lines lines) { return [=](size_t count) { return call.second(count, lines); }; };
        const std::string name = call.first;
        families.push_back(at_24("rows/" + name, along(Lines::Rows), 0));
        families.push_back(at_24("columns/" + name, along(Lines::Columns), 0.6, "rows/" + name));
    }
    families.push_back(at_24("volume/reduce", reduce_volume, 0.8, "reduce/float"));

    const auto picked = [](bool gathers) { return [=](size_t count) { return reduce_picked(count, gathers); }; };
    const auto against_a_gather = [](Row& row, int size)
    {
        row.peer = "gathered/reduce/" + std::to_string(size);
        row.targets.min_ratio = 1.1;
    };
    families.push_back({"gathered/reduce", {22}, picked(true), [](Row&, int) {}});
    families.push_back({"through/reduce", {22}, picked(false), against_a_gather});

    const auto within = [](double microseconds)
    {
        return [=](Row& row, int)
        {
            row.targets.max_us = microseconds;
            row.with_portable = true;
        };
    };
    // The nearest size of screen: at 2^21, 1,920 x 1,080.
    const auto table = [](size_t count) { return summed_area_table(1920, 1080 * count >> 21); };
    families.push_back({"summed_area", {21}, table, within(35)});
    families.push_back({"pool", {20}, renew_pool, within(45)});
}

/// A functor that first met 100 elements should be as fast as one that was rehearsed.
void add_history(std::vector<Family>& families, const std::string& name, Workload (*after)(History, size_t))
{
    const auto set_targets = [=](Row& row, int size)
    {
        row.peer = "rehearsed/" + name + "/" + std::to_string(size);
        row.targets.min_ratio = 1 / 1.05;
    };
    const auto with = [=](History history) { return [=](size_t count) { return after(history, count); }; };
    families.push_back({"rehearsed/" + name, {16, 20, 24}, with(History::Rehearsal), [](Row&, int) {}});
    families.push_back({"grown/" + name, {16, 20, 24}, with(History::TinyCall), set_targets});
}

void add_lifetime(std::vector<Family>& families)
{
    add_history(families, "sort", sort_after);
    add_history(families, "scan", scan_after);
    const auto set_targets = [](Row& row, int)
    {
        row.targets.max_us = 2000;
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
    add_histograms(families);
    add_selections(families);
    add_lookups(families);
    add_layout(families, "pitched/", Layout::pitched, 0.85);
    add_layout(
        families, "gpucount/full/", [](size_t count) { return Layout::counted(count, count); }, 0.9);
    add_layout(
        families, "gpucount/1pct/", [](size_t count) { return Layout::counted(count, count / 100); }, 5);
    add_partly_alive(families);
    add_computed(families);
    add_pipelines(families);
    add_lifetime(families);

    std::vector<Row> rows = exact_sort_rows(quick);
    add_splat_frames(rows, quick);
    for (const Family& family : families)
    {
        for (const int size : quick ? Sizes{family.quick_size} : family.sizes)
        {
            Row row;
            row.name = family.name + "/" + std::to_string(size);
            row.make_workload = [make = family.make_workload, size] { return make(size_t{1} << size); };
            family.set_targets(row, size);
            rows.push_back(row);
        }
    }
    add_workgroup_rows(rows, quick);
    return rows;
}
} // namespace bench
