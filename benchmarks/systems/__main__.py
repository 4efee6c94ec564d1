"""One step of one system, in a process of its own: `python -m systems MODULE STEP JSON`.

The step's result is the last line of the output, as JSON.
"""

import importlib
import json
import sys
import time
from pathlib import Path
from types import ModuleType
from typing import Any

from measuring import SENTENCE


def train(
    system: ModuleType, model: str, files: list[str], dev: list[str], every: int, **settings: Any
) -> dict[str, float]:
    """The time from documents in memory to a saved model. It learns from one in `every`."""
    import onoma

    documents, held_out = (list(onoma.read(paths, repair=True))[::every] for paths in (files, dev))
    if hasattr(system, "warm_up"):
        system.warm_up(documents[:200], held_out[:200])
    began, cpu_began = time.perf_counter(), time.process_time()
    system.train(documents, held_out, Path(model), **settings)
    return {"seconds": time.perf_counter() - began, "cpu_seconds": time.process_time() - cpu_began}


def score(system: ModuleType, model: str | None, tests: dict[str, str]) -> dict[str, float]:
    """Exact-match F1 on each test file. Every system gets the file's own tokens."""
    import onoma

    finder, scores = system.load(model), {}
    for name, path in tests.items():
        gold = list(onoma.read(path, repair=True))
        sentences = ([d.text[start:end] for start, end in d.tokens or ()] for d in gold)
        predicted = [
            onoma.Document(document.text, [onoma.Span(*name) for name in names])
            for document, names in zip(gold, finder.in_words(sentences), strict=True)
        ]
        scores[name] = onoma.score(gold, predicted).f1
    return scores


def start(system: ModuleType, model: str | None) -> int:
    """Load the model and tag one sentence. The caller times the whole process."""
    return sum(map(len, system.load(model).in_texts([SENTENCE], 1)))


def tag(system: ModuleType, model: str | None, text: str, jobs: int) -> dict[str, float]:
    """The time from a file of lines to their spans, once the system has started."""
    finder = system.load(model)
    list(finder.in_texts([SENTENCE], 1))
    began, cpu_began = time.perf_counter(), time.process_time()
    with Path(text).open(encoding="utf-8", newline="\n") as lines:
        spans = sum(map(len, finder.in_texts((line[:-1] for line in lines), jobs)))
    return {
        "seconds": time.perf_counter() - began,
        "cpu_seconds": time.process_time() - cpu_began,
        "spans": spans,
    }


if __name__ == "__main__":
    module, step, arguments = sys.argv[1:]
    run: Any = {"train": train, "score": score, "start": start, "tag": tag}[step]
    print(json.dumps(run(importlib.import_module(f"systems.{module}"), **json.loads(arguments))))
