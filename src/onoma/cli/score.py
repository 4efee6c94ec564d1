from dataclasses import replace
from typing import Annotated, Any

from typer import Argument, Option

import onoma
from onoma.cli.measuring import (
    DRAWS,
    Gold,
    Report,
    check_report,
    show_excerpts,
    show_tables,
)
from onoma.cli.options import Device, Json, Model, Seed
from onoma.cli.reading import reads
from onoma.cli.terminal import show_json
from onoma.errors import UsageError

WIDEST_MATRIX = 7


@reads
def command(
    gold: Gold,
    predicted: Annotated[str | None, Argument(help="The file to score; else a model's.")] = None,
    model: Model = None,
    metric: Annotated[str, Option(help="exact, muc, token, or edt for linked names.")] = "exact",
    by: Annotated[
        list[str] | None, Option(help="Also score each value of this meta field.", metavar="FIELD")
    ] = None,
    train: Annotated[
        list[str] | None, Option(help="Training data: also score names seen and unseen in it.")
    ] = None,
    bootstrap: Annotated[
        int | None, Option(help="Draws for the 95% intervals.", min=0, show_default=str(DRAWS))
    ] = None,
    seed: Seed = 0,
    errors: Annotated[bool, Option("--errors", help="List each error in its sentence.")] = False,
    report: Report = None,
    json: Json = False,
    device: Device = None,
    *,
    reading: dict[str, Any],
) -> None:
    """Score predictions, or a model, against gold labels.

    A column file that ends in gold and predicted tags, as conlleval takes, needs no second file.
    """
    from onoma.experiments import tables
    from onoma.experiments.evaluation import evaluate, evaluate_links, name_of
    from onoma.scoring.excerpts import SIDES
    from onoma.scoring.ledger import METRICS, check_metric
    from onoma.scoring.scorer import EDT, refuse_for_edt

    if predicted and model:
        raise UsageError("give a file of predictions or --model, not both")
    if device and not model:
        raise UsageError("--device goes with a neural --model")
    check_metric(metric, [*METRICS, EDT])
    check_report(report, [gold, predicted, model, *(train or ())], reading)
    system = onoma.load(model, device=device) if model else predicted
    if metric == EDT:
        refuse_for_edt(by=by, train=train, bootstrap=bootstrap, errors=errors, report=report)
        links = evaluate_links(gold, system, **reading)
        if json:
            show_json(links.to_dict())
        else:
            show_tables(tables.link_tables(links))
        return
    draws = DRAWS if bootstrap is None else bootstrap
    evaluation = evaluate(
        gold, system, metric, by=by or (), train=train, bootstrap=draws, seed=seed, **reading
    )
    scores = evaluation.scores
    if report:
        from onoma.experiments.report import report_scores

        report_scores(
            replace(evaluation, name=name_of(model, evaluation.name)), name_of(gold), report
        )
    if json:
        listed = {"error_list": [e.to_dict() for e in evaluation.errors()]} if errors else {}
        show_json(scores.to_dict() | listed)
        return
    narrow = len(scores.labels) <= WIDEST_MATRIX
    confusion = (tables.confusion_table if narrow else tables.most_confused_table)(scores.confusion)
    show_tables([*tables.score_tables(scores), tables.error_table(scores), confusion])
    if errors:
        show_excerpts("Errors in their sentences", evaluation.errors(), SIDES)
