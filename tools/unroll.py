"""Hands the sort's loops over a thread's items to the macro UNROLLED(), which core/unrolled.glsl explains."""

import re

LOOP = re.compile(
    r"( *)(?:FOR_ITEMS\((?P<item>\w), (?P<size>.*)\)"
    r"|for \(int (?P<index>\w) = 0; (?P=index) < (?P<count>k_items|k_key_words|k_counter_rows); \+\+(?P=index)\))$"
)

# What cannot be part of a macro, or be repeated without its loop.
OBSTACLE = re.compile(r"#|\b(for|FOR_ITEMS|break|continue)\b")


def end_of_body(lines: list[str], header: int, indent: str) -> int:
    if lines[header + 1] == indent + "{":
        return lines.index(indent + "}", header) + 1
    return next(n for n in range(header + 1, len(lines)) if not lines[n].startswith(indent + " "))


def unrolled(lines: list[str], name: str) -> list[str]:
    """Each innermost such loop becomes a macro with its body, and one use of that. Lines keep their numbers."""
    lines = list(lines)
    for header, line in enumerate(lines):
        if loop := LOOP.match(line):
            end = end_of_body(lines, header, loop[1])
            body = " ".join(part.partition("//")[0].strip() for part in lines[header + 1 : end])
            if not OBSTACLE.search(body):
                macro = f"glu_{name}_{header + 1}"
                guard = f"if (warp_works({loop['size']})) " if loop["item"] else ""
                lines[header:end] = [
                    f"#define {macro}({loop['item'] or loop['index']}) {{ {body} }}",
                    f"{loop[1]}{guard}UNROLLED({loop['count'] or 'k_items'}, {macro})",
                    *[""] * (end - header - 2),
                ]
    return lines
