// Faults that users of GPU libraries have met, each as the smallest input that shows it, with the answer written out.
// The files for each functor cover the same ground at large.
#include "harness/checks.hpp"

#include <climits>
#include <limits>

namespace test
{
namespace
{
/// Checks that sorting `input` leaves the values 0..n-1 as `order`, and the keys to match, bit for bit.
template <typename Key>
void check_order(DataType type, const std::vector<Key>& input, const SortOptions& options, const Words& order)
{
    Operand keys("keys", type, dense, elements_of(input));
    Operand values("values", DataType_Uint, dense, elements_of(iota(input.size())));
    RadixSort sort(type, DataType_Uint, config());
    run([&] { return sort(keys.view(), values.view(), options); });

    values.expect(elements_of(order));
    for (size_t i = 0; i < order.size(); ++i)
        keys.expect({element_of(input[order[i]])}, i);
}

template <typename T>
void check_reduce(DataType type, ReduceOperator op, const std::vector<T>& input, T result)
{
    const Operand in("in", type, dense, elements_of(input));
    Operand out("out", type, dense, 1);
    Reduce reduce(type, op, config());
    run([&] { return reduce(in.view(), out.location()); });
    out.expect({element_of(result)});
}
} // namespace

SHORT_TEST("case: a padded matrix is sorted and summed where it lies")
{
    RadixSort sort(DataType_Uint, DataType_Uint, config());
    Reduce sum(DataType_Uint, ReduceOperator_Sum, config());
    for (const size_t tail : {0, 12, 12 + 3 * 24})
    {
        const Layout padded = {0, 0, 3, 12, tail};
        Operand whole("whole", DataType_Uint, padded, elements_of({8, 2, 7, 6, 5, 4, 1, 3, 9}));
        Operand rows("rows", DataType_Uint, padded, whole.elements());
        Operand total("total", DataType_Uint, dense, 1);

        run([&] { return sort(whole.view()); });
        whole.expect(elements_of({1, 2, 3, 4, 5, 6, 7, 8, 9}));
        run([&] { return sort(rows.view(), Segments::of_size(3)); });
        rows.expect(elements_of({2, 7, 8, 4, 5, 6, 1, 3, 9}));
        run([&] { return sum(rows.view(), total.location()); });
        total.expect({{45}});
    }
}

SHORT_TEST("case: the size of a buffer never decides a count")
{
    const Layout roomy = {0, 0, 0, 0, (4096 - 5) * sizeof(uint32_t)};
    const Input five(5, roomy, roomy);
    SortCheck().pairs(five);
    ReduceCheck(builtin(DataType_Uint)).whole(five);
    ScanCheck(builtin(DataType_Uint)).in_place(five);
}

SHORT_TEST("case: an offset below the device's alignment")
{
    const ShaderStorageBuffer keys(Words{9, 8, 7, 6, 5});
    RadixSort sort(DataType_Uint, DataType_Uint, config());
    run([&] { return sort(View(keys.handle(), 3).at(4)); });
    CHECK(keys.get_data<uint32_t>() == Words{9, 6, 7, 8, 5});
}

SHORT_TEST("case: a count on the GPU is clamped to the capacity")
{
    RadixSort sort(DataType_Uint, DataType_Uint, config());
    const auto check = [&](uint32_t count, const Words& result)
    {
        Operand keys("keys", DataType_Uint, dense, elements_of({5, 3, 4, 0, 0}), count);
        run([&] { return sort(keys.view()); });
        keys.expect(elements_of(result));
    };
    check(3, {3, 4, 5, 0, 0});
    check(0, {5, 3, 4, 0, 0});
    check(99, {0, 0, 3, 4, 5});
}

SHORT_TEST("case: descending ties keep their order")
{
    check_order<uint32_t>(DataType_Uint, {2, 1, 2, 0, 1}, {Order::Descending}, {0, 2, 1, 4, 3});
}

SHORT_TEST("case: signed keys")
{
    check_order<int32_t>(DataType_Int, {0, INT_MIN, 5, 0}, {Order::Descending}, {2, 0, 3, 1});
}

SHORT_TEST("case: zeros of both signs tie, NaNs go where their sign points, and all keep their bits")
{
    const float nan = std::numeric_limits<float>::quiet_NaN();
    const float infinity = std::numeric_limits<float>::infinity();
    check_order<float>(DataType_Float, {0.0f, -0.0f, -1.0f, 0.0f, -0.0f}, {}, {2, 0, 1, 3, 4});
    check_order<float>(DataType_Float, {nan, infinity, -nan, 1e-45f, -infinity, 0.0f}, {}, {2, 4, 5, 3, 1, 0});
}

SHORT_TEST("case: a bit range, also as a number of steps")
{
    const Words input = {0x21, 0x13, 0x32, 0x03};
    check_order(DataType_Uint, input, {Order::Ascending, 0, 4}, {0, 2, 1, 3});

    const ShaderStorageBuffer keys(input);
    const ShaderStorageBuffer values(iota(4));
    RadixSort sort(DataType_Uint, DataType_Uint, config());
    run([&] { return sort(keys.handle(), values.handle(), 4, 1); });
    CHECK(keys.get_data<uint32_t>() == Words{0x21, 0x32, 0x13, 0x03});
    CHECK(values.get_data<uint32_t>() == Words{0, 2, 1, 3});
}

SHORT_TEST("case: an empty bit range changes nothing")
{
    const Words order = iota(100000);
    check_order(DataType_Uint, Words(order.rbegin(), order.rend()), {Order::Ascending, 0, 0}, order);
}

SHORT_TEST("case: ties keep their order at any subgroup width")
{
    in_every_mode_if_thorough();
    Words keys(4097);
    Words order;
    for (uint32_t key = 0; key < 3; ++key)
        for (uint32_t i = key; i < keys.size(); i += 3)
        {
            keys[i] = key;
            order.push_back(i);
        }
    check_order(DataType_Uint, keys, {}, order);
}

SHORT_TEST("case: keys that differ by 1, at the two ends of a nearly empty tile")
{
    for (uint32_t bits = 3; bits <= 9; ++bits)
    {
        const uint32_t count = (1U << bits) - 1;
        const uint32_t greatest = ~0U >> (bits + 2);
        Words keys(count);
        for (uint32_t i = 0; i < count; ++i)
            keys[i] = greatest / (count - 2) * i;
        keys[0] = 1;
        keys[count - 2] = greatest;
        keys[count - 1] = 0;

        Words order(count);
        std::iota(order.begin(), order.end(), 0U);
        std::stable_sort(order.begin(), order.end(), [&](uint32_t a, uint32_t b) { return keys[a] < keys[b]; });
        check_order(DataType_Uint, keys, {}, order);
    }
}

SHORT_TEST("case: one sorter sorts twice")
{
    RadixSort sort(DataType_Uint, DataType_Uint, config());
    for (int round = 0; round < 2; ++round)
    {
        Operand keys("keys", DataType_Uint, dense, elements_of({2, 0, 1}));
        run([&] { return sort(keys.view()); });
        keys.expect(elements_of({0, 1, 2}));
    }
}

SHORT_TEST("case: more tiles than the device has groups")
{
    in_every_mode_if_thorough();
    const Adjustment three_groups([](Device& device) { device.max_groups = 3; });
    BlellochScan scan(DataType_Uint, ReduceOperator_Sum, ScanKind::Exclusive, config());
    for (size_t tile = 256; tile <= 16384; tile *= 2)
    {
        Operand ones("ones", DataType_Uint, dense, Elements(7 * tile + 1, {1}));
        run([&] { return scan(ones.view(), ones.view()); });
        ones.expect(elements_of(iota(ones.size())));
    }
}

SHORT_TEST("case: a scan in place, with its total")
{
    Operand data("data", DataType_Uint, dense, elements_of({7, 0, 2, 5}));
    Operand total("total", DataType_Uint, dense, 1);
    BlellochScan scan(DataType_Uint, ReduceOperator_Sum, ScanKind::Exclusive, config());
    run([&] { return scan(data.view(), data.view(), total.location()); });
    data.expect(elements_of({0, 7, 7, 9}));
    total.expect({{14}});
}

SHORT_TEST("case: min and max start from the infinities")
{
    const float infinity = std::numeric_limits<float>::infinity();
    check_reduce(DataType_Float, ReduceOperator_Min, {infinity, infinity, infinity}, infinity);
    check_reduce(DataType_Float, ReduceOperator_Max, {-5.0f, -2.0f, -9.0f}, -2.0f);
    check_reduce(DataType_Int, ReduceOperator_Max, {-5, -2, -9}, -2);
}

SHORT_TEST("case: empty input overwrites an old count")
{
    const Operand in("in", DataType_Uint, dense, 0);
    Operand count("count", DataType_Uint, dense, Elements{{77}});
    CountIf count_if(DataType_Uint, positive(DataType_Uint).predicate, config());
    run([&] { return count_if(in.view(), count.location()); });
    count.expect({{0}});
}

SHORT_TEST("case: a hundred short-lived sorters leak no name and spare the user's buffers")
{
    Operand keys("keys", DataType_Uint, dense, elements_of({2, 0, 1}));
    const auto sort_once = [&] { return RadixSort(DataType_Uint, DataType_Uint, config())(keys.view()); };
    run(sort_once);
    const size_t programs = live_programs();
    for (int round = 1; round < 100; ++round)
        run(sort_once);
    CHECK(live_programs() == programs);
    CHECK(live_buffers() == 1);
    keys.expect(elements_of({0, 1, 2}));
    CHECK(glIsBuffer(keys.buffer()) == GL_TRUE);
}

SHORT_TEST("case: the last barrier covers index, vertex, indirect and readback use")
{
    const GLbitfield uses = GL_ELEMENT_ARRAY_BARRIER_BIT | GL_VERTEX_ATTRIB_ARRAY_BARRIER_BIT | GL_COMMAND_BARRIER_BIT |
                            GL_BUFFER_UPDATE_BARRIER_BIT | GL_CLIENT_MAPPED_BUFFER_BARRIER_BIT;
    CHECK((SortCheck().pairs(5000).exit_barriers & uses) == uses);
}

SHORT_TEST("case: min and max keep denormals, skip NaNs and order the zeros")
{
    const auto check = [](DataType type, auto nan)
    {
        using T = decltype(nan);
        const T tiny = std::numeric_limits<T>::denorm_min();
        const T infinity = std::numeric_limits<T>::infinity();
        check_reduce<T>(type, ReduceOperator_Max, {5 * tiny, 900 * tiny, 70 * tiny}, 900 * tiny);
        check_reduce<T>(type, ReduceOperator_Min, {-5 * tiny, -900 * tiny, 70 * tiny}, -900 * tiny);
        check_reduce<T>(type, ReduceOperator_Min, {nan, 1, 2}, 1);
        check_reduce<T>(type, ReduceOperator_Min, {-1, -nan, -infinity}, -infinity);
        check_reduce<T>(type, ReduceOperator_Max, {-2, -1, nan}, -1);
        check_reduce<T>(type, ReduceOperator_Max, {nan, -nan}, -infinity);
        check_reduce<T>(type, ReduceOperator_Max, {-T{0}, 0, -T{0}}, 0);
        check_reduce<T>(type, ReduceOperator_Min, {0, -T{0}, 0}, -T{0});
    };
    check(DataType_Float, std::numeric_limits<float>::quiet_NaN());
    if (driver().device.lanes < 16 || !driver().is_software)
        check(DataType_Double, std::numeric_limits<double>::quiet_NaN());
}

TEST("case: scans and runs skip NaNs too, also where one comes first")
{
    const float nan = std::numeric_limits<float>::quiet_NaN();
    const float infinity = std::numeric_limits<float>::infinity();
    const Operand in("in", DataType_Float, dense, elements_of<float>({nan, 2, nan, nan, 3, 1e-44f}));
    Operand out("out", DataType_Float, dense, 6);
    BlellochScan scan(DataType_Float, ReduceOperator_Min, ScanKind::Inclusive, config());
    run([&] { return scan(in.view(), out.view(), Segments::of_size(3)); });
    out.expect(elements_of<float>({infinity, 2, 2, infinity, 3, 1e-44f}));

    const Operand keys("keys", DataType_Uint, dense, elements_of({0, 0, 1, 2, 2, 2}));
    Operand out_keys("out_keys", DataType_Uint, dense, 3);
    Operand least("least", DataType_Float, dense, 3);
    Operand runs("runs", DataType_Uint, dense, 1);
    ReduceByKey by_key(DataType_Uint, DataType_Float, ReduceOperator_Min, config());
    run([&] { return by_key(keys.view(), in.view(), out_keys.view(), least.view(), runs.location()); });
    out_keys.expect(elements_of({0, 1, 2}));
    least.expect(elements_of<float>({2, infinity, 1e-44f}));
    runs.expect({{3}});
}

SHORT_TEST("case: an empty view needs no buffer, and any pitch will do")
{
    Reduce sum(DataType_Uint, ReduceOperator_Sum, config());
    RadixSort sort(DataType_Uint, DataType_Uint, config());
    for (const View& empty : {View(0, 8, 0, 0), View(0, 0, 8, 0), View(0, 8, 0, 3), View(0, 0).strided(0).at(1)})
    {
        Operand total("total", DataType_Uint, dense, 1);
        run([&] { return sum(empty, total.location()) && sort(empty); });
        total.expect({{0}});
    }
}

SHORT_TEST("case: a NaN does not pass a filter")
{
    const float nan = std::numeric_limits<float>::quiet_NaN();
    const ShaderStorageBuffer positions(std::vector<float>{0, 0, nan, 0, 0, 1});
    const Mapping depth(DataType_Vec3, DataType_Float, "dot(view_z, vec4(x, 1.0))", "uniform vec4 view_z;");
    const View visible = View(positions.handle(), 2).mapped(depth).where(Predicate("x > 0.1"));
    Operand order("order", DataType_Uint, dense, 2);
    Operand count("count", DataType_Uint, dense, 1);
    RadixSort sort(DataType_Float, DataType_Uint, config());
    sort.set("view_z", std::array<float, 4>{0, 0, 1, 0});
    run([&] { return sort.indices(visible, order.view(), count.location(), {Order::Descending}); });
    order.expect({{1}});
    count.expect({{1}});
}
} // namespace test
