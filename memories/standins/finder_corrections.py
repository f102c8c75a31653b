"""The chance that a later sentence gives a new value for an earlier one, for one question."""

from collections.abc import Sequence
from functools import lru_cache

import numpy as np

from memories.language.sentence_cues import asked_for, cues, without_correction
from memories.language.statements import statements
from memories.language.words import has_han, terms
from memories.models.embedder import Embedder
from memories.standins.finder_ranking import (
    Array,
    Candidate,
    Features,
    Question,
    centred,
    columns,
    softmax,
)

# Each feature's weight with the embedder, and by words alone.
WEIGHTS = {
    "bias": (-6.7, -5.8),
    "says_so": (2.5, 2.7),  # "actually", "make that"
    "same_kind": (1.6, 2.1),  # a day for a day, an amount for an amount
    "kind_not_asked_for": (-1.1, -1.4),  # a new day for an interview says nothing of who it is with
    "figure_wanted_but_none": (-1.2, -1.5),
    "says_so_next": (-1.7, -1.0),
    "all_three": (1.9, 2.4),  # it says so, at once, with the same kind of value
    "brief_and_next": (3.0, 2.0),  # "no wait, chocolate"
    "brief_of_same_kind": (1.1, 1.2),  # "they moved it to wednesday"
    "same_key": (6.1, 7.3),  # "I live in", then "I moved to"
    "same_subject": (-0.2, 2.1),
    "any_shared_word": (1.8, 2.8),
    "less_to_the_point": (-1.5, -2.4),  # it lacks words of the question that the earlier one has
    "alike": (6.4, 0.0),  # cosine of the two
    "answers_as_well": (3.9, 0.0),
}

DOUBT = 0.3

_KINDS = {"time", "number"}


def later_statements(candidate: Candidate, candidates: Sequence[Candidate]) -> list[Candidate]:
    """Only a user corrects, and only what they said themselves."""
    if candidate.remark.role != "user" or candidate.remark.asks:
        return []
    later = candidates[candidates.index(candidate) + 1 :]
    return [each for each in later if each.remark.role == "user" and not each.remark.asks]


def chances(
    question: Question, earlier: Candidate, later: Sequence[Candidate], embedder: Embedder | None
) -> Array:
    """A missed correction would show the old value as right, and the lane with the new one as
    having forgotten. So whatever looks like one leaves enough doubt for both to be shown."""
    found = features(question, earlier, later, embedder)
    related = found["any_shared_word"] + found["brief_of_same_kind"]
    looks_like_one = found["brief_and_next"] + found["says_so"] * related
    shares: Array = np.maximum(softmax(found, WEIGHTS, embedder), DOUBT * (looks_like_one > 0))
    clause = question.closest_clause(earlier, embedder)
    return shares * [not _is_about_the_rest(each, earlier, clause, question) for each in later]


def _is_about_the_rest(new: Candidate, earlier: Candidate, clause: str, question: Question) -> bool:
    """After "dentist is tuesday and gym is friday", a new day for the gym leaves the dentist alone."""
    subject = subject_of(without_correction(new.remark.text))
    asked_about = subject_of(clause) | subject_of(question.text)
    return bool(subject & subject_of(earlier.remark.text)) and not subject & asked_about


def features(
    question: Question, earlier: Candidate, later: Sequence[Candidate], embedder: Embedder | None
) -> Features:
    old, wanted = question.closest_clause(earlier, embedder), asked_for(question.text)
    old_kinds = cues(old) & _KINDS or cues(earlier.remark.text) & _KINDS
    old_keys = {each.key for each in statements(old) if not each.adds}
    old_subject, asked = subject_of(old), subject_of(question.text)
    rows = []
    for candidate in later:
        new = candidate.remark.text
        says_so, subject = candidate.announces_a_change, subject_of(without_correction(new))
        # A date is no new value for an amount.
        same_kind = bool(old_kinds & cues(new)) and ("time" in old_kinds) == ("time" in cues(new))
        is_next = candidate.turn <= earlier.turn + 1
        # "Make that Thursday" names no subject of its own, so it is about what came just before.
        no_subject = len(subject) <= (3 if has_han(new) else 0)
        brief = len(subject) <= (5 if has_han(new) else 2)
        shared = len(subject & old_subject) / max(min(len(subject), len(old_subject)), 1)
        row = {
            "bias": 1,
            "says_so": says_so,
            "same_kind": same_kind,
            "kind_not_asked_for": bool(cues(new) & _KINDS) and wanted not in _KINDS,
            "figure_wanted_but_none": wanted in _KINDS and not cues(new) & _KINDS,
            "says_so_next": says_so and is_next,
            "all_three": says_so and is_next and same_kind and (no_subject or shared > 0),
            "brief_and_next": says_so and is_next and brief,
            "brief_of_same_kind": brief and same_kind and wanted in _KINDS,
            "same_key": any(each.key in old_keys for each in statements(new)),
            "same_subject": shared,
            "any_shared_word": shared > 0,
            "less_to_the_point": len((old_subject & asked) - subject) / max(len(asked), 1),
        }
        if embedder:
            parts, [before] = centred(embedder, *candidate.views), centred(embedder, old)
            asking = centred(embedder, question.text, queries=True)[0]
            row["alike"] = (parts @ before).max()
            row["answers_as_well"] = (parts @ asking).max() - before @ asking
        rows.append(row)
    return columns(rows)


@lru_cache(maxsize=20_000)
def subject_of(sentence: str) -> set[str]:
    """Its words, less numbers and days. One Chinese character is too little to go by."""
    return {term for term in terms(sentence) if len(term) > 1 and not cues(term) & _KINDS}
