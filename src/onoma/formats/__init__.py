"""Documents from files and to files."""

import gzip
import os
from collections.abc import Iterable, Iterator, Mapping
from contextlib import contextmanager
from dataclasses import fields, replace
from io import BytesIO
from itertools import chain
from pathlib import Path
from typing import Any, BinaryIO, TypeVar, cast

from onoma.document import Document
from onoma.errors import OnomaError, UsageError
from onoma.files import STANDARD, PathLike, atomic, check_output, readable_name
from onoma.formats.folders import files_in
from onoma.formats.losses import watched
from onoma.formats.options import Reading, Writing
from onoma.formats.relabel import relabel
from onoma.formats.sniffing import identified
from onoma.formats.source import Source
from onoma.formats.table import choose, named

__all__ = [
    "Corpus",
    "convert",
    "documents_of",
    "files_in",
    "from_text",
    "read",
    "read_sources",
    "write",
]

Corpus = PathLike | Iterable[PathLike] | Document | Iterable[Document]
"""What a function that needs documents accepts: a file, several, or the documents themselves."""

Options = TypeVar("Options", Reading, Writing)


def options_of(kind: type[Options], given: Mapping[str, Any]) -> Options:
    """A user's keyword arguments, with a wrong one refused in the user's terms."""
    if unknown := sorted(given.keys() - {field.name for field in fields(kind)}):
        call = "read" if kind is Reading else "write"
        raise TypeError(f"{unknown[0]!r} is not a known option; see help(onoma.{call})")
    return kind(**given)


def read(paths: PathLike | Iterable[PathLike], **options: Any) -> Iterator[Document]:
    """Stream the documents of a file or a folder, or of several. `-` is standard input.

    The options are `format`, `encoding`, `lines`, `column`, `sheet`, `font`, `script`, `scheme`,
    `layer`, `annotation`, `tag_names`, `repair` and `map_labels`, which work as the command
    line's flags do.
    """
    reading = options_of(Reading, options)
    return read_sources(sources_of(paths, reading), reading)


def read_sources(sources: Iterable[Source], reading: Reading) -> Iterator[Document]:
    """All that `read` does once it has found its files, for a caller with sources of its own."""
    if reading.format is not None:
        named(reading.format)  # A wrong name is refused now, not at the first document.
    documents = chain.from_iterable(_read(source, reading) for source in sources)
    return relabel(recode(documents, None, reading.script), reading.map_labels)


def sources_of(paths: PathLike | Iterable[PathLike], reading: Reading) -> list[Source]:
    names = [os.fspath(p) for p in ([paths] if isinstance(paths, str | os.PathLike) else paths)]
    many = len(names) > 1 or any(Path(name).is_dir() for name in names)
    return [source for name in names for source in _sources_at(name, reading, many)]


def _sources_at(name: str, reading: Reading, many: bool) -> list[Source]:
    if name == STANDARD:
        return [Source("standard input", None, reading.encoding, many)]
    path = Path(name)
    if not path.exists():
        raise OnomaError("there is no such file; check the path", name)
    files: list[PathLike] = [*files_in(path, reading.format)] if path.is_dir() else [name]
    return [Source(readable_name(file), Path(file), reading.encoding, many) for file in files]


def _read(source: Source, reading: Reading) -> Iterator[Document]:
    with identified(source, reading) as (source, found):
        documents = found.module.read(source, replace(reading, format=found.name))
        yield from recode(documents, None if found.names_fonts else reading.font, None)


def recode(
    documents: Iterable[Document], font: str | None, script: str | None
) -> Iterable[Document]:
    """From a legacy font, or into a script. The tables are loaded only if one is asked for."""
    if not font and not script:
        return documents
    from onoma.formats.recoding import recoded

    return recoded(documents, font, script)


def from_text(text: str, **options: Any) -> Iterator[Document]:
    """The documents of a string, which is plain text unless `format` says otherwise.

    The options are those of `read`.
    """
    reading = options_of(Reading, options)
    if reading.format is not None:
        return read_sources([Source("the text", None, stream=BytesIO(text.encode()))], reading)
    lines = [line.removesuffix("\r") for line in text.removesuffix("\n").split("\n")]
    texts = enumerate(lines if reading.lines else [text], 1)
    documents = [Document(line, id=str(number)) for number, line in texts]
    return iter(recode(documents, reading.font, reading.script))


def documents_of(corpus: Corpus, **options: Any) -> Iterator[Document]:
    """The documents of a `Corpus`. The options are those of `read`."""
    if isinstance(corpus, str | os.PathLike):
        return read(corpus, **options)
    items: Iterator[Any] = iter([corpus] if isinstance(corpus, Document) else corpus)
    first = next(items, None)
    if first is None:
        return iter(())
    if isinstance(first, Document):
        reading = options_of(Reading, options)
        documents = recode(chain([first], items), reading.font, reading.script)
        return relabel(documents, reading.map_labels)
    return read([first, *items], **options)


def write(documents: Iterable[Document] | Document, path: PathLike, **options: Any) -> None:
    """Write documents to a file, whole or not at all. `-` is standard output.

    The options are `format` and `scheme`. With no known extension the format is JSON Lines, and
    `.gz` after the extension compresses the file.
    """
    name, asked = os.fspath(path), options_of(Writing, options)
    target = choose(asked.format, name, "jsonl")
    writing = replace(asked, format=target.name)
    documents = [documents] if isinstance(documents, Document) else documents
    documents = watched(documents, target, writing.audit)
    if hasattr(target.module, "write_files"):
        target.module.write_files(documents, name)
    elif not hasattr(target.module, "write"):
        raise UsageError(f"{target.name} can be read but not written; try .html or .xlsx", name)
    else:
        with created(path) as out:
            target.module.write(documents, out, writing)


@contextmanager
def created(path: PathLike) -> Iterator[BinaryIO]:
    """As `atomic`, and compressed if the name ends in `.gz`."""
    with atomic(path) as out:
        if not os.fspath(path).lower().endswith(".gz"):
            yield out
            return
        # No name or time goes into the header, so the same documents give the same bytes.
        with gzip.GzipFile("", "wb", 6, out, mtime=0) as packed:
            yield cast(BinaryIO, packed)


def convert(
    paths: PathLike | Iterable[PathLike],
    output: PathLike,
    *,
    to: str | None = None,
    scheme: str | None = None,
    **options: Any,
) -> None:
    """Write files in another format, and report every column and field that this loses.

    `scheme` is the tag scheme to write. The other options are those of `read`.
    """
    reading = options_of(Reading, options | {"audit": True})
    sources = sources_of(paths, reading)
    if not Path(output).is_dir():  # Only brat can fill a folder, and `write` sees to that.
        check_output(output, [source.path for source in sources])
    write(read_sources(sources, reading), output, format=to, scheme=scheme, audit=True)
