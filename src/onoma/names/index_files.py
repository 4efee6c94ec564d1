"""The index of names as a file: CSV, TSV or JSON Lines."""

import csv
import io
import os
from collections.abc import Iterable

import orjson

from onoma.errors import UsageError
from onoma.files import PathLike
from onoma.formats import created
from onoma.formats.delimited import guarded
from onoma.formats.table import extension
from onoma.names.index import Entity

COLUMNS = ("name", "label", "count", "spellings", "documents")
_DELIMITERS = {"csv": ",", "tsv": "\t"}


def index_format(path: PathLike, named: str | None) -> str:
    """The format that is named, or else the extension's; JSON Lines if there is none."""
    format = (named or extension(os.fspath(path)).removeprefix(".") or "jsonl").lower()
    if format not in (*_DELIMITERS, "jsonl"):
        raise UsageError(f"an index cannot be written as {format}; use csv, tsv or jsonl")
    return format


def write_index(entities: Iterable[Entity], path: PathLike, format: str | None = None) -> None:
    delimiter = _DELIMITERS.get(index_format(path, format))
    with created(path) as out:
        if delimiter is None:
            out.writelines(orjson.dumps(entity) + b"\n" for entity in entities)
            return
        text = io.StringIO()
        writer = csv.writer(text, delimiter=delimiter)
        writer.writerow(COLUMNS)
        for entity in entities:
            cells = [entity.name, entity.label, str(entity.count), listed_spellings(entity)]
            writer.writerow(map(guarded, [*cells, "; ".join(entity.documents)]))
        out.write(text.getvalue().encode())


def listed_spellings(entity: Entity) -> str:
    return "; ".join(f"{text} ({count})" for text, count in entity.spellings.items())
