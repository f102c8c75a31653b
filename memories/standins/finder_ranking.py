"""The finder's ranking: the chance that each sentence answers a question, or that none does.

Similarity alone cannot tell an answer from a near miss, so several features are weighed together
and put through a softmax. `python -m tests.benchmarks.finder --fit` finds the weights.
"""

import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from difflib import SequenceMatcher
from functools import cache, cached_property, lru_cache
from typing import Any

import numpy as np
from numpy.typing import NDArray

from memories.language.matching import spellings
from memories.language.sentence_cues import asked_for, cues
from memories.language.turn_sentences import Remark
from memories.language.words import HAN, clauses, content_words, fold, has_han, stem, terms
from memories.models.embedder import Embedder, unit

Array = NDArray[Any]
Features = dict[str, Array]  # each with a value for every candidate

# Each feature's weight with the embedder, and by words alone.
WEIGHTS = {
    "bias": (-5.9, -4.9),
    "crowd": (0.3, -0.3),  # among many sentences, one fits by chance
    "never_mentioned": (0.9, 1.6),  # the share of the question's words that no sentence has
    "covered": (0.6, 2.2),  # the share that this one has, rare words counting most
    "rare_words": (0.7, 0.9),  # how unlikely it is to have these words by chance
    "all_words": (1.5, 1.8),
    "covered_nearby": (1.2, 1.3),  # the same, with the message before it
    "first_word": (0.1, 0.1),  # in "what colour is the car", the colour
    "right_kind": (0.5, 1.1),  # "who" finds a name, "where" a place
    "complete": (0.1, -0.4),  # that, and every word of the question
    "names_it": (2.8, 2.2),  # "a dog called…", where the dog's name is asked for
    "no_figure": (-3.5, -3.5),  # "when" or "how many", and no time or number
    "no_name": (-1.5, -1.4),
    "no_capital": (-0.9, -0.9),  # no name either, from someone who would have capitalized it
    "wrong_figure": (-2.0, -2.1),  # a day, where the hour is asked for
    "someone_else": (-0.8, -0.9),  # "what do I play?" and "my roommate plays"
    "no_place": (-1.7, -1.6),
    "introduction": (2.1, 3.1),  # these five are for the user's own name
    "sole_introduction": (0.4, -0.1),
    "no_introduction": (-2.7, -2.9),
    "opening": (1.2, 1.4),
    "only_an_introduction": (-0.3, -0.6),
    "other_name": (-1.5, -0.6),  # the user's name, where someone else's is wanted
    "by_assistant": (-2.6, -2.5),
    "right_speaker": (2.3, 5.2),  # "what did you suggest?"
    "wrong_speaker": (-2.2, -2.2),
    "personal": (0.4, 1.0),  # both speak of "I"
    "asks": (-1.0, 0.0),
    "informative": (1.8, 2.5),
    "worth": (-1.3, -1.3),  # full of names and numbers, it may well be about something else
    "follow_up": (2.2, 3.0),
    "meaning": (12.2, 0.0),  # cosine of the question with its nearest clause
    "meaning_of_a_name": (1.0, 0.0),  # anybody's name is near to "what's my name?"
    "meaning_in_words": (-4.1, 0.0),  # shared words raise the cosine, and are counted already
    "nearest_word": (-3.8, 0.0),  # it merely repeats one word of the question
    "missing_word": (3.3, 0.0),  # it comes near even to the words that it lacks
    "replies_to_a_match": (10.2, 0.0),
    "rivals": (-8.1, 0.0),  # the question is as near to everything else
    "blandness": (-8.8, 0.0),  # the sentence is near to everything else
}

MOST_WORDS = 12  # of a question

# They ask for a kind of answer, and are not expected in it.
_ASKING = re.compile(r"\b(?:name[sd]?|called|type|kinda|long|time|day|date)\b|叫|名字|多长时间")
_OWN_NAME = re.compile(
    r"\bmy (?:first |full |last |real |nick)?name\b|\bwho am i\b|\bcall me\b"
    r"|[我俺私](?:叫|姓|の名前|是谁|的?名字)|称呼我"
)
_YOU = re.compile(r"\b(?:you|u|your)\b(?! (?:remember|know|recall|tell me|remind))|你(?!还?记|知)")
_FOLLOW_UP = re.compile(r"^(?:and|what about)\b|\b(?:it|that|this|they|there)\b|[它那这呢]")
_OF_MYSELF = re.compile(r"\b(?:do|did|am|was|have) i\b")
_OWNED = re.compile(r"(?:my|our|his|her) (\w+)")
_NAMED = re.compile(r"(?:\b[\w']+ ){1,3}(?=(?:called|named|name)\b)|\w{1,5}(?=叫)")
_NOT_ANSWERS = {"personal", "introduction"}
# What a question asks for, and what the answer would then show.
_FIGURES = [
    (r"\bwh?at time\b|几点", r"\d[:.]\d\d|\bat \d|\d ?(?:点|o'?clock)|noon"),
    (r"\b(?:wh?at|which) year\b|哪一?年", r"\d{4}|\d\d ?年|year|[去前今明]年"),
    (r"\bhow long\b|几[年天]|多久", r"year|month|week|day|hour|min|night|since|[年月周天时钟晚]"),
]
# Unrelated texts, which show how alike an embedder finds any two.
_BACKGROUND = (
    "That sounds good.|I have something to do.|The window is open.|where did it go|my old chair|"
    "river|seven|borrow|听起来不错。|我有点事要做。|门在哪里|石头|明白|Es un día largo."
)


@dataclass(frozen=True)
class Candidate:
    remark: Remark
    turn: int  # 0 for the system prompt and the notes
    before: str = ""  # what it follows on from: the user's previous sentence, or question
    announces_a_change: bool = False  # its message says "actually", "sorry, a typo" or the like

    @property
    def is_reply(self) -> bool:
        return self.remark.role == "assistant" and not self.remark.speaker

    @cached_property
    def views(self) -> list[str]:
        """The whole, and each clause: one sentence can hold several facts."""
        text = self.remark.text[:600]
        parts = [clause for clause in clauses(text)[:6] if terms(clause)]
        return list(dict.fromkeys([text, *parts]))


def embedded_texts(candidates: Sequence[Candidate]) -> list[str]:
    return [text for each in candidates for text in each.views]


def words_of(text: str) -> list[str]:
    """Content words. Chinese has no spaces, so it is cut into pairs."""
    runs = (re.findall(f"[{HAN}]{{1,2}}", run) or [run] for run in content_words(text))
    return list(dict.fromkeys(word for run in runs for word in run))[:MOST_WORDS]


@lru_cache(maxsize=100_000)
def _found(word: str, text: str) -> float:
    """1 if the word is in the text, and less for part of a Chinese word or a likely typo."""
    if has_han(word):
        return 1 if word in text else 0.7 * sum(each in text for each in word) / len(word)
    root, others = stem(word), terms(text)
    if root in others:
        return 1
    near = (
        other.startswith(root) or root.startswith(other) or _is_typo(root, other)
        for other in others
        if min(len(root), len(other)) >= 3
    )
    return 0.7 * any(near)


def _is_typo(one: str, other: str) -> bool:
    close = one[0] == other[0] and abs(len(one) - len(other)) <= 1 and len(one) < 30
    return close and (
        sorted(one) == sorted(other) or SequenceMatcher(a=one, b=other).ratio() >= 0.8
    )


class Question:
    def __init__(self, text: str) -> None:
        self.text = text[-600:]
        subject = words_of(_ASKING.sub(" ", fold(self.text)))
        self.words = subject or words_of(self.text) or [self.text]
        self._about_you = bool(_YOU.search(fold(self.text)))
        # "How much is it?" is about whatever was said last.
        self._follows_up = len(subject) <= 1 and bool(_FOLLOW_UP.search(fold(text)))

    def chances(self, candidates: Sequence[Candidate], embedder: Embedder | None) -> Array:
        return softmax(self.features(candidates, embedder), WEIGHTS, embedder)

    def closest_clause(self, candidate: Candidate, embedder: Embedder | None) -> str:
        parts = candidate.views[1:]
        if len(parts) < 2:
            return candidate.remark.text
        # The words and the kind of answer that the question asks for, then its meaning.
        fits = np.array([np.mean([_found(word, part) for word in self.words]) for part in parts])
        fits += [0.3 * (asked_for(self.text) in cues(part)) for part in parts]
        if _OWN_NAME.search(fold(self.text)):
            fits += ["introduction" in cues(part) for part in parts]
        if embedder:
            fits += 2 * centred(embedder, *parts) @ centred(embedder, self.text, queries=True)[0]
        return parts[fits.argmax()]

    def features(self, candidates: Sequence[Candidate], embedder: Embedder | None) -> Features:
        found = np.array([[_found(w, each.remark.text) for w in self.words] for each in candidates])
        features = self._in_words(candidates, found) | self._in_form(candidates)
        features["complete"] = (found.min(axis=1) == 1) * features["right_kind"]
        features["sole_introduction"] = features["introduction"] * (
            features["introduction"].sum() == 1
        )
        return features | self._in_meaning(candidates, found, embedder) if embedder else features

    def _in_words(self, candidates: Sequence[Candidate], found: Array) -> Features:
        before = np.array([[_found(w, each.before) for w in self.words] for each in candidates])
        rarity = 1 / (1 + (found > 0.5).sum(axis=0) - (found > 0.5))
        ones = np.ones(len(candidates))
        return {
            "bias": ones,
            "crowd": ones * np.log(len(candidates)),
            "never_mentioned": ones * (1 - found.max(axis=0)).mean(),
            "covered": (found * rarity).sum(axis=1) / rarity.sum(axis=1),
            "covered_nearby": np.maximum(found, before).mean(axis=1),
            "rare_words": np.sqrt(found @ np.log(len(found) / (found > 0.5).sum(axis=0).clip(1))),
            "all_words": found.min(axis=1) * (len(self.words) > 1),
            "first_word": found[:, 0],
        }

    def _in_form(self, candidates: Sequence[Candidate]) -> Features:
        text, wanted = fold(self.text), asked_for(self.text)
        own_name, about_you = bool(_OWN_NAME.search(text)), self._about_you
        about_me, of_myself = "personal" in cues(self.text), _OF_MYSELF.search(text)
        latest = max(each.turn for each in candidates)
        rows = []
        for candidate in candidates:
            remark = candidate.remark
            # A name or a number that the question already has is no answer to it.
            found = cues(remark.text) & (cues(self._without_own_words(remark.text)) | _NOT_ANSWERS)
            owned = _OWNED.match(fold(remark.text))
            introduces = remark.role == "user" and "introduction" in found
            nameless = wanted == "name" and wanted not in found and not (own_name and introduces)
            rows.append(
                {
                    "right_kind": wanted in found,
                    "names_it": wanted == "name" and self._subject_is_named(remark.text),
                    "no_figure": wanted in ("time", "number") and wanted not in found,
                    "no_name": nameless,
                    "no_capital": nameless and remark.text[0].isupper(),
                    "wrong_figure": any(
                        re.search(asks, text) and not re.search(shows, spellings(remark.text)[1])
                        for asks, shows in _FIGURES
                    ),
                    "someone_else": bool(of_myself and owned and not _found(owned[1], text)),
                    "no_place": wanted == "place" and not found & {"place", "name"},
                    "introduction": own_name and introduces,
                    "no_introduction": own_name and not introduces,
                    "opening": own_name and candidate.turn == 1,
                    "only_an_introduction": not own_name
                    and introduces
                    and len(candidate.views) < 3,
                    "other_name": wanted == "name" and not own_name and introduces,
                    "by_assistant": candidate.is_reply,
                    "right_speaker": about_you and candidate.is_reply,
                    "wrong_speaker": about_you and not about_me and not candidate.is_reply,
                    "personal": about_me and "personal" in found,
                    "asks": remark.asks,
                    "informative": remark.worth > 0,
                    "worth": min(remark.worth / 4, 1),
                    "follow_up": self._follows_up and candidate.turn == latest and wanted in found,
                }
            )
        return columns(rows)

    def _subject_is_named(self, sentence: str) -> bool:
        named = " ".join(_NAMED.findall(fold(sentence[:600])))
        return all(_found(word, named) == 1 for word in self.words)

    def _without_own_words(self, sentence: str) -> str:
        return re.sub(
            r"[A-Z\d]\w*", lambda word: "" if word[0].lower() in self.words else word[0], sentence
        )

    def _in_meaning(
        self, candidates: Sequence[Candidate], found: Array, embedder: Embedder
    ) -> Features:
        embedder.documents(embedded_texts(candidates))  # all at once, on every core
        embedded = centred(embedder, self.text, *self.words, queries=True)
        asked, words = embedded[0], embedded[1:]
        views = [centred(embedder, *each.views) for each in candidates]
        wholes = np.array([vectors[0] for vectors in views])
        meaning = np.array([(vectors @ asked).max() for vectors in views])
        by_word = np.array([(vectors @ words.T).max(axis=0) for vectors in views])
        replies_to_a_match = np.zeros(len(candidates))
        if self._about_you and (replies := [at for at, c in enumerate(candidates) if c.is_reply]):
            prompts = [candidates[at].before for at in replies]
            replies_to_a_match[replies] = centred(embedder, *prompts) @ asked
        others = len(candidates) + 3  # a short chat says little about what is typical
        return {
            "meaning": meaning,
            "meaning_of_a_name": meaning * bool(_OWN_NAME.search(fold(self.text))),
            "meaning_in_words": meaning * found.mean(axis=1),
            "nearest_word": by_word.max(axis=1),
            "missing_word": np.where(found < 1, by_word, 0.5).min(axis=1),
            "replies_to_a_match": replies_to_a_match,
            "rivals": (meaning.sum() - meaning) / others,
            "blandness": (wholes @ wholes.sum(axis=0) - 1) / others,
        }


def columns(rows: Sequence[Mapping[str, float]]) -> Features:
    return {name: np.array([row[name] for row in rows], float) for name in rows[0]}


def softmax(
    features: Features, weights: dict[str, tuple[float, float]], embedder: Embedder | None
) -> Array:
    """A chance for each candidate. What is missing from 1 is the chance of none."""
    scores = sum(weights[name][embedder is None] * values for name, values in features.items())
    odds: Array = np.exp(np.minimum(scores, 50))
    return odds / (1 + float(odds.sum()))


@lru_cache(maxsize=2_000)
def centred(embedder: Embedder, *texts: str, queries: bool = False) -> Array:
    """Unit vectors around the background's mean, since some models put all texts close together."""
    return unit((embedder.queries if queries else embedder.documents)(texts) - _centre(embedder))


@cache
def _centre(embedder: Embedder) -> Array:
    centre: Array = embedder.documents(_BACKGROUND.split("|")).mean(axis=0)
    return centre
