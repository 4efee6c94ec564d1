import logging
from typing import Annotated, Any

from typer import Argument, Option

import onoma
from onoma.cli.kinds import takes_kind_options
from onoma.cli.options import Seed
from onoma.cli.reading import reads


@reads
@takes_kind_options
def command(
    files: Annotated[list[str], Argument(help="Labelled files to learn from.")],
    output: Annotated[str, Option("--output", "-o", help="The model file to write.")],
    dev: Annotated[
        list[str] | None, Option(help="Labelled files that decide when to stop, and are scored.")
    ] = None,
    kind: Annotated[str, Option(help="crf, hmm, paper-crf, lstm or transformer.")] = "crf",
    seed: Seed = 0,
    name: Annotated[str, Option(help="The model's name, for its card.")] = "",
    licence: Annotated[str, Option(help="The model's licence, for its card.")] = "",
    *,
    options: dict[str, Any],
    reading: dict[str, Any],
) -> None:
    """Train a model for any language and label set."""
    from onoma.formats.folders import check_apart
    from onoma.taggers.neural import resumable

    given = [value for option in options.values() for value in _listed(option)]
    inputs = [*files, *(dev or ()), *(value for value in given if isinstance(value, str))]
    check_apart(output, inputs, reading.get("format"))
    with resumable(kind, output) as checkpoint:
        options |= {**reading, **checkpoint}
        tagger = onoma.train(
            files, dev or None, kind=kind, seed=seed, name=name, licence=licence, **options
        )
        tagger.save(output)
    scored = f"; dev F1 {tagger.card.scores['dev']['f1']:.2f}" if dev else ""
    logging.getLogger("onoma").info(f"Wrote {output}: {len(tagger.labels)} labels{scored}.")


def _listed(value: object) -> list[Any]:
    return value if isinstance(value, list) else [value]
