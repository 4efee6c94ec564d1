"""Train and time onoma beside sklearn-crfsuite, spaCy and XLM-R, on the same data in one run.

    python benchmarks/peers.py DATA [--corpus NAME] [--model FILE] [--only SYSTEM...]

All the languages of a corpus, by default `purvanchal`, train one model. Tagging is timed from raw
text to spans, in a new process each time and without its start-up. The text is `raw/`, or for a
corpus in another script its own sentences. The work folder gets the models, `results.json`, and the
plot of F1 against speed. Run it on an idle machine.
"""

import argparse
import json
import math
import sys
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from pathlib import Path
from statistics import median
from typing import Any, NamedTuple

from measuring import ONOMA, SENTENCE, machine, measure, raw_lines, say, shuffled, write_prefix
from peers_report import draw, show

LANGUAGES = {
    "purvanchal": ["bho", "mai", "mag", "hin"],
    "masakhaner": ["amh", "hau", "ibo", "kin", "lug", "luo", "pcm", "swa", "wol", "yor"],
}
IN_DEVANAGARI = ("purvanchal", "il-ner/hin", "hiner", "nepali")
Figures = dict[str, Any]


class System(NamedTuple):
    title: str
    module: str
    """In `systems/`."""
    tokens: float
    """How much of the text it tags: enough to take seconds."""
    threads: tuple[int, ...] = (1,)
    trains: bool = True
    scored: bool = True


SYSTEMS = {
    "onoma": System("onoma", "ours", math.inf, threads=(1, 2)),
    "bundled": System("onoma, bundled model", "ours", math.inf, threads=(1, 2), trains=False),
    "given": System("onoma, given model", "ours", math.inf, threads=(1, 2), trains=False),
    "crfsuite": System("sklearn-crfsuite", "crfsuite", 150_000),
    "spacy": System("spaCy", "spacy_ner", 50_000),
    "xlmr": System("XLM-R base", "xlmr", 2_500, trains=False, scored=False),
}
COMMAND = "command"
"""The name under which `onoma tag` is timed, from a text file to JSON Lines."""


class Timing(NamedTuple):
    seconds: float
    peak_mb: float


class Run:
    def __init__(self, options: argparse.Namespace) -> None:
        self.options, self.work = options, options.work.resolve()
        self.data = options.data.resolve()
        codes = LANGUAGES.get(options.corpus, ())
        self.folders = [f"{options.corpus}/{code}" for code in codes] or [options.corpus]
        self.lines = raw_lines(self.data) if options.corpus in IN_DEVANAGARI else self.own_lines()
        self.work.mkdir(parents=True, exist_ok=True)

    def results(self) -> Figures:
        wanted = [*self.options.only, *(["given"] if self.options.model else [])]
        systems = {name: {"title": SYSTEMS[name].title} for name in SYSTEMS if name in wanted}
        learners = [name for name in reversed(systems) if SYSTEMS[name].trains]  # slowest first
        with ThreadPoolExecutor(self.options.train_at_once) as pool:
            for name, training in zip(learners, pool.map(self.training, learners), strict=True):
                systems[name]["training"] = training
        for name in systems:
            systems[name] |= self.system(name)
        rows = systems | ({COMMAND: self.command()} if COMMAND in wanted else {})
        self.time_tagging(rows)
        names = ("corpus", "one_in", "train_at_once")
        settings = {name: getattr(self.options, name) for name in names}
        results = {"machine": machine(), **settings, "systems": systems}
        return results | ({COMMAND: rows[COMMAND]} if COMMAND in wanted else {})

    def system(self, name: str) -> Figures:
        system, model = SYSTEMS[name], self.model(name)
        figures: Figures = {}
        say(f"Scoring and starting {system.title}")
        if system.scored:
            languages = [Path(folder).name for folder in self.folders]
            tests = dict(zip(languages, self.files("test"), strict=True))
            figures["f1"] = step(system, "score", model=model, tests=tests)["result"]
        starts = [step(system, "start", model=model)["seconds"] for _ in range(3)]
        return figures | {"start_seconds": median(starts)}

    def model(self, name: str) -> str | None:
        if name == "given":
            return str(self.options.model.resolve())
        return str(self.work / name) if SYSTEMS[name].trains else None

    def training(self, name: str) -> Figures:
        settings = {
            "every": self.options.one_in,
            **({"epochs": self.options.spacy_epochs} if name == "spacy" else {}),
            **({"iterations": self.options.crfsuite_iterations} if name == "crfsuite" else {}),
        }
        record = self.work / f"{name}.json"
        if name in self.options.reuse and record.exists():
            earlier = json.loads(record.read_text())
            if earlier["settings"] == settings:
                return earlier | {"reused": True}
        say(f"Training {SYSTEMS[name].title}")
        record.unlink(missing_ok=True)
        files = {"files": self.files("train"), "dev": self.files("dev")}
        times = step(SYSTEMS[name], "train", model=str(self.work / name), **files, **settings)
        record.write_text(json.dumps(figures := {**times["result"], "settings": settings}))
        return figures | {"reused": False}

    def time_tagging(self, rows: Figures) -> None:
        """The systems take turns, so that a busy minute on the machine slows them all alike."""
        turns: list[tuple[str, int, Callable[[], Timing]]] = []
        for name, row in rows.items():
            system = SYSTEMS["bundled" if name == COMMAND else name]
            text, row["tokens"] = self.text(system.tokens)
            timer = self.time_command if name == COMMAND else partial(self.time_system, name)
            # Our runs last under a second, so they need more turns for a steady median.
            for jobs in system.threads * (3 if system.module == "ours" else 1):
                turns.append((name, jobs, partial(timer, text, jobs)))
        runs: dict[tuple[str, int], list[Timing]] = {}
        for number in range(self.options.rounds):
            say(f"Timing, round {number + 1}")
            for name, jobs, run in turns:
                runs.setdefault((name, jobs), []).append(run())
        for (name, jobs), timings in runs.items():
            rate = rows[name]["tokens"] / median(timing.seconds for timing in timings)
            rows[name].setdefault("tokens_a_second", {})[str(jobs)] = rate
            rows[name].setdefault("peak_mb", max(timing.peak_mb for timing in timings))

    def time_system(self, name: str, text: Path, jobs: int) -> Timing:
        run = step(SYSTEMS[name], "tag", model=self.model(name), text=str(text), jobs=jobs)
        return Timing(run["result"]["seconds"], run["peak_mb"])

    def time_command(self, text: Path, jobs: int) -> Timing:
        start = measure(*ONOMA, "tag", "--text", SENTENCE)
        output = self.work / "tagged.jsonl"
        whole = measure(*ONOMA, "tag", "--lines", text, "-o", output, "--jobs", jobs)
        return Timing(whole.seconds - start.seconds, whole.peak_mb)

    def command(self) -> Figures:
        commands = {
            "start_seconds": [*ONOMA, "tag", "--text", SENTENCE],
            "blank_spacy_seconds": [sys.executable, "-c", "import spacy; spacy.blank('hi')"],
        }
        measure(*commands["start_seconds"])  # The first run on a machine compiles.
        starts = {
            name: median(measure(*command).seconds for _ in range(self.options.rounds))
            for name, command in commands.items()
        }
        return {"title": "onoma tag, to JSON Lines", **starts}

    def files(self, split: str) -> list[str]:
        return [str(self.data / folder / f"{split}.conll") for folder in self.folders]

    def text(self, tokens: float) -> tuple[Path, int]:
        path = self.work / f"text-{tokens}.txt"
        return path, write_prefix(self.lines, tokens / self.options.one_in, path)

    def own_lines(self) -> list[str]:
        import onoma

        files = [file for split in ("train", "dev", "test") for file in self.files(split)]
        texts = dict.fromkeys(document.text for document in onoma.read(files, labels=False))
        return shuffled(list(texts))


def step(system: System, name: str, **arguments: object) -> Figures:
    cost = measure(sys.executable, "-m", "systems", system.module, name, json.dumps(arguments))
    return {**cost._asdict(), "result": json.loads(cost.output.splitlines()[-1])}


def main() -> None:
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    add, names = parser.add_argument, [*(name for name in SYSTEMS if name != "given"), COMMAND]
    add("data", type=Path, help="the data folder")
    add(
        "--corpus",
        default="purvanchal",
        help="a folder of it, such as masakhaner or masakhaner/swa",
    )
    add("--model", type=Path, help="time this model file too")
    add("--work", type=Path, default=Path("build/peers"), help="default: %(default)s")
    add("--only", nargs="+", choices=names, default=names, help="run these systems alone")
    add("--reuse", nargs="+", choices=SYSTEMS, default=[], help="keep the work folder's models")
    add("--spacy-epochs", type=int, default=10, help="default: %(default)s")
    add("--crfsuite-iterations", type=int, default=100, help="default: %(default)s")
    add("--train-at-once", type=int, default=1, help="systems that train at once, a core each")
    add("--rounds", type=int, default=5, help="times to time each peer; default: %(default)s")
    add("--one-in", type=int, default=1, help="for a trial, train on one sentence in this many")
    run = Run(parser.parse_args())
    results = run.results()
    (run.work / "results.json").write_text(json.dumps(results, indent=2) + "\n")
    show(results)
    draw(results, run.work / "f1-speed.svg")


if __name__ == "__main__":
    main()
