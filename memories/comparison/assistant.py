"""Who replies and summarizes in a comparison: a chat model, or the built-in stand-ins."""

import time
from collections.abc import Callable, Iterable
from dataclasses import dataclass, field, replace

from memories.comparison.judge import Judge
from memories.comparison.replies import opening, stand_in_reply
from memories.comparison.saved_answer_rules import masked, model_settings
from memories.comparison.step import Reply
from memories.context import Context
from memories.conversation import Message, ModelChoice, Turn
from memories.errors import ModelError, QuotaError
from memories.models import version_1_answers
from memories.models.completion import Completion
from memories.models.embedder import Embedder, LocalEmbedder
from memories.models.endpoint import Endpoint, follow_up
from memories.models.local.endpoint import LocalEndpoint
from memories.models.local.names import is_local
from memories.models.model_set import ModelSet
from memories.models.saved_answers import OnText, SavedAnswers, Slot, fingerprint
from memories.models.summary_request import Rewrite
from memories.phrases import Phrase, say
from memories.redaction import redact
from memories.settings import settings
from memories.standins import weather_tool
from memories.standins.finder import Finding, may_ask_in

TOOL_STEPS = 5
CALLS_WITHOUT_ASKING = 20
FREE_CALLS_WITHOUT_ASKING = 200  # a local model's calls cost only time, and can be stopped


@dataclass(frozen=True)
class Call:
    """One request to the model."""

    slot: Slot
    messages: list[Message]
    version_1_keys: Callable[[], Iterable[str]]
    reply_tokens: int
    toolkit: str = ""
    must_be_whole: bool = False  # half a reply is still a reply, but half a summary loses facts


@dataclass(eq=False)
class Assistant:
    """With a model but no endpoint, the saved answers are used and the stand-ins do the rest."""

    models: ModelSet = field(default_factory=ModelSet)
    model: ModelChoice | None = None
    endpoint: Endpoint | LocalEndpoint | None = None
    saved_answers: SavedAnswers = field(default_factory=SavedAnswers)
    waits_for_embedder: bool = True
    masks: bool = False
    rehearsed: set[str] | None = None  # in a rehearsal, the prompts that would have been paid for

    @property
    def pays(self) -> bool:
        return self.model is not None and self.endpoint is not None

    @property
    def calls_without_asking(self) -> int:
        free = isinstance(self.endpoint, LocalEndpoint) and not settings().zero_gpu
        return FREE_CALLS_WITHOUT_ASKING if free else CALLS_WITHOUT_ASKING

    def without_endpoint(self, rehearsed: set[str] | None = None) -> "Assistant":
        return replace(self, endpoint=None, rehearsed=rehearsed)

    @property
    def embedder(self) -> Embedder | None:
        """None while it loads, for a page that would rather reply by words alone than wait."""
        embedder = self.models.embedder
        loading = isinstance(embedder, LocalEmbedder) and not embedder.ready
        return None if loading and not self.waits_for_embedder else embedder

    def foresee(self, turn: Turn) -> Turn:
        """The turn as it will be saved, where that does not depend on any memory."""
        if turn.assistant or self.model or may_ask_in(turn.query):
            return turn
        return replace(turn, assistant=opening("noted", turn.query))

    def reply(
        self,
        slot: Slot,
        system: str,
        turn: Turn,
        finding: Finding | None,
        judge: Judge,
        toolkit: str = "",
        on_text: OnText = lambda _: None,
    ) -> Reply:
        """A message with no finding is one for the weather tool."""
        by_model = warning = None
        try:
            if toolkit and not finding and self.model and is_local(self.model.name):
                warning = say("A local model is given no tools, so the built-in stand-in replied.")
            else:
                by_model = self._model_reply(slot, system, judge, turn, toolkit, on_text)
        except QuotaError as error:
            warning = error.phrase
        except ModelError as error:
            return Reply(tools=turn.tools, error=error.phrase)
        if by_model:
            return by_model
        started = time.perf_counter()
        if finding:
            reply = replace(stand_in_reply(finding, judge), tools=turn.tools)
        else:
            forecast, calls = weather_tool.reply_without_a_model(turn.query, judge.context)
            reply = Reply(forecast, turn.tools + calls)
        seconds, unrecorded = time.perf_counter() - started, bool(self.model and not warning)
        return replace(reply, seconds=seconds, warning=warning, unrecorded=unrecorded)

    def rewrite(self, slot: Slot, rewrite: Rewrite) -> Reply:
        if (model := self.model) and not rewrite.picked:
            call = Call(
                slot,
                [{"role": "user", "content": rewrite.prompt()}],
                lambda: [version_1_answers.rewrite_key(model, rewrite)],
                # Twice the cap leaves room for a tokenizer that counts differently from ours.
                max(model.reply_tokens, 2 * rewrite.max_tokens),
                must_be_whole=True,
            )
            try:
                done = self._complete(model, call)
            except QuotaError as error:
                return Reply(self.models.rewrite(rewrite), warning=error.phrase)
            except ModelError as error:
                return Reply(error=error.phrase)
            if done:
                warning = _warning(done)
                return Reply(done.text, (), model.name, done.usage, done.seconds, warning=warning)
        return Reply(self.models.rewrite(rewrite), unrecorded=bool(model and not rewrite.picked))

    def ask(self, slot: Slot, prompt: str) -> str | None:
        """For what has no stand-in. None if the answer is not saved and no model is connected."""
        if not (model := self.model):
            return None
        call = Call(slot, [{"role": "user", "content": prompt}], tuple, model.reply_tokens)
        done = self._complete(model, call)
        return done.text if done else None

    def _model_reply(
        self, slot: Slot, system: str, judge: Judge, turn: Turn, toolkit: str, on_text: OnText
    ) -> Reply | None:
        if not (model := self.model):
            return None
        context, rounds = judge.context, list[Completion]()

        def version_1_keys() -> Iterable[str]:
            return version_1_answers.reply_keys(model, system, judge.memory(), turn, toolkit)

        while len(rounds) < TOOL_STEPS:
            its_slot = replace(slot, call=f"{slot.call} {len(rounds) + 1}")
            messages = _prompt(context, system, turn, rounds)
            call = Call(its_slot, messages, version_1_keys, model.reply_tokens, toolkit)
            if not (done := self._complete(model, call, on_text)):
                return None
            rounds.append(done)
            if not done.calls:
                usage, seconds = rounds[0].usage, sum(each.seconds for each in rounds)
                return Reply(
                    done.text, turn.tools, model.name, usage, seconds, warning=_warning(done)
                )
            results = map(weather_tool.run, done.calls)
            made = tuple(replace(result, parallel=at > 0) for at, result in enumerate(results))
            turn = replace(turn, tools=turn.tools + made)
            context = judge.memory().recall_for(turn)
        raise ModelError("The model was still calling tools after {steps} steps.", steps=TOOL_STEPS)

    def _complete(
        self, model: ModelChoice, call: Call, on_text: OnText = lambda _: None
    ) -> Completion | None:
        chosen = model_settings(model)
        slot = replace(call.slot, model=chosen, endpoint=model.endpoint)
        prompt = fingerprint(chosen, model.endpoint, call.messages, call.toolkit)
        if known := self.saved_answers.get(slot, prompt, call.version_1_keys):
            return known
        if self.rehearsed is not None:
            self.rehearsed.add(prompt)
            return Completion(prompt[:8] + " word" * (call.reply_tokens // 3))  # a likely length
        if not (endpoint := self.endpoint):
            return None

        def ask(stream: OnText) -> Completion:
            choice = replace(model, reply_tokens=call.reply_tokens)
            tools = [weather_tool.tool()] if call.toolkit else []
            shown: OnText = (lambda text: stream(redact(text))) if self.masks else stream
            done = endpoint.complete(choice, call.messages, tools, shown)
            if done.cut_off and call.must_be_whole:
                raise ModelError(
                    "The summary was cut off at the length limit. Allow a longer reply."
                )
            return masked(done) if self.masks else done

        return self.saved_answers.once(slot, prompt, ask, on_text)


def _prompt(context: Context, system: str, turn: Turn, rounds: list[Completion]) -> list[Message]:
    """The model's own rounds of tool calls go back to it with its state, if the memory sends them."""
    calls, own = context.calls, list[Message]()
    for done in reversed(rounds):
        if calls:
            own[:0] = follow_up(done, calls[-len(done.calls) :])
            calls = calls[: -len(done.calls)]
    return replace(context, calls=calls).prompt(system, replace(turn, tools=calls)) + own


def _warning(done: Completion) -> Phrase | None:
    if done.saw_less:
        return say(
            "The model saw less than this lane sent: its server cut the prompt to fit its context window."
        )
    return say("The reply was cut off at the length limit.") if done.cut_off else None
