"""The `kernel` decorator: numba, with its cache kept where this user can write."""

import atexit
import hashlib
import logging
import os
import shutil
import tempfile
from collections.abc import Callable
from functools import cache
from pathlib import Path
from typing import Any, TypeVar, cast

import numba
import numpy as np
from numba.core import event

from onoma.unsigned_indices import FromTheStart

F = TypeVar("F", bound=Callable[..., Any])

ZERO: int = np.int64(0)  # type: ignore[assignment]
"""Starts a count that is passed on. For a literal 0, numba would compile the callee twice."""

_BARE: Any = {"_nrt": False, "pipeline_class": FromTheStart}

log = logging.getLogger("onoma")
_config: Any = numba.config  # Its settings are made at run time, so they have no types.


def kernel(function: F) -> F:
    """Compile a function on first use, cache it on disk, and run it without the GIL.

    It must not return a named tuple to Python: numba crashes if Ctrl-C comes as it makes one.
    """
    return _cached(function, _nrt=True)


def tight(function: F) -> F:
    """A kernel that makes no array, and never computes a negative index.

    It neither counts references nor checks an index's sign, which can cost more than its work.
    """
    return _cached(function, **_BARE)


def inline(function: F) -> F:
    """A small step that only kernels call, under the rules of `tight`."""
    options: Any = {"forceinline": True, "no_cpython_wrapper": True, "no_cfunc_wrapper": True}
    return cast(F, numba.njit(error_model="numpy", **options, **_BARE)(function))


def _cached(function: F, **options: Any) -> F:
    # numba reads this setting as it decorates; other libraries' caches stay where they were.
    theirs, _config.CACHE_DIR = _config.CACHE_DIR, _cache_folder()
    try:
        return cast(F, numba.njit(cache=True, nogil=True, error_model="numpy", **options)(function))
    finally:
        _config.CACHE_DIR = theirs


@cache
def _cache_folder() -> str:
    """The first folder that can be written, under a name that follows the kernels' source.

    numba would not notice a change to a kernel that a cached one in another file calls.
    """
    package = Path(__file__).parent
    sources = (path.read_bytes() for path in sorted(package.rglob("*.py")))
    digest = hashlib.sha256(b"".join(code for code in sources if b"onoma.compiled" in code))
    for parent in _cache_parents(package):
        folder = parent / f"kernels-{digest.hexdigest()[:12]}"
        try:
            folder.mkdir(parents=True, exist_ok=True)
            tempfile.TemporaryFile(dir=folder).close()
        except OSError:
            continue
        return str(folder)
    return _private_temporary_folder()


def _cache_parents(package: Path) -> list[Path]:
    home = os.environ.get("XDG_CACHE_HOME") or os.path.expanduser("~/.cache")  # noqa: PTH111
    parents = [_config.CACHE_DIR, package / "__pycache__", Path(home, "onoma")]
    return [Path(parent) for parent in parents if Path(parent).is_absolute()]


def _private_temporary_folder() -> str:
    """A folder for this run alone: a cache is code, so a shared one could not be trusted."""
    folder = tempfile.mkdtemp(prefix="onoma-")
    atexit.register(shutil.rmtree, folder, ignore_errors=True)
    log.info("No cache folder can be written. Set NUMBA_CACHE_DIR to compile only once.")
    return folder


class _Announcer(event.Listener):
    """Explains the pause, once, when a kernel is not in the cache."""

    said = False

    def on_start(self, compiling: Any) -> None:
        if not self.said and compiling.data["dispatcher"].__module__.startswith("onoma."):
            self.said = True
            log.info("First run: compiling for this machine. Later runs start at once.")

    def on_end(self, compiling: Any) -> None:
        pass


event.register("numba:compile", _Announcer())
