"""A regular column file, read all at once.

Reading line by line costs many times what scoring does. Most files of gold and predictions
have nothing but rows of one width, and those are cut up here as arrays. Any other file is left to
`conll`, which gives the same documents.
"""

import re
from collections.abc import Iterator
from itertools import pairwise
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from onoma.document import Document, Range, Span, unchecked
from onoma.errors import Tally
from onoma.formats import conll, schemes
from onoma.formats.options import Reading
from onoma.formats.source import MAX_TEXT_BYTES, Source

Array = NDArray[Any]

_NEWLINE, _SPACE = b"\n "
_MALFORMED = ("?", "")  # a prefix that no scheme has, and no label
_COMMENT = re.compile(r"# .*")


class _Grid(NamedTuple):
    """`starts` and `ends` are rows × columns, into `points`; `lines` numbers the rows."""

    points: Array
    starts: Array
    ends: Array
    lines: Array

    def joined(self, column: int, rows: Array | slice = slice(None)) -> str:
        """A column's cells, each followed by a space."""
        starts, ends = self.starts[rows, column], self.ends[rows, column]
        runs = np.diff(np.column_stack([starts, ends + 1]).ravel(), prepend=0)
        wanted = np.repeat(np.tile([False, True], len(starts)), runs)
        points = self.points[: len(wanted)][wanted]
        return str(np.maximum(points, _SPACE).tobytes(), "utf-32-le")

    def tags(self, column: int) -> tuple[list[str], Array]:
        """A column's distinct cells, O first, and the index among them of each row's."""
        starts, ends = self.starts[:, column], self.ends[:, column]
        inside = (ends - starts > 1) | (self.points[starts] != ord(schemes.OUTSIDE))
        cells = self.joined(column, inside).split(" ")[:-1]
        indices = {tag: index for index, tag in enumerate([schemes.OUTSIDE, *set(cells)])}
        codes = np.zeros(len(starts), np.int32)
        codes[inside] = list(map(indices.__getitem__, cells))
        return list(indices), codes


def read_in_bulk(source: Source, options: Reading) -> tuple[list[Document], str] | None:
    """The documents and their tag scheme, or None if the file is not regular."""
    if not 0 < (source.size() or 0) <= MAX_TEXT_BYTES or options.audit or not options.labels:
        return None
    if options.layer or options.tag_names:
        return None
    grid = _grid(source.text().replace("\r\n", "\n") + "\n")
    if grid is None or not 0 < abs(options.tag_column) < grid.starts.shape[1]:
        return None
    tags, codes = grid.tags(options.tag_column)
    bounds = np.flatnonzero(np.diff(grid.lines, prepend=-1, append=grid.lines[-1] + 2) > 1)
    # The vote sees the file as one sentence, with an O for each break or run of them.
    run = np.insert(codes, bounds[:-1], 0)
    votes = [tags[code] for code in run[(run | np.roll(run, 1)) > 0].tolist()]
    if (scheme := schemes.scheme_of([votes], options.scheme)) == "bare":
        return None
    firsts, lasts, doubtful = _chunks(tags, codes, bounds, scheme)
    with Tally() as tally:  # The general reader has the last word on a tag, and words the message.
        for index in np.unique(bounds.searchsorted(doubtful, "right") - 1).tolist():
            rows = slice(bounds[index], bounds[index + 1])
            places = [source.place(line) for line in grid.lines[rows].tolist()]
            schemes.read_tags(
                [tags[code] for code in codes[rows]], scheme, places, options.repair, tally
            )
    labels = [(schemes.parse(tags[code]) or _MALFORMED)[1] for code in codes[firsts].tolist()]
    return list(_documents(source, grid, bounds, firsts, lasts, labels)), scheme


def _grid(text: str) -> _Grid | None:
    """The cells of a text that ends in a newline."""
    separator = "\t" if "\t" in text else " "
    points = np.frombuffer(text.encode("utf-32-le"), np.uint32)
    cuts = np.flatnonzero(points <= _SPACE)
    breaks = points[cuts] == _NEWLINE
    if (points[cuts[~breaks]] != ord(separator)).any() or conll.DOCSTART in text:
        return None
    if any(conll.is_comment(line, conll.cells(line)) for line in _COMMENT.findall(text)):
        return None
    starts = np.append(0, cuts[:-1] + 1)
    filled = starts < cuts
    lines = (np.cumsum(breaks) - breaks + 1)[filled]
    widths = np.bincount(lines)
    if not len(lines) or len(lines) != (width := widths.max()) * np.count_nonzero(widths):
        return None
    shape = -1, width
    return _Grid(points, starts[filled].reshape(shape), cuts[filled].reshape(shape), lines[::width])


def _chunks(
    tags: list[str], codes: Array, bounds: Array, scheme: str
) -> tuple[Array, Array, Array]:
    """The first and last row of each chunk, and the rows whose tags may break the scheme."""
    parsed = [schemes.parse(tag) or _MALFORMED for tag in tags]
    prefixes = np.array([prefix for prefix, _ in parsed])
    labels = np.unique(["", *(label for _, label in parsed)], return_inverse=True)[1][1:][codes]
    opens, closes = (np.isin(prefixes, list(letters))[codes] for letters in ("BSU", "ELSU"))
    opens[bounds[:-1]] = True
    apart = (labels[:-1] != labels[1:]) | closes[:-1] | opens[1:]
    named = labels > 0
    first, last = named & np.append(True, apart), named & np.append(apart, True)
    opening, inner, closing, only = list(schemes.SCHEMES[scheme])
    proper = np.array([schemes.OUTSIDE, inner, closing, opening, only])[
        1 * named + last + 2 * first
    ]
    return np.flatnonzero(first), np.flatnonzero(last), np.flatnonzero(proper != prefixes[codes])


def _documents(
    source: Source, grid: _Grid, bounds: Array, firsts: Array, lasts: Array, labels: list[str]
) -> Iterator[Document]:
    text, sizes = grid.joined(0), grid.ends[:, 0] - grid.starts[:, 0]
    offsets = np.append(0, np.cumsum(sizes + 1))
    starts = offsets[:-1] - np.repeat(offsets[bounds[:-1]], np.diff(bounds))
    tokens = _ranges(starts, sizes)
    spans = tuple(
        unchecked(Span, {"start": start, "end": start + b - a, "label": label, "text": text[a:b]})
        for start, a, b, label in zip(
            starts[firsts].tolist(),
            offsets[firsts].tolist(),
            (offsets[lasts + 1] - 1).tolist(),
            labels,
            strict=True,
        )
    )
    parts = zip(
        [text[a : b - 1] for a, b in pairwise(offsets[bounds].tolist())],
        [spans[a:b] for a, b in pairwise(firsts.searchsorted(bounds).tolist())],
        [tokens[a:b] for a, b in pairwise(bounds.tolist())],
        grid.lines[bounds[:-1]].tolist(),
        strict=True,
    )
    for number, (sentence, names, words, line) in enumerate(parts, 1):
        fields = {
            "text": sentence,
            "spans": names,
            "id": source.numbered(number),
            "tokens": words,
            "sentences": ((0, len(sentence)),),
            "place": source.place(line),
        }
        yield unchecked(Document, fields)


def _ranges(starts: Array, sizes: Array) -> tuple[Range, ...]:
    """Sentences repeat the same few thousand ranges, so in a long file each is made only once."""
    shape = int(starts.max()) + 1, int(sizes.max()) + 1
    if shape[0] * shape[1] > len(starts):
        return tuple(zip(starts.tolist(), (starts + sizes).tolist(), strict=True))
    ranges = ((start, start + size) for start, size in np.ndindex(shape))
    return tuple(np.fromiter(ranges, object)[starts * shape[1] + sizes].tolist())
