"""How failures cross between C and Python."""

import ctypes
from collections.abc import Callable
from typing import Any

from . import _c
from ._c import ErrorCode


class Error(Exception):
    """A refused call, which has written nothing."""

    def __init__(self, code: ErrorCode, message: str) -> None:
        super().__init__(code, message)
        self.code = code
        self.message = message

    def __str__(self) -> str:
        return self.message


def last_error() -> Error:
    return Error(ErrorCode(_c.glu_last_error()), _c.glu_last_error_message().decode(errors="replace"))


def bad_argument(message: str) -> Error:
    return Error(ErrorCode.BAD_ARGUMENT, message)


def wrong_type(name: str, expected: str, given: object) -> TypeError:
    return TypeError(f"{name} must be {expected}, not {type(given).__name__}")


def call_back(function: "ctypes._NamedFuncPointer", callback: Callable[..., object], *rest: object) -> Any:
    """Calls a C function that takes a callback first. ctypes would print the callback's exception; this raises it."""
    raised: list[BaseException] = []

    def guarded(*arguments: object) -> object:
        try:
            return None if raised else callback(*arguments)
        except BaseException as exception:
            raised.append(exception)
            return None

    callback_type: Any = function.argtypes[0]
    result = function(callback_type(guarded), *rest)
    if raised:
        raise raised.pop()
    if not result:
        raise last_error()
    return result
