"""Generation, for many requests at once. Each step moves all of them on, and any can join or leave
between two steps, which is known as continuous batching."""

import time
import zlib
from collections import Counter
from dataclasses import dataclass, field

import torch
from jinja2 import TemplateError

from memories.errors import ModelError
from memories.language.think_tags import without_thinking
from memories.models.completion import Completion
from memories.models.local.attention import KeyValues
from memories.models.local.loading import LoadedModel
from memories.models.local.prefix_cache import PrefixCache
from memories.models.local.protocol import Request, Update
from memories.phrases import Phrase, say

PREFIX_BYTES = 2 * 1024**3
BATCH_SIZE = 16
BATCH_TOKENS = 16_384  # of room for keys and values; a longer request runs alone
PROMPT_TOKENS_A_STEP = 256  # a long prompt is read in parts, so that it holds nobody up
LONGEST_TOKEN = 100  # in characters


@dataclass
class Sequence:
    request: Request
    tokens: list[int]
    prompt_length: int
    computed: KeyValues
    random: torch.Generator
    reused: int = 0
    may_be_kept: bool = True
    started: float = field(default_factory=time.perf_counter)

    @property
    def unread(self) -> list[int]:
        return self.tokens[self.computed.length :]


class Engine:
    def __init__(self, model: LoadedModel, prefix_bytes: int = PREFIX_BYTES) -> None:
        self.prefixes = PrefixCache(prefix_bytes)
        self._model = model
        self._waiting: dict[str, Sequence] = {}
        self._running: dict[str, Sequence] = {}
        self._refusals: list[Update] = []

    @property
    def busy(self) -> bool:
        return bool(self._waiting or self._running or self._refusals)

    def add(self, request: Request) -> None:
        try:
            self._waiting[request.id] = self._sequence(request)
        except ModelError as error:
            self._refusals.append(Update(request.id, error.phrase))

    def remove(self, request_id: str) -> None:
        self._waiting.pop(request_id, None)
        if (sequence := self._running.pop(request_id, None)) and sequence.may_be_kept:
            self.prefixes.keep(sequence.request.visitor, sequence.tokens, sequence.computed)

    def forget(self) -> None:
        self.prefixes.clear()
        for sequence in [*self._waiting.values(), *self._running.values()]:
            sequence.may_be_kept = False

    @torch.inference_mode()
    def step(self) -> list[Update]:
        updates, self._refusals = self._refusals, []
        try:
            self._admit()
            batch = self._batch()
            for (sequence, _), logits in zip(batch, self._forward(batch), strict=True):
                if not sequence.unread:
                    updates.append(Update(sequence.request.id, self._next_token(sequence, logits)))
        except (RuntimeError, MemoryError) as error:
            updates += [Update(request_id, _failure(error)) for request_id in self._running]
            self._running.clear()
            self.prefixes.clear()
        return updates

    def _sequence(self, request: Request) -> Sequence:
        model = self._model
        window = min(model.context_tokens, request.context_tokens or model.context_tokens)
        too_long = ModelError(
            "The prompt is longer than the local model's context window of {tokens} tokens.",
            tokens=f"{window:,}",
        )
        if sum(len(message["content"]) for message in request.messages) > window * LONGEST_TOKEN:
            raise too_long  # without holding everyone up to count it
        try:
            tokens = model.template.encode(request.messages)
        except TemplateError as error:
            raise ModelError(
                "The model's chat template refused the prompt: {why}", why=str(error)[:300]
            ) from None
        if len(tokens) >= window:
            raise too_long
        room = KeyValues(min(len(tokens) + request.reply_tokens, window))
        random = torch.Generator().manual_seed(zlib.crc32(str(tokens).encode()))
        return Sequence(request, tokens, len(tokens), room, random)

    def _admit(self) -> None:
        """The next place goes to the visitor who has the fewest, and then to the earliest request."""
        while self._waiting and len(self._running) < BATCH_SIZE:
            places = Counter(each.request.visitor for each in self._running.values())
            sequence = min(self._waiting.values(), key=lambda each: places[each.request.visitor])
            room = sum(each.computed.capacity for each in [sequence, *self._running.values()])
            if self._running and room > BATCH_TOKENS:
                return
            request = sequence.request
            self._running[request.id] = self._waiting.pop(request.id)
            # The last token is always computed, since its logits are not kept.
            self.prefixes.restore(request.visitor, sequence.tokens[:-1], sequence.computed)
            sequence.reused = sequence.computed.length

    def _batch(self) -> list[tuple[Sequence, list[int]]]:
        """The tokens to read now. Visitors with a prompt to read get equal shares of the step."""
        running = self._running.values()
        reading = Counter(each.request.visitor for each in running if len(each.unread) > 1)
        batch = []
        for each in running:
            shares = len(reading) * reading[each.request.visitor]
            batch.append((each, each.unread[: PROMPT_TOKENS_A_STEP // max(shares, 1)]))
        return batch

    def _forward(self, batch: list[tuple[Sequence, list[int]]]) -> list[torch.Tensor]:
        """The logits that follow each sequence's new tokens."""
        if not batch:
            return []
        network = self._model.network
        tokens, positions, lasts = list[int](), list[int](), list[int]()
        for sequence, new in batch:
            tokens += new
            positions += range(sequence.computed.length, sequence.computed.length + len(new))
            lasts.append(len(tokens) - 1)
        output = network(
            input_ids=torch.tensor([tokens], device=network.device),
            position_ids=torch.tensor([positions], device=network.device),
            logits_to_keep=torch.tensor(lasts, device=network.device),
            use_cache=False,
            sequences=[(sequence.computed, len(new)) for sequence, new in batch],
        )
        for sequence, new in batch:
            sequence.computed.length += len(new)
        return list(output.logits[0].float().cpu())

    def _next_token(self, sequence: Sequence, logits: torch.Tensor) -> str | Completion | Phrase:
        if temperature := sequence.request.temperature:
            chances = ((logits - logits.max()).double() / temperature).softmax(0)
            token = int(torch.multinomial(chances, 1, generator=sequence.random))
        else:
            token = int(logits.argmax())
        sequence.tokens.append(token)
        ended, reply = token in self._model.end_tokens, sequence.tokens[sequence.prompt_length :]
        text = without_thinking(self._model.template.decode(reply[:-1] if ended else reply))
        if not ended and len(sequence.tokens) < sequence.computed.capacity:
            return text
        self.remove(sequence.request.id)
        if not text:
            return say("The model returned no text.")
        usage = (sequence.prompt_length, len(reply), sequence.reused)
        return Completion(text, (), usage, time.perf_counter() - sequence.started, not ended)


def _failure(error: Exception) -> Phrase:
    if isinstance(error, MemoryError) or "memory" in str(error).lower():
        return say("The local model ran out of memory. Try fewer lanes or a smaller model.")
    return say("The local model failed: {why}", why=str(error).partition("\n")[0][:300])
