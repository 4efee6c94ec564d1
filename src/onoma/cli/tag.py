import sys
from contextlib import nullcontext
from typing import Annotated, Any

from typer import Argument, Option

from onoma import progress
from onoma.cli.link import Aliases, Lexicon
from onoma.cli.options import Device, Model, To, typed_text
from onoma.cli.piped import standard_input
from onoma.cli.reading import reads
from onoma.cli.terminal import show_documents
from onoma.files import STANDARD
from onoma.threads import MAX_JOBS


@reads
def command(
    files: Annotated[
        list[str] | None, Argument(help="Files or folders to tag; - is standard input.")
    ] = None,
    text: Annotated[str | None, Option(help="Tag this text instead of a file.")] = None,
    model: Model = None,
    output: Annotated[
        str, Option("--output", "-o", help="The file to write, or for a folder the folder.")
    ] = STANDARD,
    to: To = None,
    link: Annotated[
        bool, Option("--link", help="Give the names of one entity the same id.")
    ] = False,
    aliases: Aliases = None,
    lexicon: Lexicon = None,
    jobs: Annotated[
        int | None,
        Option("--jobs", "-j", min=1, max=MAX_JOBS, help="Threads, or workers of a local cluster."),
    ] = None,
    scheduler: Annotated[
        str | None,
        Option(metavar="ADDRESS|local", help="Tag a folder on this Dask cluster, or on all cores."),
    ] = None,
    device: Device = None,
    *,
    reading: dict[str, Any],
) -> None:
    """Find the names in text. Shows colour on a terminal, and writes JSON Lines to a pipe.

    Here --scheme and --script say what to write, and --map-labels applies to the names found.
    """
    from onoma.pipeline.routes import tag_into

    if not files and text is None:
        files = [standard_input('a file, or --text "…"')]
    on_screen = output == STANDARD and sys.stdout.isatty()
    with progress.shown(False) if on_screen else nullcontext():  # A bar would cover the results.
        tag_into(
            output,
            files or [],
            text=text and typed_text(text),
            model=model,
            device=device,
            scheduler=scheduler,
            jobs=jobs,
            to=to,
            show=show_documents if on_screen and to is None else None,
            reading=reading,
            link=link,
            aliases=aliases,
            lexicon=lexicon,
        )
