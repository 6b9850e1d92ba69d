import array

import numpy as np
import pytest
from numpy.testing import assert_array_equal

import glu_compute as glu
from checks import refused
from glu_compute import DataType, ErrorCode

MATRIX = np.arange(16.0).reshape(4, 4) / 10


@pytest.fixture
def read_back(gl):
    def read(declaration, element, value, count=1, name="u"):
        """Sets the uniform `u`, and returns `element` for each i below `count`, as doubles."""
        mapping = glu.Mapping(DataType.UINT, DataType.DOUBLE, f"double({element})", f"uniform {declaration};")
        copy, out = glu.Copy(DataType.DOUBLE), gl.zeros(count, np.float64)
        copy.set(name, value)
        copy(glu.View.counting(count).mapped(mapping), out.view)
        return out.read()

    return read


@pytest.mark.parametrize(
    ("glsl_type", "value", "expected"),
    [
        ("float", 0.1, np.float32(0.1)),
        ("float", 3, 3),
        ("float", np.float16(0.5), 0.5),
        ("float", np.array(-np.inf), -np.inf),
        ("double", 0.1, 0.1),
        ("double", 2**40 + 1, 2**40 + 1),
        ("int", -(2**31), -(2**31)),
        ("int", 7.0, 7),
        ("uint", np.int64(2**32 - 1), 2**32 - 1),
        ("bool", True, 1),
        ("bool", np.False_, 0),
    ],
)
def test_scalar(read_back, glsl_type, value, expected):
    assert read_back(f"{glsl_type} u", "u", value) == expected


@pytest.mark.parametrize(
    "value",
    [
        MATRIX[2],
        MATRIX[:, 1],
        MATRIX[1].astype(">f4"),
        np.arange(4, dtype=np.int8),
        (1, 2.5, np.float32(3), True),
        range(4),
        array.array("d", [4, 3, 2, 1]),
    ],
)
def test_vector(read_back, value):
    assert_array_equal(read_back("vec4 u", "u[i]", value, 4), np.float32(value))


@pytest.mark.parametrize("value", [MATRIX, MATRIX.T, MATRIX.tolist(), list(MATRIX), MATRIX.ravel()])
def test_matrix_is_indexed_as_in_python(read_back, value):
    assert_array_equal(read_back("mat4 u", "u[i / 4u][i % 4u]", value, 16), np.float32(value).ravel())


def test_array_and_one_of_its_elements(read_back):
    assert_array_equal(read_back("ivec2 u[2]", "u[i / 2u][i % 2u]", [[1, -2], [3, -4]], 4), [1, -2, 3, -4])
    assert_array_equal(read_back("uint u[2] = uint[](5u, 6u)", "u[i]", 9, 2, name="u[1]"), [5, 9])


def test_bytes_go_as_they_are(read_back):
    assert_array_equal(read_back("vec4 u", "u[i]", np.float32([1, 2, 3, 4]).tobytes(), 4), [1, 2, 3, 4])


@pytest.mark.parametrize(
    ("glsl_type", "value", "words"),
    [
        ("int", 0.5, "u is made of ints.*not whole"),
        ("int", 2**31, "out of their range"),
        ("int", np.nan, "not whole"),
        ("uint", -1, "u is made of uints"),
        ("uint", 2**32, "out of their range"),
        ("float", [1, 2], "u takes 1 number, but was set to 2"),
        ("double", [1, 2], "u takes 1 number, but was set to 2"),
        ("float", [], "no value for u"),
    ],
)
def test_value_that_does_not_fit(read_back, glsl_type, value, words):
    with refused(ErrorCode.BAD_ARGUMENT, words):
        read_back(f"{glsl_type} u", "u", value)


@pytest.mark.parametrize("value", ["1.5", None, [1, "2"], np.array([1j]), np.array(["1"])])
def test_value_that_is_no_number(value):
    with pytest.raises(TypeError, match="must be a real number"):
        glu.RadixSort().set("u", value)
