#pragma once

#include "text.hpp"

GLU_COMPUTE_BEGIN
namespace detail
{

// The little of GLSL's preprocessor that it takes to keep a kernel and the user's text apart in one shader.

// Removes byte order marks and makes every line end in LF, as the text may come from any editor, or from several files.
inline std::string as_plain_text(std::string text)
{
    for (const auto& [from, to] : {std::pair{"\xef\xbb\xbf", ""}, {"\r\n", "\n"}, {"\r", "\n"}})
        for (size_t at = text.find(from); at != std::string::npos; at = text.find(from, at))
            text.replace(at, std::strlen(from), to);
    return text;
}

// The same length of text, with spaces for comments and for line continuations.
inline std::string without_comments(std::string text)
{
    const auto blank = [&](size_t begin, size_t end)
    {
        const size_t length = lesser(end, text.size()) - begin;
        text.replace(begin, length, length, ' ');
    };
    for (size_t at = text.find("\\\n"); at != std::string::npos; at = text.find("\\\n", at))
        blank(at, at + 2);
    for (size_t at = text.find('/'); at != std::string::npos; at = text.find('/', at + 1))
    {
        if (text[at + 1] == '/')
            blank(at, text.find('\n', at));
        else if (text[at + 1] == '*')
            blank(at, lesser(text.find("*/", at + 2), text.size()) + 2);
    }
    return text;
}

inline constexpr std::string_view name_letters = "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789_";

// Whether `code`, which has no comments, has `word` other than as a part of a longer name.
inline bool has_word(std::string_view code, std::string_view word)
{
    for (size_t begin = code.find_first_of(name_letters); begin != std::string_view::npos;)
    {
        const size_t end = code.find_first_not_of(name_letters, begin);
        if (code.substr(begin, end - begin) == word)
            return true;
        begin = code.find_first_of(name_letters, end);
    }
    return false;
}

inline bool has_loop(const std::string& text)
{
    const std::string code = without_comments(text);
    return has_word(code, "for") || has_word(code, "while");
}

struct Directive
{
    std::string_view line;
    std::string_view keyword; // "define"
    std::string_view subject; // The name after it, if there is one.
};

// `code` has no comments.
template <typename Visit>
void for_each_directive(std::string_view code, const Visit& visit)
{
    const auto visit_line = [&](std::string_view line)
    {
        std::string_view rest = line;
        const auto take = [&](std::string_view letters)
        {
            rest.remove_prefix(lesser(rest.find_first_not_of(" \t"), rest.size()));
            const std::string_view token = rest.substr(0, rest.find_first_not_of(letters));
            rest.remove_prefix(token.size());
            return token;
        };
        if (take("#") == "#")
            visit(Directive{line, take(name_letters), take(name_letters)});
    };
    for_each_part(code, '\n', visit_line);
}

// Lines that #undef every macro that the text defines.
inline std::string undefining(const std::string& text)
{
    std::string lines = "\n";
    const auto undefine = [&](const Directive& directive)
    {
        if (directive.keyword == "define" && lines.find(joined(" ", directive.subject, "\n")) == std::string::npos)
            append(lines, "#undef ", directive.subject, "\n");
    };
    for_each_directive(without_comments(text), undefine);
    return lines;
}

// An #extension must come before all code. This blanks the ones in `preamble`, and returns lines for the top of the
// shader that do the same. Those lines repeat the other directives too, as an #extension may depend on any of them.
// A #version is only blanked.
inline std::string hoist_extensions(std::string& preamble)
{
    const std::string code = without_comments(preamble);
    std::string hoisted;
    bool has_extension = false;
    const auto hoist = [&](const Directive& directive)
    {
        if (directive.keyword != "pragma" && directive.keyword != "line" && directive.keyword != "version")
            append(hoisted, directive.line, "\n");
        has_extension = has_extension || directive.keyword == "extension";
        if (directive.keyword != "extension" && directive.keyword != "version")
            return;
        const auto begin = static_cast<size_t>(directive.line.data() - code.data());
        for (size_t at = begin; at < begin + directive.line.size(); ++at)
            preamble[at] = code[at] != ' ' ? ' ' : preamble[at];
    };
    for_each_directive(code, hoist);
    return has_extension ? hoisted + undefining(hoisted) : "";
}

} // namespace detail
GLU_COMPUTE_END
