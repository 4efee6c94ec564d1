"""`onoma check`: a corpus's statistics and faults."""

import os
import warnings
from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from onoma.document import Document
from onoma.errors import OnomaWarning, UsageError, warn
from onoma.experiments.evaluation import numbered
from onoma.experiments.faults import Fault, Finding, find_faults
from onoma.experiments.sentences import as_sentences, words_of
from onoma.experiments.suspects import Suspect, find_suspects
from onoma.files import PathLike
from onoma.formats import Corpus, files_in
from onoma.scoring.inputs import malformed_tags, read_labelled
from onoma.scoring.labels import group_of
from onoma.scoring.ledger import Ledger
from onoma.scoring.scorer import name_key

MAX_PARTS = 100
"""Every two parts are compared for leaks."""

FOLDS = 5


@dataclass(frozen=True)
class Statistics:
    """One file. The unseen shares are percentages, and the training file has none."""

    file: str
    documents: int
    sentences: int
    tokens: int
    types: int
    names: int
    unseen_types: float | None
    unseen_names: float | None
    labels: Mapping[str, int]
    label_tokens: Mapping[str, int]
    groups: Mapping[str, int]


@dataclass(frozen=True)
class Checkup:
    files: Sequence[Statistics]
    faults: Sequence[Fault]
    suspects: Sequence[Suspect] | None

    def to_dict(self, top: int | None = None) -> dict[str, Any]:
        """`top` limits the suspects, and the findings of each fault."""
        record = {
            "files": [vars(statistics) for statistics in self.files],
            "faults": [fault.to_dict(top) for fault in self.faults],
        }
        if self.suspects is not None:
            record["suspects"] = [suspect.to_dict() for suspect in self.suspects[:top]]
        return record


def check(
    parts: Sequence[Corpus] | Mapping[str, Corpus],
    *,
    suspects: bool = False,
    folds: int | None = None,
    seed: int = 0,
    **reading: Any,
) -> Checkup:
    """Describe the parts of a corpus, and find their faults. Malformed labels do not stop it.

    The others are measured against the part with `train` in its name, or else the first.
    """
    named = dict(parts) if isinstance(parts, Mapping) else dict(numbered(_unfolded(parts, reading)))
    if len(named) > MAX_PARTS:
        raise UsageError(f"check compares up to {MAX_PARTS} parts; give a folder of files as one")
    if folds is not None and not suspects:
        warn("--folds is used only with --suspects")
    documents: dict[str, list[Document]] = {}
    faults: list[Fault] = []
    for name in sorted(named, key=_is_training, reverse=True):
        documents[name], found = _read(name, named[name], reading | {"repair": True})
        faults += found
    sentences = {name: list(as_sentences(part)) for name, part in documents.items()}
    training = next(iter(sentences.values()), [])
    files = [
        _statistics(name, len(documents[name]), part, None if part is training else training)
        for name, part in sentences.items()
    ]
    everything = [document for part in documents.values() for document in part]
    ranked = (
        find_suspects(everything, FOLDS if folds is None else folds, seed) if suspects else None
    )
    return Checkup(files, faults + find_faults(sentences), ranked)


def _is_training(path: PathLike) -> bool:
    return "train" in Path(path).name.lower()


def _unfolded(parts: Sequence[Corpus], reading: dict[str, Any]) -> Sequence[Corpus]:
    """A lone folder that holds a training file stands for the parts in it."""
    if len(parts) == 1 and isinstance(parts[0], str | os.PathLike) and Path(parts[0]).is_dir():
        files = files_in(Path(parts[0]), reading.get("format"))
        if len(files) <= MAX_PARTS and any(map(_is_training, files)):
            return files
    return parts


def _read(name: str, corpus: Corpus, reading: dict[str, Any]) -> tuple[list[Document], list[Fault]]:
    """A part's documents. Whatever its reader had to mend or leave out is a fault."""
    with warnings.catch_warnings(record=True) as caught:
        warnings.simplefilter("always", OnomaWarning)
        documents = read_labelled(corpus, **reading)
    faults = []
    for message in (warning.message for warning in caught):
        counted = message.counted if isinstance(message, OnomaWarning) else None
        if counted is None or "--map-labels" in counted.what:
            warnings.warn(message, stacklevel=3)
            continue
        kind, count, first = counted
        findings = [Finding("", "the first", str(first))] if first else []
        if kind.startswith("malformed tags") and isinstance(corpus, str | os.PathLike):
            tags = malformed_tags(corpus, **reading).items()
            findings = [Finding(t, f"{len(at):,} times", str(at[0])) for t, at in tags] or findings
        faults.append(Fault(kind, name, count, findings))
    if not any(document.spans for document in documents):
        faults.append(Fault("files with no labelled names", name, 1))
    return documents, faults


def _statistics(
    file: str, documents: int, sentences: list[Document], training: list[Document] | None
) -> Statistics:
    words = _words(sentences)
    names = _names(sentences)
    labels = Counter(span.label for sentence in sentences for span in sentence.spans)
    groups: Counter[str] = Counter()
    for label, count in labels.items():
        if group := group_of(label):
            groups[group] += count
    label_tokens = Ledger(sentences, sentences, "token").by_label()
    return Statistics(
        file,
        documents,
        len(sentences),
        words.total(),
        len(words),
        names.total(),
        None if training is None else _unseen(Counter(words.keys()), _words(training)),
        None if training is None else _unseen(names, _names(training)),
        dict(sorted(labels.items())),
        {label: counts.gold for label, counts in label_tokens.items()},
        dict(sorted(groups.items())),
    )


def _words(sentences: list[Document]) -> Counter[str]:
    return Counter(word for sentence in sentences for word in words_of(sentence))


def _names(sentences: list[Document]) -> Counter[str]:
    return Counter(name_key(span.text) for sentence in sentences for span in sentence.spans)


def _unseen(counts: Counter[str], known: Counter[str]) -> float:
    return 100 * sum(n for item, n in counts.items() if item not in known) / (counts.total() or 1)
