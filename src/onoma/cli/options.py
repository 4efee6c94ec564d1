"""Flags that several commands share, each declared once."""

import functools
import inspect
import os
from collections.abc import Callable, Mapping
from typing import Annotated, Any

from typer import Option

from onoma.errors import OnomaError

Command = Callable[..., None]
Flags = Mapping[str, tuple[Any, Any]]
"""By keyword argument: its annotated type, and its default."""

Output = Annotated[str, Option("--output", "-o", help="The file to write; - is standard output.")]
To = Annotated[str | None, Option("--to", help="The output's format, if not its extension's.")]
Model = Annotated[
    str | None, Option("--model", "-m", help="A model file.", show_default="the bundled one")
]
Device = Annotated[
    str | None, Option(help="For a neural model: cpu, cuda or cuda:N; a GPU if there is one.")
]
Json = Annotated[bool, Option("--json", help="Print JSON instead of tables.")]
Seed = Annotated[int, Option(help="The same seed and data give the same result.")]


def flag(
    kind: Any, default: Any, help: str, panel: str, *names: str, **more: Any
) -> tuple[Any, Any]:
    return Annotated[kind, Option(*names, help=help, rich_help_panel=panel, **more)], default


def gathers(parameter: str, flags: Flags) -> Callable[[Command], Command]:
    """Give a command these flags. Those that the user sets arrive as one dict in `parameter`."""

    def decorate(command: Command) -> Command:
        @functools.wraps(command)
        def gathered(**given: Any) -> None:
            values = {name: given.pop(name) for name in flags}
            chosen = {name: value for name, value in values.items() if value != flags[name][1]}
            command(**given, **{parameter: chosen})

        signature = inspect.signature(command)
        parameters = [p for p in signature.parameters.values() if p.name != parameter] + [
            inspect.Parameter(
                name, inspect.Parameter.KEYWORD_ONLY, default=default, annotation=kind
            )
            for name, (kind, default) in flags.items()
        ]
        gathered.__signature__ = signature.replace(parameters=parameters)  # type: ignore[attr-defined]
        gathered.__annotations__ = {p.name: p.annotation for p in parameters}
        return gathered

    return decorate


def typed_text(argument: str) -> str:
    """A command-line argument as the UTF-8 that was typed, whatever the locale says."""
    try:
        argument.encode()
    except UnicodeEncodeError:
        try:
            return os.fsencode(argument).decode()
        except UnicodeError:
            raise OnomaError("--text is not UTF-8; save it to a file and pass --encoding") from None
    return argument
