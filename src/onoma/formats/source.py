"""An input file as bytes, text or lines. Every reader gets its input from here."""

import codecs
import gzip
import shutil
import sys
import tempfile
import zlib
from collections.abc import Iterator
from contextlib import AbstractContextManager, contextmanager, nullcontext
from dataclasses import dataclass, replace
from functools import partial
from io import BufferedIOBase, BufferedReader, RawIOBase
from pathlib import Path
from typing import Any, cast

import webencodings

from onoma import progress
from onoma.errors import OnomaError, Place, UsageError

MAX_TEXT_BYTES = 64_000_000
"""The most that is held at once as one text: a whole plain file, or one line of any file."""

BLOCK_BYTES = 1 << 18

HEAD_BYTES = 1 << 15
"""How much of a file is looked at to tell its format."""

OLD_OFFICE = b"\xd0\xcf\x11\xe0"
"""How a .doc or .xls starts, and also a newer file that has a password."""


@dataclass(frozen=True)
class Source:
    """`path` is None for standard input. `name` is what messages call it."""

    name: str
    path: Path | None
    encoding: str = "utf-8"
    one_of_many: bool = False
    stream: BufferedIOBase | None = None
    """Read instead of `path`, when that is already open."""

    def place(self, line: int | None = None) -> Place:
        return tuple.__new__(Place, (self.name, line))  # as Place(...), at a third of the cost

    def numbered(self, number: int) -> str:
        """The id of a document that has none of its own."""
        return f"{self.name}:{number}" if self.one_of_many else str(number)

    def size(self) -> int | None:
        """The number of bytes that reading will give, if that is known."""
        return self.path.stat().st_size if self.path and self._on_disk and not self._gz else None

    @property
    def _on_disk(self) -> bool:
        return self.path is not None and self.path.is_file()

    @property
    def _gz(self) -> bool:
        return self.path is not None and self.path.suffix.lower() == ".gz"

    def open(self) -> AbstractContextManager[BufferedIOBase]:
        if self.stream or self.path is None:
            return nullcontext(self.stream or cast(BufferedIOBase, sys.stdin.buffer))
        try:
            return self._unzipped(gzip.GzipFile(self.path)) if self._gz else self.path.open("rb")
        except OSError as error:
            raise OnomaError(
                f"cannot be read ({error.strerror}); check the path", self.name
            ) from None

    @contextmanager
    def _unzipped(self, stream: gzip.GzipFile) -> Iterator[BufferedIOBase]:
        with stream:
            try:
                yield stream
            except (gzip.BadGzipFile, EOFError, zlib.error) as error:
                raise OnomaError(
                    f"is not a whole gzip file ({error}); fetch it again, or rename it", self.name
                ) from None

    @contextmanager
    def peeked(self) -> Iterator[tuple["Source", str]]:
        """This source, still unread, and the start of its text."""
        with self.open() as stream:
            data = stream.readline(HEAD_BYTES)
            # Records on a pipe must flow one by one, so the first is not kept waiting for more.
            if self._on_disk or not data.startswith(b'{"'):
                data += stream.read(HEAD_BYTES)
            head, _ = webencodings.decode(data, _codec(self.encoding))
            if not self._on_disk:
                yield replace(self, stream=BufferedReader(_Rejoined(data, stream))), head
                return
        yield self, head

    @contextmanager
    def rereadable(self) -> Iterator["Source"]:
        """This source for a reader that needs two passes: a pipe is copied to a temporary file."""
        if self._on_disk:
            yield self
            return
        with tempfile.TemporaryDirectory(prefix="onoma-") as folder:
            copy = Path(folder, "input")
            with self.open() as stream, copy.open("wb") as out:
                shutil.copyfileobj(stream, out)
            yield replace(self, path=copy, stream=None)

    def text(self, advice: str = "split it") -> str:
        """All of it, with line ends as they are."""
        too_big = OnomaError(
            f"is over {MAX_TEXT_BYTES // 10**6} MB, too much for one document; {advice}", self.name
        )
        if (self.size() or 0) > MAX_TEXT_BYTES:
            raise too_big
        blocks, total = [], 0
        for block, size in self._blocks():
            blocks.append(block)
            if (total := total + size) > MAX_TEXT_BYTES:
                raise too_big
        return "".join(blocks)

    def lines(self, keep_ends: bool = False) -> Iterator[str]:
        """Each line. Only LF and CRLF end one, or CR in a file that has no LF."""
        pending: list[str] = []
        held, count, end = 0, 0, ""
        for block, size in self._blocks():
            end = end or ("\n" if "\n" in block else "\r" if "\r" in block[:-1] else "")
            first, *rest = block.split(end or "\n")
            pending.append(first)
            if (held := held + size) > MAX_TEXT_BYTES + BLOCK_BYTES:
                raise OnomaError(
                    f"the line is over {MAX_TEXT_BYTES // 10**6} MB; break it into shorter ones",
                    self.place(count + 1),
                )
            if rest:
                lines = ["".join(pending), *rest[:-1]]
                yield from [line + end if keep_ends else line.removesuffix("\r") for line in lines]
                pending, held, count = rest[-1:], 0, count + len(lines)
        if last := "".join(pending):
            yield last.removesuffix("\r")

    def _blocks(self) -> Iterator[tuple[str, int]]:
        """Decoded text, and the bytes that it took. A byte-order mark overrides the encoding."""
        decoder = webencodings.IncrementalDecoder(_codec(self.encoding), errors="strict")
        line = 1
        with self.open() as stream, progress.bar(self.name, self.size()) as advance:
            try:
                for index, data in enumerate(iter(partial(stream.read1, BLOCK_BYTES), b"")):
                    if index == 0:
                        self._refuse_binary(data)
                    block = decoder.decode(data)
                    if "\0" in block:
                        raise OnomaError(
                            "has null bytes, so it is not plain text. If it is UTF-16 without a "
                            "byte-order mark, try --encoding utf-16-le",
                            self.place(line + block.count("\n", 0, block.index("\0"))),
                        )
                    yield block, len(data)
                    line += block.count("\n")
                    advance(len(data))
                yield decoder.decode(b"", final=True), 0
            except UnicodeError as error:
                raise self._undecodable(error, line) from None

    def _undecodable(self, error: UnicodeError, line: int) -> OnomaError:
        given = _codec(self.encoding).name
        if given in ("utf-16", "utf-32") and "BOM" in str(error):
            return OnomaError(
                f"has no byte-order mark; try --encoding {given}-le or {given}-be", self.name
            )
        if not isinstance(error, UnicodeDecodeError):
            return OnomaError(f"is not valid {self.encoding} ({error})", self.name)
        name = self.encoding if error.encoding == "charmap" else error.encoding
        others = "windows-1252 or utf-16-le" if given == "utf-8" else "utf-8"
        return OnomaError(
            f"the byte 0x{error.object[error.start]:02X} is not valid {name}. "
            f"Name the file's encoding with --encoding, such as {others}",
            self.place(line + error.object.count(b"\n", 0, error.start)),
        )

    def _refuse_binary(self, start: bytes) -> None:
        if start.startswith(b"%PDF-"):
            raise OnomaError("is a PDF; extract its text first, as with pdftotext", self.place(1))
        if start.startswith(OLD_OFFICE):
            raise OnomaError("is an old Office file; save it as .docx or .xlsx", self.place(1))
        if start.startswith(b"{\\rtf"):
            raise OnomaError("is RTF; save it as .docx or as plain text", self.place(1))
        if start.startswith((b"PK\3\4", b"\x1f\x8b")):
            raise OnomaError(
                "is an archive or an office file, not text; unpack it, save it as text, "
                "or name its format with --from",
                self.place(1),
            )


class _Rejoined(RawIOBase):
    """A pipe with the bytes that were taken from it put back in front."""

    def __init__(self, taken: bytes, rest: BufferedIOBase) -> None:
        self._taken, self._rest = taken, rest

    def readable(self) -> bool:
        return True

    def readinto(self, buffer: Any) -> int:
        data = self._taken[: len(buffer)] or self._rest.read1(len(buffer))
        self._taken = self._taken[len(data) :]
        buffer[: len(data)] = data
        return len(data)


def _codec(name: str) -> webencodings.Encoding:
    try:
        "".encode(name, "replace")  # refuses "zip", "idna" and the like, which are not for text
        codec = codecs.lookup(name)
    except (LookupError, UnicodeError):
        raise UsageError(f"--encoding {name} is not known; try utf-8 or windows-1252") from None
    return webencodings.Encoding(codec.name, codec)
