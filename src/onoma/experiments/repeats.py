"""For work that is done many times over on the same data."""

import logging
import warnings
from collections.abc import Iterator
from contextlib import contextmanager

from onoma.errors import OnomaWarning


@contextmanager
def warned_once() -> Iterator[None]:
    """Give only the last warning of each kind, when the block ends, and no news of each epoch."""
    log = logging.getLogger("onoma")
    level = log.level
    log.setLevel(logging.WARNING)
    try:
        with warnings.catch_warnings(record=True) as caught:
            warnings.simplefilter("always", OnomaWarning)
            yield
    finally:
        log.setLevel(level)
    for warning in {_kind(warning): warning for warning in caught}.values():
        warnings.warn(warning.message, stacklevel=3)


def _kind(warning: warnings.WarningMessage) -> object:
    """What it counts, or else the line that gave it."""
    counted = getattr(warning.message, "counted", None)
    return counted.what if counted else (warning.filename, warning.lineno)
