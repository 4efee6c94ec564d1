"""Column files: a token a line, the word first and the tag last, a blank line after a sentence."""

from collections import Counter
from collections.abc import Iterable, Iterator
from itertools import count
from typing import BinaryIO, NamedTuple

from onoma.document import Document
from onoma.errors import OnomaError, Place, Tally, warn
from onoma.formats import schemes
from onoma.formats.options import Reading, Writing
from onoma.formats.sentences import BREAKS, MAX_SENTENCES_UNDER_ONE_MARK, worded
from onoma.formats.source import Source
from onoma.formats.tagnames import tag_names, tag_of
from onoma.text.alignment import Chunk, Sentence, from_words

DOCSTART = "-DOCSTART-"


class Block(NamedTuple):
    """A sentence's rows and their line numbers. A -DOCSTART- line is a block with no rows."""

    rows: list[list[str]]
    lines: list[int]


class Layout(NamedTuple):
    scheme: str
    columns: int
    marks_documents: bool
    names: list[str]
    """The tags that numbers stand for."""


def read(source: Source, options: Reading) -> Iterator[Document]:
    """A document for each -DOCSTART-, and for each sentence that stands under none."""
    with source.rereadable() as source, Tally() as tally:
        layout = survey(source, options)
        if options.labels and options.layer and not layer_column(layout.columns, options):
            warn(
                f"{source.name}: --layer {options.layer} is not the number of a column after the "
                f"word, so the last of its {layout.columns} is read"
            )
        if options.audit and layout.columns > 2:
            tally.add(
                "columns besides the word and the tag left out", source.name, layout.columns - 2
            )
        numbers = count(1)
        for blocks in _documents(_blocks(source), layout.marks_documents):
            sentences = [_sentence(block, layout, source, options, tally) for block in blocks]
            name = source.numbered(next(numbers))
            yield from_words(sentences, id=name, place=source.place(blocks[0].lines[0]))


def survey(source: Source, options: Reading) -> Layout:
    """What most of the file does, which takes a pass of its own."""
    vote = schemes.SchemeVote()
    widths: Counter[int] = Counter()
    names = tag_names(options.tag_names) if options.labels else []
    marks = sentences = 0
    for block in _blocks(source):
        marks += not block.rows
        sentences += bool(block.rows)
        widths.update(map(len, block.rows))
        column = tag_column(max(map(len, block.rows), default=0), options)
        vote.add(_tags(block, column, names, source))
    return Layout(
        schemes.scheme_named(options.scheme) if options.scheme else vote.winner(),
        max(widths, key=lambda width: (widths[width], width), default=1),
        marks > 1 or sentences <= MAX_SENTENCES_UNDER_ONE_MARK,
        names,
    )


def layer_column(columns: int, options: Reading) -> int | None:
    """The index of the column that `--layer` numbers from 1, if rows this wide have it."""
    indices = range(1, columns) if options.layer else ()
    return next((index for index in indices if str(index + 1) == str(options.layer)), None)


def tag_column(columns: int, options: Reading) -> int:
    return layer_column(columns, options) or options.tag_column


def _tags(block: Block, column: int, names: list[str], source: Source) -> list[str]:
    """The tags of those rows that have the column."""
    return [
        tag_of(row[column], names, source.place(line)) if names else row[column]
        for row, line in zip(*block, strict=False)
        if abs(column) < len(row)
    ]


def _blocks(source: Source) -> Iterator[Block]:
    block = Block([], [])
    for number, line in enumerate(source.lines(), 1):
        row = cells(line)
        if row and row[0] != DOCSTART:
            if block.rows or not is_comment(line, row):
                block.rows.append(row)
                block.lines.append(number)
            continue
        if block.rows:
            yield block
            block = Block([], [])
        if row:
            yield Block([], [number])
    if block.rows:
        yield block


def cells(line: str) -> list[str]:
    """Only tabs and plain spaces part columns: a no-break space can be a token."""
    line = line.strip(" \t")
    if "\t" in line:
        return [kept for cell in line.split("\t") if (kept := cell.strip(" "))]
    return [cell for cell in line.split(" ") if cell]


def is_comment(line: str, row: list[str]) -> bool:
    """`# sent_id = 1` is a comment, and `# O` is the token #."""
    if not line.startswith("# "):
        return False
    return "=" in row or (len(row) > 2 and schemes.parse(row[-1]) is None)


def _documents(blocks: Iterable[Block], marks_documents: bool) -> Iterator[list[Block]]:
    current: list[Block] | None = None
    for block in blocks:
        if not block.rows:
            if current:
                yield current
            current = [] if marks_documents else None
        elif current is None:
            yield [block]
        else:
            current.append(block)
    if current:
        yield current


def _sentence(
    block: Block, layout: Layout, source: Source, options: Reading, tally: Tally
) -> tuple[list[str], list[Chunk]]:
    places = [Place(source.name, line) for line in block.lines]
    tagged = options.labels and layout.columns > 1
    column = tag_column(layout.columns, options)
    if tagged and abs(column) >= layout.columns:
        raise OnomaError(f"has {layout.columns} columns, too few for the tags wanted", places[0])
    rows = [
        row if len(row) == layout.columns else _mended(row, layout.columns, place, options, tally)
        for row, place in zip(block.rows, places, strict=True)
    ]
    words = [row[0] for row in rows]
    if not tagged:
        return words, []
    tags = _tags(Block(rows, block.lines), column, layout.names, source)
    return words, schemes.read_tags(tags, layout.scheme, places, options.repair, tally)


def _mended(
    row: list[str], columns: int, place: Place, options: Reading, tally: Tally
) -> list[str]:
    """A row with too many cells has spaces in its word; one with too few has lost a cell."""
    if options.labels and not options.repair:
        raise OnomaError(
            f"the line is malformed: it has {len(row)} of the {columns} columns that the others "
            "have. Mend it, or pass --repair",
            place,
        )
    if (spare := len(row) - columns) > 0:
        tally.add("lines with extra columns read as a word with spaces", place)
        return [" ".join(row[: spare + 1]), *row[spare + 1 :]]
    tally.add("lines with missing columns filled in with O", place)
    return [row[0], *[schemes.OUTSIDE] * -spare, *row[1:]]


def write(documents: Iterable[Document], out: BinaryIO, options: Writing) -> None:
    scheme = schemes.scheme_named(options.scheme or "bio")
    marking = False  # From the first document of several sentences on, each needs its mark.
    with Tally() as tally:
        for document, sentences in worded(documents, tally):
            marking = marking or len(sentences) > 1
            lines = [f"{DOCSTART}\t{schemes.OUTSIDE}\n\n"] if marking else []
            for sentence in sentences:
                lines += _lines(sentence, scheme, document, tally)
            out.write("".join(lines).encode())


def _lines(sentence: Sentence, scheme: str, document: Document, tally: Tally) -> Iterator[str]:
    tags = schemes.write_tags(sentence, scheme, document.where, tally)
    for word, tag in zip(sentence.words, tags, strict=True):
        # A given token may be white space, which would read back as something else.
        if BREAKS.search(word + tag) or not word.strip(" ") or word == DOCSTART:
            tally.add(
                "tokens or labels that a column file cannot hold, written with _", document.where
            )
            word = BREAKS.sub("_", word).replace(" ", "_").replace(DOCSTART, "_DOCSTART_")
            tag = BREAKS.sub("_", tag)
        yield f"{word}\t{tag}\n"
    yield "\n"
