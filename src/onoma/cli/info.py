from dataclasses import asdict
from typing import Annotated

from typer import Argument

from onoma.cli.options import Json, Model
from onoma.cli.terminal import show_json, show_table
from onoma.errors import UsageError


def command(
    file: Annotated[str | None, Argument(help="A model file; the same as --model.")] = None,
    model: Model = None,
    json: Json = False,
) -> None:
    """Show a model's card: its labels, training data, licence and scores."""
    from onoma.taggers import read_card

    if file and model:
        raise UsageError("give a model file or --model, not both")
    kind, card = read_card(file or model)
    if json:
        show_json({"kind": kind, **asdict(card)})
        return
    facts = {
        "name": card.name,
        "kind": kind,
        "about": card.description,
        "licence": card.licence or "not stated",
        "scripts": ", ".join(card.scripts),
        "labels": ", ".join(card.labels),
        "training": ", ".join(f"{option}={value}" for option, value in card.training.items()),
    }
    show_table(["", ""], [(name, fact) for name, fact in facts.items() if fact])
    columns = list(dict.fromkeys(column for source in card.data for column in source))
    show_table(columns, [[s.get(c, "") for c in columns] for s in card.data], "Training data")
    if card.scores:
        names = ["precision", "recall", "f1"]
        rows = [[on, *(score.get(n, "") for n in names)] for on, score in card.scores.items()]
        show_table(["set", *names], rows, "Exact-match scores")
