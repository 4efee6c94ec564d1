"""The fast CRF's exact-match F1 on public corpora, for docs/benchmarks.md.

python recipes/fast_crf.py DATA [--setting NAME] [--part dev|test] [--only SET ...]
"""

import argparse
import statistics
import time
import warnings
from functools import cache
from pathlib import Path

from bundled.corpora import word_lists

import onoma
from onoma import Document, Tagger

MASAKHANER = [f"masakhaner/{code}" for code in "amh hau ibo kin lug luo pcm swa wol yor".split()]  # noqa: SIM905
CEBUANO, HINDI = "cebuaner", "il-ner/hin"
ENCODER = "sentence-transformers/LaBSE"
SMALL_TOKENS = 8000


def default(data: Path, name: str, **options: object) -> Tagger:
    folder = data / name
    return onoma.train(folder / "train.conll", folder / "dev.conll", repair=True, **options)


def accurate(data: Path, name: str) -> Tagger:
    """With word lists where we have them. On Hindi's dev, two members beat eight merged ones."""
    if name == HINDI:
        return default(data, name, vectors=ENCODER, members=2, gazetteer=word_lists(data))
    towns = [data / "places" / "philippines.txt"] if name == CEBUANO else []
    return default(data, name, vectors=ENCODER, merge=True, gazetteer=towns)


def pooled(data: Path, name: str) -> Tagger:
    """One model for all ten languages."""
    return _on_all_ten(data, merge=True, epochs=6)


def adapted(data: Path, name: str) -> Tagger:
    """Started from a model that has learned from other corpora too."""
    if name == HINDI:
        return default(data, name, start_from="bundled", merge=True, epochs=4)
    return default(data, name, start_from=_on_all_ten(data, members=8), merge=True)


def small(data: Path, name: str) -> Tagger:
    """Only a few hundred of the sentences, and no dev part."""
    return onoma.train(_few_and_rest(data, name)[0])


def with_raw(data: Path, name: str) -> Tagger:
    """The same, with the other sentences as unlabelled text."""
    few, rest = _few_and_rest(data, name)
    return onoma.train(few, raw=[Document(document.text) for document in rest])


def _few_and_rest(data: Path, name: str) -> tuple[list[Document], list[Document]]:
    documents = list(onoma.read(data / name / "train.conll", repair=True))
    step = round(sum(len(document.tokens) for document in documents) / SMALL_TOKENS)
    return documents[::step], [d for number, d in enumerate(documents) if number % step]


@cache
def _on_all_ten(data: Path, **options: object) -> Tagger:
    files = [data / name / "train.conll" for name in MASAKHANER]
    return onoma.train(files, repair=True, vectors=ENCODER, **options)


SETTINGS = {
    "default": (default, [*MASAKHANER, CEBUANO, HINDI]),
    "accurate": (accurate, [*MASAKHANER, CEBUANO, HINDI]),
    "pooled": (pooled, MASAKHANER),
    "adapted": (adapted, [*MASAKHANER, HINDI]),
    "small": (small, [*MASAKHANER, CEBUANO, HINDI]),
    "raw": (with_raw, [*MASAKHANER, CEBUANO, HINDI]),
}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("data", type=Path)
    parser.add_argument("--setting", choices=SETTINGS, default="default")
    parser.add_argument("--part", choices=["dev", "test"], default="test")
    parser.add_argument("--only", nargs="+", metavar="SET", help="such as masakhaner/swa")
    parser.add_argument("--keep", type=Path, help="a folder to save the models in")
    given = parser.parse_args()
    train, names = SETTINGS[given.setting]
    if not {*(given.only or ())} <= {*names}:
        parser.error(f"the {given.setting} setting is for {', '.join(names)}")
    if given.keep:
        given.keep.mkdir(parents=True, exist_ok=True)
    warnings.simplefilter("ignore", onoma.OnomaWarning)  # the corpora's known malformed tags

    results = {}
    for name in given.only or names:
        began = time.process_time()
        tagger = train(given.data, name)
        seconds = time.process_time() - began
        gold = list(onoma.read(given.data / name / f"{given.part}.conll", repair=True))
        results[name] = onoma.score(gold, tagger.pipe(gold)).f1
        print(f"{name:16} {given.part} {results[name]:.2f}  ({seconds:.0f} CPU s)", flush=True)
        if given.keep:
            stem = "masakhaner" if train is pooled else name.replace("/", "-")
            tagger.save(given.keep / f"{stem}.onoma")
    if all(name in results for name in MASAKHANER):
        print(f"MasakhaNER average {statistics.mean(results[name] for name in MASAKHANER):.2f}")


if __name__ == "__main__":
    main()
