import numpy as np
import pytest
from numpy.testing import assert_array_equal

import glu_compute as glu
from checks import refused
from glu_compute import DataType, ErrorCode, Readiness


def rehearse_until_ready(calls):
    while (readiness := glu.rehearse_async(calls)) is Readiness.COMPILING:
        pass
    assert readiness is Readiness.READY


@pytest.fixture(params=["rehearse", "rehearse_async", "reserve"])
def scan_and_rehearse(request):
    scan = glu.BlellochScan(DataType.UINT)
    ways = {"rehearse": glu.rehearse, "rehearse_async": rehearse_until_ready, "reserve": scan.reserve}
    return scan, ways[request.param]


def test_rehearsal_allocates_and_runs_nothing(uints, scan_and_rehearse):
    scan, rehearse = scan_and_rehearse
    rehearse(lambda: scan(uints.view, uints.view))
    held = scan.scratch_bytes()
    assert held > 0
    assert_array_equal(uints.read(), uints.data)

    scan(uints.view, uints.view)
    assert scan.scratch_bytes() == held
    assert_array_equal(uints.read(), np.cumsum(uints.data) - uints.data)


def test_exceptions_leave_a_rehearsal_and_end_it(uints, scan_and_rehearse):
    scan, rehearse = scan_and_rehearse
    with refused(ErrorCode.MISALIGNED, "offset"):
        rehearse(lambda: scan(uints.view.at(2), uints.view))
    with pytest.raises(ZeroDivisionError):
        rehearse(lambda: 1 / 0)
    scan(uints.view, uints.view)
    assert_array_equal(uints.read(), np.cumsum(uints.data) - uints.data)


def test_rehearsal_reports_glsl_that_fails_later(gl, uints):
    count_if, count = glu.CountIf(DataType.UINT, glu.Predicate("x > undeclared")), gl.zeros(1)
    with refused(ErrorCode.BAD_SHADER, "undeclared"):
        glu.rehearse(lambda: count_if(uints.view, count.location))


def test_reserve_lets_other_functors_run(uints):
    glu.Copy(DataType.UINT).reserve(lambda: glu.RadixSort()(uints.view))
    assert_array_equal(uints.read(), np.sort(uints.data))


def test_reserve_a_count_and_release(gl):
    scan = glu.BlellochScan(DataType.UINT)
    scan.reserve(1_000_000)
    assert scan.scratch_bytes() > 0
    scan.release()
    assert scan.scratch_bytes() == 0
