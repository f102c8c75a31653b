"""Every sentence of a conversation, and the few that are worth ranking for a question."""

import heapq
from collections import defaultdict
from collections.abc import Sequence
from itertools import islice
from math import log

from memories.conversation import Turn
from memories.language.sentence_cues import cues
from memories.language.turn_sentences import remarks, remarks_in
from memories.language.words import fold, terms
from memories.standins.finder_ranking import Candidate, Question

SHORTLIST = 16  # sentences of each kind, so that a long chat is not embedded whole


class SentenceIndex:
    def __init__(self, system: str = "", notes: str = "") -> None:
        self._turns: list[Turn] = []
        self._said: list[Candidate] = []
        self._ends = [0]  # how many sentences there are up to each turn
        self._places: dict[str, list[int]] = defaultdict(list)  # of each term
        for remark in remarks_in(system, "system") + remarks_in(notes, "notes"):
            self._add(Candidate(remark, 0))
        self._ends[0] = len(self._said)

    def read(self, turns: Sequence[Turn]) -> None:
        """Take in the turns that are new."""
        for turn in turns[len(self._turns) :]:
            before = self._turns[-1].query[-200:] if self._turns else ""
            self._turns.append(turn)
            changes = "correction" in cues(turn.query[:300])
            for remark in remarks(turn):
                follows = before if remark.role == "user" else turn.query[-200:]
                announces = changes and remark.role == "user"
                self._add(Candidate(remark, len(self._turns), follows, announces))
            self._ends.append(len(self._said))

    def _add(self, candidate: Candidate) -> None:
        for term in set(terms(candidate.remark.text)):
            self._places[term].append(len(self._said))
        self._said.append(candidate)

    def shortlist(self, question: Question, count: int) -> list[Candidate]:
        """Those that share the rarest words with it, the latest, and the most informative."""
        end = self._ends[count]
        shared: dict[int, float] = defaultdict(float)
        for term in set(terms(question.text)):
            places = [place for place in self._places.get(term, ()) if place < end]
            for place in places:
                shared[place] += log(1 + end / len(places))
        chosen = heapq.nlargest(4 * SHORTLIST, shared, key=lambda place: (shared[place], place))
        chosen = list(islice((at for at in chosen if self._may_answer(at, question)), SHORTLIST))
        latest = (at for at in range(end - 1, -1, -1) if self._may_answer(at, question))
        chosen += islice(latest, SHORTLIST)
        chosen += self._most_informative(end, SHORTLIST)
        # "Make that Thursday" shares no word with the question, but follows what does.
        following = (at for place in chosen[:SHORTLIST] for at in range(place, min(place + 6, end)))
        chosen += [at for at in following if self._said[at].announces_a_change]
        # Something said twice is found where it was said last.
        unique = {fold(self._said[at].remark.text): at for at in sorted(chosen)}
        return [self._said[at] for at in sorted(unique.values())]

    def of_turn(self, number: int) -> list[Candidate]:
        return self._said[self._ends[number - 1] : self._ends[number]][: 3 * SHORTLIST]

    def main_statements(self, count: int, most: int) -> list[Candidate]:
        """The user's most informative, in the first `count` turns."""
        return [self._said[at] for at in self._most_informative(self._ends[count], most)]

    def _may_answer(self, place: int, question: Question) -> bool:
        """An earlier question can give something away, but not if it only asked the same."""
        candidate = self._said[place]
        remark = candidate.remark
        if not remark.asks:
            return bool(terms(remark.text)) or remark.text.istitle()
        answered = candidate.turn and self._turns[candidate.turn - 1].assistant
        return bool(
            remark.role == "user"
            and answered
            and not set(terms(remark.text)) <= set(terms(question.text))
        )

    def _most_informative(self, end: int, count: int) -> list[int]:
        own = (at for at in range(end) if self._said[at].remark.role == "user")
        best = heapq.nlargest(count, own, key=lambda at: self._said[at].remark.worth)
        return sorted(at for at in best if self._said[at].remark.worth)
