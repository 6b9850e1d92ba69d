#pragma once

#include "support/gl_objects.hpp"
#include "watch.hpp"

#include <doctest/doctest.h>

#include <algorithm>
#include <cstring>
#include <memory>
#include <numeric>
#include <random>
#include <string>

namespace test
{
using Words = std::vector<uint32_t>;

/// What no call has written.
constexpr uint32_t blank = 0xdeadbeef;

inline Words random_words(size_t count, uint32_t limit)
{
    std::mt19937 random(limit);
    Words words(count);
    std::generate(words.begin(), words.end(), [&] { return random() % limit; });
    return words;
}

inline Words counting(size_t count)
{
    Words words(count);
    std::iota(words.begin(), words.end(), 0);
    return words;
}

/// A buffer of uints, with a view of all and the location of the last.
class Array
{
public:
    explicit Array(const Words& words) : m_buffer(words), m_size(words.size())
    {
        view.buffer = last.buffer = m_buffer.name();
        view.count = m_size;
        last.offset = 4 * (m_size - 1);
    }
    explicit Array(size_t count) : Array(Words(count, blank)) {}

    Words read() const { return m_buffer.read<uint32_t>(m_size); }

    /// Whether it starts with `words`, and is blank after them.
    bool holds(Words words) const
    {
        words.resize(std::max(m_size, words.size()), blank);
        return read() == words;
    }

    glu_view view{};
    glu_location last{};

private:
    support::Buffer m_buffer;
    size_t m_size;
};

/// Destroys a handle, and passes for it.
template <typename Handle, void (*destroy)(Handle*)>
class Owned
{
public:
    Owned(Handle* handle) : m_handle(handle, destroy) { REQUIRE(handle != nullptr); }
    operator Handle*() const { return m_handle.get(); }

private:
    std::unique_ptr<Handle, void (*)(Handle*)> m_handle;
};

using Functor = Owned<glu_functor, glu_destroy>;
using Mapping = Owned<glu_mapping, glu_mapping_destroy>;
using Predicate = Owned<glu_predicate, glu_predicate_destroy>;

/// Surrounds every test, and fails it on a GL error.
class Fixture
{
public:
    Fixture()
    {
        config.user_data = this;
        config.on_error = [](glu_error code, const char* message, void* user_data)
        {
            auto& fixture = *static_cast<Fixture*>(user_data);
            CHECK(code == glu_last_error());
            CHECK(std::strncmp(message, glu_last_error_message(), 4095) == 0);
            ++fixture.errors_heard;
        };
    }
    ~Fixture() { CHECK(glGetError() == GL_NO_ERROR); }

    /// `call` must fail before any dispatch, with these words. Returns how often `config`'s callback heard of it.
    size_t refused(glu_error code, const std::string& words, const std::function<bool()>& call)
    {
        errors_heard = 0;
        CHECK(watch([&] { CHECK_FALSE(call()); }).dispatches == 0);
        const std::string message = glu_last_error_message();
        CAPTURE(message);
        CAPTURE(words);
        CHECK(glu_last_error() == code);
        CHECK(message.find(words) != std::string::npos);
        return errors_heard;
    }

    glu_config config{};
    size_t errors_heard = 0;
};

/// `call` must succeed, and a second time allocate and compile nothing.
inline void run(const std::function<bool()>& call)
{
    bool succeeded = call();
    const Activity warm = watch([&] { succeeded = succeeded && call(); });
    const std::string message = glu_last_error_message();
    REQUIRE_MESSAGE(succeeded, message);
    CHECK(warm.heap_allocations + warm.buffer_allocations + warm.links == 0);
}
} // namespace test

#define TEST(name) TEST_CASE_FIXTURE(::test::Fixture, name)
#define RUN(call) ::test::run([&] { return call; })
/// The callback of the fixture's `config` must hear of it once.
#define CHECK_REFUSED(code, words, call) CHECK(refused(code, words, [&] { return static_cast<bool>(call); }) == 1)
/// With no functor or config there is no callback.
#define CHECK_REFUSED_UNHEARD(code, words, call)                                                                       \
    CHECK(refused(code, words, [&] { return static_cast<bool>(call); }) == 0)
