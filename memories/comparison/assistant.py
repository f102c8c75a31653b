"""Who replies and summarizes in a comparison: a chat model, or the built-in stand-ins."""

import time
from dataclasses import astuple, dataclass, field, replace

from memories.comparison.judge import Judge
from memories.comparison.replies import opening, stand_in_reply
from memories.comparison.step import Reply
from memories.context import Context
from memories.conversation import Message, ModelChoice, Turn
from memories.errors import ModelError
from memories.models.completion import Completion
from memories.models.embedder import Embedder, LocalEmbedder
from memories.models.endpoint import Endpoint
from memories.models.journal import Journal, OnText, Slot, fingerprint
from memories.models.kit import Kit
from memories.models.rewrite import Rewrite
from memories.standins import weather
from memories.standins.finder import Finding, may_need_finding

TOOL_STEPS = 5


@dataclass(eq=False)
class Assistant:
    """With a model but no endpoint, the journal's answers are used and the stand-ins do the rest."""

    kit: Kit = field(default_factory=Kit)
    model: ModelChoice | None = None
    endpoint: Endpoint | None = None
    journal: Journal = field(default_factory=Journal)
    waits_for_embedder: bool = True
    rehearsed: set[str] | None = None  # in a rehearsal, the prompts that would have been paid for

    @property
    def pays(self) -> bool:
        return self.model is not None and self.endpoint is not None

    def without_endpoint(self, rehearsed: set[str] | None = None) -> "Assistant":
        return replace(self, endpoint=None, rehearsed=rehearsed)

    @property
    def embedder(self) -> Embedder | None:
        """None while it loads, for a page that would rather reply by words alone than wait."""
        embedder = self.kit.embedder
        loading = isinstance(embedder, LocalEmbedder) and not embedder.ready
        return None if loading and not self.waits_for_embedder else embedder

    def foresee(self, turn: Turn) -> Turn:
        """The turn as it will be saved, where that does not depend on any memory."""
        if turn.assistant or self.model or may_need_finding(turn.query):
            return turn
        return replace(turn, assistant=opening("noted", turn.query))

    def reply(
        self,
        system: str,
        turn: Turn,
        finding: Finding | None,
        judge: Judge,
        toolkit: str = "",
        on_text: OnText = lambda _: None,
    ) -> Reply:
        """A message with no finding is one for the weather tool."""
        try:
            by_model = self._model_reply(system, judge.context, turn, toolkit, on_text)
        except ModelError as error:
            return Reply(tools=turn.tools, error=error.phrase)
        if by_model:
            return by_model
        started = time.perf_counter()
        if finding:
            reply = replace(stand_in_reply(finding, judge), tools=turn.tools)
        else:
            forecast, calls = weather.reply_without_a_model(turn.query, judge.context)
            reply = Reply(forecast, turn.tools + calls)
        return replace(reply, seconds=time.perf_counter() - started)

    def rewrite(self, rewrite: Rewrite, turn: int) -> Reply:
        if self.model:
            # Twice the cap leaves room for a tokenizer that counts differently from ours.
            model = replace(
                self.model, reply_tokens=max(self.model.reply_tokens, 2 * rewrite.max_tokens)
            )
            try:
                done = self._complete(model, [{"role": "user", "content": rewrite.prompt()}], turn)
            except ModelError as error:
                return Reply(error=error.phrase)
            if done:
                return Reply(done.text, model=model.name, usage=done.usage, seconds=done.seconds)
        return Reply(self.kit.rewrite(rewrite))

    def _complete(
        self,
        model: ModelChoice,
        messages: list[Message],
        turn: int,
        toolkit: str = "",
        on_text: OnText = lambda _: None,
    ) -> Completion | None:
        key = fingerprint(astuple(model), messages, toolkit)
        if not (endpoint := self.endpoint):
            if (known := self.journal.get(Slot("lane", turn, key), key)) or self.rehearsed is None:
                return known
            self.rehearsed.add(key)
            return Completion(key[:8] + " word" * (model.reply_tokens // 3))  # a likely length
        tools = [weather.tool()] if toolkit else []
        return self.journal.once(
            Slot("lane", turn, key),
            key,
            lambda stream: endpoint.complete(model, messages, tools, stream),
            on_text,
        )

    def _model_reply(
        self, system: str, context: Context, turn: Turn, toolkit: str, on_text: OnText
    ) -> Reply | None:
        if not self.model:
            return None
        rounds: list[Completion] = []
        while len(rounds) < TOOL_STEPS:
            prompt = context.prompt(system, turn)
            if not (done := self._complete(self.model, prompt, turn.number, toolkit, on_text)):
                return None
            rounds.append(done)
            if not done.calls:
                seconds = sum(each.seconds for each in rounds)
                return Reply(done.text, turn.tools, self.model.name, rounds[0].usage, seconds)
            turn = replace(turn, tools=turn.tools + tuple(map(weather.run, done.calls)))
        raise ModelError("The model was still calling tools after {steps} steps.", steps=TOOL_STEPS)
