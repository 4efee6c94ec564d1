import sys
from typing import Annotated, Any

from typer import Argument

from onoma.cli.options import Output, To
from onoma.cli.reading import reads
from onoma.errors import UsageError
from onoma.files import STANDARD


@reads
def command(
    files: Annotated[
        list[str] | None, Argument(help="Files or folders; - is standard input.")
    ] = None,
    output: Output = STANDARD,
    to: To = None,
    *,
    reading: dict[str, Any],
) -> None:
    """Write documents in another format, font or script. Here --scheme is the scheme to write."""
    from onoma.formats import convert

    if not files and sys.stdin.isatty():
        raise UsageError("give a file, or pipe one in")
    convert(files or STANDARD, output, to=to, **reading)
