"""Renaming and dropping labels, so that corpora with different names for them can meet."""

from collections.abc import Iterable, Iterator
from dataclasses import replace

from onoma.document import Document
from onoma.errors import Tally, warn
from onoma.formats.options import LabelMap, label_map

_LONG_LABEL = 5  # letters. Shorter labels, such as NEP and NEL, often differ by only one.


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
    _warn_of_slips(mapping, seen)


def _warn_of_slips(mapping: LabelMap, seen: set[str]) -> None:
    """An idle rule may be meant for another file, so only one that nearly matches is told."""
    unmapped = sorted(seen - {*mapping, *mapping.values()})
    for old in mapping:
        if old not in seen and (near := [label for label in unmapped if _is_slip(old, label)]):
            warn(
                f"--map-labels {old} matched nothing, as case and spelling count; "
                f"the label here is {near[0]}"
            )


def _is_slip(typed: str, label: str) -> bool:
    from rapidfuzz.distance import OSA

    slips = 1 if len(label) >= _LONG_LABEL else 0
    return OSA.distance(typed.casefold(), label.casefold(), score_cutoff=1) <= slips
