"""A small thesaurus of everyday topics, so that "budget" can answer "How much can I spend?"."""

import re
from collections import defaultdict
from functools import cache, lru_cache
from pathlib import Path

import yaml

from memories.language.words import HAN, fold, stem

_LONGEST_CHINESE_WORD = 5

Topics = dict[str, set[str]]


@cache
def _thesaurus() -> tuple[Topics, Topics]:
    """For each word, the topics that it names, and the topics that it names or answers."""
    naming: Topics = defaultdict(set)
    touching: Topics = defaultdict(set)
    entries = yaml.load(Path(__file__).with_suffix(".yaml").read_bytes(), yaml.CBaseLoader)
    for topic, line in entries.items():
        names, answers = (
            [" ".join(map(stem, word.split("_"))) for word in side.split()]
            for side in line.split("|")
        )
        for word in names:
            naming[word].add(topic)
        for word in names + answers:
            touching[word].add(topic)
    return dict(naming), dict(touching)


def _words_and_phrases(text: str) -> list[str]:
    stems = [stem(word.removesuffix("'s")) for word in re.findall(r"[a-zé0-9'-]+", fold(text))]
    found = stems + [" ".join(stems[at : at + 2]) for at in range(len(stems) - 1)]
    known = _thesaurus()[1]
    for run in re.findall(f"[{HAN}]+", text):
        covered = 0  # a word inside a longer word does not count: 花生 is not 花
        for at in range(len(run)):
            ends = range(min(at + _LONGEST_CHINESE_WORD, len(run)), max(at, covered), -1)
            if end := next((end for end in ends if run[at:end] in known), 0):
                found.append(run[at:end])
                covered = end
    return found


def named(text: str) -> dict[str, set[str]]:
    """The words in the text that name a topic, each with its topics."""
    naming = _thesaurus()[0]
    return {word: naming[word] for word in _words_and_phrases(text) if word in naming}


@lru_cache(maxsize=50_000)
def touched(text: str) -> frozenset[str]:
    touching = _thesaurus()[1]
    return frozenset(topic for word in _words_and_phrases(text) for topic in touching.get(word, ()))
