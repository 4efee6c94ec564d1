"""Rebuild the bundled Devanagari model, and score it.

python recipes/bundled/build.py DATA [-o MODEL]
python recipes/bundled/build.py DATA --leave-out SOURCE
"""

import argparse
import warnings
import zipfile
from dataclasses import asdict, replace
from pathlib import Path

import corpora
import numpy as np
from made import made

import onoma
from onoma import Document, Tagger, modelfile
from onoma.formats.relabel import relabel
from onoma.taggers import BUNDLED
from onoma.taggers.crf.tagger import CrfTagger
from onoma.taggers.crf.weights import Table
from onoma.taggers.training import figures

MADE_SENTENCES = 8000
# To keep the file small, the weakest rows go, and the rest are rounded to compress well.
MOST_ROWS, FINEST_STEP = 330_000, 0.04
HINER_FOR_TRAINING = 8000  # Our labels are for the hardest of these, so only the rest are scored.
ENCODER = "sentence-transformers/LaBSE"

DESCRIPTION = (
    "Names in Bhojpuri, Maithili, Magahi and Hindi, with the 22 labels of Mundotiya et al. It "
    "learns from the purvanchal corpus and our own additions. These are all model-labelled, and no "
    "native speaker has checked them: a score on purvanchal is agreement with a language model. "
    "The IL-NER and HiNER scores are against people's labels, for persons, locations and "
    "organisations, on sentences it was not trained on."
)
SOURCES = [
    ("VarDial 2018 text, model-labelled", "the VarDial organisers", "Apache-2.0"),
    ("OLDI Seed text, model-labelled", "the Open Language Data Initiative", "CC BY-SA 4.0"),
    ("UD Bhojpuri and Magahi text, model-labelled", "Universal Dependencies", "CC BY-SA 4.0"),
    ("IndicCorp v2 text, model-labelled", "AI4Bharat", "CC0"),
    ("HiNER text, model-labelled", "CFILT, IIT Bombay", "CC BY-SA 4.0"),
    ("IL-NER text, model-labelled", "IIIT Hyderabad, CDAC Noida, IIIT Bhubaneswar", "CC BY 4.0"),
    ("sentences and word lists, model-written and model-labelled", "onoma", "MIT"),
    ("names of towns", "GeoNames", "CC BY 4.0"),
    ("LaBSE input embeddings", "Google", "Apache-2.0"),
]

THREE_LABELS = {"PERSON": "PERSON", "LOCATION": "LOCATION", "ORGANIZATION": "ORGANIZATION"}
THEIR_LABELS = {
    "NEP": "PERSON",
    "NEL": "LOCATION",
    "NEO": "ORGANIZATION",
    **THREE_LABELS,
    "*": None,
}


def build(documents: list[Document], data: Path) -> CrfTagger:
    lists = corpora.word_lists(data)
    tagger = onoma.train(
        documents + made(documents, lists, MADE_SENTENCES),
        gazetteer=lists,
        vectors=ENCODER,
        merge=True,
        name="devanagari",
        licence="CC BY-SA 4.0",
    )
    weights = tagger.weights._replace(features=smaller(tagger.weights.features))
    card = replace(
        tagger.card,
        description=DESCRIPTION,
        data=[dict(zip(("name", "credit", "licence"), row, strict=True)) for row in SOURCES],
    )
    return CrfTagger(card, weights, tagger.strongest(30))


def smaller(features: Table) -> Table:
    kept = features.keeping(features.scales >= np.sort(features.scales)[-MOST_ROWS:][0])
    scales = np.maximum(kept.scales, np.float32(FINEST_STEP))
    cells = np.rint(kept.floats() / scales[:, None]).astype(np.int8)
    return kept._replace(cells=cells, scales=scales)


def against_people(
    tagger: Tagger, path: Path, first: int, seen: list[Document]
) -> dict[str, float]:
    gold = list(onoma.read(path, repair=True, map_labels=THEIR_LABELS))
    gold = corpora.without(gold[first:], seen)
    scores = onoma.score(gold, relabel(tagger.pipe(gold), {**THREE_LABELS, "*": None}))
    return {name: round(getattr(scores, name), 2) for name in ("precision", "recall", "f1")}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("data", type=Path)
    parser.add_argument("-o", "--output", type=Path, default=BUNDLED)
    parser.add_argument("--leave-out", metavar="SOURCE", help="score this source, not trained on")
    given = parser.parse_args()
    data = given.data
    warnings.simplefilter("ignore", onoma.OnomaWarning)  # the corpora's known malformed tags

    corpus = corpora.purvanchal(data, "train")
    left_out = [d for d in corpus if d.meta["source"] == given.leave_out]
    held_out = left_out + corpora.purvanchal(data, "dev") + corpora.purvanchal(data, "test")
    ours = corpora.without(corpora.written() + corpora.labelled(data), held_out)
    corpus = corpora.without(corpus, left_out)
    if given.leave_out:
        if not left_out:
            parser.error(f"no sentence has the source {given.leave_out}")
        print("default training:", figures(onoma.train(corpus), left_out))
        print("this recipe:", figures(build(corpus + ours, data), left_out))
        return

    tagger = build(seen := corpus + ours, data)
    scores = {
        f"purvanchal {name} {part} (model-labelled)": figures(
            tagger, corpora.purvanchal(data, part, code)
        )
        for part in ("dev", "test")
        for code, name in corpora.LANGUAGES.items()
    }
    for name, path, first in (
        ("IL-NER Hindi test", "il-ner/hin/test.conll", 0),
        ("HiNER", "hiner/train.conll", HINER_FOR_TRAINING),
    ):
        scores[f"{name} (people's labels)"] = against_people(tagger, data / path, first, seen)
    tagger.card = replace(tagger.card, scores=scores)
    contents = modelfile.Contents(tagger.kind, asdict(tagger.card), *tagger.to_parts())
    modelfile.save(contents, given.output, zipfile.ZIP_DEFLATED)
    for name, score in scores.items():
        print(f"{name:50} {score['f1']:.1f}")


if __name__ == "__main__":
    main()
