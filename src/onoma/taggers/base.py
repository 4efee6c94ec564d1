"""The `Tagger` protocol. A kind of model supplies four methods and inherits the rest."""

from abc import ABC, abstractmethod
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import asdict
from itertools import chain, starmap
from typing import Any, ClassVar, Self, TypeVar

from onoma import modelfile
from onoma.document import Document, Span, unchecked
from onoma.files import PathLike
from onoma.taggers.card import Card
from onoma.threads import map_in_order

Texts = Sequence[str | Document]
T = TypeVar("T", bound=str | Document)

BATCH_CHARACTERS = 1 << 17
_COST_OF_A_DOCUMENT = 16  # in characters, so that a batch of empty lines ends too


class Tagger(ABC):
    """Finds names. One tagger may be called from many threads, and may be pickled."""

    kind: ClassVar[str]
    card: Card

    @classmethod
    @abstractmethod
    def train(
        cls, documents: Sequence[Document], dev: Sequence[Document], card: Card, seed: int
    ) -> Self:
        """Learn `card.labels`. `dev` may be empty. A kind's own options are keyword-only."""

    @abstractmethod
    def find(self, documents: Sequence[Document]) -> Sequence[Sequence[Span]]:
        """Each document's spans: in order, apart, over whole tokens, and with their `text`."""

    @abstractmethod
    def to_parts(self) -> tuple[dict[str, Any], modelfile.Arrays]:
        """The settings (as JSON values) and the arrays that `from_parts` needs."""

    @classmethod
    @abstractmethod
    def from_parts(cls, card: Card, settings: dict[str, Any], arrays: modelfile.Arrays) -> Self:
        """Rebuild a tagger from parts that may be damaged; raise `ValueError` if they are."""

    @property
    def labels(self) -> Sequence[str]:
        return self.card.labels

    def __call__(self, text: str | Document) -> Document:
        """Tag one text. A document's spans are replaced, and all else in it is kept."""
        [[document]] = self._tag_batches(batches([text]), 1)
        return document

    def pipe(self, texts: Iterable[str | Document], jobs: int = 1) -> Iterator[Document]:
        """Tag a stream of texts in order, on `jobs` threads."""
        if isinstance(texts, str | bytes | Document):
            raise TypeError("pipe takes many texts, such as a list; for one, call tagger(text)")
        return chain.from_iterable(self._tag_batches(batches(texts), jobs))

    def save(self, path: PathLike) -> None:
        modelfile.save(modelfile.Contents(self.kind, asdict(self.card), *self.to_parts()), path)

    def __reduce__(self) -> tuple[Any, ...]:
        return self.from_parts, (self.card, *self.to_parts())

    def _tag_batches(self, stream: Iterable[Texts], jobs: int) -> Iterator[Iterable[Document]]:
        def tag(texts: Texts) -> list[Document]:
            documents = [_with_spans(text, ()) for text in texts]
            return list(starmap(_with_spans, zip(documents, self.find(documents), strict=True)))

        return map_in_order(tag, stream, jobs)


def _with_spans(given: str | Document, spans: Sequence[Span]) -> Document:
    """A new document, with these spans in the place of any that it had."""
    fields = {"text": given} if isinstance(given, str) else vars(given)
    document: Document = unchecked(Document, {**fields, "spans": tuple(spans)})
    return document


def batches(texts: Iterable[T]) -> Iterator[list[T]]:
    batch: list[T] = []
    size = 0
    for item in texts:
        if isinstance(item, str):
            size += len(item) + _COST_OF_A_DOCUMENT
        elif isinstance(item, Document):
            size += len(item.text) + _COST_OF_A_DOCUMENT
        else:
            raise TypeError(f"a tagger takes a string or a Document, not {type(item).__name__}")
        batch.append(item)
        if size >= BATCH_CHARACTERS:
            yield batch
            batch, size = [], 0
    if batch:
        yield batch
