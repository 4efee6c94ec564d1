"""Output that grows batch by batch, so that a failure loses no finished work."""

import os
import shutil
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path
from typing import BinaryIO

from onoma.errors import OnomaError, UsageError
from onoma.files import STANDARD, PathLike
from onoma.formats import created

Add = Callable[[Sequence[str]], None]


@contextmanager
def growing(output: PathLike, resume: bool) -> Iterator[tuple[Add, int]]:
    """Give a function that adds lines, and the number that an earlier run finished.

    The lines go to `output.partial`, which becomes `output` when the block ends well.
    """
    if output == STANDARD or (Path(output).exists() and not Path(output).is_file()):
        if resume:
            raise UsageError("--resume needs the file of the earlier run; give it with -o")
        with created(output) as stream:
            yield (lambda lines: _add(stream, lines)), 0
        return
    partial = Path(f"{os.fspath(output)}.partial")
    if not resume and partial.exists() and partial.stat().st_size:
        raise OnomaError(
            "is left from an earlier run. Pass --resume to go on from there, or delete it",
            str(partial),
        )
    done = _whole_lines(partial) if partial.exists() else 0
    try:
        with partial.open("ab") as stream:
            yield (lambda lines: _add(stream, lines)), done
        with partial.open("rb") as finished, created(output) as out:
            shutil.copyfileobj(finished, out)
        partial.unlink()
    except OnomaError as error:
        if done := _whole_lines(partial):
            kept = f"The first {done:,} lines are in {partial}; --resume goes on from there"
            raise OnomaError(f"{error}. {kept}") from None
        raise
    finally:
        if partial.exists() and not partial.stat().st_size:
            partial.unlink()


def _add(stream: BinaryIO, lines: Sequence[str]) -> None:
    stream.write("".join(f"{line}\n" for line in lines).encode())
    stream.flush()


def _whole_lines(partial: Path) -> int:
    """Count them, and drop half a line that a crash left."""
    with partial.open("r+b") as stream:
        sizes = [len(line) for line in stream if line.endswith(b"\n")]
        stream.truncate(sum(sizes))
    return len(sizes)
