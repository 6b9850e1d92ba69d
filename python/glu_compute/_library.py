"""The C library, which the wheel carries beside this file."""

import ctypes
import sys
from pathlib import Path

library = ctypes.CDLL(str(Path(__file__).with_name("libglu_c.dll" if sys.platform == "win32" else "libglu_c.so")))
