"""Shakti Standard Format: a tree of chunks, a node a line, with `ne` among a chunk's features."""

import re
from collections.abc import Iterable, Iterator
from typing import BinaryIO, NamedTuple

from onoma.document import Document
from onoma.errors import OnomaError, Place, Tally, warn
from onoma.formats.markup import attributes, check_depth, quoted
from onoma.formats.options import Reading, Writing
from onoma.formats.sentences import BREAKS, Mark, Piece, grouped, worded
from onoma.formats.source import Source
from onoma.text.alignment import Chunk, Sentence, from_words

_OPEN, _CLOSE = "((", "))"
_ADDRESS = re.compile(r"\d[\d.]*")
_TAG = re.compile(r"<(/?)(\w+)")
_NAME_TAGS = ("enamex", "numex", "timex")
_PUNCTUATION = re.compile(r"SYM|PUNC|UNK|^$", re.I)


class Node(NamedTuple):
    """A line of a sentence. One that closes a chunk has no address."""

    address: str
    word: str
    category: str
    label: str | None
    place: Place


def read(source: Source, options: Reading) -> Iterator[Document]:
    with Tally() as tally:
        yield from grouped(_items(source, options, tally), source)


def _items(source: Source, options: Reading, tally: Tally) -> Iterator[Mark | Piece]:
    nodes: list[Node] = []
    name, in_sentence, in_head, has_labels = None, False, False, False
    for number, line in enumerate(source.lines(), 1):
        line, place = line.strip(" \t"), source.place(number)
        tag = _TAG.match(line)
        closes, element = (bool(tag[1]), tag[2].lower()) if tag else (False, "")
        if element in _NAME_TAGS:
            label = attributes(line).get("type", element.upper())
            nodes.append(Node("", _CLOSE if closes else _OPEN, element, label, place))
        elif element in ("sentence", "story", "document"):
            yield from _sentence(nodes, name, options, tally)
            nodes, name = [], attributes(line).get("id") or None
            in_sentence = element == "sentence" and not closes
            if element != "sentence" and not closes:
                yield Mark(name)
        elif line and not tag and (in_sentence or "\t" in line or line == _CLOSE):
            nodes.append(_node(line, place, options.layer))
            has_labels |= bool(nodes[-1].label)
        elif element == "head":
            in_head = not (closes or line.lower().endswith(("</head>", "/>")))
        elif line and not in_head and not line.startswith("<"):
            tally.add("lines outside any <Sentence> left out", place)
    yield from _sentence(nodes, name, options, tally)
    if options.labels and options.layer and not has_labels:
        warn(f"{source.name}: no chunk has the feature that --layer {options.layer} names")


def _node(line: str, place: Place, layer: str | None) -> Node:
    cells = line.split("\t", 3) if "\t" in line else re.split(" +", line, maxsplit=3)
    if cells[0].strip() == _CLOSE:
        return Node("", _CLOSE, "", None, place)
    address, word, category, features = (cell.strip(" ") for cell in [*cells, "", "", ""][:4])
    if not _ADDRESS.fullmatch(address):
        raise OnomaError("a line needs a number and then a token, or )) to close a chunk", place)
    if category.startswith("<"):
        category, features = "", category
    found = attributes(features)
    label = found.get(layer.lower()) if layer else found.get("ne") or found.get("enamex_type")
    return Node(address, word, category, label or None, place)


def _opens(node: Node, following: Node | None) -> bool:
    """`((` can also be a token, which has no children and no chunk's category."""
    if node.word != _OPEN:
        return False
    has_child = following is not None and following.address.startswith(f"{node.address}.")
    return has_child or node.address in ("", "0") or not _PUNCTUATION.search(node.category)


def _sentence(
    nodes: list[Node], name: str | None, options: Reading, tally: Tally
) -> Iterator[Piece]:
    words: list[str] = []
    chunks: list[tuple[Chunk, Place]] = []
    opened: list[tuple[int, Node]] = []

    def close(start: int, node: Node) -> None:
        if node.label and options.labels and start < len(words):
            chunks.append((Chunk(start, len(words), node.label), node.place))

    for node, following in zip(nodes, [*nodes[1:], None], strict=False):
        if _opens(node, following):
            opened.append((len(words), node))
            check_depth(len(opened), node.place)
        elif node.address and node.word:
            words.append(node.word)
            close(len(words) - 1, node)
        elif not node.address and opened:
            close(*opened.pop())
        elif not node.address:
            _fault("this closes no chunk", node.place, options, tally)
    for start, node in reversed(opened):
        _fault("this chunk is never closed", node.place, options, tally)
        close(start, node)
    if words:
        if options.audit and any(n.category not in ("", "NP", "SSF", "SYM") for n in nodes):
            tally.add("sentences whose parts of speech and chunks were left out", nodes[0].place)
        yield Piece(from_words([(words, _outer(chunks, tally))], id=name, place=nodes[0].place))


def _fault(fault: str, place: Place, options: Reading, tally: Tally) -> None:
    if options.labels and not options.repair:
        raise OnomaError(f"{fault}. Mend it, or pass --repair", place)
    tally.add("brackets without a partner, closed at the sentence's end or left out", place)


def _outer(chunks: list[tuple[Chunk, Place]], tally: Tally) -> list[Chunk]:
    """Chunks come in the order that they close, so an outer one follows those inside it."""
    outer: list[tuple[Chunk, Place]] = []
    for chunk, place in chunks:
        while outer and outer[-1][0].start >= chunk.start:
            tally.add("nested names left out", outer.pop()[1])
        outer.append((chunk, place))
    return [chunk for chunk, _ in outer]


def write(documents: Iterable[Document], out: BinaryIO, options: Writing) -> None:
    with Tally() as tally:
        for number, (document, sentences) in enumerate(worded(documents, tally), 1):
            lines = [f"<Story id={quoted(number if document.id is None else document.id)}>"]
            for index, sentence in enumerate(sentences, 1):
                if any(BREAKS.search(word) or not word.strip(" ") for word in sentence.words):
                    tally.add("sentences with a token's white space written as _", document.where)
                lines += [f'<Sentence id="{index}">', f"0\t{_OPEN}\tSSF\t", *_lines(sentence)]
                lines += [f"\t{_CLOSE}", "</Sentence>"]
            out.write("\n".join([*lines, "</Story>\n"]).encode())


def _lines(sentence: Sentence) -> Iterator[str]:
    starting = {chunk.start: chunk for chunk in sentence.chunks}
    at = address = 0
    while at < len(sentence.words):
        address += 1
        if (chunk := starting.get(at)) is None:
            yield _token(str(address), sentence.words[at])
            at += 1
            continue
        label = chunk.label if re.fullmatch(r"[\w-]+", chunk.label) else quoted(chunk.label)
        yield f"{address}\t{_OPEN}\tNP\t<ne={label}>"
        for number, word in enumerate(sentence.words[at : chunk.end], 1):
            yield _token(f"{address}.{number}", word)
        yield f"\t{_CLOSE}"
        at = chunk.end


def _token(address: str, word: str) -> str:
    shown = BREAKS.sub("_", word).strip(" ") or "_"
    return f"{address}\t{shown}\t{'SYM' if shown == _OPEN else ''}\t"
