"""Every call of every functor, against NumPy."""

import numpy as np
import pytest
from numpy.testing import assert_array_equal

import glu_compute as glu
from glu_compute import DataType, ReduceOperator

HUNDREDS = glu.Segments.of_size(100)
ROW_STARTS = np.arange(0, 1000, 100)[:, None]
ODD = glu.Predicate("x % divisor == 1u", "const uint divisor = 2u;")


def stable_order(keys):
    return np.argsort(keys, kind="stable")


def test_sort_keys(gl, rng):
    keys = gl.array(rng.normal(size=1000))
    glu.RadixSort(DataType.DOUBLE)(keys.view)
    assert_array_equal(keys.read(), np.sort(keys.data))


def test_sort_pairs_descending(gl, rng, uints):
    values = gl.array(rng.random((1000, 2), np.float32))
    glu.RadixSort(DataType.UINT, DataType.VEC2)(uints.view, values.view, descending=True)
    order = stable_order(~uints.data)
    assert_array_equal(uints.read(), uints.data[order])
    assert_array_equal(values.read(), values.data[order])


@pytest.mark.parametrize(
    ("bits", "mask"), [({"begin_bit": 2, "end_bit": 5}, 0b11100), ({"begin_bit": 4}, 0xF0), ({"end_bit": 0}, 0)]
)
def test_sort_by_some_bits(uints, bits, mask):
    glu.RadixSort()(uints.view, **bits)
    assert_array_equal(uints.read(), uints.data[stable_order(uints.data & mask)])


def test_sort_segments(gl, uints):
    keys, values = gl.array(uints.data), gl.array(np.arange(1000, dtype=np.uint32))
    sort = glu.RadixSort()
    sort(uints.view, HUNDREDS)
    sort(keys.view, values.view, HUNDREDS)
    rows = uints.data.reshape(10, 100)
    assert_array_equal(uints.read(), np.sort(rows).ravel())
    assert_array_equal(values.read(), (stable_order(rows) + ROW_STARTS).ravel())


def test_sort_indices(gl, uints):
    sort, out, count = glu.RadixSort(), gl.zeros(1000), gl.zeros(1)
    order = stable_order(uints.data)
    sort.indices(uints.view, out.view)
    assert_array_equal(out.read(), order)

    sort.indices(uints.view.where(ODD), out.view, count.location)
    assert_array_equal(out.read()[: count.read()[0]], order[uints.data[order] % 2 == 1])

    rows = uints.data.reshape(10, 100)
    sort.indices(uints.view, out.view, HUNDREDS)
    assert_array_equal(out.read(), (stable_order(rows) + ROW_STARTS).ravel())
    sort.indices(uints.view, out.view, segments=HUNDREDS, descending=True)
    assert_array_equal(out.read(), (stable_order(~rows) + ROW_STARTS).ravel())


@pytest.mark.parametrize(
    ("op", "fold"),
    [
        (ReduceOperator.SUM, np.add),
        (ReduceOperator.MAX, np.maximum),
        (glu.Operator("both(a, b)", "0u", "uint both(uint a, uint b) { return a ^ b; }"), np.bitwise_xor),
    ],
)
def test_reduce(gl, uints, op, fold):
    reduce, out = glu.Reduce(DataType.UINT, op), gl.zeros(11)
    reduce(uints.view, glu.View(out.buffer, 10), HUNDREDS)
    reduce(uints.view, glu.Location(out.buffer, 40))
    assert_array_equal(out.read(), [*fold.reduce(uints.data.reshape(10, 100), axis=1), fold.reduce(uints.data)])


def test_scan(gl, uints):
    scan, out, total = glu.BlellochScan(DataType.UINT), gl.zeros(1000), gl.zeros(1)
    scan(uints.view, out.view, total.location)
    assert_array_equal(out.read(), np.cumsum(uints.data) - uints.data)
    assert total.read() == uints.data.sum()

    scan(uints.view, out.view, HUNDREDS)
    assert_array_equal(out.read(), np.cumsum(uints.data.reshape(10, 100), axis=1).ravel() - uints.data)


def test_inclusive_scan_in_place(uints):
    glu.BlellochScan(DataType.UINT, ReduceOperator.MIN, glu.ScanKind.INCLUSIVE)(uints.view, uints.view)
    assert_array_equal(uints.read(), np.minimum.accumulate(uints.data))


def test_count_if(gl, uints):
    count_if, count, counts = glu.CountIf(DataType.UINT, ODD), gl.zeros(1), gl.zeros(10)
    count_if(uints.view, count.location)
    count_if(uints.view, counts.view, HUNDREDS)
    assert count.read() == np.sum(uints.data % 2)
    assert_array_equal(counts.read(), np.sum(uints.data.reshape(10, 100) % 2, axis=1))


def test_compact(gl, uints):
    compact, is_odd = glu.Compact(DataType.UINT, ODD), uints.data % 2 == 1
    for call, expected in (
        (compact, uints.data[is_odd]),
        (compact.indices, np.flatnonzero(is_odd)),
        (compact.partition, uints.data[stable_order(~is_odd)]),
    ):
        out, count = gl.zeros(1000), gl.zeros(1)
        call(uints.view, out.view, count.location)
        assert count.read() == is_odd.sum()
        assert_array_equal(out.read(), np.pad(expected, (0, 1000 - len(expected))))


@pytest.mark.parametrize(("element", "words"), [(DataType.VEC4, 4), (20, 5)])
def test_copy(gl, rng, element, words):
    copy, source = glu.Copy(element), gl.array(rng.random((300, words), np.float32))
    indices, out = gl.array(rng.permutation(300).astype(np.uint32)), gl.zeros((300, words), np.float32)
    copy(source.view, out.view)
    assert_array_equal(out.read(), source.data)
    copy.gather(source.view, indices.view, out.view)
    assert_array_equal(out.read(), source.data[indices.data])
    copy.scatter(source.view, indices.view, out.view)
    assert_array_equal(out.read()[indices.data], source.data)


def test_pool_drops_records_and_appends_others(gl, rng):
    pool, newborn = (gl.array(rng.integers(0, 200, (rows, 5), np.uint32)) for rows in (300, 20))
    alive = gl.array(np.uint32([250]))
    keys = pool.view.at(8).strided(20).counted_by(alive.location)
    glu.Compact(DataType.UINT, ODD).records(keys, pool.view, pool.view, 20, alive.location)
    glu.Copy(20).append(newborn.view, pool.view, alive.location)
    before = pool.data[:250]
    assert_array_equal(pool.read()[: alive.read()[0]], np.concatenate([before[before[:, 2] % 2 == 1], newborn.data]))


def test_reduce_by_key(gl, rng, uints):
    keys = gl.array(np.sort(rng.integers(-40, 40, 1000, np.int32)))
    unique, starts = np.unique(keys.data, return_index=True)
    by_key, counts = glu.ReduceByKey(DataType.INT, DataType.UINT, ReduceOperator.SUM), gl.zeros(3)
    out_keys, only_keys, sums = gl.zeros(len(unique), np.int32), gl.zeros(len(unique), np.int32), gl.zeros(len(unique))
    by_key(keys.view, uints.view, out_keys.view, sums.view, counts.location)
    by_key.unique(keys.view, only_keys.view, glu.Location(counts.buffer, 4))
    by_key.count_runs(keys.view, glu.Location(counts.buffer, 8))
    assert_array_equal(out_keys.read(), unique)
    assert_array_equal(only_keys.read(), unique)
    assert_array_equal(sums.read(), np.add.reduceat(uints.data, starts))
    assert_array_equal(counts.read(), [len(unique)] * 3)


def test_histogram(gl, rng, uints):
    counts, floats = gl.zeros(64), gl.array(rng.normal(size=1000).astype(np.float32))
    glu.Histogram(DataType.UINT)(uints.view, counts.view)
    assert_array_equal(counts.read(), np.bincount(uints.data)[:64])
    glu.Histogram(DataType.FLOAT)(floats.view, counts.view, -1, np.float32(3))
    assert_array_equal(counts.read(), np.histogram(floats.data, 64, (-1, 3))[0])


def test_top_k(gl, uints):
    top, out = glu.TopK(DataType.UINT), gl.zeros(10)
    top.indices(uints.view, out.view, descending=True)
    assert_array_equal(out.read(), stable_order(~uints.data)[:10])
    top.indices(uints.view, out.view, HUNDREDS)
    assert_array_equal(out.read(), uints.data.reshape(10, 100).argmin(axis=1) + ROW_STARTS.ravel())
    top.quantile(uints.view, 0.25, out.location)
    assert out.read()[0] == np.quantile(uints.data, 0.25, method="lower")


def test_search(gl, uints):
    search, keys, out = glu.Search(DataType.UINT), gl.array(np.sort(uints.data[:300])), gl.zeros(1000)
    for call, side in ((search.lower_bound, "left"), (search.upper_bound, "right")):
        call(keys.view, uints.view, out.view)
        assert_array_equal(out.read(), np.searchsorted(keys.data, uints.data, side))
