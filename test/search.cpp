#include "harness/ranking_checks.hpp"

namespace test
{
SHORT_TEST("search: few keys and many")
{
    SearchCheck search;
    for (const size_t keys : {0, 1, 2, 63, 64, 65, 4095, 4096, 4097, 8192, 12289, 32768, 70001})
    {
        search.lower_bound(keys, 3001);
        search.upper_bound(Input(keys).shaped(Shape::Dozen), 700);
    }
    search.lower_bound(10, 0);
    const size_t many = device().tuning.search.least_indexed + 33;
    CHECK(search.lower_bound(many, many / 20).ran("sparse_index"));
    CHECK(!search.lower_bound(many, 3).ran("sparse_index"));
}

TEST("search: keys of every type are in the sort's order")
{
    const Adjustment indexed([](Device& device) { device.tuning.search.least_indexed = 9000; });
    for (const DataType key : key_types)
    {
        use_next_mode();
        SearchCheck search(key);
        for (const Shape shape : {Shape::Uniform, Shape::Extremes, Shape::AllEqual, Shape::Depths})
        {
            search.lower_bound(Input(9001).shaped(shape), 2049);
            search.upper_bound(Input(9001).shaped(shape), 2047);
        }
    }
}

TEST("search: layouts, and counts on the GPU for both inputs")
{
    const Adjustment indexed([](Device& device) { device.tuning.search.least_indexed = 9000; });
    SearchCheck search(DataType_Float);
    for (const size_t keys : gpu_counts(9000))
        for (const size_t queries : gpu_counts(700))
            search.upper_bound(Input(9000, pitched).counted(keys), Input(700, strided, strided_rows).counted(queries));
}

TEST("search: computed keys and queries")
{
    SearchCheck search;
    search.lower_bound(Input(5000).from({Storage::Packed}), Input(300).from({Storage::Counting}));
    for (const size_t keys : {0, 3000})
        search.upper_bound(Input(keys).from({Storage::Texture, true}), Input(999).from({Storage::Words, true}));
}

TEST("search: narrow keys, whose sparse index has wider gaps")
{
    const Adjustment indexed([](Device& device) { device.tuning.search.least_indexed = 9000; });
    SearchCheck search;
    for (const Packing packing : {Packing::U8, Packing::U16})
    {
        const Input keys = Input(40003).from({Storage::Packed, false, Where::Nowhere, packing});
        CHECK(search.lower_bound(keys, 2049).ran("sparse_index"));
        search.upper_bound(keys, 2049);
    }
}

TEST("search: keys that are not sorted give places among them")
{
    const Operand keys("sorted", DataType_Uint, dense, 20001);
    const Operand queries("queries", DataType_Uint, dense, 5000);
    const ShaderStorageBuffer out(Words(5000, UINT32_MAX));
    Search search(DataType_Uint, config());
    run([&] { return search.lower_bound(keys.view(), queries.view(), View(out.handle(), 5000)); });
    const Words places = out.get_data<uint32_t>();
    CHECK(*std::max_element(places.begin(), places.end()) <= 20001);
}

TEST("search: bad operands are refused")
{
    const Operand keys("sorted", DataType_Uint, dense, 100);
    const Operand out("out", DataType_Uint, dense, 10);
    const View ten = View::counting(10);
    Search search(DataType_Uint, config());
    Search vectors(DataType_Vec2, config());
    const View odd = keys.view().where(Predicate("x % 2u == 1u"));
    check_refused(ErrorCode::TooShort, {"out has 10"},
                  [&] { return search.lower_bound(ten, keys.view(), out.view()); });
    check_refused(ErrorCode::Overlap, {"out", "sorted"},
                  [&] { return search.upper_bound(keys.view(), ten, keys.view()); });
    check_refused(ErrorCode::BadArgument, {"sorted", "where"},
                  [&] { return search.lower_bound(odd, ten, out.view()); });
    check_refused(ErrorCode::BadArgument, {"scalars"}, [&] { return vectors.lower_bound(ten, ten, out.view()); });
}

LARGE_TEST("search: millions of keys and queries")
{
    SearchCheck().lower_bound(3'000'001, 2'000'003);
}
} // namespace test
