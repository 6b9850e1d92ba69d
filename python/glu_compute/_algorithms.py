"""The functors. docs/functors.md has the full contract of each call."""

from typing import SupportsIndex

from . import _c
from ._arguments import MOST_UINT, instance, real, unsigned
from ._c import DataType, Order, ReduceOperator, ScanKind
from ._errors import bad_argument
from ._functor import Config, Functor
from ._glsl import Operator, Predicate, c_operator, c_predicate
from ._views import Location, Segments, View, c_location, c_segments, c_view


def _type(name: str, given: DataType) -> DataType:
    return instance(name, given, DataType)


def _order(descending: bool) -> Order:
    return Order.DESCENDING if descending else Order.ASCENDING


def _sort_options(descending: bool, begin_bit: SupportsIndex, end_bit: SupportsIndex | None) -> _c.glu_sort_options:
    begin = unsigned("begin_bit", begin_bit, MOST_UINT)
    end = 0 if end_bit is None else unsigned("end_bit", end_bit, MOST_UINT)
    if end_bit == 0:  # C would take it for all of the key.
        if begin != 0:
            raise bad_argument(f"begin_bit is {begin}, which is past an end_bit of 0")
        begin = end = 1  # Another empty range.
    return _c.glu_sort_options(_order(descending), begin, end)


def _segments_or(name: str, location: Location | Segments | None, segments: Segments | None) -> _c.glu_segments | None:
    """For a call that takes a location or segments. As in C++, the segments may stand in the location's place."""
    if segments is None:
        return c_segments(location) if isinstance(location, Segments) else None
    if location is not None:
        raise TypeError(f"this call takes {name} or segments, not both")
    return c_segments(segments)


class RadixSort(Functor):
    """A stable sort. It compares bits [begin_bit, end_bit) of each key's order-preserving unsigned form."""

    def __init__(
        self, key: DataType = DataType.UINT, value: DataType = DataType.UINT, config: Config | None = None
    ) -> None:
        super().__init__(_c.glu_sort_create, config, _type("key", key), _type("value", value))

    def __call__(
        self,
        keys: View,
        values: View | Segments | None = None,
        segments: Segments | None = None,
        *,
        descending: bool = False,
        begin_bit: SupportsIndex = 0,
        end_bit: SupportsIndex | None = None,
    ) -> None:
        """In place: keys `2 1 2 0` become `0 1 2 2`, and the optional values `a b c d` become `d b a c`."""
        if segments is None and isinstance(values, Segments):
            values, segments = None, values
        views = c_view("keys", keys), None if values is None else c_view("values", values)
        options = _sort_options(descending, begin_bit, end_bit)
        if segments is None:
            self._call(_c.glu_sort, *views, options)
        else:
            self._call(_c.glu_sort_segments, *views, c_segments(segments), options)

    def indices(
        self,
        keys: View,
        out: View,
        count: Location | Segments | None = None,
        *,
        segments: Segments | None = None,
        descending: bool = False,
        begin_bit: SupportsIndex = 0,
        end_bit: SupportsIndex | None = None,
    ) -> None:
        """Keys `2 1 2 0` give the uints `3 1 0 2`. With `count`, the keys may have a filter; it gets their number."""
        views = c_view("keys", keys), c_view("out", out)
        options = _sort_options(descending, begin_bit, end_bit)
        if parts := _segments_or("count", count, segments):
            self._call(_c.glu_sort_indices_segments, *views, parts, options)
        elif count is None:
            self._call(_c.glu_sort_indices, *views, options)
        else:
            self._call(_c.glu_sort_indices_filtered, *views, c_location("count", count), options)


class Reduce(Functor):
    def __init__(self, type: DataType, op: Operator | ReduceOperator, config: Config | None = None) -> None:
        super().__init__(_c.glu_reduce_create, config, _type("type", type), c_operator(op))

    def __call__(self, in_: View, out: Location | View, segments: Segments | None = None) -> None:
        """The sum of `7 0 2 5` is `14`. With segments, `out` is a view with an element for each."""
        if segments is None:
            self._call(_c.glu_reduce, c_view("in_", in_), c_location("out", out))
        else:
            self._call(_c.glu_reduce_segments, c_view("in_", in_), c_view("out", out), c_segments(segments))


class BlellochScan(Functor):
    def __init__(
        self,
        type: DataType,
        op: Operator | ReduceOperator = ReduceOperator.SUM,
        kind: ScanKind = ScanKind.EXCLUSIVE,
        config: Config | None = None,
    ) -> None:
        kind = instance("kind", kind, ScanKind)
        super().__init__(_c.glu_scan_create, config, _type("type", type), c_operator(op), kind)

    def __call__(
        self, in_: View, out: View, total: Location | Segments | None = None, *, segments: Segments | None = None
    ) -> None:
        """`7 0 2 5` gives `0 7 7 9`, and a total of 14. `out` may be the same view as `in_`."""
        views = c_view("in_", in_), c_view("out", out)
        if parts := _segments_or("total", total, segments):
            self._call(_c.glu_scan_segments, *views, parts)
        else:
            self._call(_c.glu_scan, *views, None if total is None else c_location("total", total))


class CountIf(Functor):
    def __init__(self, type: DataType, predicate: Predicate, config: Config | None = None) -> None:
        super().__init__(_c.glu_count_if_create, config, _type("type", type), *c_predicate(predicate))

    def __call__(self, in_: View, count: Location | View, segments: Segments | None = None) -> None:
        """`7 0 2 5` with `x > 2` gives `2`. With segments, `count` is a view with a uint for each."""
        if segments is None:
            self._call(_c.glu_count_if, c_view("in_", in_), c_location("count", count))
        else:
            self._call(_c.glu_count_if_segments, c_view("in_", in_), c_view("count", count), c_segments(segments))


class Compact(Functor):
    """`count` gets the number of matches, even if `out` is too short for them all."""

    def __init__(self, type: DataType, predicate: Predicate, config: Config | None = None) -> None:
        super().__init__(_c.glu_compact_create, config, _type("type", type), *c_predicate(predicate))

    def __call__(self, in_: View, out: View, count: Location) -> None:
        """`7 0 2 5` with `x > 2` gives `7 5`."""
        self._call(_c.glu_compact, c_view("in_", in_), c_view("out", out), c_location("count", count))

    def indices(self, in_: View, out: View, count: Location) -> None:
        """`7 0 2 5` with `x > 2` gives the uints `0 3`."""
        self._call(_c.glu_compact_indices, c_view("in_", in_), c_view("out", out), c_location("count", count))

    def partition(self, in_: View, out: View, count: Location) -> None:
        """`7 0 2 5` with `x > 2` gives `7 5 0 2`: the matches, and then the rest."""
        self._call(_c.glu_compact_partition, c_view("in_", in_), c_view("out", out), c_location("count", count))

    def records(self, keys: View, in_: View, out: View, record_bytes: SupportsIndex, count: Location) -> None:
        """Keeps record i of `in_` where key i matches. The keys may be a field of `in_`, and `out` may be `in_`."""
        views = c_view("keys", keys), c_view("in_", in_), c_view("out", out)
        self._call(_c.glu_compact_records, *views, unsigned("record_bytes", record_bytes), c_location("count", count))


class Copy(Functor):
    def __init__(self, type: DataType | SupportsIndex, config: Config | None = None) -> None:
        """In place of a type, it takes the bytes of a record, which are a multiple of 4."""
        if isinstance(type, DataType):
            super().__init__(_c.glu_copy_create, config, type)
        else:
            element_bytes = unsigned("type", type, expected="a glu_compute.DataType or a number of bytes")
            super().__init__(_c.glu_copy_create_for_records, config, element_bytes)

    def __call__(self, in_: View, out: View) -> None:
        """`out[i] = in_[i]`, between any two layouts."""
        self._call(_c.glu_copy, c_view("in_", in_), c_view("out", out))

    def gather(self, in_: View, indices: View, out: View) -> None:
        """`out[i] = in_[indices[i]]`. An index out of range gives zeros."""
        self._call(_c.glu_copy_gather, c_view("in_", in_), c_view("indices", indices), c_view("out", out))

    def scatter(self, in_: View, indices: View, out: View) -> None:
        """`out[indices[i]] = in_[i]`. An index out of range is dropped."""
        self._call(_c.glu_copy_scatter, c_view("in_", in_), c_view("indices", indices), c_view("out", out))

    def append(self, in_: View, out: View, count: Location) -> None:
        """Copies `in_` to `out` from element `count` on, as far as it fits, and adds the number copied to `count`."""
        self._call(_c.glu_copy_append, c_view("in_", in_), c_view("out", out), c_location("count", count))


class ReduceByKey(Functor):
    """Works on runs of adjacent equal keys. `count` gets the number of runs."""

    def __init__(
        self, key: DataType, value: DataType, op: Operator | ReduceOperator, config: Config | None = None
    ) -> None:
        super().__init__(_c.glu_reduce_by_key_create, config, _type("key", key), _type("value", value), c_operator(op))

    def __call__(self, keys: View, values: View, out_keys: View, out_values: View, count: Location) -> None:
        """Keys `4 4 9 4` and values `1 2 3 4` give keys `4 9 4` and the sums `3 3 4`."""
        inputs = c_view("keys", keys), c_view("values", values)
        outputs = c_view("out_keys", out_keys), c_view("out_values", out_values)
        self._call(_c.glu_reduce_by_key, *inputs, *outputs, c_location("count", count))

    def unique(self, keys: View, out_keys: View, count: Location) -> None:
        """Only the keys and the count."""
        views = c_view("keys", keys), c_view("out_keys", out_keys)
        self._call(_c.glu_reduce_by_key_unique, *views, c_location("count", count))

    def count_runs(self, keys: View, count: Location) -> None:
        """Only the count."""
        self._call(_c.glu_reduce_by_key_count_runs, c_view("keys", keys), c_location("count", count))


class Histogram(Functor):
    def __init__(self, type: DataType, config: Config | None = None) -> None:
        super().__init__(_c.glu_histogram_create, config, _type("type", type))

    def __call__(self, in_: View, counts: View, low: float | None = None, high: float | None = None) -> None:
        """`counts` has a uint for each of the even bins from `low` to `high`. Without them, an integer is its bin."""
        views = c_view("in_", in_), c_view("counts", counts)
        if low is None and high is None:
            self._call(_c.glu_histogram, *views)
        else:
            self._call(_c.glu_histogram_range, *views, real("low", low), real("high", high))


class TopK(Functor):
    def __init__(self, key: DataType, config: Config | None = None) -> None:
        super().__init__(_c.glu_top_k_create, config, _type("key", key))

    def indices(self, keys: View, out: View, segments: Segments | None = None, *, descending: bool = False) -> None:
        """The start of the sorted order, as much as `out` holds. Each segment gets an equal share of `out`."""
        views = c_view("keys", keys), c_view("out", out)
        if segments is None:
            self._call(_c.glu_top_k_indices, *views, _order(descending))
        else:
            self._call(_c.glu_top_k_indices_segments, *views, c_segments(segments), _order(descending))

    def quantile(self, keys: View, q: float, out: Location) -> None:
        """The key of rank `floor(q * (n - 1))` among the n that are not NaN."""
        self._call(_c.glu_top_k_quantile, c_view("keys", keys), real("q", q), c_location("out", out))


class Search(Functor):
    def __init__(self, key: DataType, config: Config | None = None) -> None:
        super().__init__(_c.glu_search_create, config, _type("key", key))

    def lower_bound(self, sorted: View, queries: View, out: View) -> None:
        """How many keys are less than each query: among `1 3 3 7`, the queries `3 9` give the uints `1 4`."""
        self._call(_c.glu_search_lower_bound, c_view("sorted", sorted), c_view("queries", queries), c_view("out", out))

    def upper_bound(self, sorted: View, queries: View, out: View) -> None:
        """How many are less or equal: the same gives `3 4`."""
        self._call(_c.glu_search_upper_bound, c_view("sorted", sorted), c_view("queries", queries), c_view("out", out))
