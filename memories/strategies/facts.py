"""Long-term memory: dated facts are drawn from each turn, and a question fetches those that suit it.

One call a turn shows the model the new messages and a few related facts, and it answers with what
to add, update or retire, as in Mem0. As in Zep, a fact that ends keeps its place in the history,
with the day on which it ended. There is no graph of entities, and the conversation is not sent.
"""

from collections.abc import Iterable, Sequence
from dataclasses import replace
from functools import partial
from itertools import groupby

from memories.context import Change, Context, Piece
from memories.conversation import Turn
from memories.errors import ModelError
from memories.language.questions import told_and_asked
from memories.language.words import sentences, terms
from memories.models.fact_request import Edit, FactRequest, KnownFact
from memories.models.summary_request import portion
from memories.phrases import Phrase, say
from memories.retrieval.fact_index import FactIndex
from memories.strategies.base import Memory
from memories.strategies.shared.absence_reasons import outranked
from memories.strategies.shared.declaration import Guide, token_limit
from memories.strategies.shared.fact_store import FactStore, LogEntry, StoredFact

LATEST, BY_WORDS, BY_MEANING = 3, 10, 5  # how many known facts a request shows
ANSWER_TOKENS = 300
# Characters of conversation in one request. A failure halves them, as length may be its cause.
SHORTEST, LONGEST = 500, 8_000


class Facts(Memory):
    name = "facts"
    guide = Guide(
        title="Long-term facts",
        group="Search and combine",
        how="Draws dated facts from each turn, keeps them up to date, and sends those that suit "
        "the message.",
        good="Holds the current value for months, and logs every change.",
        bad="A model call every turn, and what it does not note is gone.",
        use="Assistants that people come back to, beside a window.",
        today="Long-term memory, as in Mem0 and Zep",
    )
    searches = True
    max_tokens: int = token_limit(300)

    def clear(self) -> None:
        super().clear()
        self.store = FactStore()
        self.index = FactIndex(self.models.embedder)
        self._places: dict[StoredFact, int] = {}  # in the index
        self._read = 0  # how many turns facts were drawn from
        self._begun = 0  # and how many characters of the next
        self._most = LONGEST
        self._logged = 0  # entries from before the latest save

    @property
    def facts(self) -> Sequence[StoredFact]:
        """Every fact there has been, current or not."""
        return self.store.facts

    @property
    def log(self) -> Sequence[LogEntry]:
        return self.store.log

    def changes(self) -> Sequence[Change]:
        return tuple(entry.change for entry in self.log[self._logged :])

    def save(self, turn: Turn) -> None:
        super().save(turn)
        self._logged, lines = len(self.log), 0
        while self._read < len(self.turns):
            # Tool results can be huge, and the reply tells what mattered in them.
            waiting = [replace(each, tools=()) for each in self.turns[self._read :][:50]]
            turns, finished, begun = portion(waiting, self._begun, self._most)
            request = self._request(turns)
            try:
                answer = self.models.rewrite(request)
            except ModelError:
                self._most = max(self._most // 2, SHORTEST)
                return  # they wait for the next turn's call
            for edit in request.edits(answer):
                lines += 1
                self._apply(edit, f"{len(self.turns)}.{lines}", turns)
            self._read, self._begun = self._read + finished, begun
            self._most = min(self._most * 2, LONGEST)

    def _request(self, turns: tuple[Turn, ...]) -> FactRequest:
        said = "\n".join(turn.query for turn in turns)
        related = self._known([*self.index.latest(LATEST), *self.index.by_words(said, BY_WORDS)])
        reply = self.turns[self._read - 1].assistant if self._read else None
        asked = "".join(told_and_asked(last)[1] for last in sentences((reply or "")[-200:])[-1:])
        similar = partial(self._similar, said) if len(self.facts) > BY_WORDS else tuple
        return FactRequest("retrieved", "", asked, turns, ANSWER_TOKENS, related, similar)

    def _similar(self, said: str) -> tuple[KnownFact, ...]:
        return self._known(self.index.by_meaning(said, BY_MEANING))

    def _known(self, places: Iterable[int]) -> tuple[KnownFact, ...]:
        facts = (self.facts[place] for place in sorted(set(places)))
        return tuple(KnownFact(fact.id, fact.text, fact.turn) for fact in facts)

    def _apply(self, edit: Edit, new_id: str, turns: tuple[Turn, ...]) -> None:
        old = self.store.by_id.get(edit.id)
        # After a failure one answer covers several turns. Its words tell which each line is from.
        words = set(terms(edit.text or (old.text if old else "")))
        since = [turn for turn in turns if not old or turn.number >= old.turn] or turns
        closest = max(reversed(since), key=lambda turn: len(words.intersection(terms(turn.words))))
        source = self.turns[closest.number - 1]
        self.store.apply(edit, new_id, source)
        for fact in self.facts[len(self.index) :]:
            self._places[fact] = len(self.index)
            self.index.add(fact.text, source, self.models.counter.line(fact.text))
        if old and not old.current:
            self.index.retire(self._places[old])

    def recall(self, query: str) -> Context:
        chosen = self._chosen(query)
        # The facts of a turn make one piece, so that a sentence that gave two is found whole.
        pieces = [_joined(list(same)) for _, same in groupby(chosen.pieces, lambda p: p.turns)]
        return self.keep(chosen.kept, pieces)

    def _chosen(self, query: str) -> Context:
        waiting = self.turns[self._read :].newest_within(self.max_tokens // 2)
        ranked = self.index.ranked(query, self.max_tokens // 6 + 16)  # more than can fit
        return self.keep(waiting, [self.index.piece(at).scored(ranked[at]) for at in ranked])

    def too_large(self, turn: Turn) -> Phrase | None:
        return None  # only its facts have to fit

    def why_absent(self, turn: Turn, query: str) -> Phrase:
        number = turn.number
        if number > self._read:
            return say("the model call failed, and turn {turn} waits for the next", turn=number)
        own = [fact for fact in self.facts if fact.turn == number]
        if not own:
            if any(fact.retired_turn == number for fact in self.facts):
                return say("turn {turn} retired a fact, and added none", turn=number)
            return say("no new fact was drawn from turn {turn}", turn=number)
        sent = {piece.position for piece in self._chosen(query).pieces}
        absent = [fact for fact in own if self._places[fact] not in sent]
        if not absent:
            reason = say("the facts from turn {turn} are sent, but not all its words", turn=number)
            large = super().too_large(turn)
            return say("{first}; {second}", first=reason, second=large) if large else reason
        fact = max(absent, key=lambda fact: len(set(terms(query)) & set(terms(fact.text))))
        if fact.replaced_by:
            return say(
                "“{fact}” was replaced at turn {turn}", fact=fact.text, turn=fact.retired_turn
            )
        if not fact.current:
            return say(
                "“{fact}” was retired at turn {turn}", fact=fact.text, turn=fact.retired_turn
            )
        ranked, place = self.index.ranked(query, len(self.index)), self._places[fact]
        return outranked(
            list(ranked).index(place) + 1, f"{ranked[place]:.2f}", None, self.max_tokens
        )

    def prepare(self, upcoming: Sequence[Turn]) -> None:
        self.models.embedder.queries([turn.query for turn in upcoming])


def _joined(pieces: Sequence[Piece]) -> Piece:
    if len(pieces) == 1:
        return pieces[0]
    text = "\n".join(piece.text for piece in pieces)
    return replace(pieces[0], text=text, score=max(piece.score or 0 for piece in pieces))
