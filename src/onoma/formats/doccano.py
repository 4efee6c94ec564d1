"""doccano's JSON Lines, in each of the layouts that its versions export."""

from collections.abc import Iterable, Iterator
from typing import Any, BinaryIO

from onoma.document import Document
from onoma.errors import OnomaError, Place, Tally
from onoma.formats.claims import Claims
from onoma.formats.jsonfile import Record, read_each, with_text, write_lines
from onoma.formats.options import Reading, Writing
from onoma.formats.records import listed, parts, with_extra
from onoma.formats.source import Source

_SPAN_LISTS = ("entities", "label", "labels", "annotations")


def read(source: Source, options: Reading) -> Iterator[Document]:
    return read_each(document, source, options)


def fits(record: Record) -> bool:
    return "spans" not in record and any(_lists_spans(record.get(name)) for name in _SPAN_LISTS)


def _lists_spans(value: object) -> bool:
    """The same fields hold a whole text's classes in other kinds of project."""
    return isinstance(value, list) and all(
        (isinstance(item, list) and len(item) >= 3)
        or (isinstance(item, dict) and ("start_offset" in item or "start" in item))
        for item in value[:1]
    )


def document(record: Record, place: Place, options: Reading, tally: Tally) -> Document:
    if "text" not in record and isinstance(record.get("data"), str):
        record = {("text" if name == "data" else name): value for name, value in record.items()}
    text, fields, rest = parts(with_text(record, place, options), place)
    lists = [rest.pop(name) for name in _SPAN_LISTS if _lists_spans(rest.get(name))]
    relations = listed(rest.pop("relations", None), "relations", place)
    claims = Claims(text, place, options.repair, tally)
    if options.labels:
        for items in lists:
            for item in items:
                claims.add(*_claim(item, place))
    if relations:  # They point at the ids of spans, which are not kept.
        tally.add("relations left out", place, len(relations))
    return Document(text, claims.settled(exported=True), **fields, extra=rest or None)


def _claim(item: object, place: Place) -> list[Any]:
    if isinstance(item, list) and len(item) >= 3:
        start, end, label, said = *item[:3], None
    elif isinstance(item, dict):
        start, end = (item.get(f"{edge}_offset", item.get(edge)) for edge in ("start", "end"))
        label, said = item.get("label", item.get("type")), item.get("text")
    else:
        raise OnomaError(f"a span must be [start, end, label], not {item!r:.80}", place)
    # Early versions export the number of a label, and not its name.
    return [start, end, str(label) if type(label) is int else label, said]


def write(documents: Iterable[Document], out: BinaryIO, options: Writing) -> None:
    write_lines(documents, out, _record)


def _record(document: Document) -> Record:
    record = {
        "id": document.id,
        "text": document.text,
        "label": [[span.start, span.end, span.label] for span in document.spans],
        "meta": document.meta,
    }
    given = {name: value for name, value in record.items() if value is not None}
    return with_extra(given, document.extra or {})
