"""Seeded random conversations of an agent, in which later calls reuse earlier values."""

import json
import random
from datetime import datetime, timedelta

from memories import ToolCall, Turn

CHATTER = "The parcel went from the depot to the sorting office and then back again. "


def agent_turns(seed, count=7, timed=False):
    chance, turns, codes = random.Random(seed), [], []
    at = datetime(2026, 3, 2, 9)
    for number in range(count):
        calls, seen = [], list(codes)
        for index in range(chance.choice([0, 1, 2, 5])):
            parallel = bool(index) and chance.random() < 0.3
            seen = seen if parallel else list(codes)
            arguments = {"order": chance.choice(seen)} if seen else {"page": index}
            new = [f"K{chance.randrange(10**5, 10**6)}" for _ in range(chance.randint(1, 6))]
            rows = [{"order": code, "state": "packed", "weight": None} for code in new]
            calls.append(ToolCall.of("look_up", arguments, json.dumps(rows), parallel))
            codes += new
        at += timedelta(minutes=chance.choice([1, 2, 4, 30]))
        reply = f"Reply {number}. {CHATTER * chance.randrange(3)}".strip()
        turns.append(
            Turn(f"Question {number} about it.", reply, at if timed else None, tuple(calls))
        )
    return tuple(turns)


def texts_of(prompt):
    """Each text of OpenAI-style messages, in order."""
    texts = []
    for message in prompt:
        calls = [call["function"] for call in message.get("tool_calls", [])]
        texts += [f"{call['name']} {call['arguments']}" for call in calls] or [message["content"]]
    return texts
