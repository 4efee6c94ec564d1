"""Models and files of predictions, scored against one gold standard and against each other."""

import os
import zipfile
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from onoma.document import Document
from onoma.errors import UsageError
from onoma.files import STANDARD, readable_name
from onoma.formats import Corpus
from onoma.formats.relabel import relabel
from onoma.modelfile import MANIFEST
from onoma.scoring.entities import EntityScores
from onoma.scoring.excerpts import Excerpt, list_errors
from onoma.scoring.inputs import Gold, read_gold, read_labelled
from onoma.scoring.ledger import Ledger, check_metric
from onoma.scoring.pairing import overlay
from onoma.scoring.results import Scores
from onoma.scoring.sampling import Difference
from onoma.scoring.scorer import measure, measure_links, summarise
from onoma.taggers import BUNDLED, BUNDLED_NAME, Tagger, load

System = Corpus | Tagger
"""Predictions, a tagger, the path of a model file, or `bundled`."""


@dataclass(frozen=True)
class Evaluation:
    """One system's scores, with the documents that they came from."""

    name: str
    scores: Scores
    gold: Sequence[Document]
    predicted: Sequence[Document]
    difference: Difference | None = None
    """From the first system of a comparison."""

    def errors(self) -> list[Excerpt]:
        return list(list_errors(self.gold, self.predicted))

    def to_dict(self) -> dict[str, Any]:
        difference = {"difference": self.difference._asdict()} if self.difference else {}
        return {"name": self.name, **self.scores.to_dict(), **difference}


def evaluate(
    gold: Corpus,
    system: System | None = None,
    metric: str = "exact",
    *,
    by: Sequence[str] = (),
    train: Corpus | None = None,
    bootstrap: int = 0,
    seed: int = 0,
    **reading: Any,
) -> Evaluation:
    """As `onoma.score`, but the system may be a model.

    With none, it is the gold file's column of predictions, or else the bundled model.
    """
    check_metric(metric)
    _refuse_two_pipes([gold, system, train])
    truth = read_gold(gold, system is None, **reading)
    if truth.answers is not None:
        name, guesses = "its last column", truth.answers
    else:
        name = BUNDLED_NAME if system is None else name_of(system)
        guesses = _predictions(truth, BUNDLED if system is None else system)
    known = None if train is None else read_labelled(train, **reading)
    documents, guesses = overlay(truth.documents, guesses)
    scores = measure(documents, guesses, metric, by=by, train=known, bootstrap=bootstrap, seed=seed)
    return Evaluation(name, scores, documents, guesses)


def evaluate_links(gold: Corpus, system: System | None = None, **reading: Any) -> EntityScores:
    """EDT. A model, by default the bundled one, finds the names, and then they are linked."""
    _refuse_two_pipes([gold, system])
    truth, system = read_gold(gold, **reading), _loaded(BUNDLED if system is None else system)
    guesses = _predictions(truth, system)
    if isinstance(system, Tagger):
        from onoma.names import link  # Its word lists take time to load.

        guesses = [link(document) for document in guesses]
    return measure_links(truth.documents, guesses)


def compare(
    gold: Corpus,
    systems: Sequence[System] | Mapping[str, System],
    metric: str = "exact",
    *,
    bootstrap: int = 1000,
    seed: int = 0,
    **reading: Any,
) -> list[Evaluation]:
    """Score several systems, and test each one's difference from the first."""
    check_metric(metric)
    named = list(systems.items()) if isinstance(systems, Mapping) else numbered(systems)
    if len(named) < 2:
        raise UsageError("give at least two models or files of predictions; for one, use score")
    _refuse_two_pipes([gold, *(system for _, system in named)])
    truth = read_gold(gold, **reading)
    documents, *layers = overlay(truth.documents, *(_predictions(truth, s) for _, s in named))
    evaluations: list[Evaluation] = []
    rows = []
    for (name, _), guesses in zip(named, layers, strict=True):
        ledger = Ledger(documents, guesses, metric, bootstrap, seed)
        if ledger.sampler is None:
            raise UsageError("--bootstrap must be at least 1: the test needs its draws")
        rows.append(ledger.rows(ledger.sampler.units))
        difference = ledger.sampler.difference(rows[0], rows[-1]) if evaluations else None
        evaluations.append(Evaluation(name, summarise(ledger), documents, guesses, difference))
    return evaluations


def name_of(given: object, otherwise: str = "predictions") -> str:
    if isinstance(given, Tagger):
        return given.card.name or given.kind
    return readable_name(given) if isinstance(given, str | os.PathLike) else otherwise


def numbered(given: Sequence[Any]) -> list[tuple[str, Any]]:
    """Each with its name, or with its number if it has none."""
    return [(name_of(item, str(number)), item) for number, item in enumerate(given, 1)]


def _loaded(system: System) -> System:
    if isinstance(system, str | os.PathLike) and (
        system == BUNDLED_NAME or _is_model(Path(system))
    ):
        return load(system)
    return system


def _predictions(truth: Gold, system: System) -> list[Document]:
    system = _loaded(system)
    if isinstance(system, Tagger):
        return list(relabel(system.pipe(truth.documents), truth.reading.get("map_labels")))
    return truth.read_predictions(system)


def _is_model(path: Path) -> bool:
    if path.suffix == ".onoma":
        return True
    try:
        return path.is_file() and zipfile.Path(path, MANIFEST).exists()
    except zipfile.BadZipFile:
        return False


def _refuse_two_pipes(given: Sequence[object]) -> None:
    if sum(item in (STANDARD, [STANDARD]) for item in given) > 1:
        raise UsageError("standard input can be read only once; save the other to a file")
