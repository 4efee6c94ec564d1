"""How onoma says that something is wrong: one error for a stop, a counted warning for a loss."""

import importlib
import warnings
from collections.abc import Iterator
from contextlib import contextmanager
from types import ModuleType
from typing import NamedTuple, Self


class Place(NamedTuple):
    """Where in the user's files something stands."""

    file: str
    line: int | None = None

    def __str__(self) -> str:
        return self.file if self.line is None else f"{self.file}, line {self.line}"


class OnomaError(Exception):
    """Bad input. The message says where it is, what is wrong, and what to try."""

    def __init__(self, message: str, place: Place | str | None = None) -> None:
        super().__init__(f"{place}: {message}" if place else message)


class UsageError(OnomaError):
    """Options that cannot work, whatever the input holds."""


class Counted(NamedTuple):
    what: str
    times: int
    first: Place | str | None

    def __str__(self) -> str:
        return f"{self.what}: {self.times:,}" + (f" (first at {self.first})" if self.first else "")


class OnomaWarning(UserWarning):
    """Something was dropped, cut or repaired, or a result is likely to mislead."""

    counted: Counted | None = None
    """The parts of the message, if it comes from a `Tally`."""


def warn(message: str | Counted) -> None:
    warning = OnomaWarning(str(message))
    warning.counted = message if isinstance(message, Counted) else None
    warnings.warn(warning, stacklevel=2)


class Tally:
    """Counts losses and repairs by kind, and warns once about each kind when its block ends."""

    def __init__(self) -> None:
        self.counts: dict[str, int] = {}
        self.first: dict[str, Place | str | None] = {}

    def add(self, what: str, place: Place | str | None, count: int = 1) -> None:
        """Record `what` happened, worded as a plural: "overlapping spans left out"."""
        self.counts[what] = self.counts.get(what, 0) + count
        self.first.setdefault(what, place)

    def __enter__(self) -> Self:
        return self

    def __exit__(self, failure: type[BaseException] | None, *_: object) -> None:
        if failure is None:
            for what, count in self.counts.items():
                warn(Counted(what, count, self.first[what]))


def require(module: str, extra: str) -> ModuleType:
    """Import a module that one of onoma's extras installs, or say how to get it."""
    try:
        return importlib.import_module(module)
    except ImportError as error:
        raise OnomaError(
            f"this needs {module}, which could not be imported ({error}). "
            f'In onoma\'s repository, run: pip install ".[{extra}]"'
        ) from None


@contextmanager
def interruptible() -> Iterator[None]:
    """A signal that comes during a kernel is raised as it returns. Undo numba's wrapping of it."""
    try:
        yield
    except SystemError as error:
        cause: BaseException = error
        while isinstance(cause, SystemError) and cause.__cause__:
            cause = cause.__cause__
        if isinstance(cause, KeyboardInterrupt | SystemExit):
            raise cause from None
        raise
