// A compiler may round a mapping differently in two kernels. Here the mapping's answer depends on the thread that asks,
// which is far worse, and still no call may write outside a view or name an element twice.
#include "harness/designs.hpp"

#include <algorithm>

namespace test
{
namespace
{
constexpr size_t unsteady_count = 20011;

View unsteady_keys()
{
    const Mapping unsteady(DataType_Uint, DataType_Uint,
                           "(x + 77u * gl_LocalInvocationIndex + gl_NumWorkGroups.x * gl_WorkGroupID.x) * 2654435761u");
    return View::counting(unsteady_count).mapped(unsteady);
}

View unsteady_half()
{
    return unsteady_keys().where(Predicate("(x & 4096u) != 0u"));
}

/// The first `count` uints of a dense operand, of which only the canaries are then checked.
Words take_result(Operand& out, size_t count)
{
    out.expect_anything();
    Words words(std::min(count, out.capacity()));
    glBindBuffer(GL_COPY_READ_BUFFER, out.buffer());
    glGetBufferSubData(GL_COPY_READ_BUFFER, 0, static_cast<GLsizeiptr>(4 * words.size()), words.data());
    return words;
}

void check_distinct_indices(Words indices)
{
    std::sort(indices.begin(), indices.end());
    CHECK(std::adjacent_find(indices.begin(), indices.end()) == indices.end());
    CHECK((!indices.empty() && indices.back() < unsteady_count));
}
} // namespace

TEST("unsteady mapping: a sort still gives a permutation")
{
    in_every_mode_if_thorough();
    for (const Design design : {Design::ByRank, Design::SmallSample, Design::LargeSample, Design::Radix})
    {
        use_next_mode();
        CAPTURE(static_cast<int>(design));
        const Adjustment forced = forcing(design);
        RadixSort sort(DataType_Uint, DataType_Uint, config());
        Operand all("all", DataType_Uint, dense, unsteady_count);
        run([&] { return sort.indices(unsteady_keys(), all.view()); });
        check_distinct_indices(take_result(all, unsteady_count));

        Operand some("some", DataType_Uint, dense, unsteady_count);
        Operand count("count", DataType_Uint, dense, 1);
        run([&] { return sort.indices(unsteady_half(), some.view(), count.location()); });
        check_distinct_indices(take_result(some, take_result(count, 1)[0]));
    }
}

TEST("unsteady mapping: the other functors stay inside their views")
{
    Operand out("out", DataType_Uint, dense, 3000);
    Operand count("count", DataType_Uint, dense, 1);
    out.expect_anything();
    count.expect_anything();
    run([&]
        { return Compact(DataType_Uint, Predicate("true"), config())(unsteady_half(), out.view(), count.location()); });
    run([&] { return TopK(DataType_Uint, config()).indices(unsteady_half(), out.view()); });
    ReduceByKey runs(DataType_Uint, DataType_Uint, ReduceOperator_Sum, config());
    run([&] { return runs.unique(unsteady_keys(), out.view(), count.location()); });
}
} // namespace test
