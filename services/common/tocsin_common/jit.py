"""Compiling inner loops with numba, once for each user."""

from collections.abc import Callable
from typing import Any, TypeVar

import numba

from tocsin_common.settings import cache_folder

_Function = TypeVar("_Function", bound=Callable[..., Any])

# By default numba writes beside the source, which an installed package may not allow.
numba.config.CACHE_DIR = numba.config.CACHE_DIR or str(cache_folder() / "numba")


def compiled(function: _Function) -> _Function:
    """The function, compiled on its first call and kept in the user's cache folder. It runs without the GIL."""
    return numba.njit(cache=True, nogil=True, error_model="numpy")(function)


def vectorised(function: _Function) -> _Function:
    """As `compiled`, but free to reorder float arithmetic, so that sums use SIMD. It must meet no NaN or infinity."""
    return numba.njit(cache=True, nogil=True, error_model="numpy", fastmath=True)(function)
