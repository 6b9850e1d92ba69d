// Millions of translucent particles, culled and sorted back to front on the GPU. glu's part opens cloud.cpp.
#include "cloud.hpp"
#include "self_check.hpp"
#include "support/context.hpp"
#include "viewer.hpp"

#include <algorithm>
#include <cstdlib>
#include <iostream>

namespace
{
using namespace particles;

constexpr const char* usage = R"(usage: glu_particles [--count N] [--unsorted] [--png FILE] [--check]

Drag to orbit and scroll to zoom. S turns the sort off and on, Space pauses, Escape quits.

  --count N   particles; by default, as many as the device can carry
  --unsorted  start with the sort off
  --png FILE  render one frame to FILE and exit; with no display, this is the default, to particles.png
  --check     check the draw order against the CPU and exit
)";

constexpr int width = 1280;
constexpr int height = 720;

struct Options
{
    size_t count = 0;
    Scene scene;
    std::string png_path;
    bool check = false;
};

std::optional<Options> parse_options(int argc, char** argv)
{
    Options options;
    for (int i = 1; i < argc; i++)
    {
        const std::string argument = argv[i];
        if (argument == "--count" && i + 1 < argc)
        {
            char* end = nullptr;
            options.count = std::strtoull(argv[++i], &end, 10);
            if (options.count == 0 || *end != '\0')
                return std::nullopt;
        }
        else if (argument == "--unsorted")
            options.scene.sorted = false;
        else if (argument == "--png" && i + 1 < argc)
            options.png_path = argv[++i];
        else if (argument == "--check")
            options.check = true;
        else
            return std::nullopt;
    }
    return options;
}

void save_frame(size_t count, const Scene& scene, const std::string& path)
{
    const Picture picture(GL_RGBA8, width, height);
    support::Timestamps stamps;
    Cloud cloud(count);
    cloud.prepare();
    cloud.render(scene, picture, stamps);
    picture.save_png(path);
    support::throw_on_gl_error();
    std::cout << "Rendered " << count << " particles to " << path << '\n';
}

int run(const Options& options)
{
    const bool wants_window = !options.check && options.png_path.empty();
    const support::Context context = wants_window ? support::Context(width, height, "glu") : support::Context();
    std::cout << context.description() << '\n';
    if (options.count > Cloud::max_capacity())
    {
        throw std::invalid_argument("this device holds at most " + std::to_string(Cloud::max_capacity()) +
                                    " particles");
    }
    const auto count_or = [&](size_t usual)
    { return options.count != 0 ? options.count : std::min(usual, Cloud::max_capacity()); };

    if (options.check)
    {
        return run_self_check(count_or(200'000));
    }
    if (wants_window && context.window() != nullptr)
    {
        run_viewer(context.window(), options.count != 0 ? options.count : choose_count(context.window()),
                   options.scene);
        return 0;
    }
    save_frame(count_or(4'000'000), options.scene, options.png_path.empty() ? "particles.png" : options.png_path);
    return 0;
}
} // namespace

int main(int argc, char** argv)
{
    const std::optional<Options> options = parse_options(argc, argv);
    if (!options)
    {
        std::cerr << usage;
        return 2;
    }
    try
    {
        return run(*options);
    }
    catch (const std::exception& error)
    {
        std::cerr << "glu_particles: " << error.what() << '\n';
        return 1;
    }
}
