"""The flags that belong to kinds of model. A kind refuses those that are not its own."""

from onoma.cli.options import flag, gathers

FAST = "The fast CRF"
SEVERAL = "Several kinds"
PAPER = "The paper's CRF"
NEURAL = "The LSTM and the transformer"

takes_kind_options = gathers(
    "options",
    {
        "epochs": flag(int | None, None, "Passes over the data.", SEVERAL, min=1),
        "gazetteer": flag(
            list[str] | None, None, "A list of names, one a line (crf, hmm).", SEVERAL
        ),
        "vectors": flag(str | None, None, "Pretrained word vectors (crf, lstm).", SEVERAL),
        "members": flag(int | None, None, "Networks to average: more are more accurate.", FAST),
        "merge": flag(
            bool, False, "Make one network of the members, to tag faster.", FAST, "--merge"
        ),
        "raw": flag(list[str] | None, None, "Unlabelled text to learn from as well.", FAST),
        "start_from": flag(str | None, None, "A model file to adapt, or 'bundled'.", FAST),
        "c1": flag(float | None, None, "The L1 penalty.", PAPER, min=0),
        "c2": flag(float | None, None, "The L2 penalty.", PAPER, min=0),
        "search": flag(int | None, None, "Try this many random pairs of c1 and c2.", PAPER, min=1),
        "preset": flag(
            str | None, None, "default, or the paper's bhojpuri, maithili or magahi (lstm).", NEURAL
        ),
        "encoder": flag(str | None, None, "A Hugging Face id or a folder (transformer).", NEURAL),
        "freeze_embeddings": flag(
            bool,
            False,
            "Train faster and in less memory (transformer).",
            NEURAL,
            "--freeze-embeddings",
        ),
        "batch_size": flag(int | None, None, "Sentences in each step.", NEURAL, min=1),
        "learning_rate": flag(float | None, None, "The greatest step size.", NEURAL),
        "device": flag(str | None, None, "cpu, cuda or cuda:N; a GPU if there is one.", NEURAL),
    },
)
"""Decorates a command that has the keyword-only parameter `options: dict[str, Any]`."""
