"""The summaries and facts that a model wrote for one session, so that none is paid for twice."""

import logging
from dataclasses import replace

from memories import limits
from memories.errors import ModelError
from memories.formats import values
from memories.integrations.storable_turn import shortened
from memories.models.completion import Completion
from memories.models.fact_request import FactRequest, renumbered
from memories.models.saved_answers import SavedAnswers, Slot, fingerprint
from memories.models.summary_request import Rewrite, spoken
from memories.models.version_1_answers import library_key
from memories.phrases import say
from memories.redaction import redact
from memories.strategies import Memory, spec
from memories.strategies.shared.running_summary import MOST_FAILURES

_log = logging.getLogger("memories")


class Summaries:
    """A failure is kept too, as no text: the summaries after it follow from it."""

    def __init__(self, pattern: Memory, masked: bool) -> None:
        self.saved_answers = SavedAnswers()
        self.unsaved = False
        self.failures = 0  # in a row, during one call of the application
        self._ask, self._masked = pattern.models.rewrite, masked
        named = hasattr(pattern, "name")
        lane = spec.write(type(pattern), pattern.settings) if named else type(pattern).__name__
        self._slot = Slot(values.text(lane, say("Summary")), 0, "")
        self._calls, self._carried = 0, False
        self._latest: dict[tuple[str, str, int], str] = {}  # of each summary in the memory
        self._edits: dict[int, list[str]] = {}  # each turn's answers to requests for facts

    def begin(self, turn: int, history: str, carried: bool) -> None:
        """The next rewrites are for this turn. One that is `carried` over from a session that
        dropped its oldest turns is in the latest summary already."""
        self._slot = replace(self._slot, turn=turn, history=history)
        self._calls, self._carried = 0, carried
        self._edits[turn] = []

    def rewrite(self, rewrite: Rewrite) -> str:
        self._calls += 1
        # With another tokenizer, the same call of the same turn can reach a different turn.
        reach = fingerprint(rewrite.kind, rewrite.turns[-1].number)
        slot = replace(self._slot, call=f"rewrite {self._calls}", setting=reach)
        # Wording a request for facts takes the embedder, so a saved answer is looked for first.
        if not (done := self.saved_answers.get(slot)):
            prompt = fingerprint(rewrite.prompt(), slot.turn)
            done = self.saved_answers.get(slot, prompt, lambda: [library_key(rewrite, slot.turn)])
            done = done or self.saved_answers.once(slot, prompt, lambda _: self._written(rewrite))
        if isinstance(rewrite, FactRequest):
            self._edits[slot.turn].append(done.text)
        # It may have been saved before masking was turned on.
        text = self._latest[_which(rewrite)] = self._mask(spoken(done.text))
        return text

    def _written(self, rewrite: Rewrite) -> Completion:
        self.unsaved = True
        if self._carried and isinstance(rewrite, FactRequest):
            return Completion(self._earlier_edits())
        if self._carried and _which(rewrite) in self._latest:
            return Completion(self._latest[_which(rewrite)])
        if self.failures >= MOST_FAILURES:  # or taking up a long thread would fail once a turn
            return Completion("")
        try:
            text = self._ask(rewrite)
        except ModelError as error:
            _log.warning("%s", error)
            self.failures += 1
            return Completion("")
        self.failures = 0
        return Completion(values.text(shortened(self._mask(text)), say("Summary")))

    def _earlier_edits(self) -> str:
        """No one answer holds all the facts, so a turn gets those that it had under its old number."""
        dropped, turn = limits.TURNS // 10, self._slot.turn
        earlier = self._edits.get(turn + dropped, [])[len(self._edits[turn]) :]
        return renumbered(earlier[0], dropped) if earlier else "NONE"

    def _mask(self, text: str) -> str:
        return redact(text) if self._masked else text


def _which(rewrite: Rewrite) -> tuple[str, str, int]:
    return rewrite.kind, rewrite.instructions, rewrite.max_tokens
