#include "viewer.hpp"

#include "cloud.hpp"

#include <GLFW/glfw3.h>

#include <algorithm>
#include <cmath>
#include <iomanip>
#include <sstream>

namespace particles
{
namespace
{
struct Controls
{
    Scene scene;
    bool paused = false;
    double cursor_x = 0;
    double cursor_y = 0;
};

Controls& controls_of(GLFWwindow* window)
{
    return *static_cast<Controls*>(glfwGetWindowUserPointer(window));
}

void on_key(GLFWwindow* window, int key, int /*scancode*/, int action, int /*modifiers*/)
{
    Controls& controls = controls_of(window);
    if (action != GLFW_PRESS)
        return;
    if (key == GLFW_KEY_S)
        controls.scene.sorted = !controls.scene.sorted;
    if (key == GLFW_KEY_SPACE)
        controls.paused = !controls.paused;
    if (key == GLFW_KEY_ESCAPE)
        glfwSetWindowShouldClose(window, GLFW_TRUE);
}

void on_cursor(GLFWwindow* window, double x, double y)
{
    constexpr double radians_per_pixel = 0.005;
    Controls& controls = controls_of(window);
    if (glfwGetMouseButton(window, GLFW_MOUSE_BUTTON_LEFT) == GLFW_PRESS)
    {
        Scene& scene = controls.scene;
        scene.yaw -= static_cast<float>((x - controls.cursor_x) * radians_per_pixel);
        scene.pitch += static_cast<float>((y - controls.cursor_y) * radians_per_pixel);
        scene.pitch = std::clamp(scene.pitch, -1.5F, 1.5F);
    }
    controls.cursor_x = x;
    controls.cursor_y = y;
}

void on_scroll(GLFWwindow* window, double /*x*/, double y)
{
    float& distance = controls_of(window).scene.distance;
    distance = std::clamp(distance * std::pow(0.9F, static_cast<float>(y)), 2.0F, 40.0F);
}

void fit_to_window(std::optional<Picture>& picture, GLFWwindow* window)
{
    int width = 0;
    int height = 0;
    glfwGetFramebufferSize(window, &width, &height);
    width = std::max(width, 1); // a minimised window has no size
    height = std::max(height, 1);
    if (!picture || picture->width() != width || picture->height() != height)
    {
        picture.emplace(GL_RGBA8, width, height);
    }
}

std::string title(size_t count, const support::Timestamps& stamps, bool sorted)
{
    std::ostringstream text;
    text << std::fixed << std::setprecision(2) << "glu | " << static_cast<double>(count) / 1e6 << " M particles | ms:";
    for (size_t stage = 0; stage < stage_names.size(); stage++)
    {
        text << "  " << stage_names[stage] << ' ' << stamps.microseconds_after(stage) / 1000;
    }
    text << " | S turns the sort " << (sorted ? "off" : "on");
    return text.str();
}

/// The best of a few frames, since the first compiles and the GPU's clock may still be rising. They leave out the sort,
/// which is a small part of a frame, so as not to wait for its programs.
double frame_seconds(size_t count, const Picture& picture)
{
    Cloud cloud(count);
    support::Timestamps stamps;
    std::array<double, 3> seconds{};
    for (double& frame : seconds)
    {
        const double start = glfwGetTime();
        cloud.render(Scene(), picture, stamps);
        glFinish();
        frame = glfwGetTime() - start;
    }
    return *std::min_element(seconds.begin(), seconds.end());
}
} // namespace

size_t choose_count(GLFWwindow* window)
{
    std::optional<Picture> picture;
    fit_to_window(picture, window);
    const size_t most = std::min<size_t>(1 << 22, Cloud::max_capacity());
    size_t count = 1 << 16;

    // Fewer particles are drawn larger, so a device that is slow to fill pixels gains little from a small count.
    const double budget_seconds = std::max(0.014, 1.25 * frame_seconds(count, *picture));
    while (2 * count <= most && frame_seconds(2 * count, *picture) <= budget_seconds)
    {
        count *= 2;
    }
    return count;
}

void run_viewer(GLFWwindow* window, size_t count, const Scene& start)
{
    Controls controls;
    controls.scene = start;
    glfwSetWindowUserPointer(window, &controls);
    glfwSetKeyCallback(window, on_key);
    glfwSetCursorPosCallback(window, on_cursor);
    glfwSetScrollCallback(window, on_scroll);
    glfwSwapInterval(1);

    Cloud cloud(count);
    std::optional<Picture> picture;

    // Marks pile up until the title is due and the GPU has passed the first frame's, so reading them never waits.
    support::Timestamps stamps;
    double title_due = 0;
    double previous = glfwGetTime();
    while (glfwWindowShouldClose(window) == GLFW_FALSE)
    {
        const double now = glfwGetTime();
        controls.scene.seconds += controls.paused ? 0 : static_cast<float>(now - previous);
        previous = now;

        fit_to_window(picture, window);
        cloud.prepare_in_background();
        cloud.render(controls.scene, *picture, stamps);
        picture->show_in_window();
        glfwSwapBuffers(window);
        glfwPollEvents();

        if (now >= title_due && stamps.has_passed(stage_names.size()))
        {
            glfwSetWindowTitle(window, title(count, stamps, controls.scene.sorted).c_str());
            stamps.clear();
            title_due = now + 0.25;
        }
    }
}
} // namespace particles
