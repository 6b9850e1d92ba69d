#include "variant.hpp"

namespace bench
{
Variant Variant::parse(const std::string& settings)
{
    return {settings, false, support::parse_tuning(settings)};
}

GluCall Variant::make_call(const Workload& workload, const Adjustment& adjust) const
{
    glu::detail::adjust_device = [settings = tuning, adjust](glu::detail::Device& device)
    {
        support::change_tuning(device.tuning, settings);
        if (adjust)
        {
            adjust(device);
        }
    };
    return workload.make_call(force_portable);
}
} // namespace bench
