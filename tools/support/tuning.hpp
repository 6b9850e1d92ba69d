// The --tune option: changes to glu's tuning, by the names of its fields.
#pragma once

#include <glad/gl.h>

#include "glu.hpp"

#include <charconv>
#include <map>
#include <sstream>
#include <stdexcept>

namespace support
{
using TuningChanges = std::vector<std::pair<std::string, uint32_t>>;

inline std::map<std::string, uint32_t*> fields_of(glu::detail::Tuning& tuning)
{
    return {
#include "tuning_fields.inc"
    };
}

/// From "name=value,name=value". Throws std::invalid_argument on anything else.
inline TuningChanges parse_tuning(const std::string& settings)
{
    TuningChanges changes;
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
        changes.emplace_back(field, value);
    }
    return changes;
}

inline void change_tuning(glu::detail::Tuning& tuning, const TuningChanges& changes)
{
    for (const auto& [field, value] : changes)
    {
        *fields_of(tuning).at(field) = value;
    }
}
} // namespace support
