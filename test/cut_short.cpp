// OpenGL may drop the end of a call, as conditional rendering does. The next call must not suffer from it.
#include "harness/designs.hpp"
#include "harness/hook.hpp"
#include "harness/ranking_checks.hpp"

namespace test
{
namespace
{
/// The call is cut short at each of its dispatches in turn. Each time, the next must give what the first gave.
void check_recovers(size_t count, const std::function<bool(const View& in, GLuint out)>& call)
{
    Words input(count);
    std::generate(input.begin(), input.end(), [] { return static_cast<uint32_t>(rng()()); });
    size_t left = 0;
    size_t issued = 0;
    const Hook<glDispatchCompute> drop = [&](auto... groups)
    {
        if (issued++ < left)
            glDispatchCompute(groups...);
    };
    const auto result_with = [&](size_t dispatches)
    {
        const ShaderStorageBuffer in(input);
        const ShaderStorageBuffer out(iota(count));
        left = dispatches;
        issued = 0;
        CHECK(call(View(in.handle(), count), out.handle()));
        return out.get_data<uint32_t>();
    };

    const Words expected = result_with(SIZE_MAX);
    CHECK(expected != iota(count));
    for (size_t dispatches = issued; dispatches-- > 0;)
    {
        CAPTURE(dispatches);
        result_with(dispatches);
        CHECK(result_with(SIZE_MAX) == expected);
    }
}
} // namespace

TEST("cut short: a sort of any design")
{
    in_every_mode();
    for (const Design design : all_designs)
        for (const uint32_t last_splitter : {UINT32_MAX, 1U})
        {
            CAPTURE(design);
            const Adjustment forced = forcing(design);
            const Adjustment overflow([=](Device& device) { device.hooks.last_splitter = last_splitter; });
            RadixSort sort(DataType_Uint, DataType_Uint, config());
            const size_t count = design <= Design::ByRank ? 701 : 6011;
            check_recovers(count, [&](const View& keys, GLuint values) { return sort(keys, View(values, count)); });
        }
}

TEST("cut short: a scan, a histogram, a top k and a quantile")
{
    BlellochScan scan(DataType_Uint, ReduceOperator_Sum, ScanKind::Exclusive, config());
    check_recovers(20000, [&](const View& in, GLuint out) { return scan(in, View(out, 20000)); });
    Histogram histogram(DataType_Uint, config());
    TopK top(DataType_Uint, config());
    for (const size_t n : {300, 9000})
    {
        check_recovers(20000, [&](const View& in, GLuint out) { return histogram(in, View(out, n), 0, 0x1p32); });
        check_recovers(20000, [&](const View& in, GLuint out) { return top.indices(in, View(out, n)); });
    }
    check_recovers(20000, [&](const View& in, GLuint out) { return top.quantile(in, 0.5, Location(out)); });
}
} // namespace test
