from typing import Annotated

from typer import Argument, Option

from onoma.cli.options import Output, typed_text
from onoma.cli.piped import standard_input
from onoma.document import Document
from onoma.errors import UsageError
from onoma.files import STANDARD, check_output


def command(
    file: Annotated[str | None, Argument(help="One name a line; - is standard input.")] = None,
    text: Annotated[str | None, Option(help="This name instead of a file.")] = None,
    to: Annotated[str, Option("--to", help="latin, devanagari or urdu.")] = "latin",
    top: Annotated[int, Option(min=1, help="The most spellings to give, with tabs between.")] = 1,
    output: Output = STANDARD,
    encoding: Annotated[str, Option(help="The file's encoding.")] = "utf-8",
) -> None:
    """Write names in another script, as people spell them: पटना is Patna."""
    from onoma.formats import created
    from onoma.names.plain import plain_lines
    from onoma.names.translit import transliterate_all

    check_output(output, [file])
    if text is not None and file is not None:
        raise UsageError("give a file or --text, not both")
    names = (
        plain_lines(file or standard_input('a file, or --text "…"'), encoding)
        if text is None
        else map(Document, typed_text(text).split("\n"))
    )
    with created(output) as out:
        for spellings in transliterate_all(names, to, top):
            out.write("\t".join(spellings).encode() + b"\n")
