"""How often the built-in reader quotes the right sentence, and how often it rightly says nothing.

    python -m tests.benchmarks.reader [FILE ...]    measure, by default on the held-out set
    python -m tests.benchmarks.reader --fit         print weights for models/relevance.py

The sets in data/ are model-written and model-labelled.
"""

import random
import sys
from pathlib import Path

import numpy as np

from memories.formats import find_chats
from memories.models import reader
from memories.models.embedder import default_embedder
from memories.models.relevance import WEIGHTS, Question
from memories.strategies import Buffer

DATA = Path(__file__).parent / "data"


def conversations(paths):
    return [found.read().conversation for path in paths for found in find_chats(path.read_bytes())]


def context_of(turns):
    memory = Buffer()
    for turn in turns:
        memory.save(turn)
    return memory.recall("")


def accuracy(paths, embedder):
    """The share right with the fact present, and with its turn removed."""
    present, removed = [], []
    for conversation in conversations(paths):
        turns = conversation.turns
        for fact in conversation.facts:
            quote = reader.read(fact.question, context_of(turns), embedder).quote
            present.append(quote is not None and fact.answers[0] in quote)
            without = context_of(turns[: fact.turn - 1] + turns[fact.turn :])
            removed.append(reader.read(fact.question, without, embedder).quote is None)
    return np.mean(present), np.mean(removed), len(present)


def examples(embedder):
    """Each question's candidates with the right one's place, in a full and in a short prompt."""
    chance = random.Random(0)
    for conversation in conversations([DATA / "reader-fit.jsonl"]):
        for fact in conversation.facts:
            question, source = Question(fact.question), conversation.turns[fact.turn - 1]
            others = [turn for turn in conversation.turns if turn is not source]
            few = chance.sample(others, chance.randint(1, 3))
            for turns in (others, [*others, source], few, [*few[1:], source]):
                said = reader.everything_said(context_of(turns), "")
                candidates = [said[place] for place in reader.shortlist(question, said)]
                right = [at for at, each in enumerate(candidates) if fact.answers[0] in each.text]
                if right or source not in turns:
                    yield question.signs(candidates, embedder), right[0] if right else -1


def fit(embedder):
    """A softmax over the candidates and "nothing", which scores zero."""
    from scipy.optimize import minimize
    from scipy.special import logsumexp, softmax

    cases = list(examples(embedder))
    signs = np.zeros((len(cases), reader.SHORTLIST + 1, len(WEIGHTS)))
    padding = np.zeros(signs.shape[:2])
    for at, (rows, _) in enumerate(cases):
        padding[at, len(rows) : -1] = -1e9
        for place, row in enumerate(rows):
            signs[at, place] = [row.get(sign, 0) for sign in WEIGHTS]
    observed = signs[range(len(cases)), [right for _, right in cases]].sum(axis=0)

    def loss(weights):
        scores = signs @ weights + padding
        expected = np.einsum("nc,nck->k", softmax(scores, axis=1), signs)
        value = logsumexp(scores, axis=1).sum() - observed @ weights + 0.03 * weights @ weights
        return value, expected - observed + 0.06 * weights

    weights = minimize(loss, np.zeros(len(WEIGHTS)), jac=True, method="L-BFGS-B").x
    weights[0] += 0.3  # the fit is shy; this makes the two kinds of mistake about as frequent
    return [round(weight, 1) for weight in weights.tolist()]


if __name__ == "__main__":
    if "--fit" in sys.argv:
        for sign, *pair in zip(WEIGHTS, fit(default_embedder()), fit(None), strict=True):
            print(f'"{sign}": {tuple(pair)},')
    else:
        files = [Path(name) for name in sys.argv[1:]] or [DATA / "reader-held-out.jsonl"]
        for label, embedder in [("with the embedder", default_embedder()), ("words alone", None)]:
            present, removed, count = accuracy(files, embedder)
            print(f"{label}: {present:.0%} right, {removed:.0%} nothing, of {count} questions")
