import logging
from pathlib import Path
from typing import Annotated, Any

from typer import Argument, Option

from onoma.cli.options import flag, gathers
from onoma.cli.reading import reads
from onoma.cli.serve import Host, Port, Token
from onoma.errors import UsageError

KEPT = "Settings, which the project keeps"
RESULTS = "Write results instead of serving"

takes_settings = gathers(
    "settings",
    {
        "labels": flag(str | None, None, "The labels, as in PER,LOC,ORG.", KEPT),
        "guidelines": flag(str | None, None, "A Markdown file to show annotators.", KEPT),
        "model": flag(
            str | None, None, "A model to start from, or 'bundled'.", KEPT, "--model", "-m"
        ),
        "overlap": flag(
            float | None, None, "The share that a second person labels.", KEPT, show_default="0.1"
        ),
        "held_out": flag(
            float | None, None, "The share kept to score the model.", KEPT, show_default="0.1"
        ),
    },
)


def _result(help: str) -> Any:
    return Option(help=help, rich_help_panel=RESULTS)


@reads
@takes_settings
def command(
    project: Annotated[str, Argument(help="The project's file. It is made if it is not there.")],
    files: Annotated[list[str] | None, Argument(help="Text to add, with or without spans.")] = None,
    review: Annotated[
        bool, Option("--review", help="Take the files' spans as suggestions, not as finished.")
    ] = False,
    export: Annotated[str | None, _result("Write the finished sentences to this file.")] = None,
    to: Annotated[str | None, _result("The export's format, if not its extension's.")] = None,
    annotator: Annotated[str | None, _result("Export this person's own labels.")] = None,
    save_model: Annotated[str | None, _result("Write the current model to this file.")] = None,
    host: Host = "127.0.0.1",
    port: Port = 8001,
    token: Token = None,
    *,
    settings: dict[str, Any],
    reading: dict[str, Any],
) -> None:
    """Label text in a browser while a model learns from it and suggests names."""
    from onoma import annotation, web
    from onoma.formats.folders import check_apart

    if export is None and (to or annotator):
        raise UsageError("--to and --annotator go with --export FILE")
    named = [Path(path).resolve() for path in (project, export, save_model) if path]
    if len(set(named)) < len(named):
        raise UsageError("an output names the project itself, or the other output; rename it")
    inputs = [*(files or ()), settings.get("model"), settings.get("guidelines")]
    check_apart(export, inputs, reading.get("format"))
    check_apart(save_model, inputs, reading.get("format"))
    # Labels are mapped once: on the way in, or with no files to read on the way out.
    writing = {"format": to, "scheme": reading.get("scheme")}
    writing["map_labels"] = None if files else reading.get("map_labels")
    address = web.Address(host, port, token)
    say = logging.getLogger("onoma").info
    with annotation.open_project(
        project, files or (), review=review, **settings, **reading
    ) as work:
        if export is not None:
            count = annotation.export(work, export, annotator, **writing)
            say(f"Wrote {export}: {count:,} sentences.")
        if save_model is not None:
            annotation.train_model(work).save(save_model)
            say(f"Wrote {save_model}.")
        if export is None and save_model is None:
            web.annotate(work, address)
