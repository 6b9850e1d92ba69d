#include "driver.hpp"

#include "elements.hpp"
#include "recorder.hpp"
#include "settings.hpp"
#include "sources.hpp"

#include <stdexcept>

namespace test
{
namespace
{
Driver the_driver;
Mode the_mode = Mode::Portable;
size_t rows_started = 0;
std::vector<std::function<void(Device&)>> the_adjustments;

void lower_to_minimum(Device& device)
{
    device.max_groups = 65535;
    device.shared_bytes = 32768;
    device.storage_blocks = 8;
    device.offset_alignment = 256;
    device.max_block_bytes = size_t{1} << 27;
}

detail::Family family_named(const std::string& name)
{
    if (name != "nvidia" && name != "amd" && name != "intel")
        throw std::invalid_argument("GLU_TEST_TUNING is \"" + name + "\", not nvidia, amd or intel");
    return name == "nvidia" ? detail::Family::Nvidia : name == "amd" ? detail::Family::Amd : detail::Family::Intel;
}
} // namespace

Device device_as_read()
{
    Device seen{};
    auto adjust = std::exchange(detail::adjust_device, [&](const Device& device) { seen = device; });
    Copy(DataType_Uint).path();
    detail::adjust_device = std::move(adjust);
    return seen;
}

const char* name_of(Mode mode)
{
    return std::array{"portable", "tuned", "tuned, with waiting"}[static_cast<size_t>(mode)];
}

const Driver& driver()
{
    return the_driver;
}

void open_driver(support::Context& context, bool thorough)
{
    Driver& d = the_driver;
    d.context = &context;
    d.renderer = reinterpret_cast<const char*>(glGetString(GL_RENDERER));
    d.gl_version = std::string(reinterpret_cast<const char*>(glGetString(GL_VERSION)), 3);
    d.is_software = d.renderer.find("llvmpipe") != std::string::npos || d.renderer == "softpipe";
    d.is_thorough = thorough || !d.is_software;
    d.device = device_as_read();

    if (setting("GLU_TEST_LIMITS") == "minimum")
        lower_to_minimum(d.device);
    if (const auto lanes = static_cast<uint32_t>(setting("GLU_TEST_EMULATE", 0)); lanes != 0)
    {
        emulate_subgroups();
        d.device.subgroups = true;
        d.device.lanes = lanes;
        d.device.full_subgroups = true;
        d.device.shared_bytes -= 4 * 1024; // The emulation takes a word for each thread.
    }
    // Only beyond 8 lanes may zink state more than it runs.
    if (d.is_software && d.device.subgroups && d.device.lanes <= 8)
        d.device.full_subgroups = true;
    if (!setting("GLU_TEST_REPLACE").empty())
        replace_in_all_shaders(setting("GLU_TEST_REPLACE"), setting("GLU_TEST_WITH"));
    if (const std::string name = setting("GLU_TEST_TUNING"); !name.empty())
        d.device.tune_for(family_named(name));
    else if (d.is_software)
        d.device.atomic_rank = true; // It fails its check there, so both ranks run.

    d.modes = {Mode::Portable};
    if (d.device.subgroups)
        d.modes.push_back(Mode::Tuned);
    // llvmpipe's workgroups run on the system's threads, which do make progress.
    if (d.device.subgroups && (d.device.forward_progress || d.is_software))
        d.modes.push_back(Mode::Waiting);

    detail::adjust_device = [](Device& shown) { shown = device(); };
}

void use(Mode mode)
{
    the_mode = mode;
}

Mode current_mode()
{
    return the_mode;
}

void in_every_mode()
{
    for (const Mode mode : driver().modes)
        SUBCASE(name_of(mode))
        {
            use(mode);
        }
}

void in_every_mode_if_thorough()
{
    if (driver().is_thorough)
        in_every_mode();
}

void use_next_mode()
{
    const std::vector<Mode>& modes = driver().modes;
    const size_t taken = driver().is_thorough || modes.size() == 1 ? modes.size() : modes.size() - 1;
    use(modes[modes.size() - 1 - rows_started++ % taken]);
}

Adjustment::Adjustment(std::function<void(Device&)> adjust)
{
    the_adjustments.push_back(std::move(adjust));
}

Adjustment::~Adjustment()
{
    the_adjustments.pop_back();
}

void pose_as_h100(Device& device)
{
    device.lanes = 32;
    device.tune_for(detail::Family::Nvidia);
    device.multiprocessors = 132;
    device.shared_bytes = 48 << 10;
    device.forward_progress = device.full_subgroups = device.compiles_in_parallel = true;
    device.caps_loops = device.compiles_at_dispatch = false;
}

Config config()
{
    Config config;
    config.on_error = record_error;
    config.force_portable = the_mode == Mode::Portable && driver().device.subgroups;
    return config;
}

Device device()
{
    // The portable mode sees the best device, so that it is Config alone that holds it back.
    Device device = driver().device;
    device.forward_progress = the_mode != Mode::Tuned && driver().modes.back() == Mode::Waiting;
    device.full_subgroups = the_mode != Mode::Tuned && device.full_subgroups;
    for (const auto& adjust : the_adjustments)
        adjust(device);
    return device;
}

std::vector<Requirement>& Requirement::all()
{
    static std::vector<Requirement> requirements;
    return requirements;
}

Fixture::Fixture() : m_buffers(live_buffers())
{
    use(driver().modes.back());
    rows_started = 0;
    rng().seed();
}

Fixture::~Fixture()
{
    CHECK(glGetError() == GL_NO_ERROR);
    CHECK(live_buffers() == m_buffers);
}

bool is_wide_lavapipe()
{
    return driver().is_software && driver().device.lanes >= 16 && setting("GLU_TEST_EMULATE", 0) == 0;
}
} // namespace test
