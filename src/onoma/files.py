"""Writing a file so that a failure leaves the old one, or none, and never half of one."""

import os
import secrets
import shutil
import sys
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import BinaryIO

from onoma.errors import UsageError

PathLike = str | os.PathLike[str]

STANDARD = "-"
"""The name of standard input and standard output."""

_BUFFER_BYTES = 1 << 18


def check_output(path: PathLike | None, inputs: Iterable[PathLike | None] = ()) -> None:
    """Refuse, before any work, an output that cannot be written or would replace an input.

    Inputs that may be folders need `formats.folders.check_apart`.
    """
    if path is None or path == STANDARD:
        return
    target = Path(path)
    if target.is_dir() or os.fspath(path).endswith(("/", os.sep)):
        raise UsageError("this is a folder; name a file to write", str(path))
    if not target.parent.is_dir():
        raise UsageError(f"the folder {target.parent} does not exist; make it first", str(path))
    if _is_device(target):
        return
    if not os.access(target.resolve().parent, os.W_OK):
        raise UsageError("its folder is read-only; write somewhere else", str(path))
    for source in map(Path, filter(None, inputs)) if target.exists() else ():
        if source.exists() and target.samefile(source):
            raise UsageError("this is also an input; write to another file", str(path))


@contextmanager
def atomic(path: PathLike) -> Iterator[BinaryIO]:
    """Open `path` for bytes that appear there only if the block ends well."""
    check_output(path)
    if path == STANDARD:
        yield sys.stdout.buffer
        sys.stdout.buffer.flush()
    elif _is_device(Path(path)):
        with Path(path).open("wb") as stream:
            yield stream
    else:
        target = Path(path).resolve()
        draft = target.with_name(f".onoma-{secrets.token_hex(6)}.part")
        try:
            with draft.open("xb", _BUFFER_BYTES) as stream:
                if target.exists():
                    shutil.copymode(target, draft)
                yield stream
                stream.flush()
                os.fsync(stream.fileno())
            draft.replace(target)
        finally:
            draft.unlink(missing_ok=True)


def readable_name(path: PathLike) -> str:
    """A path as valid text, for an id or a message, whatever its bytes and the locale are."""
    return os.fsencode(path).decode(errors="backslashreplace")


def _is_device(path: Path) -> bool:
    """Pipes and the like are written through, because replacing one would destroy it."""
    return path.exists() and not path.is_file()
