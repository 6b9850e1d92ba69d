"""Sort, scan, reduce and compact for OpenGL compute, on your own buffers and textures.

    import glu_compute as glu

    sort = glu.RadixSort(glu.DataType.FLOAT)
    sort(glu.View(keys, count), glu.View(values, count))

A buffer or texture is a GL name or a ModernGL object. Calls run in the current context, and never wait for the GPU.
A refused call raises `Error`. docs/c.md lists what differs from the C++ library.
"""

from ._algorithms import BlellochScan, Compact, Copy, CountIf, Histogram, RadixSort, Reduce, ReduceByKey, Search, TopK
from ._c import DataType, ErrorCode, Packing, Readiness, ReduceOperator, ScanKind
from ._errors import Error
from ._functor import Config, Functor, Path
from ._gl import load_gl
from ._glsl import Mapping, Operator, Predicate
from ._rehearsals import rehearse, rehearse_async, release_pooled_programs
from ._views import Location, Segments, TextureRegion, View

__all__ = [
    "BlellochScan",
    "Compact",
    "Config",
    "Copy",
    "CountIf",
    "DataType",
    "Error",
    "ErrorCode",
    "Functor",
    "Histogram",
    "Location",
    "Mapping",
    "Operator",
    "Packing",
    "Path",
    "Predicate",
    "RadixSort",
    "Readiness",
    "Reduce",
    "ReduceByKey",
    "ReduceOperator",
    "ScanKind",
    "Search",
    "Segments",
    "TextureRegion",
    "TopK",
    "View",
    "load_gl",
    "rehearse",
    "rehearse_async",
    "release_pooled_programs",
]
