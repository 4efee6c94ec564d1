"""CSV and TSV, with commas, semicolons or tabs."""

import csv
import re
import sys
from collections import Counter
from collections.abc import Iterable, Iterator
from contextlib import suppress
from io import StringIO
from itertools import islice
from typing import Any, BinaryIO

from onoma.document import Document
from onoma.errors import OnomaError, Tally
from onoma.formats import sheets
from onoma.formats.options import Reading, Writing
from onoma.formats.sheets.layout import NAME_HEADS, Row, key
from onoma.formats.sheets.names import Cell, rows_of
from onoma.formats.source import MAX_TEXT_BYTES, Source

_LINES_LOOKED_AT = 100
_SEPARATOR_LINE = re.compile(r"sep=(.)\r?\n?")
# A spreadsheet would run such a cell as a formula. Apostrophes before one get another, so that
# taking one off is always right.
_FORMULA = re.compile(r"'*[=+\-@\t\r]")


def read(source: Source, options: Reading) -> Iterator[Document]:
    csv.field_size_limit(max(csv.field_size_limit(), MAX_TEXT_BYTES))
    with source.rereadable() as source:
        dialect = _dialect(source, "\t" if options.format == "tsv" else ",")
        yield from sheets.documents(_unguarded(_rows(source, dialect)), source, options)


def _dialect(source: Source, usual: str) -> dict[str, Any]:
    lines = list(islice(source.lines(keep_ends=True), _LINES_LOOKED_AT))
    if stated := _SEPARATOR_LINE.fullmatch("".join(lines[:1])):
        separator = stated[1]
    else:
        separator = max([usual, *",;\t"], key=lambda candidate: _agreement(lines, candidate))
    plain = separator == "\t" and not _quotes_cells(source)
    first = next((line for line in lines if separator in line), "")
    typed = separator != "\t" and 0 < first.count(f"{separator} ") == first.count(separator)
    return {
        "delimiter": separator,
        "quoting": csv.QUOTE_NONE if plain else csv.QUOTE_MINIMAL,
        "skipinitialspace": typed,  # by someone who puts a space after every comma
    }


def _agreement(lines: list[str], separator: str) -> tuple[int, bool]:
    """How many rows the separator cuts into the same number of cells, if most of them."""
    rows: list[list[str]] = []
    with suppress(csv.Error):
        rows.extend(filter(any, csv.reader(lines, delimiter=separator)))
    width, count = max(Counter(map(len, rows)).items(), key=lambda item: item[::-1], default=(0, 0))
    return (count, separator == "\t") if width > 1 else (0, False)


def _quotes_cells(source: Source) -> bool:
    """Spreadsheets quote the cells of a TSV, but most other programs leave quotes as they are."""
    widths, lone_quote = set(), False
    for cells in (line.split("\t") for line in source.lines() if "\t" in line):
        widths.add(len(cells))
        lone_quote = lone_quote or '"' in cells
    if lone_quote and len(widths) == 1:  # Two such tokens would pass for one long, quoted cell.
        return False
    try:
        for _ in csv.reader(source.lines(keep_ends=True), delimiter="\t", strict=True):
            pass
    except csv.Error:
        return False
    return True


def _rows(source: Source, dialect: dict[str, Any]) -> Iterator[Row]:
    reader = csv.reader(source.lines(keep_ends=True), strict=True, **dialect)
    line = 1
    try:
        for cells in reader:
            if line > 1 or not _SEPARATOR_LINE.fullmatch(dialect["delimiter"].join(cells)):
                yield Row(cells, source.place(line))
            line = reader.line_num + 1
    except csv.Error as error:
        raise OnomaError(
            f"the row is malformed ({error}). A cell with a quote or a line break in it needs "
            "quotes around it, and each quote inside is doubled",
            source.place(line),
        ) from None


def _unguarded(rows: Iterable[Row]) -> Iterator[Row]:
    """Take off the apostrophes that `write` adds, below the headings that it writes."""
    ours = False
    for index, row in enumerate(rows):
        if ours:
            row.cells[:] = [c[1:] if c[:1] == "'" and _FORMULA.match(c) else c for c in row.cells]
        elif index < _LINES_LOOKED_AT:
            ours = set(NAME_HEADS) <= set(map(key, row.cells))
        yield row


def write(documents: Iterable[Document], out: BinaryIO, options: Writing) -> None:
    line = StringIO()
    writer = csv.writer(line, delimiter="\t" if options.format == "tsv" else ",")
    if options.format == "csv" and out is not sys.stdout.buffer:
        line.write("\ufeff")  # Without it, Excel does not take the file for UTF-8.
    with Tally() as tally:
        for row in rows_of(documents, tally):
            writer.writerow(map(guarded, row))
            if nulls := line.getvalue().count("\0"):
                tally.add("null characters written as U+FFFD", None, nulls)
            out.write(line.getvalue().replace("\0", "\ufffd").encode())
            line.seek(0)
            line.truncate()


def guarded(cell: Cell) -> Cell:
    return f"'{cell}" if isinstance(cell, str) and _FORMULA.match(cell) else cell
