#pragma once

#include "../base/text.hpp"

GLU_COMPUTE_BEGIN
namespace detail
{

// A shader's text is joined from many places. A line `//# PLACE:N` says that the next is line N of that place: a file
// of shaders/, or a piece of the user's GLSL. A #line would be simpler, but Mesa drops its file number.

inline std::string marker(std::string_view place, unsigned line = 1)
{
    return joined("\n//# ", place, ":", line, "\n");
}

// "PLACE:N" for a line of the joined text, which counts from 1.
inline std::string origin_of(std::string_view source, unsigned long line)
{
    std::string_view place = "the host's defines";
    unsigned long in_place = 1;
    unsigned long in_source = 0;
    const auto follow = [&](std::string_view text)
    {
        if (++in_source >= line)
            return;
        ++in_place;
        if (const size_t colon = text.rfind(':'); starts_with(text, "//# ") && colon != std::string_view::npos)
        {
            place = text.substr(4, colon - 4);
            in_place = std::strtoul(text.data() + colon + 1, nullptr, 10);
        }
    };
    for_each_part(source, '\n', follow);
    return joined(place, ":", in_place);
}

// A compiler's log, with each line's origin in place of its number. Mesa, AMD and Intel write 0:12, and NVIDIA 0(12).
inline std::string with_origins(const std::string& log, std::string_view source)
{
    std::string result;
    const auto rewrite = [&](std::string_view line)
    {
        const size_t at = lesser(line.find("0:"), line.find("0("));
        char* end = nullptr;
        const unsigned long number = at != std::string_view::npos ? std::strtoul(line.data() + at + 2, &end, 10) : 0;
        const size_t after = number != 0 ? static_cast<size_t>(end - line.data()) + (*end == ')' ? 1 : 0) : 0;
        if (number != 0 && after <= line.size())
            append(result, line.substr(0, at), origin_of(source, number), line.substr(after), "\n");
        else
            append(result, line, "\n");
    };
    for_each_part(log, '\n', rewrite);
    return result;
}

} // namespace detail
GLU_COMPUTE_END
