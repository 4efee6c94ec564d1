"""The command line. A command is a module here with a `command` function, and holds no logic."""

import importlib
import sys
from collections.abc import Sequence
from typing import Annotated

import typer

import onoma
from onoma.cli.session import session

COMMANDS = {
    "Find names": ["tag", "train", "info", "convert"],
    "Measure": ["score", "compare", "check", "split", "agree", "curve", "explain"],
    "Link and translate": ["link", "names", "translit", "protect", "restore", "translate"],
    "In a browser": ["annotate", "serve"],
}


def main(arguments: Sequence[str] | None = None) -> None:
    arguments = sys.argv[1:] if arguments is None else arguments
    with session():
        _app(arguments[0] if arguments else None)(arguments, prog_name="onoma")


def _app(wanted: str | None) -> typer.Typer:
    """Only the wanted command is imported, unless the list of them all is needed."""
    app = typer.Typer(
        add_completion=False,
        no_args_is_help=True,
        pretty_exceptions_enable=False,
        context_settings={"help_option_names": ["-h", "--help"]},
    )
    app.callback()(_root)
    panels = {name: panel for panel, names in COMMANDS.items() for name in names}
    for name in [wanted] if wanted in panels else panels:
        module = importlib.import_module(f"{__name__}.{name}")
        app.command(name, rich_help_panel=panels[name])(module.command)
    return app


def _show_version(asked: bool) -> None:
    if asked:
        print(f"onoma {onoma.__version__}")
        raise typer.Exit


def _root(
    version: Annotated[
        bool, typer.Option("--version", help="Show the version.", callback=_show_version)
    ] = False,
) -> None:
    """Find, link and protect names in languages that have no tools."""
