"""Lists of names, as `--gazetteer` gives them."""

import os
from collections.abc import Iterable, Iterator, Mapping
from contextlib import contextmanager
from pathlib import Path

from onoma.errors import OnomaError
from onoma.files import PathLike
from onoma.formats.source import Source

Gazetteers = PathLike | Iterable[PathLike] | Mapping[str, Iterable[str]]
"""Files with a name on each line, or the lists themselves by their titles."""


def read_gazetteers(given: Gazetteers) -> dict[str, list[str]]:
    """The names in each list. A file is one list, unless a tab and a list's title follow a name."""
    if isinstance(given, Mapping):
        return {title: list(names) for title, names in given.items()}
    lists: dict[str, list[str]] = {}
    for path in map(Path, [given] if isinstance(given, str | os.PathLike) else given):
        with without_reading_flags("--gazetteer"):
            rows = [line.split("\t") for line in Source(str(path), path).lines() if line.strip()]
        if not rows:
            raise OnomaError("this list is empty; write one name on each line", str(path))
        for name, *rest in rows:
            lists.setdefault((rest and rest[0].strip()) or path.stem, []).append(name.strip())
    return lists


@contextmanager
def without_reading_flags(option: str) -> Iterator[None]:
    """A reader's error may advise a flag, which would apply only to the labelled files."""
    try:
        yield
    except OnomaError as error:
        if "--" not in str(error):
            raise
        advice = f"{option} ignores such flags, so first use `onoma convert` with them"
        raise OnomaError(f"{error}. But {advice}") from None
