"""CoNLL-U, with each word's tag in MISC, as in `name=B-PER`, or in a column of its own."""

import re
from collections.abc import Iterable, Iterator, Sequence
from itertools import accumulate, pairwise
from typing import BinaryIO, NamedTuple

from onoma.document import Document, Range
from onoma.errors import OnomaError, Place, Tally, warn
from onoma.formats import schemes
from onoma.formats.options import Reading, Writing
from onoma.formats.sentences import Piece, located, sentence_document
from onoma.formats.source import Source
from onoma.formats.treebank import Block, Room, read_blocks, write_blocks
from onoma.text.alignment import Chunk, Sentence

_COLUMNS = ("ID", "FORM", "LEMMA", "UPOS", "XPOS", "FEATS", "HEAD", "DEPREL", "DEPS", "MISC")
_TAG_KEYS = ("name", "ner", "ne", "namedentity", "ner_tag", "column 11")
_ID = re.compile(r"(\d{1,9})(?:([-.])(\d{1,9}))?")

# UDPipe's SpacesAfter and SpacesBefore, which keep the white space that `# text` cannot.
_ESCAPES = {" ": "\\s", "\t": "\\t", "\r": "\\r", "\n": "\\n", "|": "\\p", "\\": "\\\\"}
_UNESCAPES = {escape: character for character, escape in _ESCAPES.items()}

Row = dict[str, str]
"""A line's columns and the entries of its MISC, by their names in lower case."""


class Token(NamedTuple):
    """A token of the text. One with a range, such as `1-2`, stands for several words."""

    row: Row
    words: list[tuple[Row, Place]]


def read(source: Source, options: Reading) -> Iterator[Document]:
    reader = _Reader(options)
    yield from read_blocks(source, options, reader.tags, reader.piece)
    if options.labels and options.layer and not reader.has_tags:
        warn(f"{source.name}: no word has a tag under --layer {options.layer}, so no name is read")


class _Reader:
    def __init__(self, options: Reading) -> None:
        self._options = options
        self._keys = [options.layer.lower()] if options.layer else _TAG_KEYS
        self._columns = [name.lower() for name in _COLUMNS]
        self._last: tuple[Block, list[Token]] | None = None
        self.has_tags = False

    def tags(self, block: Block) -> tuple[list[str], list[Place]]:
        tags, places = [], []
        for token in self._tokens(block):
            for index, (row, place) in enumerate(token.words):
                # Some treebanks tag the token with the range, and not its words.
                whole = self._tag(token.row)
                tags.append(
                    self._tag(row) or (_continued(whole) if index else whole) or schemes.OUTSIDE
                )
                places.append(place)
        return tags, places

    def _tag(self, row: Row) -> str:
        tags = (row[key] for key in self._keys if row.get(key, "") not in ("", "_", "*"))
        tag = _unescaped(next(tags, ""))
        self.has_tags |= bool(tag)
        return tag

    def piece(self, block: Block, chunks: list[Chunk], tally: Tally) -> Piece:
        tokens, place = self._tokens(block), block.places[0]
        if not tokens:
            raise OnomaError("the sentence has no words", place)
        syntax = (token.row.get(key, "_") for token in tokens for key in ("lemma", "upos", "head"))
        if self._options.audit and any(value != "_" for value in syntax):
            tally.add("sentences whose lemmas, parts of speech and syntax were left out", place)
        text, ranges = _text(tokens, block.comments.get("text"), place, tally)
        pieces, owners = _words(tokens, ranges)
        moved = [Chunk(owners[start], owners[end - 1] + 1, label) for start, end, label in chunks]
        for start, end, _ in chunks:
            if (
                owners[start] in owners[start - 1 : start]
                or owners[end - 1] in owners[end : end + 1]
            ):
                tally.add("spans widened to a whole token of several words", place)
        fields = {"id": block.comments.get("sent_id"), "place": place}
        after = tokens[-1].row.get("spacesafter")
        gap = None if after is None else _unescaped(after)
        return Piece(sentence_document(text, pieces, moved, fields), gap)

    def _tokens(self, block: Block) -> list[Token]:
        if self._last and self._last[0] is block:
            return self._last[1]
        if "global.columns" in block.comments:
            names = block.comments["global.columns"].lower().split()
            self._columns = [name.rpartition(":")[2] for name in names]
        tokens: list[Token] = []
        covered = 0
        for cells, place in zip(block.rows, block.places, strict=True):
            row = self._row(cells, place)
            if not (number := _ID.fullmatch(row.get("id", str(covered + 1)))):
                raise OnomaError(f"{row['id']!r:.40} is not a word's number", place)
            if number[2] == "-":
                tokens.append(Token(row, []))
                covered = int(number[3])
            elif number[2] is None and 0 < int(number[1]) <= covered:
                tokens[-1].words.append((row, place))
            elif number[2] is None:  # The rest, such as 8.1, are empty nodes with no text.
                tokens.append(Token(row, [(row, place)]))
        self._last = block, tokens
        return tokens

    def _row(self, cells: list[str], place: Place) -> Row:
        row = dict(zip([*self._columns, "column 11"], cells, strict=False))
        if len(cells) < len(self._columns) or not row.get("form"):
            raise OnomaError(
                f"a line needs {len(self._columns)} columns with tabs between, the word among them",
                place,
            )
        entries = (entry.partition("=") for entry in row.get("misc", "").rstrip(" ").split("|"))
        return {key.lower(): value for key, _, value in entries} | row


def _continued(tag: str) -> str:
    return f"I{tag[1:]}" if tag.startswith("B-") else tag


def _text(
    tokens: list[Token], stated: str | None, place: Place, tally: Tally
) -> tuple[str, list[Range]]:
    forms = [token.row["form"] for token in tokens]
    exact = "spacesbefore" in tokens[0].row or any("spacesafter" in t.row for t in tokens[:-1])
    gaps = [_gap(token.row) for token in tokens]
    text, ranges = located(forms, None if exact else stated, place, tally, gaps)
    before = _unescaped(tokens[0].row.get("spacesbefore", ""))
    return before + text, [(start + len(before), end + len(before)) for start, end in ranges]


def _gap(row: Row) -> str:
    return _unescaped(row.get("spacesafter", "" if row.get("spaceafter") == "No" else " "))


def _words(tokens: list[Token], ranges: list[Range]) -> tuple[list[Range], list[int]]:
    """Our tokens, and the index of the one that each word lies in.

    A token is split into its words where they spell it, as in do + n't but not in de + le = du.
    """
    pieces: list[Range] = []
    owners: list[int] = []
    for token, (start, end) in zip(tokens, ranges, strict=True):
        forms = [row["form"] for row, _ in token.words]
        if "".join(forms) == token.row["form"]:
            owners += range(len(pieces), len(pieces) + len(forms))
            pieces += pairwise(accumulate(map(len, forms), initial=start))
        else:
            owners += [len(pieces)] * len(forms)
            pieces.append((start, end))
    return pieces, owners


def _unescaped(value: str) -> str:
    return re.sub(r"\\.", lambda escape: _UNESCAPES.get(escape[0], escape[0]), value)


def _escaped(value: str) -> str:
    return "".join(_ESCAPES.get(character, character) for character in value)


def write(documents: Iterable[Document], out: BinaryIO, options: Writing) -> None:
    write_blocks(documents, out, options, _rows)


def _rows(text: str, sentence: Sentence, tags: Sequence[str], room: Room) -> Iterator[list[str]]:
    starts = [*(start for start, _ in sentence.tokens[1:]), room.next_at]
    for number, ((start, end), following) in enumerate(
        zip(sentence.tokens, starts, strict=True), 1
    ):
        misc, gap = [], text[end:following]
        usual = " " if number < len(tags) else "" if following is None else "\n"
        if usual and not gap:
            misc.append("SpaceAfter=No")
        if gap != usual and (gap or usual == "\n"):
            misc.append(f"SpacesAfter={_escaped(gap)}")
        if number == 1 and room.first and start:
            misc.append(f"SpacesBefore={_escaped(text[:start])}")
        misc.append(f"name={_escaped(tags[number - 1])}")
        yield [str(number), text[start:end], *"_" * 7, "|".join(misc)]
