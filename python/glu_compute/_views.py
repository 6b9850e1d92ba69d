"""The operands of a call. They are immutable and make no GL call, so they can be kept from frame to frame."""

from __future__ import annotations

import ctypes
import dataclasses
from typing import SupportsIndex, overload

from . import _c
from ._arguments import MOST_INT, Buffer, Texture, buffer_name, instance, texture_name, unsigned
from ._c import ErrorCode, Packing
from ._errors import Error, bad_argument
from ._glsl import Mapping, Predicate


class Location:
    """One value in a buffer, `offset` bytes in. Counts are uints."""

    __slots__ = ("_buffer", "_struct")

    def __init__(self, buffer: Buffer, offset: SupportsIndex = 0) -> None:
        self._struct = _c.glu_location(buffer_name(buffer), unsigned("offset", offset))
        self._buffer = buffer  # ModernGL may delete a buffer whose object is collected.


@dataclasses.dataclass(frozen=True)
class TextureRegion:
    """A box of texels in one level. `z` counts layers, faces or slices."""

    x: int = 0
    y: int = 0
    z: int = 0
    width: int = 0
    height: int = 1
    depth: int = 1
    level: int = 0


class View:
    """A sequence of elements in a buffer: `count` of them, or `height` rows of `width`.

    Element i lies at byte `offset + (i // width) * row_pitch + (i % width) * stride`. Each method returns a new view.
    """

    __slots__ = ("_indices", "_kept", "_struct")
    _indices: View | None  # From through().
    _kept: tuple[object, ...]  # The objects that the struct names or points to.

    @overload
    def __init__(self, buffer: Buffer, count: SupportsIndex) -> None: ...

    @overload
    def __init__(
        self, buffer: Buffer, width: SupportsIndex, height: SupportsIndex, row_pitch: SupportsIndex = 0
    ) -> None: ...

    def __init__(  # type: ignore[misc]
        self,
        buffer: Buffer,
        count: SupportsIndex | None = None,
        height: SupportsIndex | None = None,
        row_pitch: SupportsIndex = 0,
        *,
        width: SupportsIndex | None = None,
    ) -> None:
        self._struct = struct = _c.glu_view(buffer_name(buffer))
        self._kept, self._indices = (buffer,), None
        if width is None and height is None and row_pitch == 0:
            struct.count = unsigned("count", count)
        elif count is None or width is None:
            struct.width = unsigned("width", width if count is None else count)
            struct.height = unsigned("height", height)
            struct.row_pitch = unsigned("row_pitch", row_pitch)
        else:
            raise TypeError("a View takes a count or a width, not both")

    @staticmethod
    def counting(count: SupportsIndex) -> View:
        """The uints 0, 1, 2, ..., which lie in no buffer."""
        return _view_of(_c.glu_view(flags=_c.GLU_VIEW_COUNTING, count=unsigned("count", count)), ())

    @overload
    @staticmethod
    def of_texture(texture: Texture, region: TextureRegion, /) -> View: ...

    @overload
    @staticmethod
    def of_texture(texture: Texture, width: SupportsIndex, height: SupportsIndex, level: SupportsIndex = 0) -> View: ...

    @staticmethod
    def of_texture(
        texture: Texture,
        width: SupportsIndex | TextureRegion,
        height: SupportsIndex | None = None,
        level: SupportsIndex = 0,
    ) -> View:
        """A region of a texture, or the first `width` x `height` texels of one level. The order is x, y and then z."""
        struct = _c.glu_view(texture=texture_name(texture))
        if isinstance(width, TextureRegion) and height is None and level == 0:
            region = width
            struct.x, struct.y, struct.z = unsigned("x", region.x), unsigned("y", region.y), unsigned("z", region.z)
            struct.depth = unsigned("depth", region.depth) or 1
            # C takes a depth of 0 for 1, so an empty region gets no width instead.
            width, height, level = region.width if region.depth else 0, region.height, region.level
        struct.width, struct.height = unsigned("width", width), unsigned("height", height)
        struct.level = unsigned("level", level, MOST_INT)
        return _view_of(struct, (texture,))

    def at(self, offset: SupportsIndex) -> View:
        """The same view with its first element `offset` bytes into the buffer."""
        return self._with("offset", unsigned("offset", offset))

    def strided(self, stride: SupportsIndex) -> View:
        """The same view with `stride` bytes from one element to the next, as for one field of an array of structs."""
        if stride == 0:  # C would take it for the default.
            raise Error(ErrorCode.BAD_LAYOUT, "stride is 0, which is shorter than any element")
        return self._with("stride", unsigned("stride", stride))

    def counted_by(self, count: Location) -> View:
        """The same view with its size as a capacity. The count is read on the GPU, and clamped to the capacity."""
        if self._indices:
            return self._with_indices(self._indices.counted_by(count))
        location = c_location("count", count)
        if location.buffer == 0:  # C would take it for no count.
            raise Error(ErrorCode.NOT_A_BUFFER, "count is in buffer 0, which is not a buffer")
        return self._with("counted_by", location, count)

    def transposed(self) -> View:
        """The same rows or texels in column-major order: element i is at row `i % height` of column `i // height`."""
        if self._indices:
            return self._with_indices(self._indices.transposed())
        return self._with("flags", self._struct.flags ^ _c.GLU_VIEW_TRANSPOSED)

    def through(self, indices: View) -> View:
        """An input whose element i is element `indices[i]` of this view, or zeros if there is no such element.

        The indices are uints, and set the count. After this, `counted_by` and `transposed` apply to them.
        """
        if self._indices or instance("indices", indices, View)._indices:
            raise bad_argument("a view takes one through(), and its indices take none")
        return self._with_indices(indices)

    def packed(self, packing: Packing) -> View:
        """The same view with each component stored as `packing`."""
        return self._with("packing", instance("packing", packing, Packing))

    def mapped(self, mapping: Mapping) -> View:
        """The same view with each element replaced by what `mapping` makes of it."""
        if self._struct.mapping:
            raise bad_argument("a view takes one mapping, and this one has it already")
        return self._with("mapping", instance("mapping", mapping, Mapping)._handle.value, mapping)

    def where(self, predicate: Predicate) -> View:
        """The same view without the elements that fail `predicate`, which sees mapped elements after `mapped`."""
        struct = self._struct
        if struct.filter or struct.filter_mapped:
            raise bad_argument("a view takes one filter, and this one has it already")
        address = instance("predicate", predicate, Predicate)._handle.value
        return self._with("filter_mapped" if struct.mapping else "filter", address, predicate)

    def _with(self, field: str, value: object, kept: object = None) -> View:
        struct = _copy_struct(self._struct)
        setattr(struct, field, value)
        return _view_of(struct, self._kept if kept is None else (*self._kept, kept), self._indices)

    def _with_indices(self, indices: View) -> View:
        view = self._with("through", ctypes.pointer(indices._struct))
        view._indices = indices
        return view


_copy_struct = _c.glu_view.from_buffer_copy


def _view_of(struct: _c.glu_view, kept: tuple[object, ...], indices: View | None = None) -> View:
    view = View.__new__(View)
    view._struct, view._kept, view._indices = struct, kept, indices
    return view


class Segments:
    """Cuts a view into parts that are each taken alone. Make one with `of_size` or `from_offsets`."""

    __slots__ = ("_offsets", "_struct")

    def __init__(self, struct: _c.glu_segments, offsets: View | None) -> None:
        self._struct = struct
        self._offsets = offsets

    @staticmethod
    def of_size(size: SupportsIndex) -> Segments:
        """Segments of `size` elements; the last may be shorter."""
        return Segments(_c.glu_segments(size=unsigned("size", size)), None)

    @staticmethod
    def from_offsets(offsets: View) -> Segments:
        """n segments from n + 1 rising uints on the GPU: segment s is [offsets[s], offsets[s + 1])."""
        return Segments(_c.glu_segments(offsets=ctypes.pointer(c_view("offsets", offsets))), offsets)


def c_view(name: str, given: object) -> _c.glu_view:
    return instance(name, given, View)._struct


def c_location(name: str, given: object) -> _c.glu_location:
    return instance(name, given, Location)._struct


def c_segments(given: object) -> _c.glu_segments:
    return instance("segments", given, Segments)._struct
