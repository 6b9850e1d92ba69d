import gc

import numpy as np
from numpy.testing import assert_array_equal

import glu_compute as glu
from bindings import GL, ModernGL
from checks import on_another_thread, refused
from glu_compute import DataType, ErrorCode


def count_live(is_object):
    return sum(bool(is_object(name)) for name in range(1, 2000))


def used_scan(array):
    scan = glu.BlellochScan(DataType.UINT)
    scan(array.view, array.view)
    return scan


def test_collecting_a_functor_frees_its_scratch_and_pools_its_programs(uints):
    gc.collect()
    glu.release_pooled_programs()
    buffers, programs = count_live(GL.glIsBuffer), count_live(GL.glIsProgram)
    scan = used_scan(uints)
    assert count_live(GL.glIsBuffer) > buffers
    del scan
    assert count_live(GL.glIsBuffer) == buffers
    assert count_live(GL.glIsProgram) > programs
    glu.release_pooled_programs()
    assert count_live(GL.glIsProgram) == programs


def test_functor_collected_on_another_thread_is_freed_by_the_next_call(uints):
    gc.collect()
    kept = used_scan(uints)
    buffers = count_live(GL.glIsBuffer)
    on_another_thread([used_scan(uints)].clear)
    kept(uints.view, uints.view)
    assert count_live(GL.glIsBuffer) == buffers


def test_functors_that_outlive_their_context(binding):
    def check():
        first = type(binding)()
        old = first.zeros(1000)
        scans = [used_scan(old) for _ in range(3)]
        first.close()
        with refused(ErrorCode.NO_CONTEXT, "context"):
            scans[0](old.view, old.view)
        scans.pop()

        # These buffers take the names that the functors' scratch had.
        second = type(binding)()
        arrays = [second.array(np.ones(1000, np.uint32)) for _ in range(10)]
        scans.pop()
        scans[0].release()
        for array in arrays:
            scans[0](array.view, array.view)
            assert_array_equal(array.read(), np.arange(1000))
        assert not second.has_error()
        second.close()

    on_another_thread(check)


def test_operands_keep_their_moderngl_objects():
    def check():
        gl = ModernGL()
        gl.context.gc_mode = "auto"
        view = glu.View(gl.make_buffer(bytes(4)), 1).counted_by(glu.Location(gl.make_buffer(bytes(4)))).at(0)
        assert count_live(GL.glIsBuffer) == 2
        del view
        assert count_live(GL.glIsBuffer) == 0
        gl.context.gc_mode = None
        gl.close()

    on_another_thread(check)
