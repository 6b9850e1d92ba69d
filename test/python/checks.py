import contextlib
from concurrent.futures import ThreadPoolExecutor

import pytest

import glu_compute as glu


@contextlib.contextmanager
def refused(code, words):
    with pytest.raises(glu.Error, match=words) as caught:
        yield
    assert caught.value.code is code
    assert caught.value.message == str(caught.value)


def on_another_thread(work):
    """No context is current there at first."""
    with ThreadPoolExecutor(1) as pool:
        return pool.submit(work).result()
