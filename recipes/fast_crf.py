"""The fast CRF's exact-match F1 on public corpora, for docs/benchmarks.md.

python recipes/fast_crf.py DATA [--setting default|accurate] [--part dev|test] [--only SET ...]
"""

import argparse
import statistics
import time
import warnings
from pathlib import Path

from bundled.corpora import word_lists

import onoma

MASAKHANER = [f"masakhaner/{code}" for code in "amh hau ibo kin lug luo pcm swa wol yor".split()]  # noqa: SIM905
SETS = [*MASAKHANER, "cebuaner", "il-ner/hin"]


def accurate(data: Path, name: str) -> dict[str, object]:
    """The options for the most accuracy, with word lists for the languages that we have them in."""
    lists = {"cebuaner": [data / "places" / "philippines.txt"], "il-ner/hin": word_lists(data)}
    return {
        "vectors": "sentence-transformers/LaBSE",
        "merge": True,
        "gazetteer": lists.get(name, []),
    }


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("data", type=Path)
    parser.add_argument("--setting", choices=["default", "accurate"], default="default")
    parser.add_argument("--part", choices=["dev", "test"], default="test")
    parser.add_argument("--only", nargs="+", choices=SETS, default=SETS)
    parser.add_argument("--keep", type=Path, help="a folder to save the models in")
    given = parser.parse_args()
    warnings.simplefilter("ignore", onoma.OnomaWarning)  # the corpora's known malformed tags

    results = {}
    for name in given.only:
        folder, began = given.data / name, time.process_time()
        options = accurate(given.data, name) if given.setting == "accurate" else {}
        tagger = onoma.train(folder / "train.conll", folder / "dev.conll", repair=True, **options)
        seconds = time.process_time() - began
        gold = list(onoma.read(folder / f"{given.part}.conll", repair=True))
        results[name] = onoma.score(gold, tagger.pipe(gold)).f1
        dev = tagger.card.scores["dev"]["f1"]
        print(
            f"{name:16} {given.part} {results[name]:.1f}  (dev {dev:.1f}, {seconds:.0f} CPU s)",
            flush=True,
        )
        if given.keep:
            tagger.save(given.keep / f"{name.replace('/', '-')}.onoma")
    if all(name in results for name in MASAKHANER):
        print(f"MasakhaNER average {statistics.mean(results[name] for name in MASAKHANER):.1f}")


if __name__ == "__main__":
    main()
