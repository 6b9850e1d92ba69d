import pickle

import numpy as np
import pytest
from numpy.testing import assert_array_equal

import glu_compute as glu
from bindings import ModernGL
from checks import on_another_thread, refused
from glu_compute import DataType, ErrorCode, Location, View

VIEW = View(1, 4)
ANY = glu.Predicate("true")
SAME = glu.Mapping(DataType.UINT, DataType.UINT, "x")
PAIRS = glu.Segments.of_size(2)


def test_refusal_raises_and_prints_nothing(uints, capfd):
    sort = glu.RadixSort()
    with refused(ErrorCode.OUT_OF_BOUNDS, "keys.*4004"):
        sort(View(uints.buffer, 1001))
    with refused(ErrorCode.OVERLAP, "values"):
        sort(uints.view, uints.view)
    assert capfd.readouterr() == ("", "")
    assert_array_equal(uints.read(), uints.data)


def test_bad_glsl_is_quoted(gl, uints):
    with refused(ErrorCode.BAD_SHADER, "no_such_name"):
        glu.CountIf(DataType.UINT, glu.Predicate("x > no_such_name"))(uints.view, gl.zeros(1).location)


def test_error_crosses_processes():
    error = pickle.loads(pickle.dumps(glu.Error(ErrorCode.OVERLAP, "why")))
    assert (error.code, error.message) == (ErrorCode.OVERLAP, "why")


@pytest.mark.parametrize(
    ("make", "code", "words"),
    [
        (lambda: View(1, -1), ErrorCode.BAD_ARGUMENT, "count is -1"),
        (lambda: View(1, 2**64), ErrorCode.BAD_ARGUMENT, f"count is {2**64}"),
        (lambda: View(2**32 + 1, 4), ErrorCode.BAD_ARGUMENT, f"buffer is {2**32 + 1}"),
        (lambda: View(1, 4, 4, -16), ErrorCode.BAD_ARGUMENT, "row_pitch is -16"),
        (lambda: View.of_texture(0, 4, 4), ErrorCode.BAD_ARGUMENT, "texture is 0"),
        (lambda: View.of_texture(1, 4, 4, 2**32), ErrorCode.BAD_ARGUMENT, "level is"),
        (lambda: View.of_texture(1, glu.TextureRegion(z=-1)), ErrorCode.BAD_ARGUMENT, "z is -1"),
        (lambda: VIEW.through(VIEW).at(4).through(VIEW), ErrorCode.BAD_ARGUMENT, "one through"),
        (lambda: VIEW.through(VIEW.through(VIEW)), ErrorCode.BAD_ARGUMENT, "one through"),
        (lambda: VIEW.at(-4), ErrorCode.BAD_ARGUMENT, "offset is -4"),
        (lambda: VIEW.strided(0), ErrorCode.BAD_LAYOUT, "stride is 0"),
        (lambda: VIEW.counted_by(Location(0)), ErrorCode.NOT_A_BUFFER, "buffer 0"),
        (lambda: VIEW.mapped(SAME).mapped(SAME), ErrorCode.BAD_ARGUMENT, "one mapping"),
        (lambda: VIEW.where(ANY).where(ANY), ErrorCode.BAD_ARGUMENT, "one filter"),
        (lambda: VIEW.mapped(SAME).where(ANY).where(ANY), ErrorCode.BAD_ARGUMENT, "one filter"),
        (lambda: Location(1, np.int32(-4)), ErrorCode.BAD_ARGUMENT, "offset is -4"),
        (lambda: glu.Segments.of_size(-1), ErrorCode.BAD_ARGUMENT, "size is -1"),
        (lambda: glu.Predicate("true\0 && false"), ErrorCode.BAD_ARGUMENT, "null character"),
        (lambda: glu.RadixSort()(VIEW, end_bit=2**32 + 8), ErrorCode.BAD_ARGUMENT, "end_bit is"),
        (lambda: glu.RadixSort()(VIEW, begin_bit=4, end_bit=0), ErrorCode.BAD_ARGUMENT, "begin_bit is 4"),
        (lambda: glu.RadixSort().reserve(-1), ErrorCode.BAD_ARGUMENT, "max_count is -1"),
        (lambda: glu.Copy(4, glu.Config(exit_barriers=-1)), ErrorCode.BAD_ARGUMENT, "exit_barriers is -1"),
    ],
)
def test_value_that_c_would_misread(make, code, words):
    with refused(code, words):
        make()


@pytest.mark.parametrize(
    ("make", "words"),
    [
        (lambda: View(np.zeros(4), 4), "buffer must be a GL name or a ModernGL buffer, not ndarray"),
        (lambda: View(1, 4.0), "count must be an integer, not float"),
        (lambda: View(1, 4, row_pitch=16), "height must be an integer"),
        (lambda: View(1, count=4, width=2, height=2), "a count or a width"),
        (lambda: VIEW.where("x > 0"), "predicate must be a glu_compute.Predicate, not str"),
        (lambda: VIEW.packed(DataType.INT), "packing must be a glu_compute.Packing, not DataType"),
        (lambda: glu.Predicate(b"true"), "expression must be a str"),
        (lambda: glu.RadixSort(np.float32), "key must be a glu_compute.DataType"),
        (lambda: glu.Reduce(DataType.INT, "a + b"), "op must be"),
        (lambda: glu.Copy("float"), "DataType or a number of bytes"),
        (lambda: glu.RadixSort()(1, 2), "keys must be a glu_compute.View, not int"),
        (lambda: glu.RadixSort().indices(VIEW, VIEW, Location(1), segments=PAIRS), "count or segments, not both"),
        (lambda: glu.Reduce(DataType.INT, glu.ReduceOperator.SUM)(VIEW, VIEW), "out must be a glu_compute.Location"),
        (lambda: glu.Histogram(DataType.FLOAT)(VIEW, VIEW, 0.0), "high must be a real number"),
        (lambda: glu.load_gl(5), "get_proc_address must be callable"),
    ],
)
def test_wrong_type(make, words):
    with pytest.raises(TypeError, match=words):
        make()


def test_moderngl_objects_of_the_wrong_kind():
    def check():
        gl = ModernGL()
        with pytest.raises(TypeError, match="not Texture"):
            View(gl.make_texture(np.zeros((2, 2), np.float32)), 4)
        with pytest.raises(TypeError, match="not Buffer"):
            View.of_texture(gl.zeros(4).buffer, 2, 2)
        gl.close()

    on_another_thread(check)
