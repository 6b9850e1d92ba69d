"""What all functors share."""

import ctypes
import dataclasses
import enum
from collections.abc import Callable
from typing import Any, SupportsIndex

from . import _c, _gl
from ._arguments import MOST_UINT, Numbers, instance, numbers, text, unsigned
from ._errors import last_error
from ._lifetime import destroy_discarded, discard_functor, discarded, owned
from ._rehearsals import rehearse

CFunction = Callable[..., Any]


class Path(enum.Enum):
    PORTABLE = enum.auto()
    TUNED = enum.auto()


@dataclasses.dataclass(frozen=True, kw_only=True)
class Config:
    restore_state: bool = True
    """False leaves the program and the bindings changed, and takes less CPU time."""
    exit_barriers: int = MOST_UINT
    """The glMemoryBarrier bits that end a call. With 0, the barrier is yours to issue."""
    force_portable: bool = False
    """Uses plain GLSL 430 even where the driver offers more."""
    validate: bool = True
    """False takes the context, buffers and textures on trust."""


# With no handler, the library would print each message that an Error also carries.
_stay_silent = type(_c.glu_config().on_error)(lambda *_: None)


def _c_config(config: Config) -> _c.glu_config:
    barriers = unsigned("exit_barriers", config.exit_barriers, MOST_UINT)
    switches = {
        _c.GLU_CONFIG_NO_RESTORE_STATE: not config.restore_state,
        _c.GLU_CONFIG_NO_EXIT_BARRIERS: barriers == 0,
        _c.GLU_CONFIG_FORCE_PORTABLE: config.force_portable,
        _c.GLU_CONFIG_NO_VALIDATE: not config.validate,
    }
    flags = sum(flag for flag, is_on in switches.items() if is_on)
    return _c.glu_config(on_error=_stay_silent, flags=flags, exit_barriers=barriers)


class Functor:
    """An algorithm with its types, programs and scratch memory. Use it from one thread at a time."""

    def __init__(self, create: CFunction, config: Config | None, *arguments: object) -> None:
        config = Config() if config is None else instance("config", config, Config)
        self._handle = owned(create(*arguments, _c_config(config)), discard_functor)
        self._is_reserving = False

    def set(self, name: str, value: Numbers) -> None:
        """Gives a plain uniform of a preamble a value, which holds until it is set again.

        A number, a sequence or an array converts to the uniform's own type, and `bytes` go as they are. `value[i]` is
        GLSL's `name[i]`, which for a matrix is a column. The call that reads the uniform refuses a value that does not
        fit it.
        """
        if isinstance(value, bytes | bytearray):
            is_set = _c.glu_set(self._handle, text("name", name), bytes(value), len(value))
        else:
            flat = numbers("each number of the value", value)
            doubles = (ctypes.c_double * len(flat))(*flat)
            is_set = _c.glu_set_numbers(self._handle, text("name", name), doubles, len(flat))
        if not is_set:
            raise last_error()

    def reserve(self, max_count: SupportsIndex | Callable[[], object]) -> None:
        """Allocates for calls on up to `max_count` elements, and compiles the plainest of them.

        Given a callable, it rehearses the calls that this makes on this functor. Those on other functors do run.
        """
        if not callable(max_count):
            self._call(_c.glu_reserve, unsigned("max_count", max_count))
            return
        was_reserving, self._is_reserving = self._is_reserving, True
        try:
            max_count()
        finally:
            self._is_reserving = was_reserving

    def scratch_bytes(self) -> int:
        """The GPU memory that the functor holds."""
        return int(_c.glu_scratch_bytes(self._handle))

    def path(self) -> Path:
        """The path that calls take in the current context."""
        if not _gl.is_loaded:
            _gl.load_gl()
        return Path.TUNED if _c.glu_is_tuned(self._handle) else Path.PORTABLE

    def release(self) -> None:
        """Frees its memory, and the programs that no other functor holds. It can be used again, in any context."""
        if not _c.glu_release(self._handle):
            raise last_error()

    def _call(self, function: CFunction, *arguments: object) -> None:
        if not _gl.is_loaded:
            _gl.load_gl()
        if self._is_reserving:
            rehearse(lambda: function(self._handle, *arguments))
        elif not function(self._handle, *arguments):
            raise last_error()
        if discarded:  # The call has shown that a context is current.
            destroy_discarded()
