import gc

import numpy as np
import pytest
from numpy.testing import assert_array_equal

import glu_compute as glu
from glu_compute import DataType, ReduceOperator, View


@pytest.fixture
def copied(gl):
    def copy(view, count, element=DataType.UINT):
        out = gl.zeros(count, np.float32 if element is DataType.FLOAT else np.uint32)
        glu.Copy(element)(view, out.view)
        return out.read()

    return copy


@pytest.fixture
def summed(gl):
    def add(view):
        out = gl.zeros(1)
        glu.Reduce(DataType.UINT, ReduceOperator.SUM)(view, out.location)
        return out.read()[0]

    return add


def test_offset_and_stride_leave_the_first_view_alone(uints, copied):
    first = View(uints.buffer, count=300)
    assert_array_equal(copied(first.at(8).strided(12), 300), uints.data[2::3][:300])
    assert_array_equal(copied(first, 300), uints.data[:300])


def test_rows(uints, copied):
    tile = uints.data.reshape(10, 100)[:5, :30].ravel()
    assert_array_equal(copied(View(uints.buffer, 30, 5, 400), 150), tile)
    assert_array_equal(copied(View(uints.buffer, width=30, height=5, row_pitch=400), 150), tile)
    assert_array_equal(copied(View(uints.buffer, 30, 5), 150), uints.data[:150])


def test_counted(gl, uints, summed):
    counts = gl.array(np.uint32([5, 123]))
    assert summed(uints.view.counted_by(glu.Location(counts.buffer, 4))) == uints.data[:123].sum()


def test_empty(summed):
    assert summed(View(0, 0)) == 0


def test_counting(copied):
    assert_array_equal(copied(View.counting(100), 100), np.arange(100))


def test_packed(gl, rng, copied):
    halves = gl.array(rng.normal(size=100).astype(np.float16))
    assert_array_equal(copied(halves.view.packed(glu.Packing.F16), 100, DataType.FLOAT), halves.data)


def test_texture(gl, rng, copied):
    texels = rng.random((8, 16), np.float32)
    view = View.of_texture(gl.make_texture(texels), 12, 5)
    assert_array_equal(copied(view, 60, DataType.FLOAT), texels[:5, :12].ravel())


def test_texture_region_as_input_and_output(gl, rng, copied):
    texels = rng.random((6, 8, 16), np.float32)
    texture, box = gl.make_texture(texels), np.s_[1:4, 2:6, 3:8]
    region = View.of_texture(texture, glu.TextureRegion(x=3, y=2, z=1, width=5, height=4, depth=3))
    assert_array_equal(copied(region, 60, DataType.FLOAT), texels[box].ravel())
    assert not copied(View.of_texture(texture, glu.TextureRegion(width=5, depth=0)), 5, DataType.FLOAT).any()

    glu.BlellochScan(DataType.FLOAT)(gl.array(np.ones(60, np.float32)).view, region)
    texels[box] = np.arange(60).reshape(3, 4, 5)
    assert_array_equal(gl.read_3d_texture(texture), texels.ravel())


def test_transposed(uints, copied):
    columns = View(uints.buffer, 100, 10).transposed()
    assert_array_equal(copied(columns, 1000), uints.data.reshape(10, 100).T.ravel())
    assert_array_equal(copied(columns.transposed(), 1000), uints.data)


def test_through(gl, rng, uints, copied, summed):
    picks, count = gl.array(rng.integers(0, 1000, 60, np.uint32)), gl.array(np.uint32([25]))
    picked = uints.view.through(View(picks.buffer, 12, 5)).at(0)
    assert_array_equal(copied(picked, 60), uints.data[picks.data])
    assert_array_equal(copied(picked.transposed(), 60), uints.data[picks.data.reshape(5, 12).T.ravel()])
    assert summed(picked.counted_by(count.location)) == uints.data[picks.data[:25]].sum()
    counted_first = uints.view.counted_by(count.location).through(picks.view)
    assert summed(counted_first) == uints.data[picks.data[picks.data < 25]].sum()


def test_filter_sees_the_element_at_its_place_in_the_chain(uints, summed):
    triple, small = glu.Mapping(DataType.UINT, DataType.UINT, "3u * x"), glu.Predicate("x < 90u")
    assert summed(uints.view.where(small).mapped(triple)) == 3 * uints.data[uints.data < 90].sum()
    assert summed(uints.view.mapped(triple).where(small)) == 3 * uints.data[uints.data < 30].sum()


def test_ragged_segments_keep_all_that_their_offsets_need(gl, uints):
    offsets = View.counting(6).mapped(glu.Mapping(DataType.UINT, DataType.UINT, "40u * x * x")).at(0)
    segments = glu.Segments.from_offsets(offsets)
    del offsets
    gc.collect()
    # It would take the memory of the first, if that had been freed.
    _other = glu.Mapping(DataType.UINT, DataType.UINT, "0u")
    sums = gl.zeros(5)
    glu.Reduce(DataType.UINT, ReduceOperator.SUM)(uints.view, sums.view, segments)
    assert_array_equal(sums.read(), np.add.reduceat(uints.data, 40 * np.arange(5) ** 2))
