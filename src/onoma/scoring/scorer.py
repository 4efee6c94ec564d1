"""`onoma.score`: from documents or files to scores."""

from collections.abc import Iterable, Sequence
from typing import Any, Literal, overload

from onoma.document import Document
from onoma.errors import OnomaError, UsageError, warn
from onoma.formats import Corpus
from onoma.scoring.entities import EntityScores, score_entities
from onoma.scoring.inputs import read_gold, read_labelled
from onoma.scoring.labels import group_of, warn_of_mismatch
from onoma.scoring.ledger import METRICS, Ledger, check_metric
from onoma.scoring.memory import uncollected
from onoma.scoring.pairing import overlay
from onoma.scoring.results import Counts, Scores
from onoma.text.folding import plain

EDT = "edt"
NO_VALUE = "(none)"


@overload
def score(
    gold: Corpus, predicted: Corpus | None, metric: Literal["edt"], **options: Any
) -> EntityScores: ...
@overload
def score(
    gold: Corpus, predicted: Corpus | None = None, metric: str = "exact", **options: Any
) -> Scores: ...
@uncollected()
def score(
    gold: Corpus,
    predicted: Corpus | None = None,
    metric: str = "exact",
    *,
    by: str | Sequence[str] = (),
    train: Corpus | None = None,
    bootstrap: int = 0,
    seed: int = 0,
    **reading: Any,
) -> Scores | EntityScores:
    """Score predictions against gold. Each is documents, a file or several files.

    With no `predicted`, `gold` is a column file that ends in gold and predicted tags. `metric` is
    exact, muc or token, or edt for linked names. `by` names `meta` fields to break the scores
    down by, `train` parts the names into those seen in it and those unseen, and `bootstrap` is
    the number of draws for intervals. The other options are those of `read`, for every file.
    """
    check_metric(metric, [*METRICS, EDT])
    if metric == EDT:
        refuse_for_edt(by=by, train=train, bootstrap=bootstrap)
    truth = read_gold(gold, predicted is None, **reading)
    guesses = truth.answers if predicted is None else truth.read_predictions(predicted)
    if guesses is None:
        raise OnomaError("give predictions, or a file whose last two columns are gold and those")
    if metric == EDT:
        return measure_links(truth.documents, guesses)
    known = None if train is None else read_labelled(train, **reading)
    documents, guesses = overlay(truth.documents, guesses)
    return measure(documents, guesses, metric, by=by, train=known, bootstrap=bootstrap, seed=seed)


def refuse_for_edt(bootstrap: int | None, **options: object) -> None:
    if given := [f"--{name}" for name, value in options.items() if value]:
        raise UsageError(f"--metric edt does not take {' or '.join(given)}")
    if bootstrap:
        warn("--metric edt has no intervals, so --bootstrap is not used")


def measure_links(gold: Sequence[Document], predicted: Sequence[Document]) -> EntityScores:
    for side, documents in (("gold", gold), ("predicted", predicted)):
        if not any(span.entity is not None for d in documents for span in d.spans):
            warn(f"no {side} name has an entity, so each stands alone; `onoma link` adds them")
    gold, predicted = overlay(gold, predicted)
    warn_of_mismatch(Ledger(gold, predicted, "exact").confusion())
    return score_entities(zip(gold, predicted, strict=True))


@uncollected()
def measure(
    gold: Sequence[Document],
    predicted: Sequence[Document],
    metric: str = "exact",
    *,
    by: str | Sequence[str] = (),
    train: Iterable[Document] | None = None,
    bootstrap: int = 0,
    seed: int = 0,
) -> Scores:
    """As `score`, for documents that `overlay` has made equal in their text."""
    return summarise(Ledger(gold, predicted, metric, bootstrap, seed), by, train)


def summarise(
    ledger: Ledger, by: str | Sequence[str] = (), train: Iterable[Document] | None = None
) -> Scores:
    confusion = ledger.confusion()
    warn_of_mismatch(confusion)
    return Scores(
        **vars(ledger.total()),
        metric=ledger.metric,
        labels=ledger.by_label(),
        groups=ledger.by_label(group_of),
        by={field: _by_field(ledger, field) for field in ([by] if isinstance(by, str) else by)},
        names={} if train is None else _by_novelty(ledger, train),
        errors=ledger.errors(),
        confusion=confusion,
        outside=ledger.outside() if ledger.metric == "token" else None,
        resampled=ledger.unit if ledger.sampler else None,
    )


def _by_field(ledger: Ledger, field: str) -> dict[str, Counts]:
    values = [(document.meta or {}).get(field) for document in ledger.documents]
    if all(value is None for value in values):
        fields = sorted(
            {str(name) for document in ledger.documents for name in document.meta or ()}
        )
        has = f"It has {', '.join(fields)}" if fields else 'JSON Lines can hold one under "meta"'
        raise OnomaError(f"--by {field}: no gold document has this field in its meta. {has}")
    names = [NO_VALUE if value is None else str(value) for value in values]
    counts = ledger.by_outcome(lambda outcome: names[outcome.document])
    return {name: counts.get(name, Counts(0, 0, 0)) for name in sorted(set(names))}


def _by_novelty(ledger: Ledger, train: Iterable[Document]) -> dict[str, Counts]:
    """A prediction goes with the gold name that it answers, so that the two parts add up."""
    known = {name_key(span.text) for document in train for span in document.spans}
    counts = ledger.by_outcome(lambda o: "seen" if name_key(o.span.text) in known else "unseen")
    return {name: counts.get(name, Counts(0, 0, 0)) for name in ("seen", "unseen")}


def name_key(text: str) -> str:
    """The same for two strings that differ only in spacing or in their Unicode form."""
    return "".join(plain(text).split())
