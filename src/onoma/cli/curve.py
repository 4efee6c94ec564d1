from typing import Annotated, Any

from typer import Argument, Option

from onoma.cli.kinds import takes_kind_options
from onoma.cli.measuring import Metric, show_tables
from onoma.cli.options import Json, Seed
from onoma.cli.reading import reads
from onoma.cli.terminal import show_json
from onoma.errors import UsageError


@reads
@takes_kind_options
def command(
    files: Annotated[list[str], Argument(help="Labelled files to learn from.")],
    test: Annotated[list[str] | None, Option(help="Labelled files to score on.")] = None,
    dev: Annotated[
        list[str] | None,
        Option(help="Labelled files that decide when to stop; with no --test, those to score on."),
    ] = None,
    sizes: Annotated[
        str, Option(help="Tokens, or shares of them, to train on: 5000,20k,50%.")
    ] = "6.25%,12.5%,25%,50%,100%",
    seeds: Annotated[int, Option(help="Runs at each size, each on another sample.", min=1)] = 3,
    seed: Seed = 0,
    kind: Annotated[str, Option(help="The kind of model, as for train.")] = "crf",
    metric: Metric = "exact",
    plot: Annotated[
        str | None, Option("--plot", "-o", help="Draw the curve in this .png, .svg or .pdf.")
    ] = None,
    json: Json = False,
    *,
    options: dict[str, Any],
    reading: dict[str, Any],
) -> None:
    """Show how the score grows with the training data, and so whether more labels would pay."""
    from onoma.experiments.curves import learning_curve
    from onoma.experiments.plots import check_plot, plot_curves
    from onoma.experiments.tables import curve_table
    from onoma.formats.folders import check_apart

    if not (scored_on := test or dev):
        raise UsageError("name the files to score on with --test; `onoma split` can make them")
    if plot:
        check_apart(plot, [*files, *scored_on], reading.get("format"))
        check_plot(plot)
    curve = learning_curve(
        files,
        scored_on,
        sizes=sizes,
        seeds=seeds,
        seed=seed,
        kind=kind,
        metric=metric,
        dev=dev if test else None,
        **options,
        **reading,
    )
    if json:
        show_json(curve.to_dict())
    else:
        show_tables([curve_table(curve)])
    if plot:
        plot_curves({kind: curve}, plot)
