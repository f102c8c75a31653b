"""What a message wants: to tell something, to ask about the conversation, or something new.

People put these in too many ways for patterns. So grammar gives a first answer, and a small
classifier refines it: kernel ridge regression over the labelled messages in intents.tsv. It is
fitted when first needed, with whichever embedder is in use.
"""

import re
import threading
from contextlib import suppress
from functools import cache, lru_cache
from itertools import pairwise
from pathlib import Path
from typing import Any, Literal, get_args

import numpy as np
from cachetools import cached
from numpy.typing import NDArray

from memories.language.questions import is_question
from memories.language.sentence_cues import cues
from memories.language.statements import statements
from memories.language.words import HAN, fold
from memories.models.embedder import Embedder, LocalEmbedder, unit
from memories.models.saved_answers import fingerprint

Intent = Literal[
    "statement",
    "question",  # about something said earlier
    "overview",  # "what do you know about me?"
    "first",  # "what did I say first?"
    "previous",  # "what did I just say?"
    "previous_reply",  # "what did you just say?"
    "request",  # for a joke, advice or knowledge
]
INTENTS: tuple[Intent, ...] = get_args(Intent)

RIDGE = 0.2
CLEAR_LEAD = 0.4  # of "statement", by wording alone
SHORT = 14  # words or Chinese characters; a longer sentence is what its grammar says it is
# How far another intent must lead to overrule the grammar.
LEAD_OVER_GRAMMAR = 0.15

Array = NDArray[Any]

_TOKEN = re.compile(rf"[{HAN}\u3040-\u30ff\uac00-\ud7af]|[^\W\d{HAN}]+|\d+")


@lru_cache(maxsize=20_000)
def intent(sentence: str, embedder: Embedder | None) -> Intent:
    if is_question(sentence):
        scores = _scores(sentence, embedder)
        scores[INTENTS.index("statement")] = -np.inf
        return _best(scores, "question", LEAD_OVER_GRAMMAR)
    if not may_ask(sentence):
        return "statement"
    scores = _scores(sentence, embedder)
    scores[INTENTS.index("request")] -= LEAD_OVER_GRAMMAR  # "gonna make pasta" asks for no recipe
    best = INTENTS[scores.argmax()]
    # "room number" asks, and "room number 12" tells.
    return "statement" if best == "question" and cues(sentence) & {"number", "time"} else best


@lru_cache(maxsize=50_000)
def may_ask(sentence: str) -> bool:
    """False for a plain statement, which then needs no embedder."""
    if is_question(sentence):
        return True
    if len(_TOKEN.findall(sentence[:200])) > SHORT or sentence.endswith(("!", "！")):
        return False
    if statements(sentence):
        return False
    # Whoever types a full stop would have typed a question mark.
    lead = LEAD_OVER_GRAMMAR if sentence.endswith((".", "。")) else -CLEAR_LEAD
    return _best(_scores(sentence, None), "statement", lead) != "statement"


def fit(embedder: Embedder) -> None:
    """Do now what the first message would otherwise wait for."""
    _coefficients(None)
    _coefficients(embedder)


def _best(scores: Array, usual: Intent, lead: float) -> Intent:
    scores = scores.copy()
    scores[INTENTS.index(usual)] += lead
    return INTENTS[scores.argmax()]


def _scores(sentence: str, embedder: Embedder | None) -> Array:
    likeness = _likeness_in_wording(sentence)
    if embedder:
        examples, centre = _centred_examples(embedder)
        likeness += _likeness_in_meaning(examples @ unit(embedder.query(sentence) - centre))
    scores: Array = likeness @ _coefficients(embedder)
    return scores


@cache
def _examples() -> tuple[list[str], list[str]]:
    lines = Path(__file__).with_suffix(".tsv").read_text("utf-8").splitlines()
    rows = [line.split("\t") for line in lines if not line.startswith("#")]
    return [text for _, text in rows], [label for label, _ in rows]


@cached({}, condition=threading.Condition())  # lanes ask at the same time
def _coefficients(embedder: Embedder | None) -> Array:
    texts, labels = _examples()
    kernel = np.array([_likeness_in_wording(text) for text in texts])
    if embedder:
        examples, _ = _centred_examples(embedder)
        kernel += _likeness_in_meaning(examples @ examples.T)
    wanted = np.equal.outer(labels, INTENTS)
    return np.linalg.solve(kernel + RIDGE * np.eye(len(texts)), wanted)


def _features(text: str) -> dict[str, float]:
    """A unit vector over words and pairs of words. How a message opens and ends counts most."""
    tokens = _TOKEN.findall(fold(text[:300]).replace("'", ""))
    found = dict.fromkeys([*tokens, *map(" ".join, pairwise(tokens))], 1.0)
    if tokens:
        found |= {f"^{tokens[0]}": 1.5, f"{tokens[-1]}$": 1.2}
    length = sum(weight**2 for weight in found.values()) ** 0.5
    grammar = "?" if is_question(text) else "."
    return {name: weight / length for name, weight in found.items()} | {grammar: 0.5}


@cache
def _examples_by_feature() -> dict[str, Array]:
    texts = _examples()[0]
    columns: dict[str, Array] = {}
    for row, text in enumerate(texts):
        for name, weight in _features(text).items():
            columns.setdefault(name, np.zeros(len(texts), "f"))[row] = weight
    return columns


def _likeness_in_wording(text: str) -> Array:
    columns, likeness = _examples_by_feature(), np.zeros(len(_examples()[0]))
    for name, weight in _features(text).items():
        if name in columns:
            likeness += weight * columns[name]
    return likeness


def _example_vectors(embedder: Embedder) -> Array:
    """Embedding them takes seconds, so a local model's vectors are kept on disk beside it."""
    texts = _examples()[0]
    if not isinstance(embedder, LocalEmbedder):
        return embedder.queries(texts)
    path = embedder.start().result() / f"intents-{fingerprint(texts)}.npy"
    with suppress(OSError, ValueError, EOFError):
        return np.asarray(np.load(path))
    vectors = embedder.queries(texts)
    with suppress(OSError):
        np.save(path, vectors)
    return vectors


@cache
def _centred_examples(embedder: Embedder) -> tuple[Array, Array]:
    """Some models put all texts close together, so likeness is measured from their centre."""
    vectors = _example_vectors(embedder)
    centre = vectors.mean(axis=0)
    return unit(vectors - centre), centre


def _likeness_in_meaning(cosines: Array) -> Array:
    likeness: Array = cosines * (np.abs(cosines) + 0.5)  # near matches count most
    return likeness
