"""The input of the commands that take lines of plain text, and no other format."""

from collections.abc import Iterator

from onoma.document import Document
from onoma.errors import OnomaError
from onoma.files import PathLike
from onoma.formats import read_sources, sources_of
from onoma.formats.options import Reading

_PACKED = ("PK\3\4", "\x1f\ufffd")
"""How a zip file and a gzip file start, once decoded."""


def plain_lines(path: PathLike, encoding: str) -> Iterator[Document]:
    reading = Reading(format="text", lines=True, encoding=encoding)
    for unread in sources_of(path, reading):
        with unread.peeked() as (source, head):
            if head.startswith(_PACKED):  # The reader would advise --from.
                raise OnomaError(
                    "is an archive or an office file, and this command reads only lines of "
                    "plain text; unpack it, or save it as text",
                    source.name,
                )
            yield from read_sources([source], reading)
