"""Documents from sentences and back, for the formats that are written a sentence at a time."""

import re
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import replace
from itertools import accumulate, count
from typing import Any, NamedTuple

from onoma.document import Document, Range, Span
from onoma.errors import Place, Tally
from onoma.formats.source import Source
from onoma.text.alignment import Chunk, Sentence, align

MAX_SENTENCES_UNDER_ONE_MARK = 1000
"""Tools put one document mark above a whole corpus. Past this size it is only a header."""

BREAKS = re.compile(r"[\t\r\n\0]")
"""What a cell cannot hold, in a format with a token on each line."""


class Mark(NamedTuple):
    """The start of a document."""

    id: str | None


class Piece(NamedTuple):
    """A sentence, and the white space after it if the file says what that is."""

    sentence: Document
    gap: str | None = None


def grouped(items: Iterable[Mark | Piece], source: Source) -> Iterator[Document]:
    """A document for each mark, and for each sentence that stands under none."""
    numbers = count(1)
    for name, pieces in _groups(items):
        number = next(numbers)
        gaps = ["\n" if piece.gap is None else piece.gap for piece in pieces[:-1]]
        yield joined(
            [piece.sentence for piece in pieces],
            [*gaps, pieces[-1].gap or ""],
            id=name or source.numbered(number),
        )


def _groups(items: Iterable[Mark | Piece]) -> Iterator[tuple[str | int | None, list[Piece]]]:
    mark, marks = None, 0
    held: list[Piece] = []
    for item in items:
        if isinstance(item, Mark):
            if mark and held:
                yield mark.id, held
            mark, marks, held = item, marks + 1, []
        elif mark:
            held.append(item)
        else:
            yield item.sentence.id, [item]
    if marks == 1 and len(held) > MAX_SENTENCES_UNDER_ONE_MARK:
        yield from ((piece.sentence.id, [piece]) for piece in held)
    elif mark and held:
        yield mark.id, held


def joined(parts: Sequence[Document], gaps: Sequence[str], **fields: Any) -> Document:
    """One document of several, each followed by its gap."""
    texts: list[str] = []
    spans: list[Span] = []
    ranges: dict[str, list[Range]] = {
        name: []
        for name in ("tokens", "sentences")
        if all(getattr(part, name) is not None for part in parts)
    }
    at = 0
    for part, gap in zip(parts, gaps, strict=True):
        spans += [replace(s, start=s.start + at, end=s.end + at) if at else s for s in part.spans]
        for name, found in ranges.items():
            found += [(start + at, end + at) for start, end in getattr(part, name)]
        texts += [part.text, gap]
        at += len(part.text) + len(gap)
    fields = {"place": parts[0].place if parts else None, **ranges, **fields}
    return Document("".join(texts), spans, **fields)


def as_one(documents: Iterable[Document], tally: Tally, advice: str = "") -> Document:
    """The documents with a blank line between them, for a format whose file is one text."""
    parts = list(documents)
    if len(parts) == 1:
        return parts[0]
    if parts:
        tally.add(f"documents joined into one text{advice}", parts[0].where, len(parts))
    return joined(parts, ["\n\n" if n < len(parts) else "" for n, _ in enumerate(parts, 1)])


def located(
    words: Sequence[str],
    text: object,
    place: Place,
    tally: Tally,
    gaps: Sequence[str] | None = None,
) -> tuple[str, list[Range]]:
    """A sentence's text and tokens: the text that the file gives, or one built from the words.

    `gaps` has what follows each word in a built text, if not a space.
    """
    if isinstance(text, str):
        if (tokens := _locate(words, text)) is not None:
            return text, tokens
        tally.add("texts rebuilt from their tokens, which they do not match", place)
    return _spaced(words, [" "] * len(words) if gaps is None else gaps)


def _locate(words: Iterable[str], text: str) -> list[Range] | None:
    """Where the words stand in the text, or None if it is not made of them."""
    tokens, at = [], 0
    for word in words:
        start = text.find(word, at)
        if not word or start < 0 or any(map(str.isalnum, text[at:start])):
            return None
        at = start + len(word)
        tokens.append((start, at))
    return tokens


def _spaced(words: Sequence[str], gaps: Sequence[str]) -> tuple[str, list[Range]]:
    pieces = [word + gap for word, gap in zip(words[:-1], gaps, strict=False)] + list(words[-1:])
    starts = accumulate(map(len, pieces), initial=0)
    return "".join(pieces), [(at, at + len(w)) for w, at in zip(words, starts, strict=False)]


def sentence_document(
    text: str, tokens: Sequence[Range], chunks: Iterable[Chunk], fields: Mapping[str, Any]
) -> Document:
    """One sentence whose tokens have been located."""
    spans = [Span(tokens[start][0], tokens[end - 1][1], label) for start, end, label in chunks]
    bounds = [(tokens[0][0], tokens[-1][1])] if tokens else []
    return Document(text, spans, tokens=tokens, sentences=bounds, **fields)


def worded(
    documents: Iterable[Document], tally: Tally
) -> Iterator[tuple[Document, list[Sentence]]]:
    """Each document that has tokens, with its sentences."""
    for document in documents:
        if sentences := align(document, tally):
            yield document, sentences
        else:
            tally.add("documents with no tokens left out", document.where)
