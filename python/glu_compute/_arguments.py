"""Checks the values that ctypes would silently wrap, cut short or take for something else."""

import ctypes
import operator
from collections.abc import Iterable
from typing import Any, Protocol, SupportsFloat, SupportsIndex, TypeVar

from ._errors import bad_argument, wrong_type

T = TypeVar("T")

MOST_INT = 2**31 - 1
MOST_UINT = 2**32 - 1
MOST_SIZE = ctypes.c_size_t(-1).value


class ModernGLBuffer(Protocol):
    @property
    def glo(self) -> int: ...

    def bind_to_storage_buffer(self) -> None: ...


class ModernGLTexture(Protocol):
    @property
    def glo(self) -> int: ...

    def bind_to_image(self, unit: int) -> None: ...


Buffer = SupportsIndex | ModernGLBuffer
Texture = SupportsIndex | ModernGLTexture
Numbers = SupportsFloat | Iterable[Any]


def instance(name: str, given: object, expected: type[T]) -> T:
    if not isinstance(given, expected):
        raise wrong_type(name, f"a glu_compute.{expected.__name__}", given)
    return given


def unsigned(name: str, given: Any, most: int = MOST_SIZE, expected: str = "an integer") -> int:
    try:
        value = operator.index(given)
    except TypeError:
        raise wrong_type(name, expected, given) from None
    if not 0 <= value <= most:
        raise bad_argument(f"{name} is {value}, but must be from 0 to {most}")
    return value


# Every ModernGL object has a `glo`, and a texture's may also be the name of a buffer. So a method tells the kind.


def buffer_name(given: Any) -> int:
    name = given.glo if hasattr(given, "bind_to_storage_buffer") else given
    return unsigned("buffer", name, MOST_UINT, "a GL name or a ModernGL buffer")


def texture_name(given: Any) -> int:
    name = given.glo if hasattr(given, "bind_to_image") else given
    if name := unsigned("texture", name, MOST_UINT, "a GL name or a ModernGL texture"):
        return int(name)
    raise bad_argument("texture is 0, which names no texture")


def real(name: str, given: object) -> float:
    if not hasattr(given, "__float__"):
        raise wrong_type(name, "a real number", given)
    return float(given)


def numbers(name: str, given: Any) -> list[float]:
    """Flattens nested sequences, with the last index running fastest."""
    if hasattr(given, "tolist"):
        given = given.tolist()
    if isinstance(given, str) or not hasattr(given, "__iter__"):
        return [real(name, given)]
    flat: list[float] = []
    for item in given:
        flat += (item,) if type(item) is float else numbers(name, item)
    return flat


def text(name: str, given: object) -> bytes:
    if not isinstance(given, str):
        raise wrong_type(name, "a str", given)
    if "\0" in given:
        raise bad_argument(f"{name} has a null character in it")
    return given.encode()
