"""A project's finished work as documents. Text that nobody has read is never passed off as such."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import groupby
from sqlite3 import Row
from typing import Any

import orjson

from onoma.annotation.project import Database, Project
from onoma.annotation.sentences import as_document, unpack
from onoma.document import Document, Span
from onoma.errors import OnomaError, warn
from onoma.files import PathLike, check_output
from onoma.formats import write
from onoma.formats.options import LabelMap
from onoma.formats.records import from_record
from onoma.formats.relabel import relabel

_AGREED = "SELECT *, spans AS said FROM sentences WHERE state = 'finished' ORDER BY id"
_ONE_VIEW = """SELECT sentences.*, answers.spans AS said
    FROM answers JOIN sentences ON id = sentence
    WHERE annotator = ? AND role != 'judge' AND status = 'done' GROUP BY id ORDER BY id"""


def export(
    project: Project,
    path: PathLike,
    annotator: str | None = None,
    *,
    map_labels: LabelMap | str | None = None,
    **writing: Any,
) -> int:
    """Write the agreed labels, or one annotator's own, and return the number of sentences.

    `map_labels` renames labels in the file alone. Other options are those of `write`.
    """
    check_output(path, [project.path])
    with project.reading() as db:
        found = db.execute(_AGREED) if annotator is None else db.execute(_ONE_VIEW, [annotator])
        if not (rows := found.fetchall()):
            whose = "" if annotator is None else f" by {annotator!r}"
            raise OnomaError(f"no sentence is finished{whose} yet, so there is nothing to export")
        write(relabel(_documents(db, rows), map_labels), path, **writing)
        if annotator is None:
            _report_left_out(db)
    return len(rows)


def _report_left_out(db: Database) -> None:
    for what, query in {
        "sentences that annotators differ on left out, until they are settled": (
            "SELECT count(*) FROM sentences WHERE state = 'disputed'"
        ),
        "sentences that are begun but not finished left out": (
            "SELECT count(*) FROM answers WHERE status = 'draft' AND length(spans) > 2"
        ),
    }.items():
        if count := db.execute(query).fetchone()[0]:
            warn(f"{what}: {count:,}")


def _documents(db: Database, rows: Sequence[Row]) -> Iterator[Document]:
    """A document goes out whole if all of it is finished, and else a sentence at a time."""
    for number, group in groupby(rows, lambda row: row["document"]):
        record, first, size = db.execute(
            "SELECT (SELECT record FROM documents WHERE id = :id), min(id), count(*) "
            "FROM sentences WHERE document = :id",
            {"id": number},
        ).fetchone()
        source = from_record(orjson.loads(record))
        sentences = list(group)
        if len(sentences) == size:
            yield _whole(source, sentences)
        else:
            name = number if source.id is None else source.id
            yield from (_part(source, row, name, row["id"] - first + 1) for row in sentences)


def _whole(source: Document, sentences: Sequence[Row]) -> Document:
    """A span that came with the document and still stands keeps its entity and other fields."""
    given = {Span(s.start, s.end, s.label): replace(s, confidence=None) for s in source.spans}
    spans = [
        Span(span.start + row["start"], span.end + row["start"], span.label)
        for row in sentences
        for span in unpack(row["said"])
    ]
    return replace(source, spans=[given.get(span, span) for span in spans])


def _part(source: Document, row: Row, name: str | int, position: int) -> Document:
    meta = {**(source.meta or {}), "document": name, "offset": row["start"]}
    tokens = None if source.tokens is None else as_document(row).tokens
    spans = unpack(row["said"])
    return Document(row["text"], spans, f"{name}#{position}", meta, tokens, extra=source.extra)
