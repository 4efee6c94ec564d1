"""What the bundled model learns from."""

import re
import zlib
from collections.abc import Iterator
from dataclasses import replace
from pathlib import Path

import onoma
from onoma import Document, Span
from onoma.text.folding import skeleton

HERE = Path(__file__).parent
LANGUAGES = {"bho": "Bhojpuri", "mai": "Maithili", "mag": "Magahi", "hin": "Hindi"}
CORPORA = {"hiner": "hiner/train.conll", "il-ner": "il-ner/hin/train.conll"}


def purvanchal(data: Path, part: str, language: str | None = None) -> list[Document]:
    languages = [language] if language else LANGUAGES
    return list(onoma.read([data / "purvanchal" / code / f"{part}.jsonl" for code in languages]))


def written() -> list[Document]:
    """Our own sentences, whose names are marked as `[पटना|LOCATION]`."""
    return [
        replace(marked(line), meta={"language": language})
        for language in LANGUAGES
        for line in _lines(HERE / "sentences" / f"{language}.txt")
    ]


def labelled(data: Path) -> list[Document]:
    """Sentences of the data folder with our labels, which are kept apart from them as offsets."""
    documents = []
    for file in sorted((HERE / "labels").glob("*.tsv")):
        source = CORPORA.get(file.stem, f"raw/{file.stem}.txt")
        texts = [line.text for line in onoma.read(data / source, lines=True, labels=False)]
        for number, checksum, labels in (line.split("\t") for line in _lines(file)):
            text = texts[int(number) - 1]
            if zlib.crc32(text.encode()) != int(checksum, 16):
                raise SystemExit(f"sentence {number} of {source} is not the one labelled")
            items = (item.split(":") for item in labels.split())
            spans = [Span(int(start), int(end), label) for start, end, label in items]
            documents.append(Document(text, spans, meta={"source": file.stem}))
    return documents


def _lines(file: Path) -> list[str]:
    return [line for line in file.read_text("utf-8").splitlines() if line]


def marked(markup: str) -> Document:
    text, spans = "", []
    for plain, name, label in re.findall(r"([^[]+)|\[(.+?)\|(.+?)\]", markup):
        if name:
            spans.append(Span(len(text), len(text) + len(name), label))
        text += plain or name
    return Document(text, spans)


def word_lists(data: Path) -> dict[str, list[str]]:
    lists = {file.stem: list(_entries(file)) for file in sorted((HERE / "lists").glob("*.txt"))}
    towns = _lines(data / "places" / "devanagari.txt")
    return {**lists, "town": towns}


def _entries(file: Path) -> Iterator[str]:
    for line in _lines(file):
        if not line.startswith("#"):
            yield from filter(None, map(str.strip, line.split(",")))


def fingerprint(document: Document) -> str:
    """The same for two copies of a sentence, however they are spaced and punctuated."""
    return "".join(filter(str.isalnum, skeleton(document.text)))


def without(documents: list[Document], others: list[Document]) -> list[Document]:
    taken = set(map(fingerprint, others))
    return [document for document in documents if fingerprint(document) not in taken]
