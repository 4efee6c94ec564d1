"""The entities of a whole collection, each under all its spellings."""

from collections import Counter, defaultdict
from collections.abc import Callable, Hashable, Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from onoma.document import Document, Span
from onoma.formats import Corpus, options_of
from onoma.formats.options import Reading
from onoma.names import acronyms, common
from onoma.names.claims import claims_of
from onoma.names.finding import Input, Labels, Model, Wanted
from onoma.names.glossary import Glossary
from onoma.names.groups import Groups
from onoma.names.identity import identify
from onoma.names.kinds import Kind
from onoma.names.linking import Linker
from onoma.names.lists.user import Rows
from onoma.names.parsing import Mention, Name, mention_of, parse, words_of
from onoma.names.spelling import outline
from onoma.names.translit.letters import letters_of


@dataclass(frozen=True)
class Entity:
    """A row of the index. `spellings` are in order of count, and `documents` in reading order."""

    name: str
    label: str
    count: int
    spellings: Mapping[str, int]
    documents: Sequence[str]


@dataclass
class _Sightings:
    """All that the documents say under one fullest name."""

    spellings: Counter[tuple[str, str]] = field(default_factory=Counter)
    """By label and text."""
    documents: list[int] = field(default_factory=list)


def index_names(
    corpus: Corpus,
    *,
    model: Model = None,
    labels: Labels = None,
    aliases: Rows | None = None,
    lexicon: Rows | None = None,
    **reading: Any,
) -> list[Entity]:
    """One row for each entity of the files or documents, the most mentioned first.

    Files with no spans are tagged, and documents with no entities are linked. `labels` chooses
    the spans to index; by default those are names, and not dates, amounts or common nouns.
    """
    given, linker, keep = Input(corpus), Linker(aliases, lexicon), Wanted(labels)
    several = len(given.files) > 1 or any(Path(file).is_dir() for file in given.files)
    sightings: dict[Mention, _Sightings] = defaultdict(_Sightings)
    titles: list[str] = []
    for number, document in enumerate(given.with_names(model, options_of(Reading, reading))):
        titles.append(_title(document, number, several))
        for spans in _entities(document, linker, keep):
            seen = sightings[_fullest(spans)]
            seen.spellings.update((span.label, span.text) for span in spans)
            seen.documents.append(number)
    keep.report()
    rows = [
        _row(names, [sightings[name.mention] for name in names], titles)
        for names in _across_documents(sightings, linker).members().values()
    ]
    return sorted(rows, key=lambda row: (-row.count, row.name, row.label))


def _title(document: Document, number: int, several: bool) -> str:
    """Ids need not differ between files, so with several the file's name comes first."""
    if document.id is None:
        return str(document.place or number + 1)
    file = document.place.file if several and document.place else ""
    return str(document.id) if str(document.id).startswith(file) else f"{file}:{document.id}"


def _entities(
    document: Document, linker: Linker, keep: Callable[[str], bool]
) -> Iterable[list[Span]]:
    owners: Iterable[Hashable] = [span.entity for span in document.spans]
    if any(span.entity is None and keep(span.label) for span in document.spans):
        owners = (entity for entity, _ in linker.resolve(document))
    entities = defaultdict(list)
    for span, owner in zip(document.spans, owners, strict=True):
        if keep(span.label):
            entities[owner].append(span)
    return entities.values()


def _fullest(spans: Sequence[Span]) -> Mention:
    """Most words, and then fewest letters, since a longer spelling is likely to have an ending."""
    best = max(spans, key=lambda span: (_whole_words(span.text), -len(span.text), span.text))
    return mention_of(best)


def _whole_words(text: str) -> tuple[int, int]:
    words = words_of(text)
    return sum(not _is_slight(word) for word in words), len(words)


def _is_slight(word: str) -> bool:
    return bool(letters_of(word)) or word.isupper() or outline(word) in common.TITLES


def _across_documents(sightings: Mapping[Mention, _Sightings], linker: Linker) -> Groups[Name]:
    """A short name joins a full one only if it can mean no other in the collection."""
    names = parse(sorted(sightings))
    groups = identify(names, linker.aliases, linker.glossary)
    claimed: dict[Name, set[Name]] = defaultdict(set)
    for full, shorts in claims_of(groups.members(), linker.glossary).items():
        likely = [s for s, rule in shorts.items() if _travels(s, full, rule, linker.glossary)]
        if sum(short.letters is not None for short in likely) > 1:  # At most one can be right.
            likely = [short for short in likely if short.letters is None]
        for short in likely:
            claimed[short].add(full)
    for short, fulls in (claimed | _uses(names, groups, sightings)).items():
        if len(fulls) == 1:
            groups.join(short, fulls.pop())
    return groups


def _uses(
    names: Sequence[Name], groups: Groups[Name], sightings: Mapping[Mention, _Sightings]
) -> dict[Name, set[Name]]:
    """For a name that stands alone in some documents, what others used it for.

    A person's bare surname says nothing beyond its document, and nor does a phrase such as
    हाई कोर्ट, so only people's longer names and other entities' single words count.
    """
    group_of = {name.mention: groups.first(name) for name in names}
    uses = defaultdict(set)
    for mention, full in group_of.items():
        for _, text in sightings[mention].spellings:
            short = group_of.get(Mention(mention.kind, text), full)
            if short is not full and (len(short.words) > 1) == (short.kind is Kind.PERSON):
                uses[short].add(full)
    return uses


def _travels(short: Name, full: Name, rule: str, glossary: Glossary) -> bool:
    """Whether a short form is telling enough to hold outside the document of its full name."""
    if short.kind is Kind.PERSON:
        ends = short.keys[0], short.keys[-1]
        return len(short.keys) > 1 and ends == (full.keys[0], full.keys[-1])
    if rule == "syllables":
        return len(acronyms.syllables(short.words[0])) > 2
    if rule == "translated acronym":
        readings = {short.letters} if short.letters else acronyms.as_said(short.words[0])
        return not acronyms.in_english(full.words, glossary).isdisjoint(readings)
    return len(short.letters or "") > 2 or rule in ("shorter name", "brackets")


def _row(names: Sequence[Name], sightings: Sequence[_Sightings], titles: Sequence[str]) -> Entity:
    labels: Counter[str] = Counter()
    spellings: Counter[str] = Counter()
    for seen in sightings:
        for (label, text), count in seen.spellings.items():
            labels[label] += count
            spellings[text] += count
    best = max(names, key=lambda n: (n.size, not n.removed, spellings[n.mention.text]))
    documents = sorted({number for seen in sightings for number in seen.documents})
    ranked = dict(sorted(spellings.items(), key=lambda item: (-item[1], item[0])))
    label = max(sorted(labels), key=labels.__getitem__)
    return Entity(
        _without_ending(best), label, spellings.total(), ranked, [titles[n] for n in documents]
    )


def _without_ending(name: Name) -> str:
    written, bare = name.written[-1], name.words[-1]
    ending = written.removeprefix(bare) if written.startswith(bare) else ""
    return name.mention.text.removesuffix(ending)
