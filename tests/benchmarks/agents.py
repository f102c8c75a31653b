"""Recorded agent logs, replayed through a real `create_agent` with each way to shorten its prompts.

    python -m tests.benchmarks.agents FILE.jsonl

Each line of the file is `{"messages": [...]}` in OpenAI's format. The measures are taken on the
prompts that the model received, and share nothing with the product but the tokenizer.
"""

import json
import re
import sys
import time
from collections import Counter
from pathlib import Path

from langchain.agents import create_agent
from langchain.agents.middleware import (
    ClearToolUsesEdit,
    ContextEditingMiddleware,
    wrap_model_call,
)
from langchain.tools import ToolRuntime
from langchain_core.language_models import BaseChatModel
from langchain_core.messages import AIMessage, convert_to_messages, trim_messages
from langchain_core.outputs import ChatGeneration, ChatResult
from langchain_core.tools import StructuredTool
from langgraph.checkpoint.memory import InMemorySaver

from memories.integrations.middleware import MemoryMiddleware
from memories.models.tokenizer import default_counter

LEAST_CACHED = 1024  # tokens
CACHED_PRICE = 0.1
LONG_ARGUMENT = 40  # characters


@wrap_model_call
def trimming(request, handler):
    # Like the memories, it always sends the turn under way.
    turn = max(at for at, message in enumerate(request.messages) if message.type == "human")
    kept = trim_messages(request.messages, max_tokens=1000, token_counter=tokens, start_on="human")
    return handler(request.override(messages=max(kept, request.messages[turn:], key=len)))


def memory(spec):
    return f"`{spec}`", lambda: [MemoryMiddleware(spec)]


MIDDLEWARE = [
    ("No middleware (the buffer)", list),
    memory("digest"),
    memory("clear_tools:keep=3"),
    (
        "LangChain's `ClearToolUsesEdit(trigger=0, keep=3)`",
        lambda: [ContextEditingMiddleware(edits=[ClearToolUsesEdit(trigger=0, keep=3)])],
    ),
    ("LangChain's `trim_messages(max_tokens=1000)`", lambda: [trimming]),
    memory("token_buffer:max_tokens=1000"),
    memory("window:k=3"),
]


class ScriptedModel(BaseChatModel):
    replies: list
    prompts: list

    @property
    def _llm_type(self):
        return "scripted"

    def bind_tools(self, tools, **options):
        return self

    def _generate(self, messages, stop=None, run_manager=None, **options):
        reply = self.replies[len(self.prompts)]
        self.prompts.append(messages)
        return ChatResult(generations=[ChatGeneration(message=reply or AIMessage(""))])


def read_log(line):
    """Recorded call ids can repeat, so each call is given its own."""
    document = json.loads(line)
    messages = convert_to_messages(document["messages"] if isinstance(document, dict) else document)
    waiting = []
    for at, message in enumerate(messages):
        if message.type == "ai":
            waiting = [(call["id"], f"call-{at}-{n}") for n, call in enumerate(message.tool_calls)]
            for call, (_, new) in zip(message.tool_calls, waiting, strict=True):
                call["id"] = new
        elif message.type == "tool":
            pair = next(pair for pair in waiting if pair[0] == message.tool_call_id)
            waiting.remove(pair)
            message.tool_call_id = pair[1]
    return messages


def replay(log, middleware):
    """The prompt that the model was sent for each of the log's assistant messages."""
    results = {message.tool_call_id: message.content for message in log if message.type == "tool"}
    names = {call["name"] for message in log if message.type == "ai" for call in message.tool_calls}

    def recorded(runtime: ToolRuntime, **arguments):
        return results.get(runtime.tool_call_id, "")

    inputs, replies, waiting = [], [], []
    for message in log:
        if message.type == "human":
            waiting.append(message.model_copy())
        elif message.type == "ai":
            if waiting and replies and replies[-1].tool_calls:
                replies.append(None)  # the agent asks once more, where the log has no reply
            if waiting or not (replies and replies[-1].tool_calls):
                inputs.append(waiting)
            replies.append(message.model_copy(deep=True))
            waiting = []
    model = ScriptedModel(replies=[*replies, None], prompts=[])
    agent = create_agent(
        model,
        [
            StructuredTool(name=name, description=name, args_schema={}, func=recorded)
            for name in sorted(names)
        ],
        system_prompt="\n".join(each.text for each in log if each.type == "system") or None,
        middleware=middleware,
        checkpointer=InMemorySaver(),
    )
    for messages in inputs:
        agent.invoke({"messages": messages}, {"configurable": {"thread_id": "log"}})
    return [prompt for prompt, reply in zip(model.prompts, replies, strict=False) if reply]


def parts(message):
    calls = getattr(message, "tool_calls", [])
    requests = [f"{call['name']} {json.dumps(call['args'], ensure_ascii=False)}" for call in calls]
    return message.text, *requests


def tokens(messages):
    return sum(default_counter().count(part) for message in messages for part in parts(message))


def bill(prompts):
    """A prefix of whole messages that an earlier prompt had is cheaper, if it is long enough."""
    total, seen = 0, {}
    for prompt in prompts:
        node, cached = seen, 0
        for message in prompt:
            key = (message.type, *parts(message))
            cached += tokens([message]) if key in node else 0
            node = node.setdefault(key, {})
        total += tokens(prompt) - (1 - CACHED_PRICE) * cached * (cached >= LEAST_CACHED)
    return total


def values(argument):
    """An argument's leaves. From a long one, its words with a digit, an underscore or an @."""
    if isinstance(argument, dict | list):
        items = argument.values() if isinstance(argument, dict) else argument
        return {value for item in items for value in values(item)}
    if argument is None or isinstance(argument, bool):
        return set()
    if len(text := str(argument)) <= LONG_ARGUMENT:
        return {text} if text.strip() else set()
    words = re.findall(r"\w+(?:[-.@/:]\w+)*", text)
    return {word for word in words if len(word) > 3 and re.search(r"[\d_@]", word)}


def found(wanted, messages):
    """Those that stand in the messages on their own, so that 25 is not found in 250 or 05-25."""
    text = "\n".join(part for message in messages for part in parts(message))

    def stands(value):
        spelled = re.escape(value) + "|" + re.escape(json.dumps(value)[1:-1])
        return re.search(rf"(?<!\w)(?<!\d[-.:])(?:{spelled})(?!\w|[-:]\d|\.0*[1-9])", text, re.A)

    return {value for value in wanted if stands(value)}


def measure(log, prompts):
    totals = Counter(bill=bill(prompts))
    system = [message for message in log if message.type == "system"]
    places = [at for at, message in enumerate(log) if message.type == "ai"]
    for at, prompt in zip(places, prompts, strict=True):
        totals["history"] += tokens(prompt) - tokens(system)
        for call in log[at].tool_calls:
            wanted = values(call["args"])
            # What the system prompt says is never at risk.
            if reused := found(wanted, log[:at]) - found(wanted, system):
                totals["calls"] += 1
                totals["complete"] += found(reused, prompt) == reused
    return totals


def table(logs):
    print(
        "| Memory | Tool calls that had every value they reused | History tokens | Billed | Seconds |"
    )
    print("|---|---|---|---|---|")
    tokens(logs[0])  # loads the tokenizer, which is not to be timed
    buffer = None
    for name, middleware in MIDDLEWARE:
        started = time.perf_counter()
        prompts = [replay(log, middleware()) for log in logs]
        seconds = time.perf_counter() - started
        totals = sum(map(measure, logs, prompts), Counter())
        buffer = buffer or totals
        complete, calls = totals["complete"], totals["calls"]
        print(
            f"| {name} | {complete / calls if calls else 1:.1%} ({complete} of {calls}) "
            f"| {totals['history'] / buffer['history']:.3f} "
            f"| {totals['bill'] / buffer['bill']:.3f} | {seconds:.1f} |",
            flush=True,
        )


if __name__ == "__main__":
    if len(sys.argv) != 2:
        sys.exit(__doc__)
    lines = Path(sys.argv[1]).read_text(encoding="utf-8").split("\n")
    table([read_log(line) for line in lines if line.strip()])
