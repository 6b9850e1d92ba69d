// Workloads whose input is mapped, filtered, packed or a texture.
#include "checks.hpp"
#include "workload_parts.hpp"

#include <array>
#include <cmath>
#include <map>
#include <memory>

namespace bench
{
namespace
{
uint32_t cheaply_mapped(uint32_t x)
{
    return 3 * x + 1;
}

/// The call on the first operand's words, mapped as above.
template <typename Functor, typename Run, typename... Arguments>
auto calling_on_mapped(size_t count, Run run, Arguments... arguments)
{
    const glu::Mapping mapping(glu::DataType_Uint, glu::DataType_Uint, "3u * x + 1u");
    const auto run_on_mapped = [=](Functor& functor, const BufferNames& buffers)
    { return run(functor, glu::View(buffers[0], count).mapped(mapping), buffers[1]); };
    return calling<Functor>(run_on_mapped, glu::DataType_Uint, arguments...);
}

/// Checks a result as that of the plain workload on words that were mapped ahead.
Workload checked_as_mapped(Workload work)
{
    work.check = [plain = work.check, count = work.count](Pointers before, const Pointers& after)
    {
        std::vector<uint32_t> mapped(count);
        std::transform(as(before[0]), as(before[0]) + count, mapped.begin(), cheaply_mapped);
        before[0] = mapped.data();
        return plain(before, after);
    };
    work.cub_jobs.clear();
    return work;
}

template <typename Functor>
bool into_location(Functor& functor, const glu::View& in, GLuint result)
{
    return functor(in, glu::Location(result));
}

template <typename T>
Workload reduce_packed(size_t words, glu::Packing packing)
{
    const size_t count = words * word / sizeof(T);
    Workload work = reduce_uints(Layout::dense(words));
    work.count = count;
    work.cub_jobs.clear();
    const auto run = [=](glu::Reduce& sum, const BufferNames& buffers)
    { return sum(glu::View(buffers[0], count).packed(packing), glu::Location(buffers[1])); };
    work.make_call = calling<glu::Reduce>(run, glu::DataType_Uint, glu::ReduceOperator_Sum);
    work.check = [=](const Pointers& before, const Pointers& after)
    {
        const auto term = [&](size_t i) { return as<T>(before[0])[i]; };
        return static_cast<uint32_t>(parallel_sum(count, term)) == *as(after[1]);
    };
    return work;
}

/// The half floats -1, 0 and 1, whose sums are exact in any order.
constexpr std::array<uint32_t, 3> unit_halves = {0xbc00, 0, 0x3c00};

uint32_t two_unit_halves(uint64_t seed, size_t i, size_t count)
{
    const uint32_t bits = uniform_word(seed, i, count);
    return unit_halves[bits % 3] | unit_halves[bits / 3 % 3] << 16;
}

/// An RGBA16F texture with the contents of a buffer.
class Frame
{
public:
    Frame(GLuint buffer, size_t width, size_t height)
    {
        glGenTextures(1, &m_name);
        glBindTexture(GL_TEXTURE_2D, m_name);
        glBindBuffer(GL_PIXEL_UNPACK_BUFFER, buffer);
        glTexImage2D(GL_TEXTURE_2D, 0, GL_RGBA16F, static_cast<GLsizei>(width), static_cast<GLsizei>(height), 0,
                     GL_RGBA, GL_HALF_FLOAT, nullptr);
        glBindBuffer(GL_PIXEL_UNPACK_BUFFER, 0);
    }

    Frame(const Frame&) = delete;
    Frame& operator=(const Frame&) = delete;
    ~Frame() { glDeleteTextures(1, &m_name); }

    GLuint name() const { return m_name; }

private:
    GLuint m_name = 0;
};
} // namespace

Workload reduce_mapped(size_t count)
{
    Workload work = checked_as_mapped(reduce_uints(Layout::dense(count)));
    work.make_call = calling_on_mapped<glu::Reduce>(count, into_location<glu::Reduce>, glu::ReduceOperator_Sum);
    return work;
}

Workload count_mapped(size_t count)
{
    Workload work = checked_as_mapped(count_half(Layout::dense(count)));
    const glu::Predicate is_selected("x < " + std::to_string(select_below) + "u");
    work.make_call = calling_on_mapped<glu::CountIf>(count, into_location<glu::CountIf>, is_selected);
    return work;
}

Workload scan_mapped(size_t count)
{
    Workload work = checked_as_mapped(scan_uints(Layout::dense(count)));
    const auto run = [=](glu::BlellochScan& sums, const glu::View& in, GLuint out)
    { return sums(in, glu::View(out, count)); };
    work.make_call =
        calling_on_mapped<glu::BlellochScan>(count, run, glu::ReduceOperator_Sum, glu::ScanKind::Exclusive);
    return work;
}

Workload reduce_bytes(size_t words)
{
    return reduce_packed<uint8_t>(words, glu::Packing::U8);
}

Workload reduce_shorts(size_t words)
{
    return reduce_packed<uint16_t>(words, glu::Packing::U16);
}

Workload reduce_texture(size_t words)
{
    const size_t texels = words / 2;
    const size_t width = size_t{1} << static_cast<int>(std::ceil(std::log2(texels) / 2));
    Workload work = over(Layout::dense(texels), 2 * word, 0,
                         {generated(Role::Input, words, two_unit_halves), output(4)}, CubAlgorithm::Reduce);
    work.cub_jobs.clear();

    // The batch that warms up makes the textures.
    const auto frames = std::make_shared<std::map<GLuint, Frame>>();
    const auto run = [=](glu::Reduce& sum, const BufferNames& buffers)
    {
        const Frame& frame = frames->try_emplace(buffers[0], buffers[0], width, texels / width).first->second;
        return sum(glu::View::of_texture(frame.name(), width, texels / width), glu::Location(buffers[1]));
    };
    work.make_call = calling<glu::Reduce>(run, glu::DataType_Vec4, glu::ReduceOperator_Sum);
    work.check = [=](const Pointers& before, const Pointers& after)
    {
        std::array<float, 4> sums{};
        for (size_t i = 0; i < 4 * texels; i++)
        {
            const uint32_t half = as<uint16_t>(before[0])[i];
            sums[i % 4] += static_cast<float>((half == unit_halves[2]) - (half == unit_halves[0]));
        }
        return std::equal(sums.begin(), sums.end(), as<float>(after[1]));
    };
    return work;
}
} // namespace bench
