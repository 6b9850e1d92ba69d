"""GL is loaded once for a process, so each of these runs in a new one."""

import os
import re
import subprocess
import sys
from pathlib import Path

import pytest

import glu_compute as glu

HERE = Path(__file__).parent
ROOT = HERE.parent.parent

PRELUDE = """
import ctypes, numpy as np, glu_compute as glu
from bindings import ModernGL, PyOpenGL
from checks import refused

def check_sort(gl):
    keys = gl.array(np.uint32([2, 0, 1]))
    sort = glu.RadixSort()
    sort(keys.view)
    assert keys.read().tolist() == [0, 1, 2] and not gl.has_error()
    return sort
"""


def run(*arguments, under=()):
    """Returns what it printed."""
    environment = os.environ | {"PYTHONPATH": f"{HERE}{os.pathsep}{Path(glu.__file__).parent.parent}"}
    command = [*under, sys.executable, *arguments]
    return subprocess.run(command, env=environment, stdout=subprocess.PIPE, text=True, timeout=300, check=True).stdout


def passes(script, under=()):
    return run("-c", f"{PRELUDE}\n{script}\nprint('done')", under=under) == "done\n"


def test_needs_nothing_but_python_and_says_when_no_context_is_current():
    script = """
import glu_compute as glu
sort = glu.RadixSort()
sort.set("u", [1, 2.5])
try:
    sort(glu.View(1, 4))
except glu.Error as error:
    print(error.code.name, error)
print("libEGL" in open("/proc/self/maps").read())
"""
    assert re.fullmatch("NO_CONTEXT no GLX, EGL or WGL context is current.*\nFalse\n", run("-S", "-c", script))


def test_glx_and_a_functor_that_lives_until_exit():
    assert passes("sort = check_sort(ModernGL(uses_glx=True))", under=["xvfb-run", "--auto-servernum"])


def test_own_loaders():
    assert passes("""
gl = PyOpenGL()
with refused(glu.ErrorCode.NO_CONTEXT, "does not find gl"):
    glu.load_gl(lambda name: None)
undeclared = ctypes.CDLL("libEGL.so.1").eglGetProcAddress
glu.load_gl(undeclared)
check_sort(gl)
assert undeclared.restype is ctypes.c_int

from OpenGL import EGL
glu.load_gl(EGL.eglGetProcAddress)
sort = check_sort(gl)
gl.close()
EGL.eglTerminate(gl.display)
del sort
""")


def test_exception_from_a_loader():
    with pytest.raises(KeyError, match="gl"):
        glu.load_gl({}.__getitem__)


def test_example():
    assert "in NumPy's order" in run(ROOT / "examples/python/depth_sort.py")


def test_manual():
    program, snippet = re.findall(r"```python\n(.*?)```", (ROOT / "docs/c.md").read_text(), re.DOTALL)
    assert "[1. 2. 3.]" in run("-c", program)
    assert passes(f"""
gl = ModernGL()
count, view_matrix = 4, np.eye(4)
cloud = np.zeros((count, 8), np.float32)
cloud[:, 2] = [-1, 1, -3, -2]
splats, order, draw_command = gl.array(cloud).buffer, gl.zeros(count).buffer, gl.zeros(1).buffer
{snippet}
assert np.frombuffer(draw_command.read() + order.read(), np.uint32).tolist() == [3, 2, 3, 0, 0]
assert not gl.has_error()
""")
