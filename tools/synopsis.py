"""Strips public headers down to their declarations and contracts, for the top of a header in dist/.

It relies on the layout that clang-format gives them.
"""

import re

# What all functors share, in the order in which a reader needs it.
SHARED = [
    "detail/call/Functor.hpp",
    "View.hpp",
    "TextureRegion.hpp",
    "Mapping.hpp",
    "Operator.hpp",
    "Order.hpp",
    "DataType.hpp",
    "rehearse.hpp",
    "Config.hpp",
]

DEFINITION = re.compile(r"^(?:///.*\n)*(?:class|struct|enum) [^;\n]*\n\{\n(?:.*\n)*?\};\n", re.MULTILINE)
DOCUMENTED_FUNCTION = re.compile(r"^(?:///.*\n)+(?:template .*\n)?(?!class|struct|enum)\w.*\)(?=\n\{\n)", re.MULTILINE)
DETAIL = re.compile(r"^namespace detail\n\{\n(?:.*\n)*?\}.*\n", re.MULTILINE)
REWRITES = [
    (r"^(private|protected):\n(.*\n)*?(?=\};)", ""),
    (r"\n( {8}: .*\n( {10}.*\n)*)? {4}\{\n(.*\n)*? {4}\}$", ";"),  # A body on lines of its own.
    (r"\)( const)?( : .*\))? \{( .* )?\}$", r")\1;"),  # A body on the declaration's line.
    (r"\) : \w+\(.*\);$", ");"),
    (r"\[\[nodiscard\]\] |detail::", ""),
    (r"^ *(using Functor::.*|.* = (default|delete);|// .*)\n", ""),
    (r"\n\n+(?=\n|\};)|(?<=public:)\n\n", "\n"),
]


def declarations(text: str) -> list[str]:
    found = sorted([*DEFINITION.finditer(text), *DOCUMENTED_FUNCTION.finditer(text)], key=lambda match: match.start())
    parts = [match[0] if match.re is DEFINITION else match[0] + ";\n" for match in found]
    for pattern, replacement in REWRITES:
        parts = [re.sub(pattern, replacement, part, flags=re.MULTILINE) for part in parts]
    return parts


def synopsis(files: dict[str, str], functors: list[str], included: list[str]) -> str:
    """A comment with the calls of `functors`, and then what they take. All are named as under src/glu."""
    parts: list[str] = []
    for name in functors + [shared for shared in SHARED if shared in included]:
        parts += declarations(files[name] if name.startswith("detail/") else DETAIL.sub("", files[name]))
    return "\n/* The calls and their contracts, all in namespace glu.\n\n" + "\n".join(parts) + "*/\n"
