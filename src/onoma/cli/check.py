from typing import Annotated, Any

from typer import Argument, Option

from onoma.cli.measuring import Report, check_report, one_line, show_excerpts, show_tables
from onoma.cli.options import Json, Seed
from onoma.cli.reading import reads
from onoma.cli.terminal import show_json

WIDEST = 60


@reads
def command(
    files: Annotated[list[str], Argument(help="A corpus's parts, such as train, dev and test.")],
    suspects: Annotated[
        bool, Option("--suspects", help="Rank the labels most likely to be wrong.")
    ] = False,
    folds: Annotated[
        int | None,
        Option(help="Folds to cross-validate on, for --suspects.", min=2, show_default="5"),
    ] = None,
    seed: Seed = 0,
    top: Annotated[
        int | None,
        Option(
            help="Examples of each fault, and suspects, to show.",
            min=0,
            show_default="3 and 20; all with --json",
        ),
    ] = None,
    report: Report = None,
    json: Json = False,
    *,
    reading: dict[str, Any],
) -> None:
    """Count what a corpus holds, and find its faults: bad tags, duplicates, leaks and more."""
    from onoma.experiments.checking import check
    from onoma.experiments.suspects import SIDES
    from onoma.experiments.tables import checkup_tables

    check_report(report, files, reading)
    checkup = check(files, suspects=suspects, folds=folds, seed=seed, **reading)
    if report:
        from onoma.experiments.report import report_checkup

        report_checkup(checkup, report)
    if json:
        show_json(checkup.to_dict(top))
        return
    show_tables(checkup_tables(checkup))
    if not checkup.faults:
        print("\nNo faults found.")
    for fault in checkup.faults:
        if examples := fault.findings[: 3 if top is None else top]:
            print(f"\n{one_line(fault.title)}")
        for text, detail, place in examples:
            cells = [text[:WIDEST] + "…" * (len(text) > WIDEST), detail, place and f"({place})"]
            print("  " + one_line("  ".join(filter(None, cells))))
    if checkup.suspects is not None:
        excerpts = [suspect.excerpt for suspect in checkup.suspects]
        show_excerpts(
            "Suspects, the most doubtful first", excerpts, SIDES, 20 if top is None else top
        )
