"""Joins a shader and its includes into one file that a user pastes into a shader of their own."""

import re

from shader_files import Shaders

MARKER = re.compile(r"^//# .*\n", re.MULTILINE)
PROSE = re.compile(r"(//.*|#error.*)")
DECLARED = re.compile(r"\b(?:u?int|float|bool|T|Vector|glu_[A-Z]\w+) (?!glu_|GLU_)(\w+)")
SWIZZLE_OR_WORD = re.compile(r"\.[xyzw]\b|\w+")


def prefix_names(text: str) -> str:
    """Puts glu_ before parameters, locals and fields, so that none meets a user's macro or hides a user's function."""
    pieces = PROSE.split(text)
    names = set(DECLARED.findall("\n".join(pieces[::2])))

    def prefixed(word: re.Match[str]) -> str:
        return f"glu_{word[0]}" if word[0] in names else word[0]

    pieces[::2] = [SWIZZLE_OR_WORD.sub(prefixed, code) for code in pieces[::2]]
    return "".join(pieces)


def standalone_glsl(shaders: Shaders, path: str, credit: str) -> str:
    """The credit goes at the end of the opening comment."""
    text = MARKER.sub("", "".join(file.stretches[index] for file, index in shaders.expand(path)))
    manual, _, code = text.partition("\n\n")
    return f"{manual}\n{credit}\n{prefix_names(code)}"
