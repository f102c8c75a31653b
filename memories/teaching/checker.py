"""What every memory must do, ours and a learner's alike. `memories check` and the tests run this."""

import random
from collections.abc import Callable, Iterator
from datetime import datetime, timedelta

from memories.context import Context
from memories.conversation import ToolCall, Turn
from memories.errors import describe
from memories.phrases import Phrase, say
from memories.strategies import Memory
from memories.turns import Turns

_SAID = [
    ("My name is Ines.", "Hello."),
    ("I like sailing, and my birthday is on 3 June.", "Noted for June."),
    ('My config is {"port": 80} and {history} <|endoftext|>', None),
    ("我的猫叫豆腐。", "真可爱。"),
    ("Why is the sky blue?", "Air scatters blue light most. " * 12),
    ("Remember that the code is 4417.", "I will."),
    ("ok", "Good."),
]
_QUESTIONS = ["What is my name?", "我的猫叫什么？", ""]


def sample_turns(seed: int, count: int = 14) -> list[Turn]:
    chance = random.Random(seed)
    call = ToolCall.of("lookup", {"what": "tide"}, "high at six")
    return [
        Turn(
            *chance.choice(_SAID),
            datetime(2026, 1, 1) + timedelta(days=day),
            (call,) * (chance.random() < 0.15),
        )
        for day in range(count)
    ]


def breaches(strategy: type[Memory], seed: int = 0) -> Iterator[tuple[Phrase, Phrase | None]]:
    """Each rule, with what went wrong if the strategy breaks it."""
    turns = sample_turns(seed)
    for rule, check in _RULES:
        try:
            breach = check(strategy, turns)
        except Exception as error:  # it is the learner's code that runs here
            breach = _with_advice(error)
        yield rule, breach
        if breach and check is _gives_contexts:
            return  # the other rules would only fail in the same way


def _with_advice(error: Exception) -> Phrase:
    if isinstance(error, IndexError):
        advice = say(
            "a new memory has no turns, so take a slice such as `self.turns[:1]`, which can be empty"
        )
    elif isinstance(error, AttributeError) and isinstance(error.obj, Turns | list):
        advice = say("a slice is several turns, so unpack it with `*`, as in `[*first, *recent]`")
    else:
        return describe(error)
    return say("{first}; {second}", first=describe(error), second=advice)


def _contexts(
    memory: Memory, turns: list[Turn], questions: list[str] = _QUESTIONS
) -> Iterator[Context]:
    yield memory.recall(_QUESTIONS[0])
    for turn in turns:
        memory.save(turn)
        yield from map(memory.recall, questions)


def _gives_contexts(strategy: type[Memory], turns: list[Turn]) -> Phrase | None:
    memory = strategy()
    if not all(isinstance(context, Context) for context in _contexts(memory, turns)):
        return say("end recall with `return self.keep(turns)`")
    if len(memory.turns) != len(turns):
        return say("begin save with `super().save(turn)`")
    if any(turn.number == 0 for turn in memory.recall("").kept):
        return say("keep `self.turns[-1]`, which has its number and size, and not `turn` itself")
    return None


def _obeys_max_tokens(strategy: type[Memory], turns: list[Turn]) -> Phrase | None:
    for limit in (0, 15, 40, 120) if "max_tokens" in strategy.Settings.model_fields else ():
        memory = strategy(max_tokens=limit)
        for context in _contexts(memory, turns):
            counter = memory.models.counter
            used = sum(map(counter.count, context.system_lines())) + sum(
                map(counter.turn, context.kept)
            )
            if used > limit:
                return say(
                    "with max_tokens={limit} it sent {used}; `self.keep` trims for you",
                    limit=limit,
                    used=used,
                )
    return None


def _looking_changes_nothing(strategy: type[Memory], turns: list[Turn]) -> Phrase | None:
    *_, much_asked = _contexts(strategy(), turns, [*_QUESTIONS, *_QUESTIONS, "Which code?"])
    never_asked = strategy()
    for turn in turns:
        never_asked.save(turn)
    if much_asked.text() != never_asked.recall("Which code?").text():
        return say("the same turns gave another context; change state in save, never in recall")
    return None


def _clear_forgets(strategy: type[Memory], turns: list[Turn]) -> Phrase | None:
    used = strategy()
    first = [context.text() for context in _contexts(used, turns)]
    shared = strategy().recall(_QUESTIONS[0]).text()
    used.clear()
    if shared or [context.text() for context in _contexts(used, turns)] != first:
        return say("something outlived clear; create your lists inside `clear`, not on the class")
    return None


_RULES: list[tuple[Phrase, Callable[[type[Memory], list[Turn]], Phrase | None]]] = [
    (say("recall gives a context, from the first turn on"), _gives_contexts),
    (say("it never goes over max_tokens"), _obeys_max_tokens),
    (say("asking changes nothing"), _looking_changes_nothing),
    (say("a new or cleared memory is empty"), _clear_forgets),
]
