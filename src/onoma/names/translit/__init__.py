"""Names from one script to another, as people write them."""

import unicodedata
from collections.abc import Iterable, Iterator
from functools import reduce

import regex

from onoma.document import Document
from onoma.errors import OnomaError, Tally, UsageError
from onoma.names.translit.alphabets import (
    DEVANAGARI,
    LATIN,
    SCRIPTS,
    URDU,
    normalise,
    script_of_word,
)
from onoma.names.translit.letters import letters_of, spell_out
from onoma.names.translit.model import Spellings, bundled
from onoma.names.translit.words import joined, preferring, spellings
from onoma.text.folding import plain

MAX_NAME = 2_000
"""Characters. Anything longer is running text."""

# Digits and signs stay between the words. Kaithi and Tirhuta are read as Devanagari.
_WORD = regex.compile(
    r"""(
      [\p{Latin}&&\p{L}] [[\p{Latin}&&\p{L}]\u0300-\u036f]*
    | [[\p{Devanagari}\p{Kaithi}\p{Tirhuta}]&&[\p{L}\p{M}]]
      [[[\p{Devanagari}\p{Kaithi}\p{Tirhuta}]&&[\p{L}\p{M}]]\u200c\u200d]*
    | [\p{Arabic}&&\p{L}] [[\p{Arabic}&&\p{L}]\u064b-\u0652\u0670\u0640\u200c]*
    )""",
    regex.VERBOSE | regex.V1,
)
_SIGNS = {
    LATIN: str.maketrans("।॥॰۔،؟", "....,?"),
    DEVANAGARI: str.maketrans("۔،؟", ".,?"),
    URDU: str.maketrans("।॥॰,?", "۔۔.،؟"),
}
_DOTS = (".", "॰", "۔")
_ALSO_WORDS = frozenset("AEGIKOV")
"""With no dot, ए, ई, जी, आई, के, ओ and भी are more often words than initials."""

_SMALL_WORDS = frozenset(["of", "and", "for", "the", "e", "ka", "ki", "ke"])


def transliterate(name: str, to: str = LATIN, top: int = 1) -> list[str]:
    """Up to `top` spellings of a name in `latin`, `devanagari` or `urdu` script, the best first.

    Words that are already in that script, or in none of the three, stay as they are.
    """
    if not isinstance(name, str):
        raise TypeError(f"transliterate takes one name as a string, not {type(name).__name__}")
    check_script(to)
    if top < 1:
        raise UsageError(f"--top must be at least 1, not {top}")
    if len(name) > MAX_NAME:
        raise OnomaError(f"this is over {MAX_NAME:,} characters, too long for a name; split it")
    found = reduce(joined, _parts(name, to))
    return list(dict.fromkeys(spelling for spelling, _ in found))[:top]


def transliterate_all(names: Iterable[Document], to: str, top: int) -> Iterator[list[str]]:
    """The spellings of each document's text, with a warning for letters that had to stay."""
    check_script(to)
    with Tally() as tally:
        for name in names:
            try:
                found = transliterate(name.text.strip(), to, top)
            except OnomaError as error:
                raise type(error)(str(error), name.where) from None
            if any(script_of_word(letter) != to for letter in found[0] if letter.isalpha()):
                tally.add("names with letters that could not be transliterated", name.where)
            yield found


def check_script(script: str) -> None:
    if script not in SCRIPTS:
        raise UsageError(f"the script {script} is not known; choose from {', '.join(SCRIPTS)}")


def _parts(name: str, to: str) -> Iterator[Spellings]:
    """The choices for each word of the name, and for what lies between them."""
    pieces = _WORD.split(name)
    gaps, words = pieces[::2], pieces[1::2]
    yield _gap(gaps[0], to)
    initials = _initials(words, gaps[1:])
    for index, (written, letters, gap) in enumerate(zip(words, initials, gaps[1:], strict=True)):
        word = normalise(written)
        source = script_of_word(word)
        if source in (to, None):
            yield ((written, 0.0),)
        else:
            small = 0 < index < len(words) - 1
            found = tuple((_tidy(s, small), score) for s, score in spellings(word, source, to))
            yield preferring(spell_out(letters, to), found) if letters else found
        yield _gap(gap, to)


def _gap(text: str, to: str) -> Spellings:
    digits = text if to == DEVANAGARI else regex.sub(r"\d", lambda digit: plain(digit[0]), text)
    return ((digits.translate(_SIGNS[to]), 0.0),)


def _tidy(spelling: str, inside: bool) -> str:
    spelling = unicodedata.normalize("NFC", spelling)
    return spelling if inside and spelling in _SMALL_WORDS else spelling.capitalize()


def _initials(words: list[str], gaps: list[str]) -> list[str | None]:
    """For each word, the letters that it stands for here."""
    spelled = [_letters(word) for word in words]

    def is_meant(index: int, letters: str) -> bool:
        if len(letters) > 1 or gaps[index].startswith(_DOTS):
            return True
        if any(spelled[max(index - 1, 0) : index]) or any(spelled[index + 1 : index + 2]):
            return not gaps[index].startswith("-")
        return len(words) > 1 and (index == 0 or letters not in _ALSO_WORDS)

    return [s if s and is_meant(index, s) else None for index, s in enumerate(spelled)]


def _letters(word: str) -> str | None:
    """Latin capitals are read out, unless they make a word, as RAM and NASA do."""
    if not word.isascii():
        return letters_of(normalise(word))
    if len(word) == 1 or not word.isupper():
        return word if word.isupper() else None
    if len(word) > 2 and word.lower() in bundled().names(LATIN):
        return None
    sayable = regex.fullmatch(r"(?!.*[^AEIOUYH]{3})(?=.*[AEIOUY]).{4,}", word)
    return None if sayable or len(word) > 6 else word
