"""Who replies and summarizes in a comparison: a chat model, or the built-in stand-ins."""

import time
from dataclasses import astuple, dataclass, field, replace

from memories.context import Context
from memories.conversation import Message, ModelChoice, ToolCall, Turn
from memories.errors import ModelError
from memories.models import reader, weather
from memories.models.embedder import LocalEmbedder
from memories.models.endpoint import Completion, Endpoint
from memories.models.journal import Journal, OnText, fingerprint
from memories.models.kit import Kit
from memories.models.rewrite import Rewrite
from memories.phrases import Phrase

TOOL_STEPS = 5


@dataclass(frozen=True)
class Reply:
    text: str | None = None
    tools: tuple[ToolCall, ...] = ()
    model: str = ""  # empty for the built-in stand-ins
    quote: str | None = None
    usage: tuple[int, int] | None = None
    seconds: float = 0
    error: Phrase | None = None
    provisional: bool = False  # read by words alone, while the embedder was loading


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

    def foresee(self, turn: Turn, toolkit: str) -> Turn:
        """The turn as it will be saved, where that does not depend on any memory."""
        if turn.assistant or self.model or toolkit:
            return turn
        return replace(turn, assistant=reader.acknowledgement(turn.query))

    def reply(
        self,
        system: str,
        context: Context,
        turn: Turn,
        toolkit: str = "",
        on_text: OnText = lambda _: None,
        quiz: bool = False,
    ) -> Reply:
        try:
            by_model = self._model_reply(system, context, turn, toolkit, on_text)
        except ModelError as error:
            return Reply(tools=turn.tools, error=error.phrase)
        if by_model:
            return by_model
        started = time.perf_counter()
        reply = self._built_in_reply(system, context, turn, toolkit, quiz)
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
            if (known := self.journal.get(key)) or self.rehearsed is None:
                return known
            self.rehearsed.add(key)
            return Completion(key[:8] + " word" * (model.reply_tokens // 3))  # a likely length
        tools = [weather.tool()] if toolkit else []
        return self.journal.once(
            key, turn, lambda stream: endpoint.complete(model, messages, tools, stream), on_text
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
                return Reply(done.text, turn.tools, self.model.name, None, rounds[0].usage, seconds)
            turn = replace(turn, tools=turn.tools + tuple(map(weather.run, done.calls)))
        raise ModelError("The model was still calling tools after {steps} steps.", steps=TOOL_STEPS)

    def _built_in_reply(
        self, system: str, context: Context, turn: Turn, toolkit: str, quiz: bool
    ) -> Reply:
        if toolkit and (forecast := weather.reply_without_a_model(turn.query, context)):
            return Reply(forecast[0], turn.tools + forecast[1], quote=forecast[0])
        embedder = self.kit.embedder
        loading = isinstance(embedder, LocalEmbedder) and not (
            self.waits_for_embedder or embedder.ready
        )
        read = reader.answer if quiz else reader.read
        reading = read(turn.query, context, None if loading else embedder, system)
        return Reply(reading.reply, turn.tools, quote=reading.quote, provisional=loading)
