// The overlap check, against a map of the bytes themselves.
#include "harness/checks.hpp"

namespace test
{
namespace
{
detail::Operand layout_of(uint64_t offset, uint32_t count, uint32_t words, uint64_t stride, uint32_t width = 0,
                          uint64_t row_pitch = 0)
{
    detail::Operand view = detail::Operand::dense({detail::Storage::User, 1, offset}, count, words);
    view.stride = stride;
    view.width = width;
    view.row_pitch = row_pitch;
    return view;
}

detail::Operand random_view()
{
    const auto below = [](size_t n) { return static_cast<uint32_t>(random_below(n)); };
    const uint32_t words = 1 + below(3);
    const uint64_t stride = 4 * (words + below(1 + below(40)));
    const uint32_t width = below(7);
    const uint64_t row_pitch = width != 0 ? (width - 1) * stride + 4 * (words + below(50)) : 0;
    return layout_of(4 * below(100), below(1 + below(60)), words, stride, width, row_pitch);
}

bool share_a_byte(const detail::Operand& a, const detail::Operand& b)
{
    std::vector<bool> taken(std::max(a.end(), b.end()) / 4);
    for (uint32_t w = 0; w < a.count * a.words; ++w)
        taken[a.offset_of(w / a.words) / 4 + w % a.words] = true;
    for (uint32_t w = 0; w < b.count * b.words; ++w)
        if (taken[b.offset_of(w / b.words) / 4 + w % b.words])
            return true;
    return false;
}
} // namespace

TEST("overlap: the check agrees with the bytes, for random layouts")
{
    size_t interleaved = 0;
    size_t wrong = 0;
    for (int trial = 0; trial < 100000; ++trial)
    {
        const detail::Operand a = random_view();
        const detail::Operand b = random_view();
        const bool shared = share_a_byte(a, b);
        wrong += detail::overlap(a, b) != shared ? 1 : 0;
        interleaved += !shared && a.start.offset < b.end() && b.start.offset < a.end() ? 1 : 0;
    }
    CHECK(wrong == 0);
    CHECK(interleaved > 10000);
}

// Element by element, each of these would take a minute.
TEST("overlap: interleaved views of a billion elements")
{
    const uint32_t count = 1U << 30;
    const auto channel = [=](uint64_t offset) { return layout_of(offset, count, 1, 12, 2000, 24064); };
    CHECK(!detail::overlap(channel(0), channel(4)));
    CHECK(detail::overlap(channel(0), channel(uint64_t{24064} * 500000 + 12)));

    // Every other row; two narrow strips; and strides that first meet at the last element.
    CHECK(!detail::overlap(channel(0), layout_of(8, count, 1, 12, 2000, 2 * 24064)));
    CHECK(!detail::overlap(layout_of(0, count, 1, 4, 2, 20), layout_of(8, count, 1, 4, 3, 20)));
    const uint32_t n = 1U << 28;
    const detail::Operand slower = layout_of(uint64_t{4} * (n - 1), n, 1, uint64_t{4} * n);
    CHECK(detail::overlap(layout_of(0, n, 1, uint64_t{4} * (n + 1)), slower));
    CHECK(!detail::overlap(layout_of(0, n - 1, 1, uint64_t{4} * (n + 1)), slower));
}
} // namespace test
