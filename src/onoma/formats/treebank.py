"""What CoNLL-U and Universal NER share: numbered rows under `# key = value` comments."""

import re
from collections.abc import Callable, Iterable, Iterator, Sequence
from typing import BinaryIO, NamedTuple

from onoma.document import Document
from onoma.errors import Place, Tally
from onoma.formats import schemes
from onoma.formats.options import Reading, Writing
from onoma.formats.sentences import BREAKS, Mark, Piece, grouped, worded
from onoma.formats.source import Source
from onoma.formats.tagnames import tag_names, tag_of
from onoma.text.alignment import Chunk, Sentence

_LINE_BREAKS = re.compile(r"[\r\n\0]")


class Block(NamedTuple):
    comments: dict[str, str]
    rows: list[list[str]]
    places: list[Place]


class Room(NamedTuple):
    """Where a sentence stands in its document."""

    first: bool
    next_at: int | None
    """The offset of the next sentence, if there is one."""


TagReader = Callable[[Block], tuple[list[str], list[Place]]]
"""Gives the tag of each of a sentence's words, and where it stands."""


def read_blocks(
    source: Source,
    options: Reading,
    tags_of: TagReader,
    piece_of: Callable[[Block, list[Chunk], Tally], Piece],
) -> Iterator[Document]:
    names = tag_names(options.tag_names) if options.labels else []

    def named(block: Block) -> tuple[list[str], list[Place]]:
        tags, places = tags_of(block)
        if names:
            tags = [tag_of(tag, names, place) for tag, place in zip(tags, places, strict=True)]
        return tags, places

    def items(source: Source, scheme: str, tally: Tally) -> Iterator[Mark | Piece]:
        for block in blocks(source):
            if "newdoc" in block.comments or "newdoc id" in block.comments:
                yield Mark(block.comments.get("newdoc id"))
            if block.rows:
                tags, places = named(block) if options.labels else ([], [])
                chunks = schemes.read_tags(tags, scheme, places, options.repair, tally)
                yield piece_of(block, chunks, tally)

    with source.rereadable() as source, Tally() as tally:
        tagged = (named(block)[0] for block in blocks(source)) if options.labels else ()
        yield from grouped(items(source, schemes.scheme_of(tagged, options.scheme), tally), source)


def blocks(source: Source) -> Iterator[Block]:
    block = Block({}, [], [])
    for number, line in enumerate(source.lines(), 1):
        if line.startswith("#"):
            key, _, value = line[1:].partition("=")
            block.comments[key.strip()] = value.strip()
        elif line.strip():
            block.rows.append(line.split("\t") if "\t" in line else re.split(" +", line.strip(" ")))
            block.places.append(source.place(number))
        elif block.rows:
            yield block
            block = Block({}, [], [])
    if block.rows:
        yield block


def write_blocks(
    documents: Iterable[Document],
    out: BinaryIO,
    options: Writing,
    rows_of: Callable[[str, Sentence, Sequence[str], Room], Iterable[Sequence[str]]],
) -> None:
    """`rows_of` gets the document's text, and a sentence with its tags."""
    scheme = schemes.scheme_named(options.scheme or "bio")
    with Tally() as tally:
        for number, (document, sentences) in enumerate(worded(documents, tally), 1):
            name = BREAKS.sub(" ", str(number if document.id is None else document.id))
            lines = [f"# newdoc id = {name}"]
            following = [*(sentence.tokens[0][0] for sentence in sentences[1:]), None]
            for index, (sentence, next_at) in enumerate(zip(sentences, following, strict=True), 1):
                text = document.text[sentence.tokens[0][0] : sentence.tokens[-1][1]]
                lines.append(f"# sent_id = {'_'.join(name.split())}-{index}")
                lines.append(f"# text = {_LINE_BREAKS.sub(' ', text)}")
                tags = schemes.write_tags(sentence, scheme, document.where, tally)
                for row in rows_of(document.text, sentence, tags, Room(index == 1, next_at)):
                    if BREAKS.search("".join(row)):
                        tally.add("tokens or labels written with _ for a break", document.where)
                    lines.append("\t".join(BREAKS.sub("_", cell) for cell in row))
                lines.append("")
            out.write("\n".join([*lines, ""]).encode())
