"""Renaming and dropping labels, so that corpora with different names for them can meet."""

from collections.abc import Iterable, Iterator
from dataclasses import replace

from onoma.document import Document
from onoma.errors import Tally, warn
from onoma.formats.options import LabelMap, label_map


def relabel(documents: Iterable[Document], rules: LabelMap | str | None) -> Iterator[Document]:
    mapping = label_map(rules)
    return _relabelled(documents, mapping) if mapping else iter(documents)


def renamed(label: str, mapping: LabelMap) -> str | None:
    return mapping.get(label, mapping.get("*", label))


def _relabelled(documents: Iterable[Document], mapping: LabelMap) -> Iterator[Document]:
    seen: set[str] = set()
    with Tally() as tally:
        for document in documents:
            spans = []
            for span in document.spans:
                seen.add(span.label)
                label = renamed(span.label, mapping)
                if label is None:
                    tally.add("spans dropped by --map-labels", document.where)
                else:
                    spans.append(span if label == span.label else replace(span, label=label))
            yield replace(document, spans=spans) if document.spans else document
    _warn_of_case(mapping, seen)


def _warn_of_case(mapping: LabelMap, seen: set[str]) -> None:
    """An idle rule may be meant for another file, so only one that misses by its case is told."""
    unmapped = {label.casefold(): label for label in sorted(seen - {*mapping, *mapping.values()})}
    for old in mapping:
        if old not in seen and (label := unmapped.get(old.casefold())):
            warn(f"--map-labels {old} matched nothing, as case counts; the label here is {label}")
