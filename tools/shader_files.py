"""Reads shaders/: each file's includes, what it takes from the host, and whether it keeps the rules."""

import re
from dataclasses import dataclass, field
from pathlib import Path

# A folder may include its own files and those of the folders before it.
LAYERS = ["core", "workgroup", "grid", "scan", "reduce", "copy", "sort", "histogram", "search", "top_k"]

PROLOGUE = "core/prologue.glsl"

# The host pastes these once for each operand, with its name in place of VIEW.
TEMPLATE_PREFIX = "VIEW_"

# For each kind of thing that a file can take, the macro by which the host shows that it has given it.
PROOFS = {
    "constant": "{}",
    "argument": "{}",
    "view": "{}_GIVEN",
    "source": "{}_STEPS",
    "count": "{}_COUNTED",
    "hook": "{}_GIVEN",
}

INCLUDE = re.compile(r'#include "([^"]+)"')
TAKES = re.compile(rf"#pragma ({'|'.join(PROOFS)}) ([\w ]+?) *(//.*)?$")
COMMENT = re.compile(r"//.*")

# What a shader declares at its top level: a function, a variable, a struct, a buffer block, or that block's array.
GLOBAL = re.compile(
    r"^(?:(?:const |shared )?\w+(?:\(\w+\))? (?=\w+(?: =|[;(\[]))|struct |layout.* (?:buffer|uniform \w+) "
    r"|    \w+ (?=\w+\[\];))(\w+)",
    re.MULTILINE,
)

# Code that some compiler gets wrong, and why.
TRAPS = {
    r"^\w+ \w+ = .*\b(empty_sum|tally_sum|identity|\w+_load|boundary\w*)\(": (
        "a global's initialiser runs before those of the user's preamble, so it may not call the user's GLSL"
    ),
    r"^(?!#define).*\)\[": (
        "Intel's Windows compiler is reported to reject an index into a temporary, so give that a name"
    ),
}


class ShaderError(Exception):
    """A broken rule. The message starts with the file and the line."""


@dataclass
class Include:
    path: str
    line: int
    conditions: tuple[str, ...]


@dataclass
class ShaderFile:
    """`stretches` holds the text before, between and after the includes, ready for the driver."""

    path: str
    text: str
    stretches: list[str] = field(default_factory=list)
    includes: list[Include] = field(default_factory=list)
    takes: list[tuple[str, str]] = field(default_factory=list)

    def __post_init__(self) -> None:
        conditions: list[str] = []
        self.stretches.append(self.marker(1))
        for number, line in enumerate(self.text.splitlines(), 1):
            for trap, reason in TRAPS.items():
                if re.search(trap, COMMENT.sub("", line)):
                    raise self.error(number, reason)
            if include := INCLUDE.match(line):
                self.includes.append(Include(include[1], number, tuple(conditions)))
                self.stretches.append(self.marker(number + 1))
            elif takes := TAKES.match(line):
                for name in takes[2].split():
                    self.takes.append((takes[1], name))
                    self.stretches[-1] += self.marker(number - 1) + demand(takes[1], name)
                self.stretches[-1] += self.marker(number + 1)
            else:
                self.stretches[-1] += line + "\n"
                if line.startswith(("#el", "#endif")):
                    conditions.pop()
                if line.startswith(("#if", "#el")):
                    conditions.append(f"{self.path}:{number}")
        self.stretches = [re.sub(r"(?m)^//# .*\n(?=//# |\Z)", "", stretch) for stretch in self.stretches]

    def marker(self, line: int) -> str:
        """Tells the host, and a reader, where the next line is from. Mesa would drop the file from a #line."""
        return f"//# shaders/{self.path}:{line}\n"

    def error(self, line: int, message: str) -> ShaderError:
        return ShaderError(f"shaders/{self.path}:{line}: {message}")

    def global_names(self) -> list[str]:
        return [name for name in GLOBAL.findall(self.text) if not re.match("main$|glu_", name)]


def demand(kind: str, name: str) -> str:
    return f"#ifndef {PROOFS[kind].format(name)}\n#error the host gives no {kind} {name}\n#endif\n"


class Shaders:
    def __init__(self, folder: Path) -> None:
        paths = sorted(path for path in folder.rglob("*") if path.suffix in (".glsl", ".comp"))
        names = [path.relative_to(folder).as_posix() for path in paths]
        self.files = {name: ShaderFile(name, (folder / name).read_text()) for name in names}
        templates = "".join(file.text for file in self.files.values() if TEMPLATE_PREFIX in file.text)
        self.properties = {"GIVEN", *re.findall(rf"\b{TEMPLATE_PREFIX}(\w+)", templates)}
        for file in self.files.values():
            self.check_includes(file)
        for file in self.files.values():
            if file.path.endswith(".comp"):
                self.check_kernel(file)

    def expand(self, path: str) -> list[tuple[ShaderFile, int]]:
        """The stretches of the file, by index, with each include in the place where it first appears."""
        first_conditions: dict[str, tuple[str, ...]] = {}

        def walk(file: ShaderFile, outer: tuple[str, ...]) -> list[tuple[ShaderFile, int]]:
            first_conditions[file.path] = outer
            stretches = [(file, 0)]
            for index, include in enumerate(file.includes, 1):
                conditions = outer + include.conditions
                if include.path not in first_conditions:
                    stretches += walk(self.files[include.path], conditions)
                elif not set(first_conditions[include.path]) <= set(conditions):
                    raise file.error(include.line, f"{path} has first included {include.path} under another #if")
                stretches.append((file, index))
            return stretches

        return walk(self.files[path], ())

    def parts(self, path: str) -> list[ShaderFile]:
        """The file and all that it includes."""
        return list({file.path: file for file, _ in self.expand(path)}.values())

    def check_includes(self, file: ShaderFile) -> None:
        for include in file.includes:
            if include.path not in self.files or not include.path.endswith(".glsl"):
                raise file.error(include.line, f"there is no {include.path} to include")
            if LAYERS.index(include.path.partition("/")[0]) > LAYERS.index(file.path.partition("/")[0]):
                raise file.error(include.line, f"{include.path} is in a higher layer")

    def check_kernel(self, kernel: ShaderFile) -> None:
        """GLSL takes an unknown name in an #if for 0, so a misspelt one would go unnoticed."""
        parts = self.parts(PROLOGUE) + self.parts(kernel.path)
        taken = {name for file in parts for _, name in file.takes}
        known = taken | {f"{name}_{suffix}" for name in taken for suffix in self.properties} | {"defined"}
        known |= {name for file in parts for name in re.findall(r"#define (\w+)", file.text)}
        for file in parts:
            for number, line in enumerate(COMMENT.sub("", file.text).splitlines(), 1):
                pattern = r"(?<!#)\b[A-Za-z_]\w*" if line.startswith(("#if", "#elif")) else r"\b[ku]_\w+"
                for name in re.findall(pattern, line):
                    if name not in known and not name.startswith("GL_"):
                        raise file.error(number, f"{name} is not among what {kernel.path} takes")
