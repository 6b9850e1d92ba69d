"""Destroys the C library's objects when Python has collected their owners."""

import contextlib
import ctypes
import weakref
from collections.abc import Callable

from . import _c, _gl
from ._errors import last_error
from ._window_system import current_loader

# Functors that were collected with no context current. Destroying one calls OpenGL, which could then crash.
discarded: list[int] = []


def owned(address: int | None, destroy: Callable[[int], object]) -> ctypes.c_void_p:
    """Takes the result of a `_create` function, and destroys it when the returned handle is collected."""
    if not address:
        raise last_error()
    handle = ctypes.c_void_p(address)
    # At exit the driver may be half gone, and the process frees everything anyway.
    weakref.finalize(handle, destroy, address).atexit = False
    return handle


def discard_functor(address: int) -> None:
    discarded.append(address)
    if not _gl.is_loaded or current_loader():
        destroy_discarded()


def destroy_discarded() -> None:
    """Any current context will do, since the library deletes only the objects that bear its labels."""
    # Another thread may empty the list too.
    with contextlib.suppress(IndexError):
        while True:
            _c.glu_destroy(discarded.pop())
