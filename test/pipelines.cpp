// Several functors in a row on shared buffers, with no readback between them.
#include "harness/checks.hpp"

#include <algorithm>
#include <map>

namespace test
{
namespace
{
struct Triplet
{
    uint32_t column; // before the row, so that the two read as one little-endian 64-bit key
    uint32_t row;
    float value;

    bool operator==(const Triplet& other) const
    {
        return column == other.column && row == other.row && value == other.value;
    }
};
using Triplets = std::vector<Triplet>;

View field(const ShaderStorageBuffer& triplets, size_t offset)
{
    return View(triplets.handle(), triplets.size() / sizeof(Triplet)).at(offset).strided(sizeof(Triplet));
}

void sort_by_one_wide_key(const ShaderStorageBuffer& triplets)
{
    RadixSort sort(DataType_Uint64, DataType_Float, config());
    run([&] { return sort(field(triplets, offsetof(Triplet, column)), field(triplets, offsetof(Triplet, value))); });
}

/// Each key column is the key of one sort, and travels with the whole triplet as the value.
void sort_by_column_then_row(const ShaderStorageBuffer& triplets)
{
    RadixSort sort(DataType_Uint, DataType_UVec3, config());
    Copy copy(DataType_Uint, config());
    const size_t count = triplets.size() / sizeof(Triplet);
    const ShaderStorageBuffer keys(4 * count);
    for (const size_t key : {offsetof(Triplet, column), offsetof(Triplet, row)})
    {
        run([&] { return copy(field(triplets, key), View(keys.handle(), count)); });
        run([&] { return sort(View(keys.handle(), count), View(triplets.handle(), count)); });
    }
}

Triplets assemble(const Triplets& input, void (*sort)(const ShaderStorageBuffer&))
{
    const ShaderStorageBuffer triplets(input);
    const ShaderStorageBuffer entries(triplets.size());
    const ShaderStorageBuffer count(4);
    const size_t value = offsetof(Triplet, value);

    sort(triplets);
    ReduceByKey sum(DataType_UVec2, DataType_Float, ReduceOperator_Sum, config());
    run(
        [&]
        {
            return sum(field(triplets, 0), field(triplets, value), field(entries, 0), field(entries, value),
                       Location(count.handle()));
        });

    Triplets result = entries.get_data<Triplet>();
    result.resize(std::min<size_t>(result.size(), count.get_data<uint32_t>()[0]));
    return result;
}
} // namespace

TEST("pipeline: sparse assembly, by one 64-bit sort and by two 32-bit sorts")
{
    const Words rows = {2, 0, 1, 2, 1, 0, 2, 0, 1, 0};
    const Words columns = {0, 2, 1, 0, 1, 0, 2, 0, 0, 0};
    Triplets ten;
    for (size_t i = 0; i < rows.size(); ++i)
        ten.push_back({columns[i], rows[i], 10});
    const Triplets six = {{0, 0, 30}, {2, 0, 10}, {0, 1, 10}, {1, 1, 20}, {0, 2, 20}, {2, 2, 10}};

    Triplets many(12000);
    std::map<std::pair<uint32_t, uint32_t>, float> matrix;
    for (Triplet& triplet : many)
    {
        triplet.row = static_cast<uint32_t>(random_below(1000));
        triplet.column = triplet.row + static_cast<uint32_t>(random_below(7));
        triplet.value = static_cast<float>(random_below(100));
        matrix[{triplet.row, triplet.column}] += triplet.value;
    }
    Triplets summed;
    for (const auto& [position, value] : matrix)
        summed.push_back({position.second, position.first, value});

    for (const auto sort : {sort_by_one_wide_key, sort_by_column_then_row})
    {
        CHECK(assemble(ten, sort) == six);
        CHECK(assemble(many, sort) == summed);
    }
}

TEST("pipeline: cull particles and order the survivors back to front, into an indirect draw")
{
    const size_t capacity = 30000;
    const Filter visible = positive(DataType_Float);
    const Operand depths("depths", DataType_Float, strided, visible.make_data(capacity, 0.4));
    Operand keys("keys", DataType_Float, dense, capacity);
    Operand element_buffer("element buffer", DataType_Uint, dense, capacity);
    Operand command("draw command", DataType_Uint, dense, 5);

    Compact cull(DataType_Float, visible.predicate, config());
    RadixSort sort(DataType_Float, DataType_Uint, config());
    const Location alive = command.location();
    run([&] { return cull(depths.view(), keys.view(), alive); });
    run([&] { return cull.indices(depths.view(), element_buffer.view(), alive); });
    run([&] { return sort(keys.view().counted_by(alive), element_buffer.view(), {Order::Descending}); });

    const Elements all = depths.elements();
    Words order = iota(capacity);
    order.erase(std::remove_if(order.begin(), order.end(), [&](uint32_t i) { return !visible.matches(all[i], i); }),
                order.end());
    std::stable_sort(order.begin(), order.end(),
                     [&](uint32_t a, uint32_t b) { return component<float>(all[a]) > component<float>(all[b]); });
    command.expect({uint_element(order.size())});
    element_buffer.expect(elements_of(order));
    for (size_t i = 0; i < order.size(); ++i)
        keys.expect({all[order[i]]}, i);
}

TEST("pipeline: a count, the data and the total share one buffer")
{
    const ShaderStorageBuffer buffer(Words{3, 7, 0, 2, 5, 99});
    const View data = View(buffer.handle(), 4).at(4).counted_by(Location(buffer.handle()));
    BlellochScan scan(DataType_Uint, ReduceOperator_Sum, ScanKind::Exclusive, config());
    run([&] { return scan(data, data, Location(buffer.handle(), 20)); });
    CHECK(buffer.get_data<uint32_t>() == Words{3, 0, 7, 7, 5, 9});
}
} // namespace test
