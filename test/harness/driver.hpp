// What the driver offers, and which part of that the functors of a test are shown.
#pragma once

#include "library.hpp"

#include "support/context.hpp"

#include <functional>
#include <string>
#include <vector>

namespace test
{
enum class Mode
{
    Portable, // forced through Config
    Tuned,    // as on most drivers: subgroups, checked in the kernel, and no workgroup waits for another
    Waiting,  // as on NVIDIA's: forward progress, and subgroups taken on trust where they are known to be full
};

const char* name_of(Mode mode);

struct Driver
{
    support::Context* context = nullptr;
    std::string renderer;
    std::string gl_version; // "4.6"
    bool is_software = false;
    bool is_thorough = false; // false on a software renderer, where each program takes up to a second to compile
    Device device{};
    std::vector<Mode> modes; // those that are safe here; the fastest is last
};

const Driver& driver();

/// Reads the driver and applies the environment's settings to it, once, before any test.
void open_driver(support::Context& context, bool thorough);

// A functor reads its Config when it is made and its Device at first use, so the calls below affect functors made after
// them. Each test starts in the fastest mode.

void use(Mode mode);
Mode current_mode();

/// At the top of a test: runs the test once in each mode.
void in_every_mode();

/// The same in a thorough run. Otherwise the test runs once, in the fastest mode.
void in_every_mode_if_thorough();

/// Before each row of a table that needs programs of its own, so that the rows share out the modes. A software renderer
/// with subgroups leaves the portable mode to one without them.
void use_next_mode();

/// Changes limits or tuning while it lives, on top of older adjustments.
class Adjustment
{
public:
    explicit Adjustment(std::function<void(Device&)> adjust);
    Adjustment(const Adjustment&) = delete;
    Adjustment& operator=(const Adjustment&) = delete;
    ~Adjustment();
};

/// While it lives, functors share programs only with each other, so their first calls compile from source.
class OwnPool
{
public:
    OwnPool() = default;
    OwnPool(const OwnPool&) = delete;
    OwnPool& operator=(const OwnPool&) = delete;

    ~OwnPool()
    {
        release_pooled_programs();
        detail::ProgramPool::of_process() = m_outer;
    }

    void limit_idle_programs(size_t most) const { detail::ProgramPool::of_process()->most_idle = most; }

private:
    std::shared_ptr<detail::ProgramPool> m_outer =
        std::exchange(detail::ProgramPool::of_process(), std::make_shared<detail::ProgramPool>());
};

/// A device as NVIDIA's driver describes an H100, with the storage blocks of the one at hand.
void pose_as_h100(Device& device);

/// The current mode's, with errors going to the recorder.
Config config();

/// What the library reads from the driver, before any adjustment.
Device device_as_read();

/// What a functor made now would be shown.
Device device();

/// Leaves a test out where the driver lacks what it needs, so that the run counts it as skipped and says why.
struct Requirement
{
    const char* test;
    const char* what;
    bool (*is_met)();

    static std::vector<Requirement>& all();
};

/// Surrounds every test: resets the mode and the random numbers, and fails on a GL error or a leaked buffer.
class Fixture
{
public:
    Fixture();
    ~Fixture();

private:
    size_t m_buffers;
};

/// At 16 lanes or more, lavapipe crashes in its own code for textures and for doubles.
bool is_wide_lavapipe();
} // namespace test

// NOLINTNEXTLINE(bugprone-macro-parentheses): doctest decorates a name with `*`.
#define TEST_IN(suite, name) TEST_CASE_FIXTURE(::test::Fixture, name* doctest::test_suite(suite))
#define TEST(name) TEST_IN("full", name)
/// Also runs under --short and --self-check.
#define SHORT_TEST(name) TEST_IN("short", name)
/// Skipped unless `condition` holds once the driver is open.
#define TEST_IN_NEEDING(suite, what, condition, name)                                                                  \
    [[maybe_unused]] static const auto DOCTEST_ANONYMOUS(requirement) =                                                \
        ::test::Requirement::all().emplace_back(::test::Requirement{name, what, [] { return bool(condition); }});      \
    TEST_IN(suite, name)
#define TEST_NEEDING(what, condition, name) TEST_IN_NEEDING("full", what, condition, name)
/// Only in a thorough run.
#define LARGE_TEST(name) TEST_IN("large", name)
