// Bad splitters still give a right result, by way of the overflow path. So only this test would notice them.
#include "harness/designs.hpp"
#include "harness/hook.hpp"

#include <string_view>

namespace test
{
namespace
{
/// Reads the word of a sorter's state that changes with each overflow: see division.glsl.
class OverflowWatch
{
public:
    explicit OverflowWatch(Design design)
        : m_word(3 +
                 (design == Design::LargeSample ? detail::state_map::large_sample : detail::state_map::small_sample)),
          m_hook(
              [this](GLenum kind, GLuint name, GLsizei length, const GLchar* label)
              {
                  if (std::string_view(label) == "glu state")
                      m_state = name;
                  glObjectLabel(kind, name, length, label);
              })
    {
    }

    bool has_overflowed_again()
    {
        uint32_t epoch = 0;
        glBindBuffer(GL_COPY_READ_BUFFER, m_state);
        glGetBufferSubData(GL_COPY_READ_BUFFER, GLintptr{4} * m_word, sizeof epoch, &epoch);
        glBindBuffer(GL_COPY_READ_BUFFER, 0);
        return std::exchange(m_last_epoch, epoch) != epoch;
    }

private:
    uint32_t m_word;
    GLuint m_state = 0;
    uint32_t m_last_epoch = 0;
    Hook<glObjectLabel> m_hook;
};

void check_buckets_fit(Design design, DataType key, size_t count)
{
    OverflowWatch watch(design);
    ForcedSort sort(design, key);
    for (const Shape shape : all_shapes)
    {
        CAPTURE(shape);
        const auto overflows = [&]
        {
            sort.pairs(Input(count).shaped(shape));
            return watch.has_overflowed_again();
        };
        // One call in a thousand draws an unlucky sample, and the next call draws a new one.
        if (overflows())
            CHECK(!overflows());
    }
}
} // namespace

TEST("sort: the splitters give buckets that fit, on every key shape")
{
    const bool is_software = driver().is_software;
    in_every_mode_if_thorough();
    check_buckets_fit(Design::SmallSample, DataType_Float, is_software ? 3001 : 60001);
    check_buckets_fit(Design::LargeSample, DataType_Int64, is_software ? 20001 : 500'001);
    // Where workgroups wait, the first bucket is tiny, so its keys would fit in the second one unnoticed.
    const Adjustment no_scout([](Device& device) { device.forward_progress &= driver().is_thorough; });
    check_buckets_fit(Design::LargeSample, DataType_Float, is_software ? 150001 : 1'100'001);
}

TEST("sort: an overflow shows in the sorter's state")
{
    const Adjustment overflow([](Device& device) { device.hooks.last_splitter = 0; });
    OverflowWatch watch(Design::LargeSample);
    ForcedSort sort(Design::LargeSample);
    sort.pairs(13901);
    CHECK(watch.has_overflowed_again());
}
} // namespace test
