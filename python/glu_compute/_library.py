"""The C library, which the package carries."""

import ctypes
import sys
from importlib import resources

library = ctypes.CDLL(
    str(resources.files("glu_compute") / ("libglu_c.dll" if sys.platform == "win32" else "libglu_c.so"))
)
