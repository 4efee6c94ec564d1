"""Which text a model can read, and warnings so that an empty result never comes unexplained."""

from collections.abc import Iterable, Iterator, Sequence

from onoma.document import Document
from onoma.errors import Place, warn
from onoma.taggers.card import Card
from onoma.text.scripts import script_of, script_shares

_SAMPLE_CHARACTERS = 2000
_DOCUMENTS_BETWEEN_SAMPLES = 20_000
_SLICES = 4

_READ_AS_DEVANAGARI = ("Kaithi", "Tirhuta")
_NAMES = {"krutidev": "Kruti Dev or DevLys", "shusha": "the Shusha font", "wx": "WX notation"}
_LEAST_LATIN_SHARE = 0.2


def converts_late(script: str | None, scripts: Sequence[str]) -> bool:
    """Whether a model of these `scripts` must tag text before it is converted to `script`."""
    if script is None or script == "devanagari":
        return False
    learned = ("Latin" if script == "wx" else script.title()) in scripts
    return "Devanagari" in scripts or not learned


def with_hints(documents: Iterable[Document], card: Card) -> Iterator[Document]:
    """Pass the documents through, and warn once if their text is not what the model knows.

    Only a sample is looked at: the start of each file, and now and then a little more.
    """
    stream = iter(documents)
    sample = Sample(card)
    file, skip = None, 0
    for document in stream:
        if (place := document.place) and place.file != file:
            file, skip = place.file, 0
            sample.judge()
        if skip:
            skip -= 1
        elif sample.add(document.text, document.place):
            skip = _DOCUMENTS_BETWEEN_SAMPLES
        yield document
        if sample.warned:
            break
    yield from stream
    sample.judge()


class Sample:
    """Some text, to be judged when there is enough. Only the first hint is given."""

    def __init__(self, card: Card) -> None:
        self.warned = False
        self._scripts = card.scripts
        self._texts: list[str] = []
        self._size = 0
        self._place: Place | None = None

    def add(self, text: str, place: Place | None) -> bool:
        """Whether that made the sample big enough, so that it has been judged."""
        if not self._texts:
            self._place = place
        self._texts.append(_spread(text))
        self._size += len(self._texts[-1]) + 1
        full = self._size >= _SAMPLE_CHARACTERS
        if full:
            self.judge()
        return full

    def judge(self) -> None:
        text, self._texts, self._size = " ".join(self._texts), [], 0
        if not self.warned and (hint := _hint(text, self._scripts)):
            self.warned = True
            warn(f"{self._place.file}: {hint}" if self._place else hint)


def _spread(text: str) -> str:
    """Slices from all through a long text, which may open with a page in another language."""
    if len(text) <= _SAMPLE_CHARACTERS:
        return text
    starts = range(0, len(text), -(-len(text) // _SLICES))
    return " ".join(text[start : start + _SAMPLE_CHARACTERS // _SLICES] for start in starts)


def _hint(text: str, scripts: Sequence[str]) -> str | None:
    if not scripts:
        return None
    shares = script_shares([text])
    devanagari = "Devanagari" in scripts
    known = (*scripts, *_READ_AS_DEVANAGARI) if devanagari else scripts
    if devanagari and shares.get("Latin", 0) >= _LEAST_LATIN_SHARE and (font := _font(text)):
        return f"the text looks like {_NAMES[font]}, which the model cannot read; try --font {font}"
    strange = [script for script in shares if script not in known]
    if sum(shares[script] for script in strange) <= 0.5:
        return None
    advice = "pass --model with one for that script, which `onoma train` can make"
    if devanagari and strange[0] == "Latin":
        advice = (
            "if it is Hindi in a legacy font or WX, try --font krutidev, --font shusha or "
            f"--font wx; if not, {advice}"
        )
    return (
        f"the text is in {strange[0]} script, which the model never saw (it knows "
        f"{', '.join(scripts)}), so expect few names: {advice}"
    )


def _font(text: str) -> str | None:
    from onoma.text.legacy import legacy_font  # Its tables take a while to load.

    return legacy_font([word for word in text.split() if "Latin" in map(script_of, word)])
