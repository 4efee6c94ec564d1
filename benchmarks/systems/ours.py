"""onoma, through what it exports, as a user would call it."""

from collections.abc import Iterable, Iterator, Sequence
from pathlib import Path

import onoma
from onoma import Document, Span
from systems import Name


def warm_up(documents: list[Document], dev: list[Document]) -> None:
    """Compiling happens once on a machine, so it is not counted as training."""
    onoma.train(documents, dev, epochs=1)


def train(documents: list[Document], dev: list[Document], model: Path) -> None:
    onoma.train(documents, dev).save(model)


class Finder:
    def __init__(self, model: str | None) -> None:
        self.tagger = onoma.load(model)

    def in_texts(self, texts: Iterable[str], jobs: int) -> Iterator[Sequence[Span]]:
        return (document.spans for document in self.tagger.pipe(texts, jobs))

    def in_words(self, sentences: Iterable[list[str]]) -> Iterator[list[Name]]:
        from onoma.text.alignment import from_words

        for document in self.tagger.pipe(from_words([(words, [])]) for words in sentences):
            yield [(span.start, span.end, span.label) for span in document.spans]


load = Finder
