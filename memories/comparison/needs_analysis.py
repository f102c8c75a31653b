"""What a conversation asks of any memory, worked out once for all its lanes."""

import heapq
import threading
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property

from memories.comparison.assistant import Assistant
from memories.comparison.evidence import Evidence
from memories.comparison.facts import Located, locate
from memories.comparison.needs import Need, NeedFinder
from memories.comparison.saved_answer_rules import setting_of
from memories.conversation import Conversation, Fact, Turn, common_start, round_starts
from memories.language.turn_sentences import asserted
from memories.language.word_index import WordIndex
from memories.models.saved_answers import Slot, histories
from memories.standins import intents, weather_tool
from memories.standins.finder import Finder, Finding, Found, may_ask_in

STATEMENT_ROWS = 12
NEED_ROWS = 36


@dataclass(frozen=True)
class Demand:
    """What one turn asks of memory."""

    finding: Finding | None  # None where the reply is recorded
    needs: tuple[Need, ...]
    provisional: bool  # found by words alone, while the embedder was loading


class Analysis:
    """It takes over from an `earlier` analysis whatever still holds."""

    def __init__(
        self, conversation: Conversation, assistant: Assistant, earlier: "Analysis | None" = None
    ) -> None:
        self.conversation, self._assistant = conversation, assistant
        self.rows: tuple[Evidence, ...] = ()  # of the map, beside the facts
        self._demands: dict[int, Demand] = {}
        self._located: dict[Fact, Located] = {}
        self._rows_are_current = False
        same = common_start(earlier.conversation.turns, conversation.turns) if earlier else 0
        if earlier and setting_of(earlier.conversation) != self._setting:
            earlier = None
        if earlier:
            self._demands = {n: each for n, each in earlier._demands.copy().items() if n <= same}
            self.rows = tuple(row for row in earlier.rows if row.turn <= same)
        # Where turns were only added, the earlier indexes just have to grow.
        grown = earlier if earlier and same == len(earlier.conversation.turns) else None
        system, notes = conversation.instructions, conversation.notes
        self._finder: Finder = grown._finder if grown else Finder(system, notes)
        self._index: WordIndex = grown._index if grown else WordIndex()
        self._needs: NeedFinder = grown._needs if grown else NeedFinder(self._index)
        # How many turns have been read, and their best statements with the worth of each.
        self._best: tuple[int, list[tuple[float, Evidence]]] = grown._best if grown else (0, [])
        self._lock: threading.RLock = grown._lock if grown else threading.RLock()

    def prepare(self, upcoming: Sequence[Turn]) -> None:
        """Many messages at once are embedded on every core."""
        asking = [
            part for turn in upcoming if not turn.assistant for part in may_ask_in(turn.query)
        ]
        if asking and (embedder := self._assistant.embedder):
            embedder.queries(asking)

    def prepare_next(self) -> None:
        """Embed now what the finder will look at for any question."""
        if embedder := self._assistant.embedder:
            intents.fit(embedder)
            with self._lock:
                texts = self._finder.usual_texts(self.conversation.turns)
            embedder.documents(texts)

    def demand(self, number: int) -> Demand:
        with self._lock:
            known = self._demands.get(number)
            if known is None or (known.provisional and self._assistant.embedder):
                known = self._demands[number] = self._work_out(number)
                self._rows_are_current = False
            return known

    def slot(self, lane: str, number: int, call: str) -> Slot:
        """Where a lane's model call at this turn is saved."""
        if not self._assistant.model:
            return Slot(lane, number, call)
        return Slot(lane, number, call, self._histories[number], self._setting)

    @cached_property
    def _histories(self) -> list[str]:
        return histories(self.conversation.turns)

    @cached_property
    def _setting(self) -> str:
        return setting_of(self.conversation)

    def locate(self, fact: Fact) -> Located:
        if fact not in self._located:
            with self._lock:
                self._located[fact] = locate(fact, self.conversation, self._index)
        return self._located[fact]

    def ask(self, question: str, count: int) -> Finding:
        """For a question on the side, after `count` turns."""
        with self._lock:
            earlier = self.conversation.turns[:count]
            return self._finder.find(question, earlier, self._assistant.embedder, asks=True)

    def choose_rows(self) -> tuple[Evidence, ...]:
        """The sources of needs, and with no facts to go by, the user's main statements too."""
        with self._lock:
            if not self._rows_are_current:
                turns = self.conversation.turns
                needs = [need for n in range(len(turns)) for need in self.demand(n + 1).needs]
                # Where there are too many, those that had to be remembered longest.
                needs.sort(key=lambda need: need.evidence.turn - need.turn)
                rows: dict[tuple[int, str], Evidence] = {}
                for need in needs:
                    if len(rows) < NEED_ROWS:
                        rows.setdefault(need.evidence.place, need.evidence)
                if not self.conversation.written_facts:
                    rows = {row.place: row for row in self._main_statements()} | rows
                self.rows = tuple(sorted(rows.values(), key=lambda row: row.turn))
                self._rows_are_current = True
            return self.rows

    def _main_statements(self) -> list[Evidence]:
        turns, (read, best) = self.conversation.turns, self._best
        new = [
            (remark.worth, Evidence.of(Found(remark, number)))
            for number, turn in enumerate(turns[read:], read + 1)
            for remark in asserted(turn, replies=False)
            if remark.worth
        ]
        best = heapq.nlargest(STATEMENT_ROWS, best + new, key=lambda pair: pair[0])
        self._best = len(turns), best
        return [row for worth, row in best if worth >= 1] or [row for _, row in best[:3]]

    def _work_out(self, number: int) -> Demand:
        conversation, embedder = self.conversation, self._assistant.embedder
        turn, earlier = conversation.turns[number - 1], conversation.turns[: number - 1]
        needs = list(self._needs.needs(turn, earlier, conversation.instructions))
        if turn.assistant or (conversation.toolkit and weather_tool.is_asked_for(turn.query)):
            return Demand(None, tuple(needs), provisional=False)
        finding = self._finder.find(turn.query, earlier, embedder, turn.answered_in)
        for found in finding.answers:
            if found.remark.role != "system":
                replaced = tuple(Evidence.of(old, finding.question) for old in found.replaced)
                evidence, call = Evidence.of(found, finding.question), len(round_starts(turn.tools))
                needs.append(Need(number, evidence, "question", "", replaced, call))
        return Demand(finding, tuple(needs), not embedder and bool(may_ask_in(turn.query)))
