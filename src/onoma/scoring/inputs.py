"""Reading labelled files to be scored: in one tag scheme, and as conlleval's users keep them."""

import logging
import os
from collections.abc import Iterator
from contextlib import contextmanager
from itertools import islice
from pathlib import Path
from typing import Any, NamedTuple

from onoma.document import Document
from onoma.errors import Place, warn
from onoma.files import STANDARD, PathLike, readable_name
from onoma.formats import Corpus, conll, documents_of, options_of, read_sources, schemes
from onoma.formats.bulk import read_in_bulk
from onoma.formats.options import Reading
from onoma.formats.sniffing import identified
from onoma.formats.source import Source
from onoma.scoring.memory import uncollected

log = logging.getLogger("onoma")

_LINES_SAMPLED = 5000
_NOUN_PHRASE = "NP"


class Gold(NamedTuple):
    documents: list[Document]
    reading: dict[str, Any]
    scheme: str | None = None
    """The tag scheme, if this is a column file. Predictions are read in it too."""
    answers: list[Document] | None = None
    """The predictions, where the file has them in a column after the gold one."""

    def read_predictions(self, corpus: Corpus) -> list[Document]:
        scheme = self.scheme or self.reading.get("scheme")
        documents = read_labelled(corpus, **self.reading | {"scheme": scheme})
        if isinstance(corpus, str | os.PathLike) and not any(d.spans for d in documents):
            warn(f"{corpus} has no names in it. If it should have, check --from")
        return documents


def read_labelled(corpus: Corpus, **reading: Any) -> list[Document]:
    """All the documents, as `documents_of` gives them."""
    return read_gold(corpus, **reading).documents


@uncollected()
def read_gold(corpus: Corpus, find_answers: bool = False, **reading: Any) -> Gold:
    """With `find_answers`, a file that ends in two columns of tags is gold and predictions."""
    options = options_of(Reading, reading)
    with _opened(corpus, options) as (source, columns):
        if source is None:
            return Gold(list(documents_of(corpus, **reading)), reading)
        if not columns:
            return Gold(list(read_sources([source], options)), reading)
        if find_answers and "tag_column" not in reading and _holds_answers(source, options):
            log.info(f"{source.name}: its last two columns are read as gold and predictions.")
            gold = _read_columns(source, reading | {"tag_column": -2})
            last = reading | {"scheme": gold.scheme, "layer": None}
            answers = _read_columns(source, last).documents
            return Gold(gold.documents, reading, gold.scheme, answers)
        return _read_columns(source, reading)


def malformed_tags(path: PathLike, **reading: Any) -> dict[str, list[Place]]:
    """Where each malformed tag stands in a column file on disk, the commonest first."""
    places: dict[str, list[Place]] = {}
    options = options_of(Reading, reading)
    with _opened(path if Path(path).is_file() else (), options) as (source, columns):
        if source and columns:
            for number, row in _rows(source):
                tag = row[conll.tag_column(len(row), options)] if len(row) > 1 else schemes.OUTSIDE
                if schemes.parse(tag) is None and not (options.tag_names and tag.isdecimal()):
                    places.setdefault(tag, []).append(source.place(number))
    return dict(sorted(places.items(), key=lambda item: -len(item[1])))


@contextmanager
def _opened(corpus: Corpus, options: Reading) -> Iterator[tuple[Source | None, bool]]:
    """The corpus if it is one file or pipe, fit to be read again, and whether it is in columns."""
    name = os.fspath(corpus) if isinstance(corpus, str | os.PathLike) else None
    if name == STANDARD:
        source = Source("standard input", None, options.encoding)
    elif name and Path(name).exists() and not Path(name).is_dir():
        source = Source(readable_name(name), Path(name), options.encoding)
    else:
        yield None, False
        return
    with source.rereadable() as copy, identified(copy, options) as (_, found):
        yield copy, found.name == "conll"


def _read_columns(source: Source, reading: dict[str, Any]) -> Gold:
    options = options_of(Reading, reading)
    if bulk := read_in_bulk(source, options):
        return Gold(list(documents_of(bulk[0], **reading)), reading, bulk[1])
    scheme = options.scheme or conll.survey(source, options).scheme
    return Gold(list(read_sources([source], options)), reading, scheme)


def _holds_answers(source: Source, options: Reading) -> bool:
    """Whether the last two columns are both tags of names, and not CoNLL-2003's chunks."""
    rows = [row for _, row in islice(_rows(source), _LINES_SAMPLED) if len(row) > 2]
    if any(conll.layer_column(len(row), options) not in (None, len(row) - 2) for row in rows):
        return False  # --layer says that gold is another column.
    gold, predicted = [row[-2] for row in rows], [row[-1] for row in rows]
    if _has_chunks(gold) and not _has_chunks(predicted):
        return False
    unnamed = bool(rows) and {*gold, *predicted} <= {"B", "I", "O"}
    return unnamed or schemes.look_like_tags(gold)


def _has_chunks(tags: list[str]) -> bool:
    return any(tag[2:] == _NOUN_PHRASE for tag in tags)


def _rows(source: Source) -> Iterator[tuple[int, list[str]]]:
    """The number and the cells of each line that holds a token."""
    for number, line in enumerate(source.lines(), 1):
        if (
            (row := conll.cells(line))
            and row[0] != conll.DOCSTART
            and not conll.is_comment(line, row)
        ):
            yield number, row
