"""The switches are seen in the GL calls that they cause, through a loader that watches one function."""

import ctypes
import os

import pytest

import glu_compute as glu
from bindings import GL
from glu_compute import Config, DataType

EVERY_BARRIER, COMMAND_BARRIER, STORAGE_BARRIER = 0xFFFFFFFF, 0x40, 0x2000


@pytest.fixture
def arguments_of(gl, uints):
    def record(watched, config):
        """What a warm scan passes to a GL function of one uint."""
        find = ctypes.CFUNCTYPE(ctypes.c_void_p, ctypes.c_char_p)(("eglGetProcAddress", ctypes.CDLL("libEGL.so.1")))
        signature = ctypes.CFUNCTYPE(ctypes.c_ubyte, ctypes.c_uint)
        real, seen = signature(find(watched.encode())), []
        watcher = signature(lambda argument: seen.append(argument) or real(argument))
        scan = glu.BlellochScan(DataType.UINT, config=config)
        scan(uints.view, uints.view)
        glu.load_gl(lambda name: watcher if name == watched else find(name.encode()))
        try:
            scan(uints.view, uints.view)
        finally:
            glu.load_gl()
            GL.glUseProgram(0)
        return seen

    return record


def test_exit_barriers(arguments_of):
    assert arguments_of("glMemoryBarrier", None)[-1] == EVERY_BARRIER
    assert arguments_of("glMemoryBarrier", Config(exit_barriers=COMMAND_BARRIER))[-1] == COMMAND_BARRIER
    assert arguments_of("glMemoryBarrier", Config(exit_barriers=0))[-1] == STORAGE_BARRIER


def test_restore_state(arguments_of):
    restored = arguments_of("glUseProgram", Config())
    assert arguments_of("glUseProgram", Config(restore_state=False)) == restored[:-1]


def test_validate(arguments_of):
    assert arguments_of("glIsBuffer", Config(restore_state=False))
    assert not arguments_of("glIsBuffer", Config(restore_state=False, validate=False))


def test_path(gl):
    assert glu.RadixSort(config=Config(force_portable=True)).path() is glu.Path.PORTABLE
    if expected := os.environ.get("GLU_TEST_PATH"):
        assert glu.RadixSort().path().name == expected.upper()
