// OpenGL promises no order of workgroups and no progress between them. These tests make the schedule as hostile as it
// may be, by editing the shaders on their way to the driver. A fault shows as a wrong result, or as a test that never
// ends.
#include "harness/designs.hpp"
#include "harness/sources.hpp"

namespace test
{
namespace
{
/// Every kind of call that waits for other workgroups where it may, on many tiles.
void check_everything_that_may_wait()
{
    ReduceCheck(affine_maps()).whole(100003);
    ScanCheck(affine_maps()).with_total(100003);
    CompactCheck(positive_off_thirds()).elements(100003);
    RunsCheck(DataType_Uint, affine_maps()).reduce(100003, 3000);
    ForcedSort(Design::Radix).pairs(50003);
    ForcedSort sample_sort(Design::LargeSample);
    for (const Shape shape : {Shape::Sorted, Shape::NearlySorted})
        sample_sort.pairs(Input(50003).shaped(shape));
}

/// Replaces `from` in every shader that `calls` compile, and returns how often.
size_t with_replaced(const std::string& from, const std::string& to, const std::function<void()>& calls)
{
    size_t replaced = 0;
    const OwnPool from_source;
    const SourceEdit edit([&](std::string& source) { replaced += replace_all(source, from, to); });
    calls();
    return replaced;
}
} // namespace

TEST("scheduling: no kernel waits where forward progress is not known, or where the portable path is forced")
{
    in_every_mode();
    const size_t waiting = with_replaced("#define k_waits 1", "#define k_waits 1", check_everything_that_may_wait);
    CHECK((waiting != 0) == (current_mode() == Mode::Waiting));
}

TEST("scheduling: without forward progress, workgroups may start last to first")
{
    // A kernel that waited for the workgroup numbered before it would wait for one that never comes.
    use(driver().device.subgroups ? Mode::Tuned : Mode::Portable);
    CHECK(with_replaced("gl_WorkGroupID.x", "(gl_NumWorkGroups.x - 1u - gl_WorkGroupID.x)",
                        check_everything_that_may_wait) > 0);
}

TEST_NEEDING("kernels that wait", driver().modes.back() == Mode::Waiting, "scheduling: predecessors are late")
{
    // Every fifth workgroup dawdles before it loads anything. The compiler can neither drop nor unroll the loop.
    const std::string group = "#define workgroup (u_first_group + gl_WorkGroupID.x)";
    const std::string late_group = R"(
        uint dawdle()
        {
            uint x = u_epoch | 1u;
            for (uint spin = 0u; gl_WorkGroupID.x % 5u == 0u && spin < 20000u + u_first_group; ++spin)
                x *= x + 2u;
            return uint(x == 0u);
        }
        uint workgroup = u_first_group + gl_WorkGroupID.x + dawdle();)";
    CHECK(with_replaced(group, late_group, check_everything_that_may_wait) > 0);
}

TEST("scheduling: the call counter wraps, and the tags of old calls are cleared then")
{
    const Adjustment near_the_wrap([](Device& device) { device.hooks.skipped_epochs = 65532; });
    ScanCheck scan(affine_maps());
    ForcedSort sort(Design::Radix);
    for (uint32_t call = 0; call < 6; ++call)
    {
        const Trace trace = scan.with_total(70001 - 9000 * call);
        if (current_mode() == Mode::Waiting)
            CHECK(trace.clears == (call == 0 || call == 3 ? 1 : 0));
        sort.pairs(Input(20011).shaped(call % 2 == 0 ? Shape::Uniform : Shape::Sawtooth));
    }
}

LARGE_TEST("scheduling: what a call left behind is not believed 65,535 calls later")
{
    const ShaderStorageBuffer tiny(4);
    BlellochScan scan(DataType_Uint, ReduceOperator_Sum, ScanKind::Exclusive, config());
    for (const uint32_t step : {1, 3})
    {
        Operand data("data", DataType_Uint, dense, Elements(2000003, {step}));
        run([&] { return scan(data.view(), data.view()); });
        Words sums = iota(data.size());
        for (uint32_t& sum : sums)
            sum *= step;
        data.expect(elements_of(sums));

        for (int call = 1; call < 65535; ++call)
            scan(tiny.handle(), 1);
    }
}
} // namespace test
