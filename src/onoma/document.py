"""The one representation: untouched text, and spans that point into it."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any

from onoma.errors import OnomaError, Place

Range = tuple[int, int]
"""A start and an end in code points, as in a slice."""


@dataclass(frozen=True)
class Span:
    """A name: `document.text[start:end]`, with its label.

    `text` is filled in by the document that holds the span. `extra` carries the fields of a
    record that onoma does not know, so that they are written out again.
    """

    start: int
    end: int
    label: str
    confidence: float | None = None
    entity: str | None = None
    text: str = field(default="", compare=False)
    extra: Mapping[str, Any] | None = field(default=None, compare=False, repr=False)

    def __post_init__(self) -> None:
        if type(self.start) is not int or type(self.end) is not int:
            raise OnomaError(f"offsets must be whole numbers, not {self.start!r} and {self.end!r}")
        if not 0 <= self.start < self.end:
            raise OnomaError(f"a span needs 0 <= start < end, not {self.start} to {self.end}")
        if not isinstance(self.label, str) or not self.label.strip():
            raise OnomaError(f"a span's label must be a non-empty string, not {self.label!r}")
        if self.confidence is not None and not (
            isinstance(self.confidence, int | float) and 0 <= self.confidence <= 1
        ):
            raise OnomaError(f"a confidence must be from 0 to 1, not {self.confidence!r}")
        if self.entity is not None and not isinstance(self.entity, str):
            raise OnomaError(f"a span's entity must be a string, not {self.entity!r}")


@dataclass(frozen=True)
class Document:
    """A text with its names. Spans are kept in order of start, the longer first; they may overlap.

    `tokens` and `sentences` are set only when a file gave them. `extra` carries a record's
    unknown fields, and `place` is where the document was read.
    """

    text: str
    spans: Sequence[Span] = ()
    id: str | int | None = None
    meta: Mapping[str, Any] | None = field(default=None, hash=False)
    tokens: Sequence[Range] | None = field(default=None, repr=False)
    sentences: Sequence[Range] | None = field(default=None, repr=False)
    extra: Mapping[str, Any] | None = field(default=None, hash=False, repr=False)
    place: Place | None = field(default=None, compare=False, repr=False)

    def __post_init__(self) -> None:
        if not isinstance(self.text, str):
            raise TypeError(f"a document's text must be a string, not {type(self.text).__name__}")
        spans = sorted(map(self._own, self.spans), key=lambda span: (span.start, -span.end))
        vars(self)["spans"] = tuple(spans)
        for name in ("tokens", "sentences"):
            if (ranges := getattr(self, name)) is not None:
                vars(self)[name] = self._in_order(ranges, name)

    def _own(self, span: Span) -> Span:
        if span.end > len(self.text):
            raise OnomaError(
                f"the span {span.start} to {span.end} ends past the text's "
                f"{len(self.text)} characters",
                self.place,
            )
        text = self.text[span.start : span.end]
        return span if span.text == text else unchecked(Span, {**vars(span), "text": text})

    def _in_order(self, ranges: Sequence[Range], name: str) -> tuple[Range, ...]:
        reached = 0
        for start, end in ranges:
            if not reached <= start < end <= len(self.text):
                raise OnomaError(
                    f"{name} must be in order, apart and inside the text; {start} to {end} is not",
                    self.place,
                )
            reached = end
        return tuple((start, end) for start, end in ranges)

    @property
    def where(self) -> Place | str | None:
        """The best way to point a user at this document."""
        return self.place or (None if self.id is None else f"document {self.id}")


class Draft:
    """Set fields on one, and then its `__class__` to `Span` or `Document`, to make that unchecked.

    Fields that are left out keep their default. Checking costs more than tagging a sentence
    does, and so does setting the fields of a frozen class, so the streaming path does neither.
    """


def unchecked(kind: type[Any], fields: dict[str, Any]) -> Any:
    """Make a `Span` or `Document` from fields known to be valid."""
    made = Draft()
    made.__dict__, made.__class__ = fields, kind
    return made
