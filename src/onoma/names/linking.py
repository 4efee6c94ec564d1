"""Give each span of a document an entity.

Names that are plainly the same form a group. A group that is a short form of others (यादव, भाजपा)
is then settled mention by mention: it goes to whichever of them was last spoken of.
"""

from collections import defaultdict
from collections.abc import Hashable, Iterable, Iterator, Sequence
from dataclasses import replace
from typing import Any, overload

from onoma.document import Document, Span
from onoma.errors import warn
from onoma.files import PathLike
from onoma.formats import read, write
from onoma.formats.folders import check_apart
from onoma.names.aliases import read_aliases
from onoma.names.claims import claims_of, nearest
from onoma.names.context import genders, introduced
from onoma.names.glossary import read_glossary
from onoma.names.identity import identify
from onoma.names.kinds import Kind
from onoma.names.lists.user import Rows
from onoma.names.parsing import Mention, mention_of, parse

SURE = 0.9
"""The confidence at which a label is believed, whatever the name is called elsewhere."""


@overload
def link(
    document: Document,
    *,
    aliases: Rows | None = None,
    lexicon: Rows | None = None,
    explain: bool = False,
) -> Document: ...
@overload
def link(
    document: Iterable[Document],
    *,
    aliases: Rows | None = None,
    lexicon: Rows | None = None,
    explain: bool = False,
) -> Iterator[Document]: ...
def link(
    document: Document | Iterable[Document],
    *,
    aliases: Rows | None = None,
    lexicon: Rows | None = None,
    explain: bool = False,
) -> Document | Iterator[Document]:
    """Set each span's `entity`, so that the names of one entity in a document share an id.

    Given several documents, this yields them. `aliases` lists names that are one entity, and
    `lexicon` gives the English for words of organisations' names; each is a file, a mapping or
    a list of rows. With `explain`, a span's `extra["rule"]` says why it joined its entity.
    """
    if isinstance(document, str | bytes):
        raise TypeError("link takes documents with spans, not text; tag the text first")
    linker = Linker(aliases, lexicon, explain)
    return linker(document) if isinstance(document, Document) else map(linker, document)


def link_files(
    files: Sequence[PathLike],
    output: PathLike,
    *,
    to: str | None = None,
    aliases: PathLike | None = None,
    lexicon: PathLike | None = None,
    explain: bool = False,
    **reading: Any,
) -> None:
    """All of `onoma link`. The other options are those of `read`."""
    check_apart(output, [*files, aliases, lexicon], reading.get("format"))
    documents = _expecting_spans(read(files, **reading))
    write(map(Linker(aliases, lexicon, explain), documents), output, format=to)


def _expecting_spans(documents: Iterable[Document]) -> Iterator[Document]:
    any_spans = False
    for document in documents:
        any_spans = any_spans or bool(document.spans)
        yield document
    if not any_spans:
        warn("there are no spans to link; `onoma tag --link` finds the names and links them")


class Linker:
    """The lists, read once. It holds nothing else, so threads may share it."""

    def __init__(
        self, aliases: Rows | None = None, lexicon: Rows | None = None, explain: bool = False
    ) -> None:
        self.aliases = read_aliases(aliases)
        self.glossary = read_glossary(lexicon)
        self.explain = explain

    def __call__(self, document: Document) -> Document:
        if not isinstance(document, Document):
            raise TypeError(f"link takes documents, not {type(document).__name__}; tag text first")
        if not document.spans:
            return document
        ids: dict[Hashable, str] = {}
        spans = []
        for span, (entity, rule) in zip(document.spans, self.resolve(document), strict=True):
            id = ids.setdefault(entity, f"e{len(ids) + 1}")
            extra = {**(span.extra or {}), "rule": rule} if self.explain else span.extra
            spans.append(replace(span, entity=id, extra=extra))
        return replace(document, spans=spans)

    def resolve(self, document: Document) -> Iterator[tuple[Hashable, str]]:
        """For each span, something that stands for its entity, and the rule that put it there."""
        mentions = _mentions(document.spans)
        parsed = {name.mention: name for name in parse(dict.fromkeys(mentions))}
        names = [parsed[mention] for mention in mentions]
        groups = identify(list(parsed.values()), self.aliases, self.glossary)
        for one, other, rule in introduced(document, names):
            groups.join(one, other, rule)
        claims = claims_of(groups.members(), self.glossary)
        return nearest(names, genders(document, names), groups, claims)


def _mentions(spans: Sequence[Span]) -> list[Mention]:
    """Where a tagger gave one spelling several kinds of label, an unsure one yields to the rest."""
    mentions = [mention_of(span) for span in spans]
    sureness = [1 if span.confidence is None else span.confidence for span in spans]
    votes: dict[str, dict[Kind, float]] = defaultdict(lambda: defaultdict(float))
    for (kind, text), weight in zip(mentions, sureness, strict=True):
        votes[text][kind] += weight
    return [
        Mention(kind if weight >= SURE else max(votes[text], key=votes[text].__getitem__), text)
        for (kind, text), weight in zip(mentions, sureness, strict=True)
    ]
