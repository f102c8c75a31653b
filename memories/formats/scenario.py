"""Scenario files: our own format, which holds everything about a comparison."""

import json
from collections.abc import Mapping, Sequence
from dataclasses import asdict, replace
from difflib import get_close_matches
from typing import Any

import yaml

from memories import limits
from memories.conversation import Conversation, Fact, Image, ModelChoice, ToolCall, Turn
from memories.errors import FormatError
from memories.formats import values
from memories.formats.json_yaml import MISTYPED_KEY
from memories.formats.parsed_chat import Chat
from memories.formats.values import absent, items, mapping, optional_text, text
from memories.models.completion import Completion
from memories.models.saved_answers import Entry, Slot, histories
from memories.phrases import Phrase, say
from memories.pricing import Pricing

VERSION = 2
FORMAT = say("a scenario file").template

_TEXTS = ("title", "about", "system", "greeting", "notes", "toolkit")
_KEYS = (
    *_TEXTS,
    "version",
    "lanes",
    "budget",
    "context_limit",
    "redact",
    "model",
    "pricing",
    "turns",
    "facts",
    "model_calls",
)
_TURN_KEYS = ("user", "assistant", "at", "tools", "images", "answered_in")
_FACT_KEYS = ("question", "answer", "evidence", "turn", "outdated", "suggested")
_SLOT_TEXTS = ("lane", "call", "history", "setting", "model", "endpoint")
_PRICING_MOST = {
    "minimum": 10**7,
    "minutes": 10**6,
    "read": 1,
    "write": 10,
    "input_price": 10**6,
    "output_price": 10**6,
}
_UNKNOWN_KEYS_NAMED = 20


def read(document: object) -> Chat:
    unknown: dict[str, None] = {}
    top = _known(document, _KEYS, say("The file"), unknown)
    check_version(top)

    listed = items(top.get("turns"), Phrase("turns"))
    limits.check(len(listed), limits.TURNS, say("Number of turns"))
    places = [say("Turn {number}", number=number) for number in range(1, len(listed) + 1)]
    entries = [
        (
            _known(
                {"user": entry} if isinstance(entry, str) else entry, _TURN_KEYS, place, unknown
            ),
            place,
        )
        for entry, place in zip(listed, places, strict=True)
        if not absent(entry)
    ]
    times = values.timestamps([(entry.get("at"), place) for entry, place in entries])
    turns = tuple(
        replace(_turn(entry, place), at=at)
        for (entry, place), at in zip(entries, times, strict=True)
    )
    facts = tuple(
        _fact(entry, say("Fact {number}", number=number), len(turns), unknown)
        for number, entry in enumerate(items(top.get("facts"), Phrase("facts")), 1)
    )
    texts: dict[str, Any] = {key: optional_text(top.get(key), Phrase(key)) for key in _TEXTS}
    if texts["toolkit"] not in ("", "weather"):
        raise FormatError("The only toolkit is “weather”.")
    conversation = Conversation(
        turns=turns,
        facts=facts,
        lanes=_texts(top.get("lanes"), Phrase("lanes")),
        budget=_whole(top.get("budget"), Phrase("budget"), 0, 1_000_000),
        context_limit=_whole(top.get("context_limit"), Phrase("context_limit"), 1, 100_000_000),
        redact=_yes(top.get("redact")),
        model=_model(top.get("model")),
        pricing=_pricing(top.get("pricing"), unknown),
        **texts,
    )
    left_out = tuple(say("the unknown key “{key}”", key=key) for key in unknown)
    return Chat(conversation, FORMAT, left_out, _saved_answers(top.get("model_calls"), turns))


def check_version(document: dict[str, Any]) -> None:
    if values.number(document.get("version") or VERSION, Phrase("version"), 1, 10**6) > VERSION:
        raise FormatError("This was written by a newer Memory Playground. Upgrade to open it.")


def _known(
    value: object, keys: Sequence[str], place: Phrase, unknown: dict[str, None]
) -> dict[str, Any]:
    entry = mapping(value, place)
    for key in entry:
        if key not in keys and key[:40] not in unknown and len(unknown) < _UNKNOWN_KEYS_NAMED:
            if (meant := get_close_matches(key[:40], keys, 1, 0.8)) and meant[0] not in entry:
                raise FormatError(
                    "{place}: there is no key “{key}”. Did you mean “{meant}”?",
                    place=place,
                    key=key,
                    meant=meant[0],
                )
            unknown[key[:40]] = None
    return entry


def _turn(entry: dict[str, Any], place: Phrase) -> Turn:
    images = tuple(_image(image, place) for image in items(entry.get("images"), place))
    user = text(entry.get("user"), place)
    if not user and not images:
        raise FormatError("{place} has no “user” message.", place=place)
    calls = items(entry.get("tools"), place)
    limits.check(len(calls), limits.TOOL_CALLS, say("Tool calls in one turn"))
    tools = tuple(_call(call, place) for call in calls)
    reply = optional_text(entry.get("assistant"), place) or None
    answered_in = _whole(entry.get("answered_in"), place, 1, limits.TURNS)
    return Turn(user, reply, None, tools, images, answered_in)


def _image(value: object, place: Phrase) -> Image:
    image = mapping({"description": value} if isinstance(value, str) else value, place)
    return Image(text(image.get("description"), place), optional_text(image.get("source"), place))


def _call(value: object, place: Phrase) -> ToolCall:
    entry = mapping(value, place)
    result = entry.get("result")
    call = ToolCall.of(text(entry.get("name"), place) or "tool", entry.get("arguments") or {})
    recorded = result == "" or not absent(result)
    return ToolCall(
        call.name,
        text(call.arguments, place),
        text(result, place) if recorded else None,
        _yes(entry.get("parallel")),
    )


def _fact(value: object, place: Phrase, turns: int, unknown: dict[str, None]) -> Fact:
    entry = _known(value, _FACT_KEYS, place, unknown)
    fact = Fact(
        question=text(entry.get("question"), place),
        answers=_texts(entry.get("answer"), place),
        evidence=_texts(entry.get("evidence"), place),
        turn=_whole(entry.get("turn"), say("{place}, turn", place=place), 1, turns),
        outdated=_texts(entry.get("outdated"), place),
        suggested=_yes(entry.get("suggested")),
    )
    if not fact.question or not (fact.answers or fact.evidence):
        raise FormatError("{place} needs a question, and an answer or evidence.", place=place)
    return fact


def _texts(value: object, place: Phrase) -> tuple[str, ...]:
    listed = value if isinstance(value, list) else [] if absent(value) else [value]
    return tuple(filter(None, (text(item, place) for item in listed)))


def _whole(value: object, place: Phrase, least: int, most: int) -> int | None:
    return None if absent(value) else int(values.number(value, place, least, most))


def _yes(value: object) -> bool:
    return str(value).lower() in ("true", "yes", "on", "1")


def _model(value: object) -> ModelChoice | None:
    if absent(value):
        return None
    place = Phrase("model")
    entry = mapping({"name": value} if isinstance(value, str) else value, place)
    temperature = entry.get("temperature")
    return ModelChoice(
        text(entry.get("name"), place),
        None if absent(temperature) else values.number(temperature, place, 0, 2),
        _whole(entry.get("reply_tokens"), place, 1, 100_000) or ModelChoice.reply_tokens,
        optional_text(entry.get("effort"), place) or None,
        optional_text(entry.get("endpoint"), place),
    )


def _pricing(value: object, unknown: dict[str, None]) -> Pricing:
    """A model's name alone stands for its list prices."""
    if absent(value):
        return Pricing()
    place = Phrase("pricing")
    if isinstance(value, str):
        return Pricing.of_model(text(value, place))
    entry = _known(value, list(asdict(Pricing())), place, unknown)
    given: dict[str, Any] = {}
    for key in (key for key in asdict(Pricing()) if not absent(entry.get(key))):
        if key in _PRICING_MOST:
            number = values.number(entry[key], Phrase(key), 0, _PRICING_MOST[key])
            given[key] = int(number) if key == "minimum" else number
        else:
            given[key] = text(entry[key], place) if key == "model" else _yes(entry[key])
    looked_up = given.get("model") and "input_price" not in given
    return replace(Pricing.of_model(given["model"]) if looked_up else Pricing(), **given)


def _saved_answers(value: object, turns: Sequence[Turn]) -> dict[str, Entry]:
    place = Phrase("model_calls")
    calls = [mapping(item, place) for item in items(value, place)]
    history = histories(turns) if calls else []
    saved_answers = {}
    for entry in calls:
        usage = [int(values.number(n, place, 0, 10**9)) for n in items(entry.get("usage"), place)]
        completion = Completion(
            text(entry.get("text"), place),
            tuple(_call(call, place) for call in items(entry.get("tools"), place)),
            tuple(usage) if len(usage) in (2, 3) else None,
            values.number(entry.get("seconds", 0), place, 0, 10**6),
            _yes(entry.get("cut_off")),
            _yes(entry.get("saw_less")),
            _state(entry.get("state"), place),
        )
        turn = _whole(entry.get("turn"), place, 0, 10**6) or 0
        fields = {key: optional_text(entry.get(key), place) for key in _SLOT_TEXTS}
        slot, prompt = Slot(turn=turn, **fields), optional_text(entry.get("prompt"), place)
        if not slot.lane:  # from version 1, where a question on the side had the next turn's number
            turn = min(turn, len(turns))
            slot, prompt = Slot("", turn, slot.call or prompt, slot.history or history[turn]), ""
        saved_answers[slot.key] = Entry(slot, completion, prompt)
    return saved_answers


def _state(value: object, place: Phrase) -> dict[str, Any]:
    try:
        return dict(json.loads(optional_text(value, place) or "{}"))
    except (ValueError, TypeError, RecursionError):
        raise FormatError("{place}: “state” is not a JSON object.", place=place) from None


class _Dumper(yaml.SafeDumper):
    """Writes a text of several lines as a block, the way a person would. The C dumper is faster,
    but turns emoji into escapes."""

    def represent_text(self, words: str) -> yaml.ScalarNode:
        style = "|" if "\n" in words else '"' if MISTYPED_KEY.match(words) else None
        if any(line_break in words for line_break in "\x85\u2028\u2029"):
            style = '"'  # these survive only as escapes
        return self.represent_scalar("tag:yaml.org,2002:str", words, style)


_Dumper.add_representer(str, _Dumper.represent_text)


def write(conversation: Conversation, saved_answers: Mapping[str, Entry] | None = None) -> str:
    document = settings_document(conversation)
    facts = document.pop("facts", [])
    document["turns"] = [turn_document(turn) for turn in conversation.turns]
    calls = [call_document(entry) for entry in (saved_answers or {}).values()]
    document |= _filled({"facts": facts, "model_calls": calls})
    return yaml.dump(document, Dumper=_Dumper, allow_unicode=True, sort_keys=False, width=100)


def settings_document(conversation: Conversation) -> dict[str, Any]:
    """Everything but the turns."""
    return _filled(
        {"version": VERSION}
        | {
            key: getattr(conversation, key)
            for key in (*_TEXTS, "budget", "context_limit", "redact")
        }
        | {
            "lanes": list(conversation.lanes),
            "model": conversation.model and _filled(asdict(conversation.model)),
            "pricing": None if conversation.pricing == Pricing() else asdict(conversation.pricing),
            "facts": [fact_document(fact) for fact in conversation.facts],
        }
    )


def turn_document(turn: Turn) -> dict[str, Any]:
    return _filled(
        {
            "user": turn.user,
            "images": [_filled(asdict(image)) for image in turn.images],
            "tools": list(map(_tool_document, turn.tools)),
            "assistant": turn.assistant,
            "at": turn.at and turn.at.isoformat(),
            "answered_in": turn.answered_in,
        }
    )


def _tool_document(call: ToolCall) -> dict[str, Any]:
    return {key: value for key, value in asdict(call).items() if value is not False}


def fact_document(fact: Fact) -> dict[str, Any]:
    return _filled(
        {
            "question": fact.question,
            "answer": fact.answers[0] if len(fact.answers) == 1 else list(fact.answers),
            "evidence": list(fact.evidence),
            "turn": fact.turn,
            "outdated": list(fact.outdated),
            "suggested": fact.suggested,
        }
    )


def call_document(entry: Entry) -> dict[str, Any]:
    done = entry.completion
    return _filled(
        asdict(entry.slot)
        | {
            "prompt": entry.prompt,
            "text": done.text,
            "tools": list(map(_tool_document, done.calls)),
            "usage": list(done.usage or ()),
            "seconds": round(done.seconds, 3),
            "cut_off": done.cut_off,
            "saw_less": done.saw_less,
            "state": json.dumps(done.state, ensure_ascii=False) if done.state else None,
        }
    )


def _filled(fields: dict[str, Any]) -> dict[str, Any]:
    return {
        key: value
        for key, value in fields.items()
        if value is not None and value is not False and value not in ("", [])
    }
