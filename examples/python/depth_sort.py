"""Sorts a NumPy point cloud by depth in a GL buffer, and checks the order against np.argsort.

Usage: depth_sort.py path/to/libglu_c.so
With no display, set EGL_PLATFORM=surfaceless.
"""

import os
import sys
from ctypes import CDLL, Structure, byref, c_bool, c_char_p, c_int32, c_size_t, c_uint32, c_void_p
from typing import Any

import numpy as np

os.environ["PYOPENGL_PLATFORM"] = "egl"
from OpenGL import EGL, GL

GLU_TYPE_FLOAT, GLU_TYPE_UINT, GLU_TYPE_VEC3 = 0, 3, 12


class Location(Structure):
    _fields_ = (("buffer", c_uint32), ("offset", c_size_t))


class View(Structure):
    _fields_ = (
        *((name, c_uint32) for name in ("buffer", "flags")),
        *((name, c_size_t) for name in ("count", "offset", "stride", "width", "height", "row_pitch")),
        ("counted_by", Location),
        ("texture", c_uint32),
        *((name, c_int32) for name in ("level", "packing")),
        *((name, c_void_p) for name in ("filter", "mapping", "filter_mapped")),
        ("reserved", c_size_t * 6),
    )


def load_glu(path: str) -> CDLL:
    """Declares the functions that are used here, so that a failure raises glu's message."""
    glu = CDLL(path)
    glu.glu_last_error_message.restype = c_char_p

    def check(result: object, *_: object) -> object:
        if not result:
            raise RuntimeError(glu.glu_last_error_message().decode())
        return result

    def declare(name: str, result: type[Any], *parameters: type[Any]) -> None:
        function = getattr(glu, name)
        function.restype, function.argtypes, function.errcheck = result, parameters, check

    declare("glu_load_gl", c_bool, c_void_p)
    declare("glu_mapping_create", c_void_p, c_int32, c_int32, c_char_p, c_char_p)
    declare("glu_sort_create", c_void_p, c_int32, c_int32, c_void_p)
    declare("glu_set_floats", c_bool, c_void_p, c_char_p, c_void_p, c_size_t)
    declare("glu_sort_indices", c_bool, c_void_p, c_void_p, c_void_p, c_void_p)
    glu.glu_destroy.argtypes = glu.glu_mapping_destroy.argtypes = [c_void_p]
    glu.glu_load_gl(CDLL("libEGL.so.1").eglGetProcAddress)
    return glu


def open_context() -> None:
    display = EGL.eglGetDisplay(EGL.EGL_DEFAULT_DISPLAY)
    EGL.eglInitialize(display, None, None)
    EGL.eglBindAPI(EGL.EGL_OPENGL_API)
    version = [EGL.EGL_CONTEXT_MAJOR_VERSION, 4, EGL.EGL_CONTEXT_MINOR_VERSION, 3, EGL.EGL_NONE]
    context = EGL.eglCreateContext(display, EGL.EGLConfig(), EGL.EGL_NO_CONTEXT, version)
    EGL.eglMakeCurrent(display, EGL.EGL_NO_SURFACE, EGL.EGL_NO_SURFACE, context)


def make_buffer(data: bytes) -> int:
    """Leaves it bound."""
    buffer = int(GL.glGenBuffers(1))
    GL.glBindBuffer(GL.GL_ARRAY_BUFFER, buffer)
    GL.glBufferData(GL.GL_ARRAY_BUFFER, len(data), data, GL.GL_STATIC_DRAW)
    return buffer


def main() -> None:
    if len(sys.argv) != 2:
        sys.exit(__doc__)
    open_context()
    glu = load_glu(sys.argv[1])

    # Points on a grid, so that a depth is exact, and the GPU and NumPy cannot round it differently.
    count = 100_000
    points = np.random.default_rng(1).integers(-1000, 1000, (count, 3)).astype(np.float32)
    forward = np.array([0.25, -0.5, 0.75], np.float32)

    depth = glu.glu_mapping_create(GLU_TYPE_VEC3, GLU_TYPE_FLOAT, b"dot(x, forward)", b"uniform vec3 forward;")
    sort = glu.glu_sort_create(GLU_TYPE_FLOAT, GLU_TYPE_UINT, None)
    depths = View(buffer=make_buffer(points.tobytes()), count=count, mapping=depth)
    order = View(buffer=make_buffer(bytes(4 * count)), count=count)

    glu.glu_set_floats(sort, b"forward", forward.ctypes.data, forward.size)
    glu.glu_sort_indices(sort, byref(depths), byref(order), None)

    result = GL.glGetBufferSubData(GL.GL_ARRAY_BUFFER, 0, 4 * count).view(np.uint32)
    glu.glu_destroy(sort)
    glu.glu_mapping_destroy(depth)
    if not np.array_equal(result, np.argsort(points @ forward, kind="stable")):
        sys.exit("The order is not np.argsort's")
    print(f"{count:,} points are in np.argsort's order")


if __name__ == "__main__":
    main()
