"""Prodigy's JSON Lines: spans with their tokens, and the annotator's answer to each record."""

from collections.abc import Iterable, Iterator
from typing import Any, BinaryIO

from onoma.document import Document, Range
from onoma.errors import Place, Tally
from onoma.formats.claims import Claims
from onoma.formats.jsonfile import Record, read_each, with_text, write_lines
from onoma.formats.options import Reading, Writing
from onoma.formats.records import add_span, listed, parts, span_record, to_record, with_extra
from onoma.formats.source import Source
from onoma.text.alignment import align

_ANSWERS = ("accept", "reject", "ignore")
_IN_TOKENS = ("token_start", "token_end")


def read(source: Source, options: Reading) -> Iterator[Document]:
    return read_each(document, source, options)


def fits(record: Record) -> bool:
    if "spans" not in record and isinstance(record.get("label"), list):
        return False  # doccano's layout, which Prodigy's fields have passed through to
    return "_input_hash" in record or record.get("answer") in _ANSWERS


def document(record: Record, place: Place, options: Reading, tally: Tally) -> Document | None:
    text, fields, rest = parts(with_text(record, place, options), place)
    if options.labels and (answer := rest.pop("answer", "accept")) != "accept":
        tally.add(f"records left out, as their answer is {answer!s:.20}", place)
        return None
    tokens = listed(rest.pop("tokens", None), "tokens", place, dict)
    items = listed(rest.pop("spans", None), "spans", place, dict)
    claims = Claims(text, place, options.repair, tally)
    for item in items if options.labels else ():
        if item.get("answer", "accept") != "accept":
            tally.add("spans left out, as they were not accepted", place)
            continue
        kept = {name: value for name, value in item.items() if name not in _IN_TOKENS}
        add_span(claims, {"text": _token_text(item, tokens), **kept})
    spans = claims.settled(exported=True)
    if tokens and (ranges := _ranges(tokens, text)) is None:
        tally.add("records whose tokens were left out, as they do not fit the text", place)
    elif tokens:
        fields["tokens"] = ranges
    return Document(text, spans, **fields, extra=rest or None)


def _token_text(span: Record, tokens: list[Record]) -> Any:
    """A span seldom repeats its text, but a span of one token can be checked by that token's."""
    index = span.get("token_start")
    if type(index) is int and 0 <= index < len(tokens):
        token = tokens[index]
        if (token.get("start"), token.get("end")) == (span.get("start"), span.get("end")):
            return token.get("text")
    return None


def _ranges(tokens: list[Record], text: str) -> list[Range] | None:
    """spaCy makes tokens of spare white space, which are none to us."""
    ranges, reached = [], 0
    for token in tokens:
        start, end = token.get("start"), token.get("end")
        if not (type(start) is int and type(end) is int and reached <= start <= end <= len(text)):
            return None
        word, reached = text[start:end], end
        if token.get("text", word) != word:
            return None
        if word.strip():
            ranges.append((start, end))
    return ranges


def write(documents: Iterable[Document], out: BinaryIO, options: Writing) -> None:
    with Tally() as tally:
        write_lines(documents, out, lambda document: _record(document, tally))


def _record(document: Document, tally: Tally) -> Record:
    given = {(span.start, span.end, span.label): span for span in document.spans}
    tokens: list[Range] = []
    spans = []
    for sentence in align(document, tally):
        for chunk in sentence.chunks:
            span = sentence.span(chunk)
            record = span_record(given.get((span.start, span.end, span.label), span))
            record["text"] = document.text[span.start : span.end]
            record["token_start"] = len(tokens) + chunk.start
            record["token_end"] = len(tokens) + chunk.end - 1
            spans.append(record)
        tokens += sentence.tokens
    text = document.text
    described = [
        {"text": text[a:b], "start": a, "end": b, "id": index, "ws": text[b : b + 1].isspace()}
        for index, (a, b) in enumerate(tokens)
    ]
    whole = to_record(document) | {"tokens": described, "spans": spans}
    return with_extra(whole, {"answer": "accept"})
