"""Measures how much more CPU time a warm call takes in Python than in C. Needs glu_compute, ModernGL, NumPy and cc."""

import ctypes
import statistics
import subprocess
import tempfile
import time
from collections.abc import Callable
from pathlib import Path

import moderngl
import numpy as np

import glu_compute as glu

COUNT = 1000
CALLS = 1000
BATCHES = 51


def build_c_side() -> ctypes.CDLL:
    source = Path(__file__).resolve().with_suffix(".c")
    library = Path(glu.__file__).with_name("libglu_c.so")
    with tempfile.TemporaryDirectory() as folder:
        options = ["-O2", "-shared", "-fPIC", f"-I{source.parents[2]}/dist", "-o", f"{folder}/c_side.so"]
        subprocess.run(["cc", *options, source, library], check=True)
        return ctypes.CDLL(f"{folder}/c_side.so")


def load_gl_without_dispatches(c_side: ctypes.CDLL) -> None:
    find = ctypes.CDLL("libEGL.so.1").eglGetProcAddress
    find.restype = ctypes.c_void_p
    left_out = ("glDispatchCompute", "glMemoryBarrier")
    glu.load_gl(lambda name: c_side.do_nothing if name in left_out else find(name.encode()))


def microseconds(work: Callable[[int], object], calls: int) -> float:
    start = time.thread_time_ns()
    work(calls)
    return (time.thread_time_ns() - start) / 1000


def each_call(work: Callable[[int], object]) -> float:
    """A run of one call is taken off, and with it what the C side spends on making a functor."""
    return (microseconds(work, CALLS + 1) - microseconds(work, 1)) / CALLS


def repeated(call: Callable[[], object]) -> Callable[[int], None]:
    def loop(calls: int) -> None:
        for _ in range(calls):
            call()

    return loop


def compare(title: str, call: Callable[[], object], c_loop: "ctypes._NamedFuncPointer", names: list[int]) -> None:
    in_python = repeated(call)

    def in_c(calls: int) -> None:
        c_loop.restype = ctypes.c_bool
        if not c_loop((ctypes.c_uint32 * len(names))(*names), ctypes.c_size_t(COUNT), calls):
            raise RuntimeError("The C call was refused")

    in_python(1)
    in_c(1)
    pairs = [(each_call(in_c), each_call(in_python)) for _ in range(BATCHES)]
    in_c_alone = statistics.median(c for c, _ in pairs)
    print(f"{title:36}{in_c_alone:6.1f} µs in C, and {statistics.median(python - c for c, python in pairs):5.1f} more")


def main() -> None:
    context = moderngl.create_context(require=430, standalone=True, backend="egl")
    c_side = build_c_side()
    load_gl_without_dispatches(c_side)
    source, out, drawn = buffers = [context.buffer(bytes(32 * COUNT)) for _ in range(3)]
    names = [buffer.glo for buffer in buffers]

    add = glu.Reduce(glu.DataType.FLOAT, glu.ReduceOperator.SUM)
    floats, total = glu.View(source, COUNT), glu.Location(out)
    compare("Reduce", lambda: add(floats, total), c_side.reduce, names)
    compare("Reduce, with new views", lambda: add(glu.View(source, COUNT), glu.Location(out)), c_side.reduce, names)

    sort, view_z = glu.RadixSort(glu.DataType.FLOAT), np.eye(4)[2]
    depth = glu.Mapping(glu.DataType.VEC3, glu.DataType.FLOAT, "dot(view_z, vec4(x, 1.0))", "uniform vec4 view_z;")
    in_front = glu.Predicate("x > 0.1")
    sort.set("view_z", view_z)

    def operands() -> tuple[glu.View, glu.View, glu.Location]:
        keys = glu.View(source, COUNT).strided(32).mapped(depth).where(in_front)
        return keys, glu.View(out, COUNT), glu.Location(drawn)

    kept = operands()
    compare("Depth sort", lambda: sort.indices(*kept, descending=True), c_side.depth_sort, names)
    compare("Depth sort, with new views", lambda: sort.indices(*operands(), descending=True), c_side.depth_sort, names)
    setting = statistics.median(each_call(repeated(lambda: sort.set("view_z", view_z))) for _ in range(BATCHES))
    print(f"{'set, from a float64 array of 4':36}{setting:6.1f} µs in all")


if __name__ == "__main__":
    main()
