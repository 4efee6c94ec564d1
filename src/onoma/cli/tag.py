import logging
import sys
from collections.abc import Iterable
from contextlib import nullcontext
from functools import partial
from pathlib import Path
from typing import Annotated, Any

from typer import Argument, Option

import onoma
from onoma import progress
from onoma.cli.link import Aliases, Lexicon
from onoma.cli.options import Model, To, typed_text
from onoma.cli.reading import reads
from onoma.cli.terminal import show_documents
from onoma.document import Document
from onoma.errors import UsageError
from onoma.files import STANDARD, check_output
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
    device: Annotated[
        str | None, Option(help="For a neural model: cpu, cuda or cuda:N; a GPU if there is one.")
    ] = None,
    *,
    reading: dict[str, Any],
) -> None:
    """Find the names in text. Shows colour on a terminal, and writes JSON Lines to a pipe.

    Here --scheme is the scheme to write, and --map-labels applies to the names that are found.
    """
    from onoma.pipeline.lines import tag_lines
    from onoma.pipeline.tagging import tag

    files = files or []
    if text is not None and files:
        raise UsageError("give files or --text, not both")
    if device is not None and scheduler is not None:
        raise UsageError("each worker chooses its own device; leave out --device or --scheduler")
    tagging: dict[str, Any] = {"link": link, "aliases": aliases, "lexicon": lexicon}
    tagging["map_labels"] = reading.pop("map_labels", None)
    load = partial(onoma.load, model, device=device)
    if scheduler is not None or _wants_folder(files, output):
        from onoma.pipeline.folders import tag_folder

        how: dict[str, Any] = {"scheduler": scheduler, "jobs": jobs, "to": to, "reading": reading}
        written, kept = tag_folder(files, output, load(), **how, **tagging)
        logging.getLogger("onoma").info(f"{output}: {written:,} written, {kept:,} already done.")
        return
    check_output(output, [*files, model, aliases, lexicon, *_read_with_a_folder(output, files)])
    documents, tagger = _documents(files, text, reading), load()
    on_screen = output == STANDARD and sys.stdout.isatty()
    only_tagging = text is None and not on_screen and not any(tagging.values())
    if only_tagging and tag_lines(files or [STANDARD], output, tagger, jobs or 1, to, reading):
        return
    tagged = tag(documents, tagger, jobs=jobs or 1, **tagging)
    with progress.shown(False) if on_screen else nullcontext():  # A bar would cover the results.
        if on_screen and to is None:
            show_documents(tagged)
        else:
            onoma.write(tagged, output, format=to, scheme=reading.get("scheme"))


def _wants_folder(files: list[str], output: str) -> bool:
    """A folder is tagged into a folder, unless `-o` looks like a file."""
    if output == STANDARD or not any(Path(name).is_dir() for name in files):
        return False
    target = Path(output)
    return target.is_dir() or output.endswith("/") or not (target.exists() or target.suffix)


def _read_with_a_folder(output: str, files: list[str]) -> list[str]:
    """The output, if it lies in a folder that is to be tagged."""
    return [output for name in files if Path(name).resolve() in Path(output).resolve().parents]


def _documents(files: list[str], text: str | None, reading: dict[str, Any]) -> Iterable[Document]:
    from onoma.formats import from_text

    if text is not None:
        return from_text(typed_text(text), **reading, labels=False)
    if not files and sys.stdin.isatty():
        raise UsageError('give a file, or --text "…", or pipe text in')
    return onoma.read(files or STANDARD, **reading, labels=False)
