"""All that `onoma tag` does between reading and writing."""

from collections.abc import Iterable, Iterator

from onoma.document import Document
from onoma.errors import UsageError
from onoma.files import PathLike
from onoma.formats import recode
from onoma.formats.options import LabelMap
from onoma.formats.relabel import relabel
from onoma.taggers import Tagger
from onoma.taggers.hints import with_hints

LISTS = ("aliases", "lexicon")
"""The options of `tag` that name files."""


def tag(
    documents: Iterable[Document],
    tagger: Tagger,
    *,
    jobs: int = 1,
    map_labels: LabelMap | str | None = None,
    link: bool = False,
    aliases: PathLike | None = None,
    lexicon: PathLike | None = None,
    script: str | None = None,
) -> Iterator[Document]:
    """Labels are renamed before linking, which tells people from places by their labels.

    `script` is what the results are converted to, last of all.
    """
    if not link and (aliases or lexicon):
        raise UsageError("--aliases and --lexicon are for linking; add --link")
    tagged = relabel(tagger.pipe(with_hints(documents, tagger.card), jobs), map_labels)
    if link:
        from onoma import names  # Plain tagging should not wait for its lists to load.

        tagged = names.link(tagged, aliases=aliases, lexicon=lexicon)
    return iter(recode(tagged, None, script))
