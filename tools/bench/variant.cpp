#include "variant.hpp"

#include <charconv>
#include <map>
#include <sstream>
#include <stdexcept>

namespace bench
{
namespace
{
std::map<std::string, uint32_t*> fields_of(glu::detail::Tuning& tuning)
{
    return {
#include "tuning_fields.inc"
    };
}
} // namespace

Variant Variant::parse(const std::string& settings)
{
    Variant variant{settings, false, {}};
    glu::detail::Tuning any;
    const auto tuning_fields = fields_of(any);
    std::istringstream stream(settings);
    for (std::string setting; std::getline(stream, setting, ',');)
    {
        const std::string field = setting.substr(0, setting.find('='));
        const char* const end = setting.data() + setting.size();
        uint32_t value = 0;
        const auto parsed = std::from_chars(std::min(setting.c_str() + field.size() + 1, end), end, value);
        if (tuning_fields.count(field) == 0 || parsed.ec != std::errc() || parsed.ptr != end)
        {
            std::string message = "--tune: '" + setting + "' is not name=number with one of the names";
            for (const auto& known : tuning_fields)
            {
                message += " " + known.first;
            }
            throw std::invalid_argument(message);
        }
        variant.tuning.emplace_back(field, value);
    }
    return variant;
}

GluCall Variant::make_call(const Workload& workload, const Adjustment& adjust) const
{
    glu::detail::adjust_device = [settings = tuning, adjust](glu::detail::Device& device)
    {
        device.compiles_in_background = false; // so that the first call already waits for the best programs
        for (const auto& [field, value] : settings)
        {
            *fields_of(device.tuning).at(field) = value;
        }
        if (adjust)
        {
            adjust(device);
        }
    };
    return workload.make_call(force_portable);
}
} // namespace bench
