"""Results as tables, for the terminal and the report alike."""

from collections import Counter
from collections.abc import Iterable, Iterator, Mapping, Sequence
from itertools import takewhile
from pathlib import PurePath
from typing import TYPE_CHECKING, Any, NamedTuple

from onoma.formats.schemes import OUTSIDE
from onoma.scoring.results import FIGURES, Counts, Interval, Scores

if TYPE_CHECKING:
    from onoma.experiments.agreement import Agreement, Pair
    from onoma.experiments.checking import Checkup
    from onoma.experiments.curves import Curve
    from onoma.experiments.evaluation import Evaluation
    from onoma.scoring.entities import EntityScores

METRIC_NAMES = {"exact": "Exact match", "muc": "MUC", "token": "Token level, without OTHER"}
LEVEL = 0.05
MOST_CONFUSED = 10


class Table(NamedTuple):
    title: str
    header: Sequence[str]
    rows: Sequence[Sequence[object]]
    plotted: Sequence[Counts] = ()
    """For each row, the counts whose F1 a page can draw beside it."""


def short_names(paths: Iterable[str]) -> dict[str, str]:
    """Each path without the folders that they all share, so that it fits in a heading."""
    parts = {path: PurePath(path).parts for path in paths}
    folders = zip(*(each[:-1] for each in parts.values()), strict=False)
    shared = len(list(takewhile(lambda level: len(set(level)) == 1, folders)))
    return {path: str(PurePath(*each[shared:])) for path, each in parts.items()}


def score_tables(scores: Scores) -> Iterator[Table]:
    yield _counts(METRIC_NAMES[scores.metric], "label", [*scores.labels.items(), ("all", scores)])
    averages = [(name, *figures) for name, figures in scores.averages._asdict().items()]
    if scores.with_other:
        averages += [(f"{n}, with OTHER", *f) for n, f in scores.with_other._asdict().items()]
    yield Table("Averages", ["average", *FIGURES], averages)
    if len(scores.groups) > 1:
        yield _counts("By group", "group", list(scores.groups.items()))
    if scores.names:
        yield _counts("Names seen and unseen in training", "names", list(scores.names.items()))
    for field, values in scores.by.items():
        yield _counts(f"By {field}", field, list(values.items()))


def _counts(title: str, what: str, parts: Sequence[tuple[str, Counts]]) -> Table:
    drawn = any(counts.intervals for _, counts in parts)
    header = [what, *FIGURES, *["95% interval"] * drawn, "gold", "predicted"]
    rows = [
        [name, c.precision, c.recall, c.f1, *[_f1_range(c)] * drawn, c.gold, c.predicted]
        for name, c in parts
    ]
    return Table(title, header, rows, [counts for _, counts in parts])


def _f1_range(counts: Counts) -> str:
    return range_of(counts.intervals["f1"]) if counts.intervals else ""


def range_of(interval: Interval, sign: str = "") -> str:
    return f"{interval[0]:{sign}.1f} to {interval[1]:{sign}.1f}"


def error_table(scores: Scores) -> Table:
    unit = "tokens" if scores.metric == "token" else "names"
    return Table("Errors", ["kind", unit], list(scores.errors.items()))


def confusion_table(confusion: Mapping[str, Mapping[str, int]]) -> Table:
    named = {*confusion, *(label for row in confusion.values() for label in row)}
    labels = [*sorted(named - {OUTSIDE}), OUTSIDE]
    rows = [[a, *(confusion.get(a, {}).get(b, 0) for b in labels)] for a in labels]
    return Table("Confusion matrix", ["gold", *labels], rows)


def most_confused_table(confusion: Mapping[str, Mapping[str, int]]) -> Table:
    """The matrix's largest cells off its diagonal, for when it is too wide to show."""
    cells = Counter({(a, b): n for a, row in confusion.items() for b, n in row.items() if a != b})
    rows = [(*cell, count) for cell, count in cells.most_common(MOST_CONFUSED)]
    return Table("Most often confused", ["gold", "predicted", "count"], rows)


def link_tables(scores: "EntityScores") -> Iterator[Table]:
    names = ["edt", "gold", "predicted", "found", "misses", "false_alarms"]
    header = [name.replace("_", " ") for name in names]
    yield Table("Entities", header, [[getattr(scores, name) for name in names]])
    measures = [("whole entities", scores), ("B-cubed", scores.b_cubed)]
    rows = [(name, figures.precision, figures.recall, figures.f1) for name, figures in measures]
    yield Table("Other measures", ["measure", *FIGURES], rows)


def comparison_tables(systems: Sequence["Evaluation"]) -> Iterator[Table]:
    first, short = systems[0], short_names(system.name for system in systems)
    named = [(short[system.name], system.scores) for system in systems]
    yield _counts(METRIC_NAMES[first.scores.metric], "system", named)
    differences = [
        (short[s.name], d.f1, range_of(d.interval, "+"), f"{d.p:.2g}", _verdict(d.f1, d.p))
        for s in systems
        if (d := s.difference)
    ]
    header = ["system", "f1 difference", "95% interval", "p", "verdict"]
    yield Table(f"Against {short[first.name]}", header, differences)
    absent = Counts(0, 0, 0)
    rows = [
        [
            label,
            first.scores.labels.get(label, absent).gold,
            *(system.scores.labels.get(label, absent).f1 for system in systems),
        ]
        for label in sorted({label for system in systems for label in system.scores.labels})
    ]
    yield Table("F1 by label", ["label", "gold", *(name for name, _ in named)], rows)


def _verdict(difference: float, p: float) -> str:
    return "may be chance" if p >= LEVEL else "better" if difference > 0 else "worse"


def agreement_table(agreement: "Agreement") -> Table:
    header = ["first", "second", "documents", "f1", "muc f1", "kappa", "kappa on names"]
    short = short_names(name for pair in agreement.pairs for name in (pair.first, pair.second))
    rows = [
        [short[p.first], short[p.second], p.documents, p.f1, p.muc_f1]
        + [_kappa(kappa) for kappa in (p.kappa, p.kappa_on_names)]
        for p in agreement.pairs
    ]
    if len(rows) > 1:
        rows.append(["mean", "", "", agreement.f1, "", _kappa(agreement.kappa), ""])
    return Table("Agreement", header, rows)


def _kappa(kappa: float | None) -> str:
    return "undefined" if kappa is None else f"{kappa:.3f}"


def pair_table(pair: "Pair") -> Table:
    rows = [(label, c.f1, c.gold, c.predicted, c.correct) for label, c in pair.labels.items()]
    header = ["label", "f1", "first", "second", "both"]
    title = " and ".join(short_names([pair.first, pair.second]).values())
    return Table(title, header, rows, list(pair.labels.values()))


def checkup_tables(checkup: "Checkup") -> Iterator[Table]:
    files, short = checkup.files, short_names(f.file for f in checkup.files) | {"": ""}
    sizes = ["documents", "sentences", "tokens", "types", "names"]
    shares = ["unseen_types", "unseen_names"] * (len(files) > 1)
    header = ["file", *sizes, *(f"{name.replace('_', ' ')} %" for name in shares)]
    rows = [
        [short[f.file], *(_or_blank(getattr(f, name)) for name in sizes + shares)] for f in files
    ]
    yield Table("Statistics", header, rows)
    for what in ("labels", "groups"):
        columns = [getattr(file, what) for file in files]
        rows = [[n, *(c.get(n, 0) for c in columns)] for n in sorted(set().union(*columns))]
        if len(rows) > (what == "groups"):
            yield Table(f"Names by {what[:-1]}", [what[:-1], *(short[f.file] for f in files)], rows)
    if faults := [(f.kind, short[f.file], short[f.source], f.times) for f in checkup.faults]:
        yield Table("Faults", ["fault", "in", "from", "count"], faults)


def _or_blank(value: Any) -> object:
    return "" if value is None else value


def curve_table(curve: "Curve") -> Table:
    rows = [(p.tokens, p.f1, p.deviation, min(p.runs), max(p.runs)) for p in curve.points]
    header = ["tokens", "mean f1", "deviation", "lowest", "highest"]
    return Table(f"{METRIC_NAMES[curve.metric]}, {curve.kind}", header, rows)
