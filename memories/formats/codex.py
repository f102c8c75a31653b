"""Codex CLI's rollout files: Responses items, each in the `payload` of a line, among events."""

import re
from typing import Any

from memories.formats import responses, values
from memories.formats.parsed_chat import Pairer
from memories.phrases import Phrase, say

FORMAT = say("a Codex session")

# Codex sends these in the user's name.
_ADDED = re.compile(
    r"\s*(?:# AGENTS\.md instructions|</?image[ >]|<(?:environment_context|user_instructions"
    r"|turn_aborted|user_shell_command|skill|subagent_notification)>)"
)


def is_line(value: object) -> bool:
    kinds = ("session_meta", "response_item")
    return isinstance(value, dict) and value.get("type") in kinds and "payload" in value


def sessions(lines: list[dict[str, Any]]) -> list[list[dict[str, Any]]]:
    """A session opens with a header, or a forked one with two. A resumed one can repeat it."""
    found: list[list[dict[str, Any]]] = [[]]
    session_id, has_items = None, False
    for line in lines:
        if (
            line.get("type") == "session_meta"
            and (new_id := _payload(line).get("id")) != session_id
        ):
            if has_items:
                found.append([])
            session_id, has_items = new_id, False
        has_items |= line.get("type") == "response_item"
        found[-1].append(line)
    return found


def title(lines: list[dict[str, Any]]) -> str:
    names = (_payload(line).get("thread_name") for line in reversed(lines))
    return str(next(filter(None, names), ""))


def add_session(pairer: Pairer, lines: list[dict[str, Any]]) -> None:
    items: list[dict[str, Any]] = []
    turn_starts: list[int] = []
    instructions = None
    for line in lines:
        payload = _payload(line)
        if line.get("type") == "session_meta":
            instructions = payload.get("base_instructions") or payload.get("instructions")
        elif line.get("type") == "compacted":
            pairer.skip(say("summaries of earlier messages"))
        elif payload.get("type") == "thread_rolled_back":
            undone = int(values.number(payload.get("num_turns"), Phrase("num_turns"), 0, 2**32))
            for _ in range(min(undone, len(turn_starts))):
                del items[turn_starts.pop() :]
                pairer.skip(say("turns that were undone"))
        elif line.get("type") != "response_item":
            pairer.skip(say("the program's own records"))
        elif payload.get("role") != "user":
            items.append(payload)
        elif typed := _typed(pairer, payload.get("content")):
            turn_starts.append(len(items))
            items.append(payload | {"content": typed, "timestamp": line.get("timestamp")})
    system = [{"role": "system", "content": instructions}] if instructions else []
    responses.add_items(pairer, [*system, *items])


def _payload(line: dict[str, Any]) -> dict[str, Any]:
    payload = line.get("payload")
    return payload if isinstance(payload, dict) else {}


def _typed(pairer: Pairer, content: object) -> list[Any]:
    typed = []
    for part in content if isinstance(content, list) else [content]:
        if _ADDED.match(str(part.get("text") if isinstance(part, dict) else part)):
            pairer.skip(say("text that the program added"))
        else:
            typed.append(part)
    return typed
