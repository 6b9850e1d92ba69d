// glu_kernels: the kernels that a call would run, as the driver gets them.
#include "calls.hpp"
#include "devices.hpp"
#include "kernel.hpp"

#include "support/context.hpp"
#include "support/tuning.hpp"

#include <algorithm>
#include <cstdio>
#include <map>
#include <regex>
#include <set>
#include <stdexcept>

namespace kernels
{
namespace
{
constexpr const char* usage = R"(usage: glu_kernels ACTION [OPTION]... [CALL]...

Finds the kernels of the calls whose whole names match any regular expression CALL, or of all calls. None of them runs.

Actions:
  list                 name each kernel, after the first call that needs it
  print                write one kernel's text
  validate             run glslangValidator on each, whose errors then name the real file and line
  build                compile each on this driver; print the CPU time and what the driver says

Options:
  --kernel NAME|HASH   only this kernel
  --key TYPE           of sorts and runs: uint (the default), int, float, uint64, int64 or double
  --value TYPE         of all other elements: those, or a vector such as vec4
  --count N|N..M       the number of elements, or a range of them; 1000000 by default
  --segment N          the size of segments, and the width of a pitched view; 1000 by default
  --layout LAYOUT      of the inputs: dense (the default), strided or pitched
  --counted            with the inputs' count on the GPU
  --device DEVICE      plan for: this (the default), or nvidia, an H100 with 32 lanes and workgroups that wait
  --portable           take the portable path
  --tune NAME=N,...    change these fields of the tuning, such as scan.rows
  --file PATH          take this shader in place of the calls' kernels; may be repeated
  --line-directives    print with #line directives that name files, which glslang takes and drivers do not

Exits with 1 where a kernel fails.
)";

const std::map<std::string, glu::DataType> types = {
    {"uint", glu::DataType_Uint},     {"int", glu::DataType_Int},     {"float", glu::DataType_Float},
    {"uint64", glu::DataType_Uint64}, {"int64", glu::DataType_Int64}, {"double", glu::DataType_Double},
    {"uvec2", glu::DataType_UVec2},   {"ivec2", glu::DataType_IVec2}, {"vec2", glu::DataType_Vec2},
    {"uvec3", glu::DataType_UVec3},   {"ivec3", glu::DataType_IVec3}, {"vec3", glu::DataType_Vec3},
    {"uvec4", glu::DataType_UVec4},   {"ivec4", glu::DataType_IVec4}, {"vec4", glu::DataType_Vec4},
    {"dvec2", glu::DataType_DVec2},   {"dvec4", glu::DataType_DVec4},
};

enum class Action
{
    List,
    Print,
    Validate,
    Build
};

struct Options
{
    Action action = Action::List;
    Shape shape;
    std::vector<std::string> calls;
    std::vector<std::string> files;
    std::string kernel;
    support::TuningChanges tuning;
    bool as_nvidia = false;
    bool line_directives = false;
};

template <typename T>
T choose(const std::string& word, const std::map<std::string, T>& choices)
{
    if (choices.count(word) != 0)
        return choices.at(word);
    std::string message = word + " is not one of:";
    for (const auto& choice : choices)
        message += ' ' + choice.first;
    throw std::invalid_argument(message);
}

size_t parse_count(const std::string& word)
{
    if (!std::regex_match(word, std::regex("[1-9][0-9]{0,9}")) || std::stoull(word) > 1U << 30)
        throw std::invalid_argument(word + " is not a number from 1 to 2^30");
    return std::stoull(word);
}

void parse_range(const std::string& word, Shape& shape)
{
    const size_t dots = word.find("..");
    shape.least_count = parse_count(word.substr(0, dots));
    shape.most_count = dots == std::string::npos ? shape.least_count : parse_count(word.substr(dots + 2));
    if (shape.least_count > shape.most_count)
        throw std::invalid_argument("the range " + word + " is empty");
}

std::vector<std::string> calls_matching(const std::string& pattern)
{
    std::vector<std::string> names;
    std::string message = pattern + " matches none of:";
    for (const std::string& name : call_names())
    {
        message += ' ' + name;
        if (std::regex_match(name, std::regex(pattern)))
            names.push_back(name);
    }
    if (names.empty())
        throw std::invalid_argument(message);
    return names;
}

Options parse_options(const std::vector<std::string>& words)
{
    Options options;
    Shape& shape = options.shape;
    options.action = choose<Action>(
        words[0],
        {{"list", Action::List}, {"print", Action::Print}, {"validate", Action::Validate}, {"build", Action::Build}});
    for (size_t i = 1; i < words.size(); ++i)
    {
        const std::string& word = words[i];
        const bool has_value = i + 1 < words.size();
        if (word == "--kernel" && has_value)
            options.kernel = words[++i];
        else if (word == "--key" && has_value)
            shape.key = choose(words[++i], types);
        else if (word == "--value" && has_value)
            shape.value = choose(words[++i], types);
        else if (word == "--count" && has_value)
            parse_range(words[++i], shape);
        else if (word == "--segment" && has_value)
            shape.segment_size = parse_count(words[++i]);
        else if (word == "--layout" && has_value)
            shape.layout = choose<Layout>(
                words[++i], {{"dense", Layout::Dense}, {"strided", Layout::Strided}, {"pitched", Layout::Pitched}});
        else if (word == "--counted")
            shape.counted_on_gpu = true;
        else if (word == "--device" && has_value)
            options.as_nvidia = choose<bool>(words[++i], {{"this", false}, {"nvidia", true}});
        else if (word == "--portable")
            shape.portable = true;
        else if (word == "--tune" && has_value)
            options.tuning = support::parse_tuning(words[++i]);
        else if (word == "--file" && has_value)
            options.files.push_back(words[++i]);
        else if (word == "--line-directives")
            options.line_directives = true;
        else if (word.rfind("--", 0) == 0)
            throw std::invalid_argument(word + " is unknown or lacks its value; see --help");
        else
            for (const std::string& name : calls_matching(word))
                options.calls.push_back(name);
    }
    if (options.calls.empty() && options.files.empty())
        options.calls = call_names();
    return options;
}

struct Found
{
    std::string call;
    Kernel kernel;
};

std::vector<Found> find_kernels(const Options& options)
{
    std::vector<Found> found;
    found.reserve(options.files.size());
    for (const std::string& path : options.files)
        found.push_back({"file", read_kernel(path)});
    std::set<std::string> hashes;
    for (const std::string& call : options.calls)
        for (const Kernel& kernel : catch_kernels([&] { make_call(call, options.shape); }))
        {
            const bool wanted =
                options.kernel.empty() || options.kernel == kernel.name || options.kernel == kernel.hash;
            if (wanted && hashes.insert(kernel.hash).second)
                found.push_back({call, kernel});
        }
    if (found.empty())
        throw std::invalid_argument("these calls have no kernel " + options.kernel + "; see `list`");
    return found;
}

void print(const std::vector<Found>& found, bool line_directives)
{
    if (found.size() > 1)
        throw std::invalid_argument(std::to_string(found.size()) + " kernels match; pick one of `list` with --kernel");
    const std::string& text = found[0].kernel.text;
    std::fputs((line_directives ? with_line_directives(text) : text).c_str(), stdout);
}

int run(const Options& options)
{
    const support::Context context;
    if (options.as_nvidia)
        pose_as_nvidia();
    glu::detail::adjust_device = [changes = options.tuning](glu::detail::Device& device)
    {
        support::change_tuning(device.tuning, changes);
        device.compiles_in_parallel = false; // So that only the kernels of these counts are asked for.
        device.has_idle_compiler_threads = false;
    };
    const std::vector<Found> found = find_kernels(options);
    if (options.action == Action::Print)
    {
        print(found, options.line_directives);
        return 0;
    }

    if (options.action == Action::Build)
        std::printf("driver: %s\n", context.description().c_str());
    size_t failed = 0;
    for (const auto& [call, kernel] : found)
    {
        std::printf("%-18s %-20s %s", call.c_str(), kernel.name.c_str(), kernel.hash.c_str());
        if (options.action == Action::List)
            std::printf("\n");
        else if (!(options.action == Action::Build ? build(kernel) : validate(kernel)))
            ++failed;
    }
    if (options.action != Action::List)
        std::printf("%zu kernels, %zu failed\n", found.size(), failed);
    return failed == 0 ? 0 : 1;
}
} // namespace
} // namespace kernels

int main(int argc, char** argv)
{
    const std::vector<std::string> words(argv + 1, argv + argc);
    if (words.empty() || std::count(words.begin(), words.end(), "--help") != 0)
    {
        std::fputs(kernels::usage, stdout);
        return 0;
    }
    try
    {
        return kernels::run(kernels::parse_options(words));
    }
    catch (const std::exception& error)
    {
        std::fprintf(stderr, "glu_kernels: %s\n", error.what());
        return 2;
    }
}
