import sys
from typing import Annotated, Any

from typer import Argument, Option

import onoma
from onoma.cli.link import Aliases, Lexicon
from onoma.cli.options import Output
from onoma.cli.piped import standard_input
from onoma.cli.protect import Finder, Labels
from onoma.cli.reading import reads
from onoma.cli.terminal import show_table
from onoma.errors import UsageError
from onoma.files import STANDARD


@reads
def command(
    files: Annotated[
        list[str] | None, Argument(help="The collection.", show_default="standard input")
    ] = None,
    output: Output = STANDARD,
    to: Annotated[str | None, Option("--to", help="table, csv, tsv or jsonl.")] = None,
    model: Finder = None,
    labels: Labels = None,
    aliases: Aliases = None,
    lexicon: Lexicon = None,
    *,
    reading: dict[str, Any],
) -> None:
    """List the entities of a collection, with their spellings, counts and documents."""
    from onoma.formats.folders import check_apart
    from onoma.names.index_files import COLUMNS, index_format, listed_spellings, write_index

    files = files or [standard_input()]
    check_apart(output, [*files, model, aliases, lexicon], reading.get("format"))
    if to == "table" and output != STANDARD:
        raise UsageError("a table is for the screen; write a file as csv, tsv or jsonl")
    as_table = to == "table" or (to is None and output == STANDARD and sys.stdout.isatty())
    format = None if as_table else index_format(output, to)
    entities = onoma.index_names(
        files, model=model, labels=labels, aliases=aliases, lexicon=lexicon, **reading
    )
    if as_table:
        rows = [(e.name, e.label, e.count, listed_spellings(e), len(e.documents)) for e in entities]
        show_table(COLUMNS, rows)
    else:
        write_index(entities, output, format)
