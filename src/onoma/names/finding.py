"""Documents with their names, whether a file gives them or a tagger must find them."""

import logging
import os
from collections.abc import Iterable, Iterator
from dataclasses import replace
from functools import cache
from itertools import chain, groupby, islice
from operator import itemgetter
from typing import Any

from onoma.document import Document
from onoma.errors import warn
from onoma.files import PathLike
from onoma.formats import Corpus, read_sources, recode, sources_of
from onoma.formats.options import Reading
from onoma.formats.relabel import relabel
from onoma.formats.sniffing import identified
from onoma.formats.source import Source
from onoma.names.kinds import Kind, kind_of
from onoma.taggers import Tagger, load
from onoma.taggers.hints import converts_late, with_hints

Model = Tagger | PathLike | None
Labels = str | Iterable[str] | None

LOOK_AHEAD = 2_000
"""A file with no span in this many documents is taken to be untagged."""

log = logging.getLogger("onoma")


class Input:
    """A corpus as its `files`, or else as the documents that were given."""

    def __init__(self, corpus: Corpus) -> None:
        if isinstance(corpus, str | os.PathLike | Document):
            items: Iterator[Any] = iter([corpus])
        else:
            items = iter(corpus)
        first = list(islice(items, 1))
        given = any(isinstance(item, Document) for item in first)
        self.files: list[PathLike] = [] if given else [*first, *items]
        self._documents: Iterable[Document] = chain(first, items) if given else ()

    def with_names(
        self, model: Model, reading: Reading, by_line: bool = False
    ) -> Iterator[Document]:
        """A `model` replaces all spans. With none, the bundled one tags the files that have none.

        `by_line` reads a line at a time, once each file's format has been told.
        """
        tagger = load(model) if isinstance(model, str | os.PathLike) else model
        late = converts_late(reading.script, tagger.card.scripts if tagger else ["Devanagari"])
        documents = self._read(
            replace(reading, labels=tagger is None, script=None, map_labels=None), by_line
        )
        early, last = (None, reading.script) if late else (reading.script, None)
        documents = recode(documents, None, early)
        if tagger is not None:
            documents = _tagged(documents, tagger)
        elif self.files:
            documents = _tagged_if_bare(documents)
        return relabel(recode(documents, None, last), reading.map_labels)

    def _read(self, reading: Reading, by_line: bool) -> Iterable[Document]:
        if not self.files:
            return recode(self._documents, reading.font, None)
        return (_lines_of if by_line else read_sources)(sources_of(self.files, reading), reading)


class Wanted:
    """Whether a label is among those given, or with none given, whether it marks a name."""

    def __init__(self, labels: Labels) -> None:
        listed = labels.strip(", ").split(",") if isinstance(labels, str) else labels
        self._chosen = None if listed is None else {label.strip().upper() for label in listed}
        self._seen: set[str] = set()

    def __call__(self, label: str) -> bool:
        if self._chosen is None:
            return kind_of(label) is not Kind.COMMON
        self._seen.add(label)
        return label.upper() in self._chosen

    def report(self) -> None:
        """Warn of the chosen labels that never came up."""
        if missed := (self._chosen or set()) - {label.upper() for label in self._seen}:
            warn(
                f"--labels {', '.join(map(repr, sorted(missed)))} matched no span; "
                f"the labels seen were: {', '.join(sorted(self._seen)) or 'none'}"
            )


def _lines_of(sources: Iterable[Source], reading: Reading) -> Iterator[Document]:
    for unread in sources:
        with identified(unread, reading) as (source, found):
            yield from read_sources([source], replace(reading, format=found.name, lines=True))


def _tagged(documents: Iterable[Document], tagger: Tagger) -> Iterator[Document]:
    return tagger.pipe(with_hints(documents, tagger.card))


def _tagged_if_bare(documents: Iterable[Document]) -> Iterator[Document]:
    """Each file is judged alone, but bare neighbours share the tagger's batches."""
    for bare, files in groupby(_judged_files(documents), itemgetter(0)):
        run = chain.from_iterable(map(itemgetter(1), files))
        yield from _tagged(run, _bundled()) if bare else run


def _judged_files(documents: Iterable[Document]) -> Iterator[tuple[bool, Iterable[Document]]]:
    """For each file, whether it has text and no spans, and its documents."""
    count = 0
    for name, file in groupby(documents, lambda document: document.place and document.place.file):
        seen = []
        for document in islice(file, LOOK_AHEAD):
            seen.append(document)
            if document.spans:
                break
        bare = not seen[-1].spans and any(document.text.strip() for document in seen)
        count += bare
        if bare and count == 1:
            log.info(f"{name} has no spans, so the bundled model finds its names.")
        yield bare, chain(seen, file)
    if count > 1:
        log.info(f"In all, {count:,} files had no spans, and went to the bundled model.")


@cache
def _bundled() -> Tagger:
    return load()
