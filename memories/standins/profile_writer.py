"""The built-in profile writer: it stands in for a model by listing what users say of themselves.

A statement of a known form becomes `key: value`. Any other stays in the user's own words.
"""

import re
from collections.abc import Iterator
from dataclasses import replace

from memories.conversation import Turn
from memories.language.sentence_cues import cues, without_correction
from memories.language.statements import NAME_KEYS, Statement, own_words, statement
from memories.language.turn_sentences import speakers
from memories.language.words import clauses, is_chinese, is_negated, terms
from memories.models.summary_request import Rewrite
from memories.models.tokenizer import TokenCounter

_OWN_WORDS = ("said", "自述")
_WANTS = re.compile(r"\bi(?:'d| would| want| need)\b|我[想要需]", re.IGNORECASE)


def update_profile(rewrite: Rewrite, counter: TokenCounter) -> str:
    rows = [line.partition(": ")[::2] for line in rewrite.previous.splitlines()]
    for turn in rewrite.turns:
        for new in _said_of_themselves(turn):
            rows = [row for row in rows if not _replaces(new, *row)]
            rows += [] if new.denied else [(new.key, new.value)]

    # With too little room the name stays, then other keys, then own words: the newest first.
    room, kept = rewrite.max_tokens, set()
    newest_first = rows[::-1]
    for row in sorted(
        newest_first, key=lambda row: (row[0] not in NAME_KEYS, row[0] in _OWN_WORDS)
    ):
        if (cost := counter.line(": ".join(row))) <= room:
            room -= cost
            kept.add(row)
    return "\n".join(": ".join(row) for row in rows if row in kept)


def rows_from(turn: Turn) -> list[str]:
    return [f"{each.key}: {each.value}" for each in _said_of_themselves(turn)]


def _said_of_themselves(turn: Turn) -> Iterator[Statement]:
    speaker = speakers(turn)[0]
    for sentence in own_words(turn.query[len(speaker) + 1 :] if speaker else turn.query):
        for clause in clauses(sentence):
            found = statement(clause)
            about_them = cues(clause) & {"personal", "introduction"} and not _WANTS.search(clause)
            if not found and about_them and terms(without_correction(clause)):
                found = Statement(_OWN_WORDS[is_chinese(clause)], clause, adds=True)
            if found:
                yield replace(found, key=f"{speaker} {found.key}".strip())


def _replaces(new: Statement, key: str, value: str) -> bool:
    if key in _OWN_WORDS and new.key in _OWN_WORDS:  # the same again, or its opposite
        before, now = set(terms(value)), set(terms(new.value))
        return before == now or (is_negated(value) != is_negated(new.value) and before <= now)
    return new.replaces(key, value)
