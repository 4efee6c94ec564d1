from typing import Annotated, Any

from typer import Argument

from onoma.cli.options import Output, To
from onoma.cli.piped import standard_input
from onoma.cli.reading import reads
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

    convert(files or standard_input(), output, to=to, **reading)
