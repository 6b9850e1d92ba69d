// The first call of a kind compiles all that the kind will ever need. These tests follow an H100's plans through every
// size, with kernels that are neither built nor run.
#include "harness/checks.hpp"
#include "harness/sources.hpp"

namespace test
{
namespace
{
constexpr size_t most_count = 20'000'000;

/// What may differ between calls of one kind. Views are `width` by `height`, with `gap` bytes after each row.
struct Numbers
{
    size_t count = 1;
    size_t k = 1; // Also the bins, and the size of segments.
    unsigned bits = 32;
    size_t width = 1;
    size_t gap = 0;

    static Numbers random()
    {
        const auto up_to = [](size_t most) { return std::min(random_below(size_t{2} << random_below(25)), most); };
        return {up_to(most_count), 1 + up_to(100'000), static_cast<unsigned>(random_below(33)), 1 + up_to(5000),
                4 * random_below(9) * random_below(2)};
    }
};

class PlansOnly
{
public:
    /// The programs that `call` dispatches, by their labels.
    std::vector<std::string> programs_of(const std::function<bool()>& call)
    {
        m_dispatched.clear();
        CHECK(call());
        return m_dispatched;
    }

    View operand(size_t index, size_t count) const { return {m_buffers[index].handle(), count}; }

    View rows(size_t index, const Numbers& n, size_t element_bytes) const
    {
        const size_t pitch = n.width * element_bytes + n.gap;
        return {m_buffers[index].handle(), n.width,
                std::min(n.count / n.width, 4 * most_count / (n.width * 16 + n.gap)), pitch};
    }

    GLuint buffer() const { return m_buffers[0].handle(); }
    Location location() const { return Location(m_buffers[4].handle()); }

    size_t links = 0;
    size_t allocations = 0;

private:
    std::array<ShaderStorageBuffer, 5> m_buffers{
        ShaderStorageBuffer(4 * most_count), ShaderStorageBuffer(4 * most_count), ShaderStorageBuffer(4 * most_count),
        ShaderStorageBuffer(4 * most_count), ShaderStorageBuffer(32)};
    std::vector<std::string> m_dispatched;
    OwnPool m_pool;
    Adjustment m_h100{pose_as_h100};
    SourceEdit m_empty{[](std::string& source)
                       { source = "#version 430\nlayout(local_size_x = 1) in; void main() {}"; }};
    Hook<glUniform4uiv> m_arguments = [](auto...) {};
    Hook<glGetProgramiv> m_status = [](GLuint, GLenum, GLint* value) { *value = GL_TRUE; };
    Hook<glLinkProgram> m_link = [this](GLuint program)
    {
        ++links;
        glLinkProgram(program);
    };
    Hook<glBufferData> m_allocate = [this](auto... arguments)
    {
        ++allocations;
        glBufferData(arguments...);
    };
    Hook<glDispatchCompute> m_dispatch = [this](auto...)
    {
        char label[128] = {};
        glGetObjectLabel(GL_PROGRAM, bound(GL_CURRENT_PROGRAM), sizeof label, nullptr, label);
        m_dispatched.emplace_back(label);
    };
};

/// `call(functor, numbers)` is of one kind, and `make()` gives its functor.
template <typename Make, typename Call>
void check_kind(PlansOnly& plans, const Make& make, const Call& call)
{
    release_pooled_programs();
    auto unrehearsed = make();
    const Numbers first = chance(0.3) ? Numbers{0} : Numbers::random();
    CHECK(call(unrehearsed, first));
    const size_t links = plans.links;

    for (int repeat = 0; repeat < 12; ++repeat)
    {
        Numbers n = Numbers::random();
        auto rehearsed = make();
        CHECK(rehearse([&] { call(rehearsed, n); }));
        for (int smaller = 0; smaller < 8; ++smaller, n.count -= random_below(n.count / (1 + 9 * random_below(2)) + 1))
        {
            INFO("count ", n.count, ", k ", n.k, ", bits ", n.bits, ", width ", n.width, ", gap ", n.gap);
            const size_t allocations = plans.allocations;
            const auto best = plans.programs_of([&] { return call(rehearsed, n); });
            CHECK(plans.allocations == allocations);
            CHECK(plans.programs_of([&] { return call(unrehearsed, n); }) == best);
            CHECK(plans.links == links);
        }
    }
}

template <typename Functor, typename... Arguments>
auto maker(Arguments... arguments)
{
    return [=] { return Functor(arguments..., config()); };
}
} // namespace

TEST("kinds: no count, bit range, segment size or pitch makes a sort compile again")
{
    in_every_mode();
    PlansOnly plans;
    const auto sorter = maker<RadixSort>(DataType_Float, DataType_Uint);
    const auto at = [&](size_t index, const Numbers& n) { return plans.operand(index, n.count); };
    const auto bits = [](const Numbers& n) { return SortOptions{Order::Ascending, 0, n.bits}; };
    const Mapping negative(DataType_Float, DataType_Float, "-x");
    const Predicate positive("x > 0.0");

    check_kind(plans, sorter, [&](auto& sort, auto& n) { return sort(at(0, n), bits(n)); });
    check_kind(plans, sorter, [&](auto& sort, auto& n) { return sort(at(0, n), at(1, n), bits(n)); });
    check_kind(plans, sorter,
               [&](auto& sort, auto& n) { return sort.indices(at(0, n).packed(Packing::F16), at(1, n), bits(n)); });
    check_kind(plans, sorter,
               [&](auto& sort, auto& n) {
                   return sort.indices(at(0, n).mapped(negative).where(positive), at(1, n), plans.location(), bits(n));
               });
    check_kind(plans, sorter,
               [&](auto& sort, auto& n) { return sort(at(0, n).counted_by(plans.location()), at(1, n), bits(n)); });
    check_kind(plans, sorter,
               [&](auto& sort, auto& n) { return sort(at(0, n), at(1, n), Segments::of_size(n.k), bits(n)); });
    check_kind(plans, sorter,
               [&](auto& sort, auto& n)
               { return sort.indices(at(0, n), at(1, n), Segments::from_offsets(plans.operand(2, n.k)), bits(n)); });
    check_kind(plans, maker<RadixSort>(DataType_Double, DataType_Vec4),
               [&](auto& sort, auto& n) { return sort(plans.rows(0, n, 8), plans.rows(1, n, 16)); });
}

TEST("kinds: nor a reduce, a scan or what builds on them")
{
    in_every_mode();
    PlansOnly plans;
    const auto at = [&](size_t index, const Numbers& n) { return plans.operand(index, n.count); };
    for (const DataType type : {DataType_Float, DataType_Vec2, DataType_Vec4})
    {
        const size_t bytes = size_of(type);
        const auto reducer = maker<Reduce>(type, ReduceOperator_Sum);
        const auto scanner = maker<BlellochScan>(type, ReduceOperator_Sum, ScanKind::Exclusive);
        check_kind(plans, reducer,
                   [&](auto& reduce, auto& n) { return reduce(plans.rows(0, n, bytes), plans.location()); });
        check_kind(plans, reducer,
                   [&](auto& reduce, auto& n) {
                       return reduce(plans.rows(0, n, bytes), plans.operand(1, most_count / 4), Segments::of_size(n.k));
                   });
        check_kind(plans, reducer,
                   [&](auto& reduce, auto& n)
                   { return reduce(plans.rows(0, n, bytes / 4).packed(Packing::UNorm8), plans.location()); });
        check_kind(plans, scanner,
                   [&](auto& scan, auto& n) { return scan(plans.rows(0, n, bytes), plans.rows(1, n, bytes)); });
        check_kind(plans, maker<Copy>(type),
                   [&](auto& copy, auto& n) { return copy(plans.rows(0, n, bytes), plans.rows(1, n, bytes)); });
    }
    check_kind(plans, maker<BlellochScan>(DataType_Uint, ReduceOperator_Sum, ScanKind::Exclusive),
               [&](auto& scan, auto& n) { return scan(at(0, n), at(0, n), Segments::of_size(n.k)); });
    check_kind(plans, maker<BlellochScan>(DataType_Uint, ReduceOperator_Sum, ScanKind::Exclusive),
               [&](auto& scan, auto& n) { return scan(plans.buffer(), n.count / 3, 1 + n.bits % 3); });
    check_kind(plans, maker<Compact>(DataType_Uint, Predicate("x > 1u")),
               [&](auto& compact, auto& n) { return compact.partition(at(0, n), at(1, n), plans.location()); });
    check_kind(plans, maker<ReduceByKey>(DataType_Uint, DataType_Float, ReduceOperator_Sum),
               [&](auto& reduce, auto& n) { return reduce(at(0, n), at(1, n), at(2, n), at(3, n), plans.location()); });
}

TEST("kinds: nor does a k, or a number of bins or of queries")
{
    in_every_mode();
    PlansOnly plans;
    const auto at = [&](size_t index, const Numbers& n) { return plans.operand(index, n.count); };
    check_kind(plans, maker<TopK>(DataType_Float),
               [&](auto& top, auto& n) { return top.indices(at(0, n), plans.operand(1, n.k - 1)); });
    check_kind(plans, maker<TopK>(DataType_Float),
               [&](auto& top, auto& n) {
                   return top.indices(at(0, n), plans.operand(1, 3 * (n.k - 1)),
                                      Segments::from_offsets(plans.operand(2, 4)));
               });
    check_kind(plans, maker<TopK>(DataType_Float),
               [&](auto& top, auto& n) { return top.quantile(at(0, n), n.bits / 32.0, plans.location()); });
    check_kind(plans, maker<Histogram>(DataType_Float),
               [&](auto& histogram, auto& n) { return histogram(at(0, n), plans.operand(1, n.k), 0.0, 1.0 + n.bits); });
    check_kind(plans, maker<Search>(DataType_Uint),
               [&](auto& search, auto& n)
               { return search.lower_bound(plans.operand(0, 100 * n.k), at(1, n), at(2, n)); });
    check_kind(plans, maker<Search>(DataType_Uint),
               [&](auto& search, auto& n)
               { return search.lower_bound(at(0, n), plans.operand(1, n.k), plans.operand(2, n.k)); });

    Config trusting = config();
    trusting.validate = false;
    check_kind(
        plans, [&] { return Histogram(DataType_Uint, trusting); },
        [&](auto& histogram, auto& n) { return histogram(at(0, n), plans.operand(1, n.k)); });
}

TEST("kinds: an offset that loses its alignment compiles once more, and no other does")
{
    PlansOnly plans;
    for (const DataType type : {DataType_Float, DataType_Vec4})
    {
        BlellochScan scan(type, ReduceOperator_Sum, ScanKind::Exclusive, config());
        const auto links_at = [&](size_t offset, size_t count)
        {
            const size_t before = plans.links;
            CHECK(scan(plans.operand(0, count).at(offset), plans.operand(1, count)));
            return plans.links - before;
        };
        CHECK(links_at(0, 100) != 0);
        CHECK(links_at(4096 + 16, 3'000'000) == 0);
        CHECK(links_at(4, 100) != 0);
        for (const size_t offset : {8, 12, 20, 32})
            CHECK(links_at(offset, 3'000'000) == 0);
    }
}
} // namespace test
