from typing import Annotated, Any

from typer import Argument, Option

from onoma.cli.options import Output, To
from onoma.cli.piped import standard_input
from onoma.cli.reading import reads
from onoma.files import STANDARD

Aliases = Annotated[
    str | None, Option(help="A list with the names of one entity in each row.", metavar="FILE")
]
Lexicon = Annotated[
    str | None,
    Option(help="A list of words with their English, for translated acronyms.", metavar="FILE"),
]


@reads
def command(
    files: Annotated[
        list[str] | None, Argument(help="Files with spans.", show_default="standard input")
    ] = None,
    output: Output = STANDARD,
    to: To = None,
    aliases: Aliases = None,
    lexicon: Lexicon = None,
    explain: Annotated[
        bool, Option("--explain", help="Give each span the rule that linked it.")
    ] = False,
    *,
    reading: dict[str, Any],
) -> None:
    """Give the names of one entity the same id, within each document."""
    from onoma.names.linking import link_files

    files = files or [standard_input()]
    link_files(files, output, to=to, aliases=aliases, lexicon=lexicon, explain=explain, **reading)
