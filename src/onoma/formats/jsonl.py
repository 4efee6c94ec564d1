"""JSON Lines, our own format. Other tools' JSON has the same extensions, so it comes here too."""

from collections.abc import Iterable, Iterator
from itertools import chain
from typing import BinaryIO

from onoma.document import Document
from onoma.errors import Tally
from onoma.formats import doccano, huggingface, labelstudio, prodigy
from onoma.formats.jsonfile import (
    Record,
    RecordReader,
    records,
    with_text,
    write_array,
    write_lines,
)
from onoma.formats.options import Reading, Writing
from onoma.formats.records import from_record, to_record
from onoma.formats.source import Source

_OWN_FIELDS = frozenset(["id", "text", "spans", "meta", "sentences"])


def read(source: Source, options: Reading) -> Iterator[Document]:
    stream = records(source)
    with Tally() as tally:
        for record, place in stream:
            if not record.keys() <= _OWN_FIELDS:
                if huggingface.fits(record, options):  # Its scheme is told from the whole file.
                    yield from huggingface.documents(
                        chain([(record, place)], stream), options, tally
                    )
                    return
                if reader := _other_tool(record, options):
                    if document := reader(record, place, options, tally):
                        yield document
                    continue
            record = with_text(record, place, options)
            yield from_record(record, place, options.labels, options.repair, tally)


def _other_tool(record: Record, options: Reading) -> RecordReader | None:
    if prodigy.fits(record):
        return prodigy.document
    if labelstudio.fits(record, options):
        return labelstudio.document
    return doccano.document if doccano.fits(record) else None


def write(documents: Iterable[Document], out: BinaryIO, options: Writing) -> None:
    (write_array if options.format == "json" else write_lines)(documents, out, to_record)
