"""From the options of `onoma train` to a fast CRF: choosing on dev, and learning from raw text."""

import os
from collections.abc import Iterable, Sequence
from dataclasses import replace

from onoma.document import Document
from onoma.errors import OnomaError, UsageError, warn
from onoma.files import PathLike
from onoma.formats import Corpus, documents_of
from onoma.scoring import score
from onoma.taggers import Card, Tagger, load
from onoma.taggers.crf.clusters import clusters
from onoma.taggers.crf.fitting import Plan, fit
from onoma.taggers.crf.insight import rank_features
from onoma.taggers.crf.lanes import NARROW
from onoma.taggers.crf.tagger import CrfTagger, Ranking
from onoma.taggers.crf.weights import MAX_MEMBERS, WINDOW, Weights
from onoma.taggers.gazetteer import Gazetteers, read_gazetteers, without_reading_flags

MAX_ENCODERS = 4
TEACHER_MEMBERS = 6
MERGED_MEMBERS = 8


def plan_for(
    card: Card,
    seed: int,
    epochs: int | None,
    members: int | None,
    merge: bool,
    gazetteer: Gazetteers,
    vectors: PathLike | Sequence[PathLike],
    start_from: PathLike | Tagger | None,
) -> Plan:
    if isinstance(vectors, str) and not os.path.exists(vectors):  # noqa: PTH110
        vectors = [name.strip() for name in vectors.split(",")]
    encoders = [vectors] if isinstance(vectors, str | os.PathLike) else vectors
    if len(encoders) > MAX_ENCODERS:
        raise UsageError(f"--vectors takes at most {MAX_ENCODERS} encoders")
    if epochs is not None and epochs < 1:
        raise UsageError("--epochs must be at least 1")
    if members is not None and not 1 <= members <= MAX_MEMBERS:
        raise UsageError(f"--members must be from 1 to {MAX_MEMBERS}")
    if merge and members == 1:
        raise UsageError("--merge needs at least two --members")
    count = members or (MERGED_MEMBERS if merge else _default_members(card))
    plan = Plan(card, seed, epochs, count, merge, read_gazetteers(gazetteer), encoders)
    if start_from is None:
        return plan
    if encoders or (members and not merge):
        raise UsageError(
            "--start-from keeps that model's --vectors, and its --members unless you --merge; "
            "leave them out"
        )
    base = start_from if isinstance(start_from, Tagger) else load(start_from)
    if not isinstance(base, CrfTagger):
        raise OnomaError(f"--start-from needs a model of --kind crf, and this one is {base.kind}")
    inherited, rows, hidden = base.weights.network.window.shape
    return replace(
        plan,
        card=_adapted(card, base.card),
        base=(base.weights, base.labels),
        members=count if merge else inherited,
        settings=replace(plan.settings, width=rows // WINDOW, hidden=hidden),
    )


def _default_members(card: Card) -> int:
    """A member's cost in tagging grows with the labels, so few labels can afford a second."""
    return 2 if len(card.labels) < NARROW else 1


def _adapted(card: Card, base: Card) -> Card:
    """A small sample may miss some of the base's labels. They are kept, unless it has its own."""
    return replace(
        card,
        labels=base.labels if {*card.labels} <= {*base.labels} else card.labels,
        licence=card.licence or base.licence,
        data=[*card.data, *base.data],
        scripts=list(dict.fromkeys([*card.scripts, *base.scripts])),
    )


def trained(
    documents: Sequence[Document], dev: Sequence[Document], plan: Plan, raw: Corpus
) -> tuple[Weights, Ranking]:
    if unlabelled := _unlabelled(raw):
        documents = [*documents, *_teacher(documents, unlabelled, plan).pipe(unlabelled)]
    weights = _best(fit(documents, plan, drafts=bool(dev)), dev, plan.card)
    return weights, rank_features(weights, plan.card.labels, documents)


def _teacher(documents: Sequence[Document], unlabelled: Sequence[Document], plan: Plan) -> Tagger:
    """A larger ensemble that also knows clusters of words. Its labels pass on what it knows."""
    members = plan.members if plan.base else max(plan.members, TEACHER_MEMBERS)
    lists = {**clusters([*documents, *unlabelled], plan.seed), **plan.lists}
    plan = replace(plan, members=members, merged=False, lists=lists)
    [weights] = fit(documents, plan, drafts=False)
    return CrfTagger(plan.card, weights)


def _unlabelled(raw: Corpus) -> list[Document]:
    with without_reading_flags("--raw"):
        documents = list(documents_of(raw, labels=False, lines=True))
    if raw and not any(document.text.strip() for document in documents):
        warn("--raw holds no text, so it teaches nothing")
    return documents


def _best(drafts: Iterable[Weights], dev: Sequence[Document], card: Card) -> Weights:
    """The last of the drafts that score highest on dev."""
    best = None
    for weights in drafts:
        f1 = score(dev, CrfTagger(card, weights).pipe(dev)).f1 if dev else 0.0
        if best is None or f1 >= best[0]:
            best = f1, weights
    assert best is not None
    return best[1]
