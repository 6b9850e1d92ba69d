// The overlap check, against a map of the bytes themselves.
#include "harness/checks.hpp"

namespace test
{
namespace
{
using detail::Footprint;

Footprint layout_of(uint64_t offset, uint32_t count, uint32_t words, uint64_t stride, uint32_t width = 0,
                    uint64_t row_pitch = 0)
{
    return {offset, count, 4 * words, stride, width, row_pitch};
}

Footprint random_view()
{
    const auto below = [](size_t n) { return static_cast<uint32_t>(random_below(n)); };
    const uint32_t words = 1 + below(3);
    const uint64_t stride = 4 * (words + below(1 + below(40)));
    const uint32_t width = below(7);
    const uint64_t row_pitch = width != 0 ? (width - 1) * stride + 4 * (words + below(50)) : 0;
    return layout_of(4 * below(100), below(1 + below(60)), words, stride, width, row_pitch);
}

bool share_a_byte(const Footprint& a, const Footprint& b)
{
    std::vector<bool> taken(std::max(a.end(), b.end()));
    for (uint64_t n = 0; n < a.count * a.bytes; n += 4)
        taken[a.offset_of(n / a.bytes) + n % a.bytes] = true;
    for (uint64_t n = 0; n < b.count * b.bytes; n += 4)
        if (taken[b.offset_of(n / b.bytes) + n % b.bytes])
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
        const Footprint a = random_view();
        const Footprint b = random_view();
        const bool shared = share_a_byte(a, b);
        wrong += detail::overlap(a, b) != shared ? 1 : 0;
        interleaved += !shared && a.start < b.end() && b.start < a.end() ? 1 : 0;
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
    const Footprint slower = layout_of(uint64_t{4} * (n - 1), n, 1, uint64_t{4} * n);
    CHECK(detail::overlap(layout_of(0, n, 1, uint64_t{4} * (n + 1)), slower));
    CHECK(!detail::overlap(layout_of(0, n - 1, 1, uint64_t{4} * (n + 1)), slower));
}
} // namespace test
