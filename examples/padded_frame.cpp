// A frame of luminances whose rows are padded, as an image readback or a video decoder leaves them. One view describes
// it, and every functor works on it where it lies: a sum for each row, a count of bright pixels, a sort of each row.
#include "checklist.hpp"
#include "support/context.hpp"
#include "support/gl_objects.hpp"

#include "glu.hpp"

#include <algorithm>
#include <cmath>
#include <numeric>
#include <random>

int main()
{
    const support::Context context;
    constexpr size_t width = 1920;
    constexpr size_t height = 1080;
    constexpr size_t pitch = 2048;

    // The padding is so bright that reading any of it would spoil every result.
    std::vector<float> pixels(pitch * height, 1e9F);
    std::mt19937 random;
    std::uniform_real_distribution<float> luminance(0, 1);
    for (size_t y = 0; y < height; y++)
    {
        std::generate_n(&pixels[y * pitch], width, [&] { return luminance(random); });
    }

    const support::Buffer frame_buffer(pixels);
    const support::Buffer row_sums(height * sizeof(float));
    const support::Buffer bright_count(sizeof(uint32_t));

    glu::Reduce sum(glu::DataType_Float, glu::ReduceOperator_Sum);
    glu::CountIf count_bright(glu::DataType_Float, glu::Predicate("x > 0.875"));
    glu::RadixSort sort(glu::DataType_Float);

    const glu::View frame(frame_buffer.name(), width, height, pitch * sizeof(float));
    const glu::Segments rows = glu::Segments::of_size(width);
    sum(frame, glu::View(row_sums.name(), height), rows);
    count_bright(frame, glu::Location(bright_count.name()));
    sort(frame, rows);

    // The same on the CPU.
    const std::vector<float> sums = row_sums.read<float>(height);
    bool sums_agree = true;
    std::ptrdiff_t bright = 0;
    for (size_t y = 0; y < height; y++)
    {
        float* const row = &pixels[y * pitch];
        sums_agree = sums_agree && std::abs(sums[y] - std::accumulate(row, row + width, 0.0)) < 0.01;
        bright += std::count_if(row, row + width, [](float x) { return x > 0.875F; });
        std::sort(row, row + width);
    }

    Checklist checklist;
    std::printf("%zu x %zu pixels in rows of %zu, %td of them bright\n", width, height, pitch, bright);
    checklist.check("The sum of each row", sums_agree);
    checklist.check("The count of bright pixels", bright_count.read<uint32_t>(1)[0] == bright);
    checklist.check("Each row sorted, and the padding untouched", frame_buffer.read<float>(pixels.size()) == pixels);
    return checklist.exit_code();
}
