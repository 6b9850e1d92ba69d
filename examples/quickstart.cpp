// Reduces, scans and sorts a million elements and a padded matrix, and checks each result against the CPU.
#include "checklist.hpp"
#include "support/context.hpp"
#include "support/gl_objects.hpp"

#include "glu.hpp"

#include <algorithm>
#include <numeric>
#include <random>

using support::Buffer;
using Words = std::vector<uint32_t>;

int main()
{
    const support::Context context;
    Checklist checklist;

    glu::Reduce sum(glu::DataType_Uint, glu::ReduceOperator_Sum);
    glu::BlellochScan scan(glu::DataType_Uint);
    glu::RadixSort sort;
    std::printf("%s, %s path\n", context.description().c_str(), sort.path() == glu::Path::Tuned ? "tuned" : "portable");

    constexpr size_t count = 1'000'000;
    Words input(count);
    Words indices(count);
    std::generate(input.begin(), input.end(), std::mt19937());
    std::iota(indices.begin(), indices.end(), 0);

    const Buffer keys(input);
    const Buffer values(indices);
    const Buffer sums(count * sizeof(uint32_t));
    const Buffer total(sizeof(uint32_t));

    const auto run_sum = [&] { return sum(glu::View(keys.name(), count), glu::Location(total.name())); };
    const auto run_scan = [&] { return scan(glu::View(keys.name(), count), glu::View(sums.name(), count)); };
    const auto run_sort = [&] { return sort(glu::View(keys.name(), count), glu::View(values.name(), count)); };

    // One untimed round, since programs compile at first use. The sort gets buffers that it may spoil.
    run_sum();
    run_scan();
    sort(glu::View(sums.name(), count), glu::View(Buffer(indices).name(), count));

    const uint32_t expected_total = std::accumulate(input.begin(), input.end(), uint32_t{0});
    checklist.check_timed("Sum of 1,000,000 elements", run_sum,
                          [&] { return total.read<uint32_t>(1)[0] == expected_total; });

    Words expected_sums(count);
    std::exclusive_scan(input.begin(), input.end(), expected_sums.begin(), uint32_t{0});
    checklist.check_timed("Exclusive scan of 1,000,000 elements", run_scan,
                          [&] { return sums.read<uint32_t>(count) == expected_sums; });

    std::stable_sort(indices.begin(), indices.end(), [&](uint32_t a, uint32_t b) { return input[a] < input[b]; });
    std::sort(input.begin(), input.end());
    checklist.check_timed("Stable sort of 1,000,000 pairs", run_sort,
                          [&]
                          { return keys.read<uint32_t>(count) == input && values.read<uint32_t>(count) == indices; });

    // A 3 x 3 matrix in rows of 4. The view names the elements, so the padding is neither read nor written.
    constexpr uint32_t pad = 777;
    const Buffer cells(Words{8, 2, 7, pad, 6, 5, 4, pad, 1, 3, 9, pad});
    const glu::View matrix(cells.name(), 3, 3, 4 * sizeof(uint32_t));

    sum(matrix, glu::Location(total.name()));
    checklist.check("Sum of a padded matrix", total.read<uint32_t>(1)[0] == 45);

    sort(matrix);
    checklist.check("Sort of it, where it lies",
                    cells.read<uint32_t>(12) == Words{1, 2, 3, pad, 4, 5, 6, pad, 7, 8, 9, pad});

    scan(matrix, matrix);
    checklist.check("Scan of it, in place",
                    cells.read<uint32_t>(12) == Words{0, 1, 3, pad, 6, 10, 15, pad, 21, 28, 36, pad});

    return checklist.exit_code();
}
