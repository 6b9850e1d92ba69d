"""Finds which of WGL, EGL and GLX has a context current. It loads no library that the process has not loaded."""

import ctypes
import functools
import os
import sys
from collections.abc import Callable
from typing import Any

Loader = Callable[[bytes], Any]


def declared(function: Any, *parameters: type) -> Any:
    """A copy of a ctypes function that returns a whole pointer. Undeclared, it would return only an int."""
    copy = ctypes.cast(function, type(function))
    copy.restype, copy.argtypes = ctypes.c_void_p, parameters
    return copy


if sys.platform == "win32":

    @functools.cache
    def _opengl32() -> ctypes.CDLL:
        return ctypes.WinDLL("opengl32")

    def current_loader() -> Loader | None:
        library = _opengl32()
        if not declared(library.wglGetCurrentContext)():
            return None
        from_driver = declared(library.wglGetProcAddress, ctypes.c_char_p)
        # The driver does not give the functions of OpenGL 1.1, which the library exports.
        return lambda name: getattr(library, name.decode(), None) or from_driver(name)

else:
    _LIBRARIES = (
        ("libEGL.so.1", "eglGetCurrentContext", "eglGetProcAddress"),
        ("libGLX.so.0", "glXGetCurrentContext", "glXGetProcAddressARB"),
        ("libGL.so.1", "glXGetCurrentContext", "glXGetProcAddressARB"),
    )

    @functools.cache
    def _already_loaded(name: str) -> ctypes.CDLL:
        return ctypes.CDLL(name, os.RTLD_NOLOAD)

    def current_loader() -> Loader | None:
        for name, get_context, get_address in _LIBRARIES:
            try:
                library = _already_loaded(name)
            except OSError:
                continue
            if declared(getattr(library, get_context))():
                loader: Loader = declared(getattr(library, get_address), ctypes.c_char_p)
                return loader
        return None
