"""Results as one page that needs nothing else: no network, and no other file."""

import re
from collections.abc import Iterable, Sequence
from html import escape
from importlib.resources import files

from onoma.experiments import agreement as agreeing
from onoma.experiments import suspects, tables
from onoma.experiments.checking import Checkup
from onoma.experiments.evaluation import Evaluation
from onoma.experiments.report import parts
from onoma.files import PathLike
from onoma.formats import created
from onoma.scoring.excerpts import SIDES
from onoma.scoring.ledger import Ledger
from onoma.scoring.matching import KINDS

_METRICS = {
    "exact": "A prediction is right when its label and both of its edges are.",
    "muc": "Full credit for an exact match, and half for the right label on an overlapping span.",
    "token": "Each token counts on its own. Tokens outside every name earn nothing.",
}
_URDU = re.compile("[ٹڈڑںھہے]")  # letters that Arabic and Persian lack
_POLICY = "default-src 'none'; style-src 'unsafe-inline'; script-src 'unsafe-inline'"


def report_scores(evaluation: Evaluation, gold: str, path: PathLike) -> None:
    scores = evaluation.scores
    figures = [
        parts.figure(caption, f"{getattr(scores, name):.1f}", (scores.intervals or {}).get(name))
        for name, caption in [("f1", "F1"), ("precision", "Precision"), ("recall", "Recall")]
    ]
    unit = "tokens" if scores.metric == "token" else "names"
    figures.append(parts.figure(f"Gold {unit}", f"{scores.gold:,}"))
    drawn = f" The intervals are a bootstrap over {scores.resampled}." * bool(scores.resampled)
    sections = [
        parts.headline(figures, _METRICS[scores.metric] + drawn),
        *map(parts.table, tables.score_tables(scores)),
    ]
    if scores.metric == "token":
        tokens = tables.confusion_table(scores.confusion)
        sections.append(parts.table(tokens._replace(title="Confusion of tokens")))
    sections.append(_errors(evaluation, "Errors"))
    _write(f"Scores on {gold}", f"Predictions from {evaluation.name}", sections, path)


def report_comparison(systems: Sequence[Evaluation], gold: str, path: PathLike) -> None:
    sections = [
        *map(parts.table, tables.comparison_tables(systems)),
        *(_errors(system, f"Errors of {system.name}") for system in systems),
    ]
    _write(f"Systems compared on {gold}", _METRICS[systems[0].scores.metric], sections, path)


def report_agreement(agreement: agreeing.Agreement, path: PathLike) -> None:
    figures = [parts.figure("F1", f"{agreement.f1:.1f}")]
    if agreement.kappa is not None:
        figures.append(parts.figure("Kappa", f"{agreement.kappa:.3f}"))
    note = "F1 is on exact names, and Cohen's kappa on the label of each token."
    sections = [parts.headline(figures, note), parts.table(tables.agreement_table(agreement))]
    kinds = list(agreeing.KINDS.values())
    for pair in agreement.pairs:
        matrix = parts.matrix(tables.confusion_table(pair.confusion), agreeing.SIDES)
        listed = parts.browser("Disagreements", pair.disagreements, kinds, agreeing.SIDES, matrix)
        sections += [parts.table(tables.pair_table(pair)), listed]
    _write("Agreement between annotators", "", sections, path)


def report_checkup(checkup: Checkup, path: PathLike) -> None:
    sections = [*map(parts.table, tables.checkup_tables(checkup))]
    sections += [parts.findings(fault) for fault in checkup.faults if fault.findings]
    if checkup.suspects is not None:
        excerpts = [suspect.excerpt for suspect in checkup.suspects]
        title, kinds = "Suspect labels, the most doubtful first", suspects.KINDS
        sections.append(parts.browser(title, excerpts, kinds, suspects.SIDES))
    _write("A check of the corpus", ", ".join(f.file for f in checkup.files), sections, path)


def _errors(evaluation: Evaluation, title: str) -> str:
    """Whatever the metric, the matrix counts names, as does the list that it filters."""
    confusion = Ledger(evaluation.gold, evaluation.predicted, "exact").confusion()
    matrix = parts.matrix(tables.confusion_table(confusion), SIDES)
    return parts.browser(title, evaluation.errors(), KINDS, SIDES, matrix)


def _write(title: str, subtitle: str, sections: Iterable[str], path: PathLike) -> None:
    style, script = (
        files(__name__).joinpath(f"page.{e}").read_text("utf-8") for e in ("css", "js")
    )
    body = "".join(sections)
    page = f"""<!doctype html>
<html lang="en">
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta http-equiv="Content-Security-Policy" content="{_POLICY}">
<title>{escape(title)}</title>
<style>{style}</style>
<main class="{"urdu" if _URDU.search(body) else ""}">
<header><h1>{escape(title)}</h1><p>{escape(subtitle)}</p><nav></nav></header>
{body}
</main>
<script>{script}</script>
</html>
"""
    with created(path) as out:
        out.write(page.encode(errors="replace"))
