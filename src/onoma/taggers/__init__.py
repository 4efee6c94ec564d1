"""Every kind of model behind one protocol, and loading one from its file."""

import importlib
from pathlib import Path

from onoma import modelfile
from onoma.errors import OnomaError, UsageError, require
from onoma.files import PathLike
from onoma.taggers.base import Tagger
from onoma.taggers.card import Card

__all__ = [
    "BUNDLED",
    "BUNDLED_NAME",
    "KINDS",
    "Card",
    "Tagger",
    "kind_named",
    "load",
    "model_file",
    "read_card",
]

BUNDLED = Path(__file__).parents[1] / "models" / "devanagari.onoma"
BUNDLED_NAME = "bundled"
"""Stands for that file wherever a model is asked for, unless the user has a file so named."""

# A kind's module and class, and what it needs from the `neural` extra.
KINDS: dict[str, tuple[str, str, tuple[str, ...]]] = {
    "crf": ("crf.tagger", "CrfTagger", ()),
    "hmm": ("hmm.tagger", "HmmTagger", ()),
    "paper-crf": ("paper_crf", "PaperCrfTagger", ()),
    "lstm": ("neural.lstm", "LstmTagger", ("torch", "safetensors")),
    "transformer": ("neural.transformer", "TransformerTagger", ("torch", "transformers")),
}


def kind_named(kind: str) -> type[Tagger]:
    if kind not in KINDS:
        raise UsageError(f"--kind {kind} is not known; choose from {', '.join(KINDS)}")
    module, name, needs = KINDS[kind]
    for need in needs:
        require(need, "neural")
    tagger: type[Tagger] = getattr(importlib.import_module(f"{__name__}.{module}"), name)
    return tagger


def load(path: PathLike | None = None, *, device: str | None = None) -> Tagger:
    """The tagger in a model file, or with no path or `"bundled"` the Devanagari one.

    A neural tagger runs on `device` (`cpu`, `cuda` or `cuda:N`), by default a GPU if there is one.
    """
    path = model_file(path)
    kind, card, settings, arrays = _contents(path)
    tagger = kind_named(kind)
    with modelfile.refusing_damage(path):
        loaded = tagger.from_parts(Card(**card), settings, arrays)
    if run_on := getattr(loaded, "run_on", None):
        run_on(device)
    elif device not in (None, "cpu"):
        raise UsageError(f"a {kind} model runs only on the CPU; leave --device out")
    return loaded


def read_card(path: PathLike | None = None) -> tuple[str, Card]:
    """A model's kind and card. The file is checked, but no library is loaded for it."""
    path = model_file(path)
    contents = _contents(path)
    with modelfile.refusing_damage(path):
        return contents.kind, Card(**contents.card)


def model_file(path: PathLike | None) -> PathLike:
    return BUNDLED if path is None or (path == BUNDLED_NAME and not Path(path).is_file()) else path


def _contents(path: PathLike) -> modelfile.Contents:
    contents = modelfile.load(path)
    if contents.kind not in KINDS:
        raise OnomaError(
            f"this is a {contents.kind!r} model, not a tagger that this onoma knows. Check the "
            "path, or upgrade onoma",
            str(path),
        )
    return contents
