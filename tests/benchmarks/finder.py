"""How often the buffer's reply shows the answer, and how often the finder is rightly unsure.

    python -m tests.benchmarks.finder [FILE ...]    measure, by default on the held-out set
    python -m tests.benchmarks.finder --fit         print weights for finder_ranking.py and finder_corrections.py

The sets in data/ are model-written and model-labelled.
"""

import json
import sys
from pathlib import Path

import numpy as np

from memories.conversation import Conversation, Turn
from memories.models.embedder import default_embedder
from memories.standins import finder_corrections, finder_ranking
from memories.standins.sentence_index import SentenceIndex

DATA = Path(__file__).parent / "data"
# The smaller sets show what the others seldom do, so they count twice.
FITTED_ON = [f"{name}-fit.jsonl" for name in ["casual", "tidy", *["long", "plain", "short"] * 2]]


def chats(*paths):
    return [json.loads(line) for path in paths for line in path.read_text("utf-8").splitlines()]


def turns_of(chat):
    return tuple(Turn(turn["user"], turn.get("assistant")) for turn in chat["turns"])


def measure(paths):
    """Each question is typed as the next turn of its chat, and the buffer's reply is read."""
    from memories.comparison import Comparison

    answerable, unanswerable = [], []
    for chat in chats(*paths):
        whole = Conversation(turns_of(chat), lanes=("buffer",))
        played = Comparison(whole).run(())
        asked = [(fact["question"], fact["answer"]) for fact in chat["facts"]]
        for question, answer in asked + [(each, None) for each in chat.get("unanswerable", [])]:
            longer = Conversation((*whole.turns, Turn(question)), lanes=whole.lanes)
            reply = Comparison(longer, played.assistant, played).run(()).lanes[0].steps[-1].reply
            if answer is None:
                unanswerable.append(reply.outcome)
            else:
                answerable.append((answer in reply.text, reply.text.count("“"), reply.outcome))
    shown, quotes, outcomes = map(np.array, zip(*answerable, strict=True))
    return {
        "questions": len(answerable),
        "shows the answer": shown.mean(),
        "sentences on average": quotes.mean(),
        "sentences at most": quotes.max(),
        "denies it": np.isin(outcomes, ["forgotten", "outdated"]).mean(),
        "is sure": np.mean(outcomes == "held"),
        "is right when sure": shown[outcomes == "held"].mean(),
        "takes it for no question": np.isin(outcomes, ["noted", "request"]).mean(),
        "questions with no answer": len(unanswerable),
        "is unsure of those": np.mean([each == "unsure" for each in unanswerable or [""]]),
        "quotes an answer to those": np.mean([each == "held" for each in unanswerable or [""]]),
    }


def shortlist(question, turns):
    index = SentenceIndex()
    index.read(turns)
    return index.shortlist(question, len(turns))


def ranking_cases(chat, embedder):
    """The features of each question's candidates, and which are right. The last is "none"."""
    turns = turns_of(chat)

    def case(text, earlier, values=()):
        question = finder_ranking.Question(text)
        candidates = shortlist(question, earlier)
        right = [any(value in each.remark.text for value in values) for each in candidates]
        if candidates and any(right) == bool(values):
            yield question.features(candidates, embedder), [*right, not values]

    for at, fact in enumerate(chat["facts"]):
        question, values, turn = (
            fact["question"],
            [fact["answer"], *fact.get("outdated", [])],
            fact["turn"],
        )
        yield from case(question, turns, values)
        without = turns[: turn - 1] + turns[turn:]
        if len(values) == 1 and at % 3 == 1:  # a chat that has only just begun
            yield from case(question, turns[max(turn - 1 - at % 2, 0) : turn + at % 2], values)
        elif len(values) == 1 and at % 3 == 0 and not any(values[0] in t.text for t in without):
            yield from case(question, without)
    for at, question in enumerate(chat.get("unanswerable", [])):
        yield from case(question, turns)
        yield from case(question, turns[at : at + 1 + at % 2])


def correction_cases(chat, embedder):
    """For each value, old or new, the later statements, and which corrects it. The last is "none"."""
    turns = turns_of(chat)
    for fact in chat["facts"]:
        question = finder_ranking.Question(fact["question"])
        candidates = shortlist(question, turns)
        new = [c for c in candidates if c.turn == fact["turn"] and fact["answer"] in c.remark.text]
        for each in candidates:
            old = each.turn < fact["turn"] and any(
                v in each.remark.text for v in fact.get("outdated", [])
            )
            later = finder_corrections.later_statements(each, candidates)
            right = [*(old and other in new for other in later), each in new]
            if later and any(right):
                yield finder_corrections.features(question, each, later, embedder), right


def fit(cases, names):
    """A softmax over the candidates and "none", which scores zero."""
    from scipy.optimize import minimize
    from scipy.special import logsumexp, softmax

    shape = len(cases), max(len(right) for _, right in cases)
    features, offered, wanted = np.zeros((*shape, len(names))), *np.full((2, *shape), -1e9)
    for at, (columns, right) in enumerate(cases):
        for column, name in enumerate(names):
            features[at, : len(right) - 1, column] = columns.get(name, 0)
        offered[at, : len(right)] = 0
        wanted[at, np.flatnonzero(right)] = 0

    def loss(weights):
        everything, right = features @ weights + offered, features @ weights + wanted
        value = (logsumexp(everything, axis=1) - logsumexp(right, axis=1)).sum()
        slope = np.einsum(
            "nc,nck->k", softmax(everything, axis=1) - softmax(right, axis=1), features
        )
        return value + 0.03 * weights @ weights, slope + 0.06 * weights

    return minimize(loss, np.zeros(len(names)), jac=True, method="L-BFGS-B").x.round(1).tolist()


def fitted(module, cases_of, data):
    names = list(module.WEIGHTS)
    columns = [
        fit([case for chat in data for case in cases_of(chat, embedder)], names)
        for embedder in (default_embedder(), None)
    ]
    return dict(zip(names, zip(*columns, strict=True), strict=True))


if __name__ == "__main__":
    if "--fit" in sys.argv:
        data = chats(*(DATA / name for name in FITTED_ON))
        for module, cases_of in [
            (finder_ranking, ranking_cases),
            (finder_corrections, correction_cases),
        ]:
            print(module.__name__, fitted(module, cases_of, data))
    else:
        files = [Path(name) for name in sys.argv[1:]] or [DATA / "casual-held-out.jsonl"]
        for name, figure in measure(files).items():
            print(f"{name}: {figure:.3g}")
