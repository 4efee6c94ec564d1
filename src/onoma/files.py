"""Writing a file so that a failure leaves the old one, or none, and never half of one."""

import os
import re
import secrets
import shutil
import sys
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import BinaryIO

from onoma.errors import OnomaError, UsageError

PathLike = str | os.PathLike[str]

STANDARD = "-"
"""The name of standard input and standard output."""

DOCUMENT_NAME = re.compile(
    r"\.(txt|text|md|jsonl?|ndjson|conll|bio|iob2?|bioes|conllup?|ann|ssf|sgml?|muc|csv|tsv|tab"
    r"|xlsx|x?html|htm|docx)(\.gz)?\Z",
    re.IGNORECASE,
)
"""The files that reading a folder takes. A test holds this to the table of formats."""

_BUFFER_BYTES = 1 << 18


def check_output(path: PathLike | None, inputs: Iterable[PathLike | None] = ()) -> None:
    """Refuse, before any work, an output that cannot be written or would replace an input."""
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
        if source.is_dir() and any(map(target.samefile, _documents_in(source))):
            raise UsageError(
                f"this is also an input, as a file of the folder {source}; write outside it",
                str(path),
            )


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


def visible_files(folder: Path) -> Iterator[Path]:
    """Hidden files, and the lock files of Office, are nobody's documents."""
    for parent, folders, names in os.walk(folder, onerror=_fail):
        folders[:] = [name for name in folders if not name.startswith((".", "__MACOSX"))]
        paths = (Path(parent, name) for name in names if not name.startswith((".", "~$")))
        yield from filter(Path.is_file, paths)


def _fail(error: OSError) -> None:
    raise OnomaError(f"cannot be listed ({error.strerror}); check the path", error.filename)


def _documents_in(folder: Path) -> list[Path]:
    """Not a model or a plot beside them. If no name tells, a named format reads every file."""
    files = list(visible_files(folder))
    return [file for file in files if DOCUMENT_NAME.search(file.name)] or files


def _is_device(path: Path) -> bool:
    """Pipes and the like are written through, because replacing one would destroy it."""
    return path.exists() and not path.is_file()
