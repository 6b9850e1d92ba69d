// Unordered (row, column, value) triplets with duplicates become the sorted, summed entries of a sparse matrix in COO
// form. Sorting brings the duplicates together and a reduce by key adds them up. Nothing returns to the CPU in between.
#include "checklist.hpp"
#include "support/context.hpp"
#include "support/gl_objects.hpp"

#include "glu.hpp"

#include <algorithm>
#include <cstddef>
#include <map>
#include <random>

namespace
{
// With the column first, the two indices read as one 64-bit key that orders by row and then by column.
struct Triplet
{
    uint32_t column;
    uint32_t row;
    float value;

    bool operator==(const Triplet& other) const
    {
        return column == other.column && row == other.row && value == other.value;
    }
};

using Triplets = std::vector<Triplet>;

glu::View field(const support::Buffer& triplets, size_t count, size_t offset)
{
    return glu::View(triplets.name(), count).at(offset).strided(sizeof(Triplet));
}

void sort_by_64_bit_key(const support::Buffer& triplets, size_t count)
{
    glu::RadixSort sort(glu::DataType_Uint64, glu::DataType_Float);
    sort(field(triplets, count, offsetof(Triplet, column)), field(triplets, count, offsetof(Triplet, value)));
}

// The second sort is stable, so it keeps the first one's order within each row. Each carries the other two fields as
// one UVec2, which has to be contiguous: so the rows move out to be the second key, and a Copy moves them back.
void sort_by_column_then_row(const support::Buffer& triplets, size_t count)
{
    glu::RadixSort sort(glu::DataType_Uint, glu::DataType_UVec2);
    glu::Copy copy(glu::DataType_Uint);
    const glu::View first = field(triplets, count, 0);
    const glu::View second = field(triplets, count, sizeof(uint32_t));
    const support::Buffer spare_buffer(count * sizeof(uint32_t));
    const glu::View spare(spare_buffer.name(), count);

    sort(first, second); // by column, carrying (row, value)
    copy(second, spare);
    copy(first, second);
    sort(spare, second); // by row, carrying (column, value)
    copy(second, first);
    copy(spare, second);
}

Triplets assemble_on_gpu(const Triplets& input, void (*sort)(const support::Buffer&, size_t))
{
    const size_t count = input.size();
    const support::Buffer triplets(input);
    const support::Buffer entries(count * sizeof(Triplet));
    const support::Buffer entry_count(sizeof(uint32_t));

    sort(triplets, count);
    glu::ReduceByKey sum(glu::DataType_UVec2, glu::DataType_Float, glu::ReduceOperator_Sum);
    sum(field(triplets, count, offsetof(Triplet, column)), field(triplets, count, offsetof(Triplet, value)),
        field(entries, count, offsetof(Triplet, column)), field(entries, count, offsetof(Triplet, value)),
        glu::Location(entry_count.name()));

    return entries.read<Triplet>(entry_count.read<uint32_t>(1)[0]);
}

Triplets assemble_on_cpu(const Triplets& input)
{
    std::map<std::pair<uint32_t, uint32_t>, float> sums;
    for (const Triplet& triplet : input)
    {
        sums[{triplet.row, triplet.column}] += triplet.value;
    }
    Triplets entries;
    entries.reserve(sums.size());
    for (const auto& [place, sum] : sums)
    {
        entries.push_back({place.second, place.first, sum});
    }
    return entries;
}

// Six times the Laplacian's stiffness matrix on a grid of bilinear squares. Whole numbers add up exactly in any order.
Triplets finite_element_triplets(uint32_t squares_a_side)
{
    constexpr float stiffness[4][4] = {{4, -1, -2, -1}, {-1, 4, -1, -2}, {-2, -1, 4, -1}, {-1, -2, -1, 4}};
    const uint32_t nodes_a_side = squares_a_side + 1;
    Triplets triplets;
    for (uint32_t square = 0; square < squares_a_side * squares_a_side; square++)
    {
        const uint32_t corner = square / squares_a_side * nodes_a_side + square % squares_a_side;
        const uint32_t nodes[4] = {corner, corner + 1, corner + nodes_a_side + 1, corner + nodes_a_side};
        for (size_t i = 0; i < 16; i++)
        {
            triplets.push_back({nodes[i % 4], nodes[i / 4], stiffness[i / 4][i % 4]});
        }
    }
    std::shuffle(triplets.begin(), triplets.end(), std::mt19937());
    return triplets;
}
} // namespace

int main()
{
    const support::Context context;
    Checklist checklist;

    const Triplets ten = {{0, 2, 10}, {2, 0, 10}, {1, 1, 10}, {0, 2, 10}, {1, 1, 10},
                          {0, 0, 10}, {2, 2, 10}, {0, 0, 10}, {0, 1, 10}, {0, 0, 10}};
    for (const Triplet& entry : assemble_on_gpu(ten, sort_by_64_bit_key))
    {
        std::printf("(%u, %u) %g\n", entry.row, entry.column, entry.value);
    }

    for (const Triplets& input : {ten, finite_element_triplets(128)})
    {
        const Triplets expected = assemble_on_cpu(input);
        std::printf("%zu triplets make %zu entries\n", input.size(), expected.size());
        checklist.check("By one 64-bit sort", assemble_on_gpu(input, sort_by_64_bit_key) == expected);
        checklist.check("By two stable 32-bit sorts", assemble_on_gpu(input, sort_by_column_then_row) == expected);
    }
    return checklist.exit_code();
}
