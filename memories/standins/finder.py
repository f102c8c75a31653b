"""The finder: where in the whole conversation is the answer to a question?

It is a checker, not a pretend model. It runs once for each question and sees no memory, so the
lanes, each of which is then checked for what it found, can differ only because their memories do.
"""

import heapq
from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import chain, zip_longest

from memories.conversation import Turn
from memories.language.questions import is_question, told_and_asked
from memories.language.sentence_cues import asked_for
from memories.language.turn_sentences import Remark
from memories.language.words import clauses, fold, sentences, terms
from memories.models.embedder import Embedder
from memories.standins import finder_corrections
from memories.standins.finder_ranking import Candidate, Question, embedded_texts
from memories.standins.intents import Intent, intent, may_ask
from memories.standins.sentence_index import SentenceIndex

SURE = 0.85  # the chance from which the finder names one sentence
MAYBE_REPLACED = 0.2  # from here, a later sentence takes some of an earlier one's chance
SURELY_REPLACED = 0.7  # and from here, all of it
WORTH_A_LOOK = 0.3  # below this, what sounds like a request is taken for one
MOST_CLOSEST = 3
SHOWN = 0.03  # a sentence with this share of the closest ones' chance cannot be ruled out
RIVAL = 0.05  # even beside a sure answer, one with this chance is shown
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
    # Those that it cannot rule out; for an overview, the main things said.
    closest: tuple[Found, ...] = ()


def may_ask_in(message: str) -> list[str]:
    """The parts of a message that the finder has to look at."""
    return list(filter(may_ask, _parts(message)))


def _parts(message: str) -> list[str]:
    """The last few sentences, with what each asks apart from what it tells."""
    return [part for each in sentences(message)[-6:] for part in told_and_asked(each) if part]


class Finder:
    def __init__(self, system: str = "", notes: str = "") -> None:
        self._index = SentenceIndex(system, notes)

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
        self._index.read(earlier)
        count = len(earlier)
        if answered_in and answered_in <= count:
            return self._pointed_at(Question(text), answered_in, embedder)
        if kind == "overview":
            main = self._index.main_statements(count, OVERVIEW)
            return Finding(
                kind, text, closest=tuple(Found(each.remark, each.turn) for each in main)
            )
        if kind in ("first", "previous", "previous_reply"):
            return Finding(kind, text, self._by_position(kind, earlier))

        questions = [each for part, its in wanted if its == "question" for each in _split(part)]
        rankings = [
            self._ranked(Question(each), count, embedder)
            for each in questions[-MOST_CLOSEST:] or [text]
        ]
        settled = _settled_before(message, earlier)
        if settled and not any(found.turn > settled[0] for found, _ in rankings[0][:1]):
            return self._pointed_at(Question(text), settled[1], embedder)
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
        others = tuple(found for found in rivals if found not in answers)
        return Finding(
            "question", " ".join(questions) or text, answers, others[: MOST_CLOSEST - len(answers)]
        )

    def usual_texts(self, turns: Sequence[Turn]) -> list[str]:
        """What is ranked whatever the question: the latest sentences and the most informative."""
        self._index.read(turns)
        return embedded_texts(self._index.shortlist(Question(""), len(turns)))

    def _ranked(
        self, question: Question, count: int, embedder: Embedder | None
    ) -> list[tuple[Found, float]]:
        """Best first. A sentence that was corrected passes its chance on to the correction."""
        candidates = self._index.shortlist(question, count)
        if not candidates:
            return []
        chances = dict(
            zip(candidates, question.chances(candidates, embedder).tolist(), strict=True)
        )
        replaced: dict[Candidate, list[Candidate]] = defaultdict(list)
        for old in candidates:
            if chances[old] > 0.01 and (
                later := finder_corrections.later_statements(old, candidates)
            ):
                shares = finder_corrections.chances(question, old, later, embedder)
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
        candidates = self._index.of_turn(turn)
        chances = question.chances(candidates, embedder).tolist()
        ranking = sorted(zip(candidates, chances, strict=True), key=lambda pair: -pair[1])
        answer, *others = _closest(
            [
                (Found(c.remark, turn, question.closest_clause(c, embedder)), p)
                for c, p in ranking[:3]
            ]
        )
        return Finding("question", question.text, (answer,), tuple(others))

    def _by_position(self, kind: Intent, earlier: Sequence[Turn]) -> tuple[Found, ...]:
        if not earlier:
            return ()
        number = 1 if kind == "first" else len(earlier)
        if kind != "previous_reply":
            return (Found(Remark(earlier[number - 1].query), number),)
        reply = earlier[-1].assistant
        return (Found(Remark(reply, "assistant"), number),) if reply else ()


def _settled_before(message: str, earlier: Sequence[Turn]) -> tuple[int, int] | None:
    """The latest turn where the user pointed out the answer to the same question, and where to."""
    for number in range(len(earlier), 0, -1):
        turn = earlier[number - 1]
        if 0 < (answer := turn.answered_in or 0) < number and _gist(turn.query) == _gist(message):
            return number, answer
    return None


def _gist(question: str) -> tuple[object, ...]:
    return set(terms(question)) or fold(question), asked_for(question)


def _split(question: str) -> list[str]:
    """One sentence can ask two things: "what's my name and where do i live"."""
    asking = [clause for clause in clauses(question) if is_question(clause) and terms(clause)]
    return asking if len(asking) > 1 else [question]


def _chance_of_the_best_turn(ranking: list[tuple[Found, float]]) -> float:
    return sum(chance for found, chance in ranking if found.turn == ranking[0][0].turn)


def _closest(ranking: list[tuple[Found, float]]) -> list[Found]:
    total = sum(chance for _, chance in ranking)
    return [found for found, chance in ranking if chance >= SHOWN * total]
