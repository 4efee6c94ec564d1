"""The fast CRF as a `Tagger`."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import cached_property
from itertools import starmap
from typing import TYPE_CHECKING, Any, NamedTuple, Self, TypeVar

from onoma.document import Document, Draft, Range, Span
from onoma.errors import interruptible
from onoma.files import PathLike
from onoma.modelfile import Arrays
from onoma.taggers.base import Tagger, Texts
from onoma.taggers.card import Card
from onoma.taggers.crf.batch import Packed, pack
from onoma.taggers.crf.decoding import Names, find_names
from onoma.taggers.crf.network import Workspace, new_workspace
from onoma.taggers.crf.weights import Model, Weights, model_of, weights_from, with_open_gate
from onoma.taggers.crf.words import Cache, new_cache
from onoma.text.characters import TABLE, Array
from onoma.threads import map_in_order

if TYPE_CHECKING:
    from onoma.formats import Corpus
    from onoma.taggers.gazetteer import Gazetteers

DESIGN = 2
"""The version of the features and layers. Design 1 had no gate."""

Ranking = dict[str, list[tuple[str, float]]]
B = TypeVar("B", bound=Texts)
T = TypeVar("T")
R = TypeVar("R")

_IDLE_WORKSPACES = 16


class _Rooms(NamedTuple):
    cache: Cache
    idle: list[Workspace]
    """Those with this cache that no thread is using."""


class CrfTagger(Tagger):
    kind = "crf"

    def __init__(self, card: Card, weights: Weights, strongest: Ranking | None = None) -> None:
        self.card, self.weights, self._strongest = card, weights, strongest or {}
        self.model = model_of(weights, len(card.labels))

    @classmethod
    @interruptible()
    def train(
        cls,
        documents: Sequence[Document],
        dev: Sequence[Document],
        card: Card,
        seed: int,
        *,
        epochs: int | None = None,
        members: int | None = None,
        merge: bool = False,
        gazetteer: "Gazetteers" = (),
        vectors: PathLike | Sequence[PathLike] = (),
        raw: "Corpus" = (),
        start_from: PathLike | Tagger | None = None,
    ) -> Self:
        from onoma.taggers.crf.training import plan_for, trained

        plan = plan_for(card, seed, epochs, members, merge, gazetteer, vectors, start_from)
        return cls(plan.card, *trained(documents, dev, plan, raw))

    def find(self, documents: Sequence[Document]) -> list[tuple[Span, ...]]:
        [(_, names)] = self.search([documents], 1)
        return [tuple(document.spans) for document in self._documents(documents, names)]

    def _tag_batches(self, stream: Iterable[Texts], jobs: int) -> Iterator[Iterable[Document]]:
        return starmap(self._documents, self.search(stream, jobs))

    def search(self, stream: Iterable[B], jobs: int) -> Iterator[tuple[B, Names]]:
        """Each batch of texts with its names, still in arrays.

        Other threads run the kernel and nothing else, so they seldom wait for Python's lock.
        """

        def find(work: tuple[B, Packed]) -> tuple[B, Names]:
            return work[0], Names(*self.run(find_names, work[1]))

        return map_in_order(find, ((texts, pack(texts)) for texts in stream), jobs)

    def _documents(self, texts: Texts, names: Names) -> Iterator[Document]:
        """Made only as they are asked for: a whole batch of them would wake the collector."""
        labels, rows = self.card.labels, names.rows()
        for item, count in zip(texts, names.counts.tolist(), strict=True):
            document: Any = Draft()
            if isinstance(item, str):
                document.text = item
            else:
                document.__dict__ = {**vars(item), "spans": ()}
            if count:
                text, spans = document.text, []
                for start, end, label, confidence in rows:
                    span: Any = Draft()
                    span.start, span.end, span.label = start, end, labels[label]
                    span.confidence, span.text = confidence, text[start:end]
                    span.__class__ = Span
                    spans.append(span)
                    if not (count := count - 1):
                        break
                document.spans = tuple(spans)
            document.__class__ = Document
            yield document

    @interruptible()
    def run(self, kernel: Callable[[T, Array, Model, Workspace], R], given: T) -> R:
        """Call a kernel with the word cache, and memory that no other thread is using."""
        rooms = self._rooms
        try:
            room = rooms.idle.pop()
        except IndexError:
            room = new_workspace(self.model, rooms.cache)
        result = kernel(given, TABLE, self.model, room)
        if rooms.cache.overflowed():
            cache = new_cache(self.model, shared=False)
            result = kernel(given, TABLE, self.model, room._replace(cache=cache))
            self._rooms = _Rooms(cache._replace(shared=True), [])
        elif len(rooms.idle) < _IDLE_WORKSPACES:
            rooms.idle.append(room)
        return result

    @cached_property
    def _rooms(self) -> _Rooms:
        return _Rooms(new_cache(self.model, shared=True), [])

    def marginals(self, documents: Sequence[Document]) -> list[tuple[list[Range], Array]]:
        """For each document, its tokens and each one's probability of each label, then of none."""
        from onoma.taggers.crf.insight import marginals

        return marginals(self, documents)

    def explain(self, document: Document, span: Span) -> list[tuple[str, float]]:
        """How much each feature favours this span over no name at all, the strongest first."""
        from onoma.taggers.crf.insight import explain

        return explain(self, document, span)

    def strongest(self, top: int = 10) -> Ranking:
        """For each label, the features that most make a word into such a name."""
        return {label: found[:top] for label, found in self._strongest.items()}

    def to_parts(self) -> tuple[dict[str, Any], Arrays]:
        return {"design": DESIGN, "strongest": self._strongest}, self.weights.to_arrays()

    @classmethod
    def from_parts(cls, card: Card, settings: dict[str, Any], arrays: Arrays) -> Self:
        if settings["design"] == 1:
            arrays = with_open_gate(arrays)
        elif settings["design"] != DESIGN:
            raise ValueError("it has a newer design than this onoma knows; upgrade onoma")
        strongest = {
            label: [(str(feature), float(weight)) for feature, weight in features]
            for label, features in settings["strongest"].items()
        }
        return cls(card, weights_from(arrays, len(card.labels)), strongest)
