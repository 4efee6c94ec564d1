"""What the commands that measure have in common: their flags, and how they show results."""

from collections.abc import Iterable, Sequence
from typing import TYPE_CHECKING, Annotated, Any

from typer import Argument, Option

from onoma.cli.terminal import printable, show_table
from onoma.errors import UsageError
from onoma.files import STANDARD

if TYPE_CHECKING:
    from onoma.experiments.tables import Table
    from onoma.scoring.excerpts import Excerpt

DRAWS = 1000

Gold = Annotated[str, Argument(help="The file with the right names.")]
Metric = Annotated[str, Option(help="exact, muc or token.")]
Bootstrap = Annotated[int, Option(help="Draws for the 95% intervals.", min=0)]
Report = Annotated[
    str | None, Option(help="Also write a page to open in a browser.", metavar="FILE.html")
]


def check_report(report: str | None, inputs: Iterable[str | None], reading: dict[str, Any]) -> None:
    from onoma.formats.folders import check_apart

    if report == STANDARD:
        raise UsageError("--report needs a file's name, as the scores go to standard output")
    check_apart(report, inputs, reading.get("format"))


def show_tables(tables: Iterable["Table"]) -> None:
    for table in tables:
        if table.rows:
            show_table(table.header, table.rows, table.title)


def show_excerpts(
    title: str, excerpts: Sequence["Excerpt"], sides: Sequence[str], top: int | None = None
) -> None:
    """Each on two lines: what differs and where, then its sentence with the names marked."""
    from rich.console import Console
    from rich.text import Text

    console = Console(soft_wrap=True)
    shown = excerpts[:top]
    count = f"{len(shown):,} of " * (len(shown) < len(excerpts)) + f"{len(excerpts):,}"
    console.print(Text(f"\n{title}: {count}", "bold"))
    for excerpt in shown:
        spans = zip(sides, (excerpt.gold, excerpt.predicted), strict=True)
        facts = ", ".join(f"{side} {span.text} [{span.label}]" for side, span in spans if span)
        lines = Text.assemble((f"{excerpt.kind}: ", "bold"), one_line(facts))
        lines.append(f"  {printable(excerpt.place)}\n  ", "dim")
        for text, first, second in excerpt.pieces():
            lines.append(one_line(text), "yellow " * first + "underline" * second)
        console.print(lines)


def one_line(text: str) -> str:
    return printable(text).replace("\n", " ")
