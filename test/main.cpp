#define DOCTEST_CONFIG_IMPLEMENT
#include "harness/driver.hpp"
#include "harness/recorder.hpp"
#include "harness/settings.hpp"

#include <algorithm>
#include <iostream>

namespace test
{
namespace
{
doctest::TestRunStats run_totals;
std::vector<std::string> failed_tests;

/// Collects what the self-check reports.
struct Tally : doctest::IReporter
{
    std::string current;

    explicit Tally(const doctest::ContextOptions&) {}

    void test_case_start(const doctest::TestCaseData& test) override { current = test.m_name; }
    void test_case_end(const doctest::CurrentTestCaseStats& stats) override
    {
        if (!stats.testCaseSuccess)
            failed_tests.push_back(current);
    }
    void test_run_end(const doctest::TestRunStats& stats) override { run_totals = stats; }

    void report_query(const doctest::QueryData&) override {}
    void test_run_start() override {}
    void test_case_reenter(const doctest::TestCaseData&) override {}
    void test_case_exception(const doctest::TestCaseException&) override {}
    void subcase_start(const doctest::SubcaseSignature&) override {}
    void subcase_end() override {}
    void log_assert(const doctest::AssertData&) override {}
    void log_message(const doctest::MessageData&) override {}
    void test_case_skipped(const doctest::TestCaseData&) override {}
};

REGISTER_LISTENER("tally", 1, Tally);

std::string chosen_path()
{
    use(driver().modes.back());
    return Copy(DataType_Uint).path() == Path::Tuned ? "tuned" : "portable";
}

/// A job that silently fell back to another driver or path would prove nothing.
bool is_as_expected(const char* variable, const std::string& actual, bool part_is_enough = false)
{
    const std::string expected = setting(variable);
    if (expected.empty() || actual == expected || (part_is_enough && actual.find(expected) != std::string::npos))
        return true;
    std::cerr << variable << " asks for \"" << expected << "\", but this is \"" << actual << "\"\n";
    return false;
}

void print_driver()
{
    const Device& device = driver().device;
    std::cout << "driver:  " << driver().context->description() << "\nvendor:  " << glGetString(GL_VENDOR)
              << "\npath:    " << chosen_path() << ", " << driver().device.lanes << " lanes, "
              << (device.forward_progress ? "may wait" : "never waits") << " between workgroups"
              << "\nlimits:  blocks of " << device.max_block_bytes << " bytes, aligned to " << device.offset_alignment
              << "; " << device.shared_bytes << " bytes shared; " << device.max_groups << " groups\ntested: ";
    for (const Mode mode : driver().modes)
        std::cout << " [" << name_of(mode) << ']';
    std::cout << std::endl;
}

void print_self_check()
{
    std::cout << "\nglu self-check\n```\n";
    print_driver();
    std::cout << "result:  " << run_totals.numTestCasesPassingFilters - run_totals.numTestCasesFailed << " passed, "
              << run_totals.numTestCasesFailed << " failed\n";
    for (const std::string& name : failed_tests)
        std::cout << "failed:  " << name << '\n';
    std::cout << "```\n";
}

void skip_unmet(doctest::Context& tests)
{
    for (const Requirement& requirement : Requirement::all())
    {
        if (requirement.is_met())
            continue;
        std::cout << "skipped: " << requirement.test << " (needs " << requirement.what << ")\n";
        // A comma would end the pattern.
        std::string pattern = requirement.test;
        std::replace(pattern.begin(), pattern.end(), ',', '?');
        tests.addFilter("test-case-exclude", pattern.c_str());
    }
}

int run_tests(int argc, char** argv)
{
    const auto has_flag = [=](const std::string& flag) { return std::find(argv, argv + argc, flag) != argv + argc; };

    support::Context context;
    start_recorder();
    open_driver(context, has_flag("--thorough"));
    print_driver();

    if (!is_as_expected("GLU_TEST_RENDERER", driver().renderer, true) ||
        !is_as_expected("GLU_TEST_PATH", chosen_path()) ||
        !is_as_expected("GLU_TEST_LANES", std::to_string(driver().device.lanes)) ||
        !is_as_expected("GLU_TEST_GL_VERSION", driver().gl_version))
        return EXIT_FAILURE;

    doctest::Context tests(argc, argv);
    if (has_flag("--short") || has_flag("--self-check"))
        tests.addFilter("test-suite", "short");
    tests.addFilter(has_flag("--soak") ? "test-suite" : "test-suite-exclude", "soak");
    if (!driver().is_thorough)
        tests.addFilter("test-suite-exclude", "large");
    skip_unmet(tests);

    const int status = tests.run();
    if (has_flag("--self-check"))
        print_self_check();

    release_pooled_programs();
    if (live_programs() != 0)
        throw std::runtime_error(std::to_string(live_programs()) + " programs or shaders have leaked");
    return status;
}
} // namespace
} // namespace test

int main(int argc, char** argv)
{
    try
    {
        return test::run_tests(argc, argv);
    }
    catch (const std::exception& error)
    {
        std::cerr << "glu_test: " << error.what() << '\n';
        return EXIT_FAILURE;
    }
}
