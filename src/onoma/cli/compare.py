from typing import Annotated, Any

from typer import Argument, Option

from onoma.cli.measuring import DRAWS, Bootstrap, Gold, Metric, Report, check_report, show_tables
from onoma.cli.options import Json, Seed
from onoma.cli.reading import reads
from onoma.cli.terminal import show_json


@reads
def command(
    gold: Gold,
    systems: Annotated[
        list[str] | None, Argument(help="Files of predictions, model files, or 'bundled'.")
    ] = None,
    model: Annotated[list[str] | None, Option("--model", "-m", help="One more model.")] = None,
    metric: Metric = "exact",
    bootstrap: Bootstrap = DRAWS,
    seed: Seed = 0,
    report: Report = None,
    json: Json = False,
    *,
    reading: dict[str, Any],
) -> None:
    """Put systems side by side, and test whether each really differs from the first."""
    from onoma.experiments.evaluation import compare
    from onoma.experiments.tables import comparison_tables

    given = [*(systems or ()), *(model or ())]
    check_report(report, [gold, *given], reading)
    evaluations = compare(gold, given, metric, bootstrap=bootstrap, seed=seed, **reading)
    if report:
        from onoma.experiments.report import report_comparison

        report_comparison(evaluations, gold, report)
    if json:
        show_json({"metric": metric, "systems": [each.to_dict() for each in evaluations]})
    else:
        show_tables(comparison_tables(evaluations))
