"""The finder: where in the whole conversation is the answer to a question?

It is a checker, not a pretend model. It runs once for each question and sees no memory, so the
lanes, each of which is then checked for what it found, can differ only because their memories do.
"""

import heapq
from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import chain, islice, zip_longest
from math import log

from memories.conversation import Turn
from memories.language.cues import cues
from memories.language.questions import is_question, told_and_asked
from memories.language.remarks import Remark, remarks, remarks_in
from memories.language.words import clauses, fold, sentences, terms
from memories.models.embedder import Embedder
from memories.standins import corrections
from memories.standins.intents import Intent, intent, may_ask
from memories.standins.ranking import Candidate, Question

SURE = 0.85  # the chance from which the finder names one sentence
MAYBE_REPLACED = 0.2  # from here, a later sentence takes some of an earlier one's chance
SURELY_REPLACED = 0.7
WORTH_A_LOOK = 0.3  # below this, what sounds like a request is taken for one
MOST_CLOSEST = 3
SHOWN = 0.03  # a sentence with this share of the closest ones' chance cannot be ruled out
RIVAL = 0.05  # even beside a sure answer, one with this chance is shown
SHORTLIST = 16  # sentences of each kind, so that a long chat is not embedded whole
OVERVIEW = 12  # sentences


@dataclass(frozen=True)
class Found:
    remark: Remark
    turn: int  # 0 for the system prompt and the notes
    clause: str = ""  # the part of it that answers, where it has several
    replaced: "tuple[Found, ...]" = ()  # what it corrects


@dataclass(frozen=True)
class Finding:
    intent: Intent
    question: str = ""
    answers: tuple[Found, ...] = ()  # one for each thing asked, if the finder is sure of them all
    closest: tuple[
        Found, ...
    ] = ()  # those it cannot rule out; for an overview, the main things said


def may_ask_in(message: str) -> list[str]:
    """The parts of a message that the finder has to look at."""
    return list(filter(may_ask, _parts(message)))


def _parts(message: str) -> list[str]:
    """The last few sentences, with what each asks apart from what it tells."""
    return [part for each in sentences(message)[-6:] for part in told_and_asked(each) if part]


class Finder:
    def __init__(self, system: str = "", notes: str = "") -> None:
        self._turns: list[Turn] = []
        self._said: list[Candidate] = []
        self._ends = [0]  # how many sentences there are up to each turn
        self._places: dict[str, list[int]] = defaultdict(list)  # of each term
        for remark in remarks_in(system, "system") + remarks_in(notes, "notes"):
            self._add(Candidate(remark, 0))
        self._ends[0] = len(self._said)

    def find(
        self,
        message: str,
        earlier: Sequence[Turn],
        embedder: Embedder | None,
        answered_in: int | None = None,
        asks: bool = False,
    ) -> Finding:
        """`earlier` is the conversation up to the message. With `asks`, it is a question however
        it is worded, and with `answered_in` the user has pointed at the turn that answers it."""
        wanted = [(part, intent(part, embedder)) for part in _parts(message)]
        wanted = [(part, kind) for part, kind in wanted if kind != "statement"]
        if not (wanted or asks or answered_in):
            return Finding("statement")
        text, kind = wanted[-1] if wanted else (message, "question")
        self._read(earlier)
        count = len(earlier)
        if answered_in and answered_in <= count:
            return self._pointed_at(Question(text), answered_in, embedder)
        if kind == "overview":
            return Finding(kind, text, closest=self._main_statements(count))
        if kind in ("first", "previous", "previous_reply"):
            return Finding(kind, text, self._by_position(kind, earlier))

        questions = [each for part, its in wanted if its == "question" for each in _split(part)]
        rankings = [
            self._ranked(Question(each), count, embedder)
            for each in questions[-MOST_CLOSEST:] or [text]
        ]
        least = min(map(_chance_of_the_best_turn, rankings))
        if not questions and wanted and least < WORTH_A_LOOK:
            return Finding("request", text)
        closest = [_closest(ranking) for ranking in rankings]
        if least < SURE:
            best_first = filter(None, chain.from_iterable(zip_longest(*closest)))
            return Finding(
                "question", text, closest=tuple(dict.fromkeys(best_first))[:MOST_CLOSEST]
            )
        answers = tuple(dict.fromkeys(each[0] for each in closest))
        rivals = (found for ranking in rankings for found, chance in ranking if chance >= RIVAL)
        others = tuple(found for found in rivals if found not in answers)[
            : MOST_CLOSEST - len(answers)
        ]
        return Finding("question", " ".join(questions) or text, answers, others)

    def shortlist(self, question: Question, earlier: Sequence[Turn]) -> list[Candidate]:
        self._read(earlier)
        return self._shortlist(question, len(earlier))

    def _read(self, turns: Sequence[Turn]) -> None:
        for turn in turns[len(self._turns) :]:
            before = self._turns[-1].query[-200:] if self._turns else ""
            self._turns.append(turn)
            changes = "correction" in cues(turn.query[:300])
            for remark in remarks(turn):
                follows = before if remark.role == "user" else turn.query[-200:]
                self._add(
                    Candidate(remark, len(self._turns), follows, changes and remark.role == "user")
                )
            self._ends.append(len(self._said))

    def _add(self, candidate: Candidate) -> None:
        for term in set(terms(candidate.remark.text)):
            self._places[term].append(len(self._said))
        self._said.append(candidate)

    def _shortlist(self, question: Question, count: int) -> list[Candidate]:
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

    def _ranked(
        self, question: Question, count: int, embedder: Embedder | None
    ) -> list[tuple[Found, float]]:
        """Best first. A sentence that was corrected passes its chance on to the correction."""
        candidates = self._shortlist(question, count)
        if not candidates:
            return []
        chances = dict(
            zip(candidates, question.chances(candidates, embedder).tolist(), strict=True)
        )
        replaced: dict[Candidate, list[Candidate]] = defaultdict(list)
        for old in candidates:
            if chances[old] > 0.01 and (later := corrections.later_statements(old, candidates)):
                shares = corrections.chances(question, old, later, embedder)
                new, share = later[shares.argmax()], float(shares.max())
                if share > MAYBE_REPLACED:
                    share = 1 if share > SURELY_REPLACED else share
                    chances[new] += chances[old] * share
                    chances[old] *= 1 - share
                    replaced[new] += [*replaced[old], old] if share > 0.5 else []

        def found(candidate: Candidate, older: Sequence[Candidate] = ()) -> Found:
            clause = question.closest_clause(candidate, embedder)
            return Found(candidate.remark, candidate.turn, clause, tuple(map(found, older)))

        best = heapq.nlargest(MOST_CLOSEST, candidates, key=chances.__getitem__)
        return [(found(each, replaced[each]), chances[each]) for each in best]

    def _pointed_at(self, question: Question, turn: int, embedder: Embedder | None) -> Finding:
        candidates = self._said[self._ends[turn - 1] : self._ends[turn]][: 3 * SHORTLIST]
        chances = question.chances(candidates, embedder).tolist()
        ranking = sorted(zip(candidates, chances, strict=True), key=lambda pair: -pair[1])
        answer, *others = _closest(
            [
                (Found(c.remark, turn, question.closest_clause(c, embedder)), p)
                for c, p in ranking[:3]
            ]
        )
        return Finding("question", question.text, (answer,), tuple(others))

    def _main_statements(self, count: int) -> tuple[Found, ...]:
        main = (self._said[at] for at in self._most_informative(self._ends[count], OVERVIEW))
        return tuple(Found(each.remark, each.turn) for each in main)

    def _by_position(self, kind: Intent, earlier: Sequence[Turn]) -> tuple[Found, ...]:
        if not earlier:
            return ()
        number = 1 if kind == "first" else len(earlier)
        if kind != "previous_reply":
            return (Found(Remark(earlier[number - 1].query), number),)
        reply = earlier[-1].assistant
        return (Found(Remark(reply, "assistant"), number),) if reply else ()


def _split(question: str) -> list[str]:
    """ "what's my name and where do i live" asks two things."""
    asking = [clause for clause in clauses(question) if is_question(clause) and terms(clause)]
    return asking if len(asking) > 1 else [question]


def _chance_of_the_best_turn(ranking: list[tuple[Found, float]]) -> float:
    return sum(chance for found, chance in ranking if found.turn == ranking[0][0].turn)


def _closest(ranking: list[tuple[Found, float]]) -> list[Found]:
    total = sum(chance for _, chance in ranking)
    return [found for found, chance in ranking if chance >= SHOWN * total]
