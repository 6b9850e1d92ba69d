#include "harness/checks.hpp"
#include "harness/designs.hpp"

#include <algorithm>

namespace test
{
namespace
{
const SortOptions descending = {Order::Descending};
const Computed culled = {Storage::Words, true, Where::AfterMapping};
} // namespace

SHORT_TEST("sort: counts around every tile size, in the design that each is given")
{
    SortCheck sort;
    for (const size_t count : tile_edges())
        sort.pairs(count);
}

TEST("sort: counts around the largest tile on chip")
{
    const Adjustment on_chip = forcing(Design::Tile);
    const detail::TileSortTuning& tuning = driver().device.tuning.tile_sort;
    const size_t tile = size_t{tuning.threads} * tuning.items;
    SortCheck sort;
    for (const size_t count : {tile / 2 + 1, tile - 1, tile})
        for (const Shape shape : all_shapes)
            CHECK(sort.pairs(Input(count).shaped(shape)).ran("tile_sort"));
}

SHORT_TEST("sort: every design")
{
    in_every_mode_if_thorough();
    for (const Design design : all_designs)
    {
        ForcedSort sort(design);
        for (const Shape shape : {Shape::Uniform, Shape::Dozen, Shape::Clusters, Shape::Exponential})
            sort.pairs(Input(sort.count()).shaped(shape));
    }
}

// On llvmpipe, a workgroup that took all these tiles would reach the cap on loop iterations.
TEST("sort: radix passes with few workgroups, on long runs of equal keys")
{
    in_every_mode();
    const Adjustment few_workgroups([](Device& device) { device.tuning.radix_sort.groups = 1; });
    ForcedSort(Design::Radix).pairs(Input(1 << 16).shaped(Shape::Blocks));
}

TEST("sort: every design on counts around every tile size")
{
    in_every_mode_if_thorough();
    for (const Design design : {Design::SmallSample, Design::LargeSample, Design::Radix})
    {
        ForcedSort sort(design);
        for (const size_t count : tile_edges())
            if (count > 1)
                sort.pairs(count);
    }
}

TEST("sort: by rank, on counts around its blocks, with the greatest key in the last")
{
    ForcedSort sort(Design::ByRank);
    for (const size_t count : {1, 2, 63, 64, 65, 127, 128, 129, 1025, 4097})
        for (const Shape shape : {Shape::Uniform, Shape::Extremes, Shape::AllEqual})
            sort.pairs(Input(count).shaped(shape), chance(0.5) ? descending : SortOptions{});
}

TEST("sort: every design on every key shape")
{
    for (const Design design : all_designs)
        for (const DataType key : {DataType_Float, DataType_Int64})
        {
            use_next_mode();
            ForcedSort sort(design, key);
            for (const Shape shape : all_shapes)
                sort.pairs(Input(sort.count()).shaped(shape), chance(0.5) ? descending : SortOptions{});
        }
}

SHORT_TEST("sort: the way out for buckets larger than a tile")
{
    in_every_mode_if_thorough();
    const Adjustment overflow([](Device& device) { device.hooks.last_splitter = 0; });
    for (const Design design : {Design::SmallSample, Design::LargeSample})
    {
        ForcedSort sort(design);
        for (const Shape shape : {Shape::Uniform, Shape::Dozen, Shape::Reversed, Shape::NearlySorted, Shape::LateBurst})
            sort.pairs(Input(13901).shaped(shape));
    }
}

TEST("sort: buckets overflow on every key shape, with several runs for each workgroup")
{
    const Adjustment overflow(
        [](Device& device)
        {
            device.hooks.last_splitter = 0;
            device.multiprocessors = 3;
            // At this count the loops stay below the cap, unless long runs need mending.
            device.atomic_rank = device.atomic_rank && !device.caps_loops;
            device.caps_loops = false;
        });
    ForcedSort sort(Design::SmallSample);
    for (const Shape shape : all_shapes)
        sort.pairs(Input(driver().is_software ? 14001 : 140001).shaped(shape));
}

TEST("sort: buckets overflow with other keys, values and filters")
{
    const Adjustment overflow([](Device& device) { device.hooks.last_splitter = 1; });
    ForcedSort(Design::SmallSample, DataType_Uint64, DataType_Vec2)
        .pairs(Input(12001, strided_rows, aligned).counted(11900));
    ForcedSort sort(Design::LargeSample, DataType_Float);
    sort.keys(Input(60001).shaped(Shape::Depths));
    for (const Shape shape : {Shape::Uniform, Shape::MostlyEqual})
        sort.kept_indices(Input(60001).shaped(shape).from(culled));
}

TEST("sort: the way out for crowded bins")
{
    const Adjustment always_crowded([](Device& device) { device.hooks.most_in_a_bin = 0; });
    for (const Design design : {Design::Tile, Design::SmallSample})
        for (const DataType key : {DataType_Float, DataType_Int64})
        {
            use_next_mode();
            ForcedSort sort(design, key);
            for (const Shape shape : {Shape::Uniform, Shape::Morton, Shape::Clusters, Shape::Outlier, Shape::Extremes})
                sort.pairs(Input(sort.count()).shaped(shape));
        }
}

TEST("sort: a stray key keeps its place when a gap is closed, whichever item of a thread it is")
{
    const Adjustment on_chip = forcing(Design::Tile);
    SortCheck sort;
    for (const size_t count : {1000, 2000, 7000})
        for (int repeat = 0; repeat < (driver().is_software ? 5 : 100); ++repeat)
            sort.pairs(Input(count).shaped(Shape::Stray));
}

TEST("sort: the way out for atomics that are served out of order")
{
    const Adjustment careful([](Device& device) { device.atomic_rank = false; });
    in_every_mode();
    for (const Design design : {Design::Tile, Design::Radix})
    {
        ForcedSort sort(design);
        for (const Shape shape : {Shape::Uniform, Shape::Dozen, Shape::MostlyEqual})
            sort.pairs(Input(sort.count()).shaped(shape));
    }
}

TEST("sort: bit ranges in every design")
{
    in_every_mode_if_thorough();
    for (const Design design : all_designs)
    {
        ForcedSort sort(design, DataType_Float);
        for (const auto& [begin, end] : {std::pair{0u, 1u}, {31u, 32u}, {3u, 11u}, {5u, 14u}, {4u, 28u}, {1u, 32u}})
            for (const Shape shape : {Shape::Uniform, Shape::Clusters})
                sort.pairs(Input(sort.count()).shaped(shape),
                           {begin % 2 == 0 ? Order::Ascending : Order::Descending, begin, end});
    }
}

TEST("sort: bit ranges of 64-bit keys in every design")
{
    for (const Design design : all_designs)
    {
        use_next_mode();
        ForcedSort sort(design, DataType_Int64);
        for (const auto& [begin, end] : {std::pair{0u, 32u}, {32u, 64u}, {31u, 33u}, {63u, 64u}, {13u, 54u}})
            sort.pairs(sort.count(), {begin % 2 == 0 ? Order::Ascending : Order::Descending, begin, end});
    }
}

TEST("sort: every key type at its extremes, in both orders")
{
    for (const DataType key : key_types)
    {
        SortCheck sort(key);
        for (const Shape shape : {Shape::Extremes, Shape::Uniform})
            for (const Order order : {Order::Ascending, Order::Descending})
                sort.keys(Input(500).shaped(shape), {order});
    }
}

TEST("sort: doubles order as operator< has them")
{
    std::vector<double> numbers(500);
    for (double& number : numbers)
        number = std::cauchy_distribution<double>()(rng());
    const ShaderStorageBuffer keys(numbers);
    RadixSort sort(DataType_Double, DataType_Uint, config());
    run([&] { return sort(View(keys.handle(), numbers.size())); });
    std::sort(numbers.begin(), numbers.end());
    CHECK(keys.get_data<double>() == numbers);
}

TEST("sort: a call that skips constant digits leaves nothing behind for the next")
{
    for (const Design design : {Design::SmallSample, Design::LargeSample, Design::Radix})
    {
        ForcedSort sort(design);
        for (const Shape shape :
             {Shape::AllEqual, Shape::Uniform, Shape::OrganPipe, Shape::HighBits, Shape::Sorted, Shape::Uniform})
            sort.pairs(Input(sort.count()).shaped(shape));
    }
}

TEST("sort: one key out of order is found, wherever it lies")
{
    const size_t count = 20002;
    for (const Design design : {Design::SmallSample, Design::LargeSample, Design::Radix})
    {
        const Adjustment forced = forcing(design);
        RadixSort sort(DataType_Uint, DataType_Uint, config());
        for (const size_t place : {1, 3, 4, 255, 256, 1024, 1025, 2048, 4096, 4097, 8191, 8192, 20000, 20001})
        {
            CAPTURE(place);
            Words keys = iota(count);
            std::swap(keys[place - 1], keys[place]);
            const ShaderStorageBuffer buffer(keys);
            run([&] { return sort(View(buffer.handle(), count)); });
            CHECK(buffer.get_data<uint32_t>() == iota(count));
        }
    }
}

TEST("sort: keys alone, and indices, in every design")
{
    for (const Design design : all_designs)
    {
        use_next_mode();
        ForcedSort sort(design, DataType_Uint);
        for (const unsigned end_bit : {8, 16, 24, 32})
        {
            sort.keys(sort.count(), {Order::Descending, 0, end_bit});
            sort.indices(Input(sort.count()).shaped(Shape::Sawtooth), {Order::Ascending, 0, end_bit});
        }
    }
}

SHORT_TEST("sort: indices and a count of the keys that a filter keeps, in every design")
{
    in_every_mode_if_thorough();
    for (const Design design : all_designs)
    {
        use_next_mode();
        ForcedSort sort(design, DataType_Float);
        for (const Shape shape : {Shape::Uniform, Shape::Clusters, Shape::AllEqual, Shape::Sorted})
            for (const size_t count : {sort.count(), size_t{0}, size_t{3}, sort.count() / 3})
                sort.kept_indices(Input(sort.count()).shaped(shape).counted(count).from(culled), descending);
    }
}

TEST("sort: indices of other computed keys, in every design")
{
    for (const Design design : all_designs)
    {
        use_next_mode();
        ForcedSort narrow(design, DataType_Int);
        narrow.kept_indices(Input(narrow.count()).from({Storage::Packed, false, Where::Nowhere, Packing::U16}));
        ForcedSort wide(design, DataType_Int64);
        wide.indices(Input(wide.count(), strided).from({Storage::Words, true}), descending);
    }
}

TEST("sort: few keys alive where there is room for a large sample")
{
    in_every_mode_if_thorough();
    const size_t capacity = driver().device.tuning.sample_sort.threads == 1024 ? 400001 : 30001;
    SortCheck sort(DataType_Float);
    for (const size_t count : tile_edges())
    {
        const Input input = Input(capacity).counted(count).shaped(count % 3 == 0 ? Shape::Sorted : Shape::Uniform);
        CHECK((count % 2 == 0 ? sort.pairs(input) : sort.kept_indices(input.from(culled))).ran("sample_finish"));
    }
}

TEST("sort: few wide keys and values alive where there is room for a large sample")
{
    const Adjustment large_sample([](Device& device) { device.hooks.most_for_small_sample = 1000; });
    SortCheck sort(DataType_Uint64, DataType_Vec2);
    for (const size_t count : {0, 1, 300, 20000, 299})
        sort.pairs(Input(30001, strided_rows, aligned).counted(count));
}

TEST("sort: a large sample of which a filter keeps few or none")
{
    const Adjustment large_sample = forcing(Design::LargeSample);
    const Mapping scramble(DataType_Uint, DataType_Uint, "(x * 2654435761u) >> 12");
    RadixSort sort(DataType_Uint, DataType_Uint, config());
    const uint32_t count = 30011;
    for (const uint32_t step : {1u, 7u, 1000u, 20000u, 0u})
    {
        Words kept;
        for (uint32_t i = 1; step != 0 && i < count; i += step)
            kept.push_back(i);
        std::stable_sort(kept.begin(), kept.end(),
                         [](uint32_t a, uint32_t b) { return a * 2654435761u >> 12 < b * 2654435761u >> 12; });
        const ShaderStorageBuffer order(Words(count, 0));
        const ShaderStorageBuffer total(4);
        sort.set("every", step);
        const View keys = View::counting(count).mapped(scramble).where(
            Predicate("every != 0u && i != 0u && (i - 1u) % every == 0u", "uniform uint every;"));
        run([&] { return sort.indices(keys, View(order.handle(), count), Location(total.handle())); });
        CHECK(total.get_data<uint32_t>() == Words{static_cast<uint32_t>(kept.size())});
        kept.resize(count);
        CHECK(order.get_data<uint32_t>() == kept);
    }
}

TEST("sort: indices of segments")
{
    SortCheck sort;
    for (const Cuts& cuts : all_cuts())
        sort.index_segments(Input(20001).counted(19000).from({Storage::Words, true}), cuts);
}

TEST("sort: indices where there is nothing to order")
{
    SortCheck sort;
    sort.indices(0);
    sort.indices(1);
    sort.kept_indices(0);
    sort.indices(20001, {Order::Descending, 7, 7});
    ForcedSort(Design::Radix).indices(Input(20001).shaped(Shape::AllEqual));
}

TEST("sort: wide values, layouts and counts on the GPU in every design")
{
    struct Row
    {
        Design design;
        DataType key;
        DataType value;
        Layout keys;
        Layout values;
    };
    for (const Row& row : {Row{Design::Tile, DataType_Double, DataType_DVec4, pitched, shifted},
                           Row{Design::Tile, DataType_Int, DataType_Float, strided, aligned_rows},
                           Row{Design::ByRank, DataType_Int64, DataType_Vec3, strided_rows, shifted},
                           Row{Design::SmallSample, DataType_Uint64, DataType_Vec2, strided_rows, aligned},
                           Row{Design::LargeSample, DataType_Float, DataType_IVec4, shifted, pitched},
                           Row{Design::Radix, DataType_Int, DataType_UVec3, aligned_rows, strided},
                           Row{Design::Radix, DataType_Double, DataType_Int, strided, strided_rows}})
    {
        use_next_mode();
        ForcedSort sort(row.design, row.key, row.value);
        const Input input(row.design == Design::Tile ? 301 : sort.count(), row.keys, row.values);
        for (const size_t count : gpu_counts(input.capacity))
            sort.pairs(input.counted(count).shaped(one_of(all_shapes)));
    }
}

SHORT_TEST("sort: segments")
{
    SortCheck sort;
    for (const Cuts& cuts : all_cuts())
        sort.pair_segments(20001, cuts);
}

TEST("sort: segments of keys that crowd, and bit ranges")
{
    SortCheck sort;
    for (const Cuts& cuts : {Cuts(32), Cuts(500), Cuts(5000), Cuts(Ragged::Mixed), Cuts(Ragged::Inner)})
    {
        for (const Shape shape : {Shape::Dozen, Shape::Outlier, Shape::AllEqual})
            sort.pair_segments(Input(20001).shaped(shape), cuts, descending);
        for (const unsigned end_bit : {3, 9, 27})
            sort.pair_segments(20001, cuts, {Order::Ascending, 3, end_bit});
    }
}

TEST("sort: segments of other types, layouts and counts")
{
    in_every_mode_if_thorough();
    SortCheck sort(DataType_Double, DataType_Vec3);
    for (const size_t count : {0, 9000, 30000})
    {
        for (const Cuts& cuts : {Cuts(37), Cuts(5000)})
            sort.key_segments(Input(15000, pitched).counted(count), cuts);
        for (const Ragged kind : {Ragged::Mixed, Ragged::Huge, Ragged::Garbage})
            sort.pair_segments(Input(15000, pitched, strided).counted(count), {kind, strided, true}, descending);
    }
}
} // namespace test
