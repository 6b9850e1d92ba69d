"""Gives the C library OpenGL's functions."""

import ctypes
from collections.abc import Callable
from typing import Any

from . import _c
from ._errors import Error, call_back, wrong_type
from ._window_system import Loader, current_loader, declared

is_loaded = False


def load_gl(get_proc_address: Callable[[str], Any] | None = None) -> None:
    """Takes OpenGL's functions, for all threads. The first call on a functor does this, from the current context.

    `get_proc_address` takes a name as a str, and returns an address or None, as `glfw.get_proc_address` does. It may
    also be a ctypes function that takes a C string. Load while no other thread is in glu.
    """
    global is_loaded
    loader = _loader_from(get_proc_address)
    call_back(_c.glu_load_gl, lambda name: ctypes.cast(loader(name), ctypes.c_void_p).value)
    is_loaded = True


def _loader_from(given: Any) -> Loader:
    if given is None:
        if loader := current_loader():
            return loader
        raise Error(
            _c.ErrorCode.NO_CONTEXT,
            "no GLX, EGL or WGL context is current on this thread. For any other kind, pass its loader to load_gl()",
        )
    if isinstance(given, ctypes._CFuncPtr):  # type: ignore[attr-defined]
        from_c: Loader = declared(given, ctypes.c_char_p)
        return from_c
    if not callable(given):
        raise wrong_type("get_proc_address", "callable", given)
    return lambda name: given(name.decode())
