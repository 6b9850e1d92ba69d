"""Writes the C++ snippets of the named Markdown files and headers into the current folder, ready to compile.

A snippet is a ```cpp block in Markdown, or a run of indented lines in a header's opening comment. One that defines a
function is a whole file, and becomes whole_N.cpp. The others become functions in fragments.cpp, where they may use the
names of snippet_names.hpp. Each is named for its place: the first two under "Depth sort" in recipes.md are
recipes_depth_sort_1 and recipes_depth_sort_2.
"""

import re
import sys
from collections import Counter
from collections.abc import Iterator
from pathlib import Path

FENCED = re.compile(r"^```cpp\n(.*?)^```$", re.MULTILINE | re.DOTALL)
OPENING_COMMENT = re.compile(r"(?://.*\n)*")
INDENTED = re.compile(r"^((?://     .*\n)(?://(?:     .*)?\n)*)", re.MULTILINE)
FUNCTION = re.compile(r"^\w.*\)\n\{$", re.MULTILINE)
INCLUDE = re.compile(r"^ *#include .*$", re.MULTILINE)
HEADING = re.compile(r"^#+ (.*)$", re.MULTILINE)


def snippets(path: Path) -> Iterator[tuple[int, str, str]]:
    """Yields each snippet after the line that it starts on, and the name of its section."""
    text = path.read_text(encoding="utf-8")
    if path.suffix == ".md":
        matches = FENCED.finditer(text)
    else:
        opening = OPENING_COMMENT.match(text)
        matches = INDENTED.finditer(text, 0, opening.end() if opening else 0)
    for match in matches:
        code = match[1] if path.suffix == ".md" else re.sub(r"(?m)^//", "", match[1])
        section = " ".join([path.stem, *HEADING.findall(text, 0, match.start())[-1:]])
        yield text.count("\n", 0, match.start(1)) + 1, re.sub(r"\W+", "_", section.lower()), code


def main() -> None:
    includes = ['#include "snippet_names.hpp"']
    fragments: list[str] = []
    wholes: list[str] = []
    seen: Counter[str] = Counter()
    for path in map(Path, sys.argv[1:]):
        for line, section, code in snippets(path):
            origin = f'#line {line} "{path}"\n'
            if FUNCTION.search(code):
                wholes.append(origin + code)
            else:
                includes += INCLUDE.findall(code)
                seen[section] += 1
                fragments.append(f"void {section}_{seen[section]}()\n{{\n{origin}{INCLUDE.sub('', code)}}}\n")
    if not fragments:
        sys.exit("No snippets found")
    Path("fragments.cpp").write_text("\n".join(includes + fragments), encoding="utf-8")
    for number, code in enumerate(wholes):
        Path(f"whole_{number}.cpp").write_text(code, encoding="utf-8")
    print(f"{len(fragments)} fragments and {len(wholes)} whole files")


if __name__ == "__main__":
    main()
