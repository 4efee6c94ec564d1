"""Universal NER: a word's number, the word and its tag, then the source's tag and the annotator."""

from collections.abc import Iterable, Iterator, Sequence
from typing import BinaryIO

from onoma.document import Document
from onoma.errors import OnomaError, Place, Tally, warn
from onoma.formats.conll import layer_column
from onoma.formats.options import Reading, Writing
from onoma.formats.sentences import Piece, located, sentence_document
from onoma.formats.source import Source
from onoma.formats.treebank import Block, Room, read_blocks, write_blocks
from onoma.text.alignment import Chunk, Sentence

_WORD, _TAG = 1, 2


def read(source: Source, options: Reading) -> Iterator[Document]:
    missed = False

    def tags(block: Block) -> tuple[list[str], list[Place]]:
        nonlocal missed
        column = layer_column(min(map(len, block.rows)), options) or _WORD
        missed |= column == _WORD
        return [tag.strip(" ") for tag in _column(block, max(column, _TAG))], block.places

    def piece(block: Block, chunks: list[Chunk], tally: Tally) -> Piece:
        place, words = block.places[0], _column(block, _WORD)
        if options.audit and any(set(row[_TAG + 1 :]) - {"-"} for row in block.rows):
            tally.add("sentences whose original tags and annotators were left out", place)
        text, tokens = located(words, block.comments.get("text"), place, tally)
        fields = {"id": block.comments.get("sent_id"), "place": place}
        return Piece(sentence_document(text, tokens, chunks, fields))

    yield from read_blocks(source, options, tags, piece)
    if options.layer and missed:
        warn(f"{source.name}: --layer {options.layer} numbers no column of tags; the third is read")


def _column(block: Block, index: int) -> list[str]:
    for row, place in zip(block.rows, block.places, strict=True):
        if len(row) <= _TAG or not row[_WORD]:
            raise OnomaError("a line needs a number, a word and a tag, with tabs between", place)
    return [row[index] for row in block.rows]


def write(documents: Iterable[Document], out: BinaryIO, options: Writing) -> None:
    write_blocks(documents, out, options, _rows)


def _rows(text: str, sentence: Sentence, tags: Sequence[str], room: Room) -> Iterator[list[str]]:
    for number, (word, tag) in enumerate(zip(sentence.words, tags, strict=True), 1):
        yield [str(number), word, tag, "-", "-"]
