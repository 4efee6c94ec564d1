"""The compiled layers and their gradients against plain numpy."""

import numpy as np
import pytest
from samples import toy_corpus

import onoma
from onoma import Document
from onoma.taggers.crf import lattice, steps
from onoma.taggers.crf.dense import times
from onoma.taggers.crf.gate import BRIDGED, SHUT
from onoma.taggers.crf.spellings import feature_names, words_of
from onoma.taggers.crf.weights import REACH, TEMPER, WINDOW


@pytest.mark.parametrize("rows", [0, 1, 2, 7])
def test_the_product_agrees_with_numpy(rows):
    chance = np.random.default_rng(rows)
    left, right = (chance.normal(size=s).astype(np.float32) for s in [(rows, 5), (5, 64)])
    assert times(left, right) == pytest.approx(left @ right, abs=1e-5)


def test_features_have_the_same_key_exactly_when_they_have_the_same_name():
    words = ["पटना", "पटनाक", "Patna", "PATNA", "15", "१५", "विश्वविद्यालय", "।", "a" * 99]
    names = [name for word in words for name in feature_names(word)]
    pairs = set(zip(words_of(words).keys()[0].tolist(), names, strict=True))
    assert len(pairs) == len(dict(pairs)) == len(set(names))


def chances(scores, labels):
    scores = (scores + lattice.bans(labels)).astype(np.float32)
    room = lattice.trellis(len(scores), labels)
    lattice.sum_paths(scores, 0, len(scores), room)
    lattice.to_marginals(scores, 0, len(scores), room)
    return scores


def test_tagging_agrees_with_a_plain_forward_pass():
    tagger = onoma.train(toy_corpus())
    network, table = tagger.weights.network, tagger.weights.features
    words = ["रमेश", "कुमारजी", "आज", "पटना", "गइलन"]
    own = [table.floats()[table.rows[np.isin(table.keys, words_of([w]).keys()[0])]] for w in words]
    edge = [network.edge[0]] * REACH
    vectors = np.array([*edge, *(rows.sum(axis=0) for rows in own), *edge])
    members = np.split(vectors, len(network.window), axis=1)
    scores = np.mean(
        [
            [np.maximum(x[t : t + WINDOW].ravel() @ w + b, 0) @ v + c for t in range(len(words))]
            for x, w, b, v, c in zip(members, *network[:4], strict=True)
        ],
        axis=0,
    )
    odds = [(vectors[t : t + WINDOW] * network.gate).sum() for t in range(len(words))]
    odds = np.pad(odds + network.gate_bias, 1, constant_values=np.inf)
    shut = odds[1:-1] > np.where(np.maximum(odds[:-2], odds[2:]) <= SHUT, BRIDGED, SHUT)
    assert shut.any()
    scores[shut, 2] += 1000
    wanted = chances(scores * TEMPER, 2).reshape(len(words), 4, -1).sum(axis=1)[:, :3]
    [(_, found)] = tagger.marginals([Document(" ".join(words))])
    assert found == pytest.approx(wanted, abs=0.01)


def test_the_errors_are_the_gradient_of_the_likelihood():
    scores = np.random.default_rng(0).normal(size=(3, 32)).astype(np.float32)
    states = np.array([8 + 1, 24 + 1, 2], np.int32)  # a name of two tokens, then outside
    wanted = chances(scores, 2) - np.eye(32)[states]
    costs = np.repeat(lattice.bans(2), 32, axis=0)
    room, tokens = lattice.trellis(3, 2), np.arange(3)
    erring = steps.score_errors(scores, states, tokens, costs, room, 2, 0.0, 0.0, 0.01)
    assert erring.tolist() == [0, 1, 2]
    assert scores == pytest.approx(wanted, abs=1e-5)


def test_the_gate_and_its_gradient_agree_with_numpy():
    chance, outside = np.random.default_rng(0), 2
    states = np.array([outside] * 6 + [steps.PADDING, 0, 1], np.int32)
    vectors = chance.normal(size=(len(states) + 2 * REACH, 32)).astype(np.float32)
    gate = chance.normal(0, 0.1, (WINDOW + 1, 32)).astype(np.float32)
    windows = np.array([vectors[t : t + WINDOW] for t in range(len(states))])
    odds = (windows * gate[:-1]).sum(axis=(1, 2)) + gate[-1, 0]
    shut = float(np.median(odds[:6]))

    passed, misses = steps.pass_gate(vectors, states, outside, gate, shut)
    assert passed.tolist() == [*np.flatnonzero(odds[:6] <= shut), 7, 8]
    assert misses == pytest.approx(
        (1 / (1 + np.exp(-odds)) - (states == outside))[passed], abs=1e-5
    )

    gate_errors, vector_errors, wanted = np.ones_like(gate), 0 * vectors, 0 * vectors
    steps.gate_back(vectors, passed, misses, gate, 0.5, gate_errors, vector_errors)
    for t, miss in zip(passed, misses, strict=True):
        wanted[t : t + WINDOW] += 0.5 * miss * gate[:-1]
    assert vector_errors == pytest.approx(wanted, abs=1e-5)
    assert gate_errors[:-1] == pytest.approx(np.tensordot(misses, windows[passed], 1), abs=1e-5)
    assert gate_errors[-1, 0] == pytest.approx(misses.sum(), abs=1e-5)
