"""The running summary that the summary strategies share.

Each turn is folded in once: old summary + new turns -> new summary. What a rewrite leaves out
cannot come back. What proves too long for the summarizer is folded in a portion at a time.
"""

from typing import Literal

from memories.context import HEADINGS, Context, Kind, Piece
from memories.conversation import Turn
from memories.errors import ModelError
from memories.language.turn_sentences import asserted
from memories.models.summary_request import Rewrite, length, portion
from memories.phrases import Phrase, say
from memories.standins.profile_writer import rows_from
from memories.strategies.base import Memory
from memories.strategies.shared.declaration import setting
from memories.turns import Turns

PRESETS = {
    "general": "Keep names, numbers, dates, preferences and decisions. Leave out small talk.",
    "technical": "Take meeting minutes. Keep decisions, owners, deadlines, versions, ports, "
    "databases, servers and open problems.",
    "customer_service": "Keep the customer's name, order numbers, products, problems, addresses, "
    "prices, payments and what was promised.",
    "medical": "Keep symptoms, medications and doses, allergies, diagnoses, age, doctors and "
    "appointments. Do not interpret them.",
    "legal": "Keep the parties, contracts, clauses, obligations, amounts, deadlines and disputes, "
    "in their exact words.",
}

# Errors do not reliably say "too long", so a request is judged by its length, in characters.
SHORT = 2_000  # fits any model, and is never divided
LONG = 8_000  # is divided at its first failure; one in between is tried whole at the next turn
MOST_FAILURES = 3  # in one turn


class RunningSummary(Memory):
    """The machinery. A subclass decides when to fold, and how much."""

    kind: Kind = "summary"
    picked = False

    def clear(self) -> None:
        super().clear()
        self.summary = ""
        self.origins: tuple[int, ...] = ()  # the turn that each of its lines was picked from
        self.folded = 0  # how many turns the summary stands for
        self.failure: Phrase | None = None
        self._begun = 0  # characters of the next turn that it stands for as well
        self._most: int | None = None  # characters to send at once, since a failure

    @property
    def instructions(self) -> str:
        return PRESETS["general"]

    @property
    def unfolded(self) -> Turns:
        return self.turns[self.folded :]

    def pieces(self) -> list[Piece]:
        turns = range(1, self.folded + bool(self._begun) + 1)
        return [Piece(self.kind, self.summary, turns, origins=self.origins)]

    def size(self, turns: Turns) -> int:
        """Tokens of the summary together with these turns."""
        return Context.build(self.models.counter, turns, self.pieces()).tokens

    def fold(self, count: int, room: int) -> None:
        """Rewrite the summary to take in the oldest `count` unfolded turns, within `room`."""
        if not count:
            return
        counter = self.models.counter
        cap = room - counter.line(HEADINGS[self.kind]) - counter.line("")
        goal, failures = self.folded + count, 0
        while cap > 0 and self.folded < goal:
            turns, finished, begun = portion(
                self.turns[self.folded : goal], self._begun, self._most
            )
            try:
                rewrite = Rewrite(
                    self.kind, self.instructions, self.summary, turns, cap, picked=self.picked
                )
                summary = counter.clip(self.models.rewrite(rewrite), cap)
            except ModelError as error:
                failures += 1
                if self._halve_after(error, sum(map(length, turns))) and failures < MOST_FAILURES:
                    continue
                return  # the rest stays unfolded, so the next try has it
            self.summary, self.origins = summary, self._origins(summary, turns)
            self.folded, self._begun = self.folded + finished, begun
            if self._most and not failures:  # it may have been an outage, and not the length
                self._most *= 2
        self.folded, self.failure, self._begun, self._most = goal, None, 0, None

    def _halve_after(self, error: ModelError, sent: int) -> bool:
        """Note a failure, and say whether a shorter request is worth trying now."""
        again, self.failure = self.failure is not None, error.phrase
        if again or sent > LONG:
            self._most = max(sent // 2, SHORT)
        return sent > (SHORT if again else LONG)

    def _origins(self, summary: str, turns: tuple[Turn, ...]) -> tuple[int, ...]:
        """Where each line of a new summary came from. A model's own words come from no one turn."""
        known = dict(zip(self.summary.split("\n"), self.origins, strict=False))
        for turn in turns:
            picked = rows_from(turn) if self.kind == "profile" else (r.line for r in asserted(turn))
            known |= dict.fromkeys(picked, turn.number)
        return tuple(known.get(line, 0) for line in summary.split("\n"))

    def with_summary(self, turns: Turns) -> Context:
        """The summary, and as many of the newest of these turns as fit beside it."""
        room = None if self.max_tokens is None else self.max_tokens - self.size(Turns())
        return self.keep(turns.newest_within(room), self.pieces())

    def why_absent(self, turn: Turn, query: str) -> Phrase:
        if turn.number > self.folded:
            return say("the summarizer failed, and turn {turn} is waiting for it", turn=turn.number)
        return say("turn {turn} was folded into the summary", turn=turn.number)


class PromptedSummary(RunningSummary):
    preset: Literal["general", "technical", "customer_service", "medical", "legal"] = setting(
        "general", "What the summary should keep"
    )
    prompt: str = setting(
        "", "Your own instructions to the summarizer, in place of the preset", control="prompt"
    )
    picked: bool = setting(False, "Pick sentences, even when there is a model")

    @property
    def instructions(self) -> str:
        return self.prompt or PRESETS[self.preset]
