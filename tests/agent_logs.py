"""Made-up logs of an agent that looks up orders, and later uses what it found."""

import json
import random

UNREADABLE = {"messages": [{"role": "wizard", "content": "Hm"}, {"role": "user", "content": "Hi"}]}


def log(seed, remark=""):
    chance, messages = random.Random(seed), [{"role": "system", "content": "Be brief. " * 400}]

    def turn(text, tool, arguments, result):
        call = {"id": "1", "function": {"name": tool, "arguments": json.dumps(arguments)}}
        messages.extend(
            [
                {"role": "user", "content": text},
                {"role": "assistant", "tool_calls": [call]},
                {"role": "tool", "tool_call_id": "1", "content": json.dumps(result)},
                {"role": "assistant", "content": "Done."},
            ]
        )

    orders = [f"QX{chance.randrange(10_000, 99_999)}" for _ in range(chance.randint(3, 5))]
    for at, order in enumerate(orders):
        text = "And the next?" if at else f"{remark} I am customer_{seed}.".strip()
        turn(text, "next_order", {}, {"order": order, "note": "packed with care " * 20})
    for order in chance.sample(orders, 3):
        turn("Cancel one of them.", "cancel", {"order": order}, {"cancelled": True})
    return {"messages": messages}


def write(folder, logs):
    path = folder / "logs.jsonl"
    path.write_text("".join(json.dumps(each) + "\n" for each in logs))
    return path
