"""Compiling and allocating ahead of the first frame."""

from collections.abc import Callable

from . import _c
from ._c import Readiness
from ._errors import call_back, last_error


def rehearse(calls: Callable[[], object]) -> None:
    """Inside `calls`, each call on this thread is checked, compiles and allocates, but runs nothing.

    `calls` may be called twice. A refusal, or any other exception in it, is raised from here.
    """
    call_back(_c.glu_rehearse, lambda _: calls(), None)


def rehearse_async(calls: Callable[[], object]) -> Readiness:
    """The same, but never waits for the driver's compiler threads. Call it each frame while it returns COMPILING."""
    return Readiness(call_back(_c.glu_rehearse_async, lambda _: calls(), None))


def release_pooled_programs() -> None:
    """Deletes the programs that collected functors have left in the current context."""
    if not _c.glu_release_pooled_programs():
        raise last_error()
