from typing import Annotated, Any

from typer import Argument, Option

from onoma.cli.measuring import Report, check_report, show_excerpts, show_tables
from onoma.cli.options import Json
from onoma.cli.reading import reads
from onoma.cli.terminal import show_json


@reads
def command(
    files: Annotated[list[str], Argument(help="The same text, labelled by each annotator.")],
    top: Annotated[int, Option(help="Disagreements to show; --json has them all.", min=0)] = 20,
    report: Report = None,
    json: Json = False,
    *,
    reading: dict[str, Any],
) -> None:
    """Measure how far annotators agree, and list where they do not."""
    from onoma.experiments.agreement import SIDES, agree
    from onoma.experiments.tables import agreement_table, pair_table

    check_report(report, files, reading)
    agreement = agree(files, **reading)
    if report:
        from onoma.experiments.report import report_agreement

        report_agreement(agreement, report)
    if json:
        show_json(agreement.to_dict())
        return
    show_tables([agreement_table(agreement)])
    for pair in agreement.pairs:
        show_tables([pair_table(pair)])
        show_excerpts("Disagreements", pair.disagreements, SIDES, top)
