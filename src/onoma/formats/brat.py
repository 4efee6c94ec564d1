"""brat: the text in a .txt, and its annotations in the .ann beside it."""

import re
import secrets
import shutil
from collections.abc import Iterable, Iterator
from dataclasses import replace
from itertools import pairwise
from pathlib import Path

from onoma.document import Document, Span
from onoma.errors import OnomaError, Place, Tally, UsageError
from onoma.files import STANDARD, atomic, check_output
from onoma.formats.claims import Claims
from onoma.formats.options import Reading
from onoma.formats.sentences import as_one
from onoma.formats.source import Source

_NOT_NAMES = {
    "R": "relations left out",
    "*": "relations left out",
    "E": "events left out (their triggers are read as spans, which --map-labels can drop)",
    "A": "attributes left out",
    "M": "attributes left out",
    "N": "normalisations left out",
    "#": "notes left out",
}
_TEXT_BOUND = re.compile(
    r"T\S*\s+(\S+) (\d{1,12} \d{1,12}(?:;\d{1,12} \d{1,12})*)(?:\s(.*))?", re.S
)
_PIECES = re.compile(r"[^\r\n]+")


def read(source: Source, options: Reading) -> Iterator[Document]:
    text_file, standoff = _beside(source, ".txt"), _beside(source, ".ann")
    text = text_file.text()
    with Tally() as tally:
        claims = Claims(text, standoff.place(), options.repair, tally)
        for number, line in enumerate(standoff.lines() if options.labels else (), 1):
            if line[:1] in _NOT_NAMES:
                tally.add(_NOT_NAMES[line[0]], standoff.place(number))
            elif line.strip():
                _add(line, claims, standoff.place(number), tally)
        yield Document(text, claims.settled(exported=True), text_file.name, place=text_file.place())


def _beside(source: Source, suffix: str) -> Source:
    if source.path is None:
        raise UsageError("brat is a pair of files, so it cannot come from a pipe; name the .ann")
    path = source.path.with_suffix(suffix)
    if not path.is_file():
        raise OnomaError(f"brat needs {path.name} beside it, which is not there", source.name)
    return replace(source, name=str(Path(source.name).with_suffix(suffix)), path=path)


def _add(line: str, claims: Claims, place: Place, tally: Tally) -> None:
    if not (parts := _TEXT_BOUND.fullmatch(line)):
        raise OnomaError("the line is not brat's, such as: T1, a tab, PER 0 4, a tab, Sita", place)
    label, offsets, said = parts.groups()
    pieces = sorted(tuple(map(int, piece.split())) for piece in offsets.split(";"))
    # brat also cuts a name in two where it runs over a line.
    if any(claims.text[end:start].strip() for (_, end), (start, _) in pairwise(pieces)):
        tally.add("discontinuous spans left out", place)
        return
    if any(end == start for (_, end), (start, _) in pairwise(pieces)):
        said = None  # brat puts a space between pieces, which here the text does not have.
    claims.add(pieces[0][0], pieces[-1][1], label, said or None, place)


def write_files(documents: Iterable[Document], name: str) -> None:
    """Write `x.ann` and `x.txt`, or a folder with such a pair for each document."""
    if name == STANDARD:
        raise UsageError("brat is a pair of files; name a .ann or a new folder with -o")
    if name.lower().endswith(".gz"):
        raise UsageError("brat is a pair of files, so it cannot be compressed; leave out .gz", name)
    with Tally() as tally:
        if Path(name).suffix in (".ann", ".txt"):
            check_output(name)
            parts = list(documents)
            whole = as_one(parts, tally, " (name a folder, with --to brat, for a pair each)")
            _write_pair(whole, Path(name), {part.place.file for part in parts if part.place}, tally)
        else:
            _write_folder(documents, Path(name), tally)


def _write_pair(document: Document, path: Path, inputs: set[str], tally: Tally) -> None:
    text_file, standoff = path.with_suffix(".txt"), path.with_suffix(".ann")
    text, lines = document.text.encode(), _standoff(document, tally)
    if text_file.is_file() and text_file.read_bytes() == text:
        with atomic(standoff) as out:
            out.write(lines)
        return
    # The user named one file, so the other must not replace something of theirs.
    check_output(text_file, inputs)
    if text_file.exists() and not standoff.exists():
        raise UsageError("brat's text would replace this file; choose another name", str(text_file))
    with atomic(standoff) as out, atomic(text_file) as text_out:
        out.write(lines)
        text_out.write(text)


def _write_folder(documents: Iterable[Document], folder: Path, tally: Tally) -> None:
    if not folder.exists():
        check_output(folder)
    elif not folder.is_dir() or any(folder.iterdir()):
        raise UsageError("this is not a new or empty folder; choose another name", str(folder))
    target = folder.resolve()
    draft = target.with_name(f".onoma-{secrets.token_hex(6)}.part")
    draft.mkdir()
    try:
        for number, document in enumerate(documents, 1):
            (draft / f"{number:06}.txt").write_bytes(document.text.encode())
            (draft / f"{number:06}.ann").write_bytes(_standoff(document, tally))
        draft.replace(target)
    finally:
        shutil.rmtree(draft, ignore_errors=True)


def _standoff(document: Document, tally: Tally) -> bytes:
    lines: list[str] = []
    for span in document.spans:
        label = re.sub(r"\s", "_", span.label)
        if label != span.label:
            tally.add("labels written with _ for white space", document.where)
        if _PIECES.search(span.text):
            lines.append(f"T{len(lines) + 1}\t{label} {_extent(span)}\n")
        else:
            tally.add("spans of white space alone left out", document.where)
    return "".join(lines).encode()


def _extent(span: Span) -> str:
    pieces = list(_PIECES.finditer(span.text))
    offsets = ";".join(f"{span.start + p.start()} {span.start + p.end()}" for p in pieces)
    return offsets + "\t" + " ".join(piece[0] for piece in pieces)
