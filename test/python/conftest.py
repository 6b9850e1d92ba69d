import numpy as np
import pytest

from bindings import ModernGL, PyOpenGL


@pytest.fixture(scope="session", params=[ModernGL, PyOpenGL])
def binding(request):
    opened = request.param()
    yield opened
    opened.close()


@pytest.fixture
def gl(binding):
    yield binding
    assert not binding.has_error()


@pytest.fixture
def rng():
    return np.random.default_rng(1)


@pytest.fixture
def uints(gl, rng):
    """A thousand, with many ties."""
    return gl.array(rng.integers(0, 200, 1000, np.uint32))
