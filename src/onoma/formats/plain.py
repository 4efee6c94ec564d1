"""Plain text: a file is one document, or with `lines` each line is one."""

from collections.abc import Iterable, Iterator
from typing import Any, BinaryIO

from onoma.document import Document, Draft
from onoma.errors import Place, Tally
from onoma.formats.options import Reading, Writing
from onoma.formats.source import Source


def read(source: Source, options: Reading) -> Iterator[Document]:
    if not options.lines:
        text = source.text("pass --lines to read a document from each line")
        yield Document(text, id=source.name, place=source.place())
        return
    name = source.name
    prefix = f"{name}:" if source.one_of_many else ""
    for number, line in enumerate(source.lines(), 1):
        document: Any = Draft()
        document.text, document.id = line, f"{prefix}{number}"
        document.place = tuple.__new__(Place, (name, number))  # as Place(...), but far cheaper
        document.__class__ = Document
        yield document


def write(documents: Iterable[Document], out: BinaryIO, options: Writing) -> None:
    with Tally() as tally:
        for document in documents:
            if document.spans:
                tally.add("spans that plain text cannot hold", document.where, len(document.spans))
            out.write(document.text.encode())
            if not document.text.endswith("\n"):
                out.write(b"\n")
