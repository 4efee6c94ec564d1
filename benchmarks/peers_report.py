"""The tables and the plot of `peers.py`, which can be made again from its saved results.

python benchmarks/peers_report.py results.json [PLOT.svg]
"""

import json
import sys
from collections.abc import Iterator
from pathlib import Path
from statistics import fmean
from typing import Any

Figures = dict[str, Any]

PEERS = ["crfsuite", "spacy", "xlmr"]
OUR_COLOUR, PEER_COLOUR = "#b0276e", "#56616e"


def show(results: Figures) -> None:
    """Print the results as Markdown."""
    rows = results["systems"] | ({"command": results["command"]} if "command" in results else {})
    print(f"\n{results['machine']}")
    for table in (_accuracy(rows), _speed(rows), _ratios(rows)):
        header, *body = table
        if body:
            print("", *map(_row, [header, ["---"] * len(header), *body]), sep="\n")
    print("", *(f"- {note}" for note in _notes(results)), sep="\n")


def _row(cells: list[str]) -> str:
    return f"| {' | '.join(cells)} |"


def _accuracy(rows: Figures) -> Iterator[list[str]]:
    scored = [row for row in rows.values() if "f1" in row]
    yield ["test F1", *(scored[0]["f1"] if scored else ()), "mean", "seconds to train"]
    for row in scored:
        scores = [*row["f1"].values(), fmean(row["f1"].values())]
        seconds = f"{row['training']['seconds']:.1f}" if "training" in row else ""
        yield [row["title"], *(f"{score:.1f}" for score in scores), seconds]


def _speed(rows: Figures) -> Iterator[list[str]]:
    yield ["", "tokens tagged", "tokens a second", "on two threads", "start-up, s", "peak MB"]
    for row in rows.values():
        one, two = (row["tokens_a_second"].get(jobs) for jobs in "12")
        yield [
            row["title"],
            f"{row['tokens']:,}",
            f"{one:,.0f}",
            f"{two:,.0f} ({two / one:.2f}×)" if two else "",
            f"{row['start_seconds']:.2f}",
            f"{row['peak_mb']:.0f}",
        ]


def _ratios(rows: Figures) -> Iterator[list[str]]:
    peers = [rows[name] for name in PEERS if name in rows]
    yield ["times as fast as", *(peer["title"] for peer in peers)]
    for name, row in rows.items():
        if name in PEERS or not peers:
            continue
        yield [row["title"], *(f"{_rate(row) / _rate(peer):,.1f}" for peer in peers)]
        if "training" in row:
            ours = row["training"]["seconds"]
            theirs = (peer.get("training", {}).get("seconds") for peer in peers)
            yield [f"{row['title']}, training", *(f"{t / ours:.1f}" if t else "" for t in theirs)]


def _rate(row: Figures) -> float:
    return float(row["tokens_a_second"]["1"])


def _notes(results: Figures) -> Iterator[str]:
    systems = results["systems"]
    if results["one_in"] > 1:
        yield f"A trial run: the models learned from one sentence in {results['one_in']}."
    if results["train_at_once"] > 1:
        yield f"{results['train_at_once']} systems trained at once, each on one thread."
    if command := results.get("command"):
        yield (
            f"`onoma tag --text` takes {command['start_seconds']:.2f} s from start to end; "
            f"loading a blank spaCy pipeline takes {command['blank_spacy_seconds']:.2f} s."
        )
    for name, unit in (("crfsuite", "iterations"), ("spacy", "epochs")):
        if row := systems.get(name):
            yield f"Training {unit} for {row['title']}: {row['training']['settings'][unit]}."
    for row in systems.values():
        if row.get("training", {}).get("reused"):
            yield f"The model of {row['title']} and its training time are from an earlier run."
    if "crfsuite" in systems:
        yield "sklearn-crfsuite's start-up and memory include importing its features from onoma."
    if "xlmr" in systems:
        yield "XLM-R base has an untrained head, so it has a speed but no F1."


def draw(results: Figures, path: Path) -> None:
    """Plot each system's mean F1 against its speed on one thread."""
    from matplotlib import rc_context
    from matplotlib.figure import Figure

    if not results["systems"]:
        return
    figure = Figure(figsize=(7, 3.6), layout="constrained")
    axes = figure.subplots()
    axes.set(xscale="log", ylabel=f"Test F1 on {results['corpus']}")
    axes.set_xlabel("Tokens a second on one CPU thread, from raw text to spans")
    axes.xaxis.set_major_formatter("{x:,.0f}")
    axes.margins(x=0.1, y=0.15)
    axes.spines[["top", "right"]].set_visible(False)
    axes.grid(color="#e8e8e8")
    axes.set_axisbelow(True)
    for name, row in results["systems"].items():
        _mark(axes, row, PEER_COLOUR if name in PEERS else OUR_COLOUR, below=name == "onoma")
    # With no date and a fixed salt, the same results always give the same file.
    with rc_context({"svg.hashsalt": "onoma"}):
        figure.savefig(path, dpi=160, metadata={"Date": None} if path.suffix == ".svg" else None)


def _mark(axes: Any, row: Figures, colour: str, below: bool) -> None:
    label = {"textcoords": "offset points", "color": colour}
    if "f1" in row:
        point = (_rate(row), fmean(row["f1"].values()))
        axes.scatter(*point, color=colour, s=60)
        shift = (6, -17 if below else 9)
        axes.annotate(f"{row['title']}: {point[1]:.1f}", point, shift, ha="right", **label)
    else:
        axes.axvline(_rate(row), color=colour, linestyle="dashed", linewidth=1)
        place = {"xy": (_rate(row), 1), "xycoords": ("data", "axes fraction"), "xytext": (6, -4)}
        axes.annotate(f"{row['title']}\n(speed only)", va="top", **place, **label)


if __name__ == "__main__":
    if len(sys.argv) not in (2, 3):
        raise SystemExit(__doc__)
    saved = json.loads(Path(sys.argv[1]).read_text())
    show(saved)
    for plot in sys.argv[2:]:
        draw(saved, Path(plot))
