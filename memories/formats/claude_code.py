"""Claude Code's session files: Anthropic messages, a line each, in a tree among other records."""

import re
from collections import defaultdict
from typing import Any

from memories.formats import values
from memories.formats.content import add_content
from memories.formats.message_tree import branch
from memories.formats.parsed_chat import Pairer
from memories.phrases import Phrase, say

Line = dict[str, Any]

FORMAT = say("a Claude Code session")

# Claude Code sends these in the user's name.
_ADDED = re.compile(
    r"\A(?:\s*<(system-reminder|ide_\w+|local-command-\w+|bash-(?:input|stdout|stderr)"
    r"|task-notification|user-prompt-submit-hook)>.*?</\1>)+",
    re.DOTALL,
)
_INTERRUPTION = re.compile(r"\[Request interrupted by user[^\]]*\]")
_COMMAND = re.compile(r"\s*<command-(?:name|message)>")


def is_line(value: object) -> bool:
    if not isinstance(value, dict):
        return False
    if value.get("type") in ("user", "assistant"):
        ids = ("parentUuid", "sessionId", "session_id", "uuid")
        return isinstance(value.get("message"), dict) and any(key in value for key in ids)
    return "leafUuid" in value or value.get("type") in ("file-history-snapshot", "queue-operation")


def sessions(lines: list[Line]) -> list[list[Line]]:
    """By session id. A resumed session can go on under a new id, and stays the same one."""
    session_of: dict[object, str] = {}  # for each line's uuid
    continues: dict[str, str] = {}
    for line in lines:
        if line.get("uuid"):
            own, parent = _session_id(line), line.get("parentuuid") or line.get("logicalparentuuid")
            first = continues.setdefault(own, session_of.get(str(parent), own))
            session_of[str(line["uuid"])] = first
    found = defaultdict(list)
    current = next(iter(continues.values()), "")
    for line in lines:
        current = continues.get(_session_id(line), current)
        found[session_of.get(str(line.get("leafuuid")), current)].append(line)
    return list(found.values())


def _session_id(line: Line) -> str:
    return str(line.get("sessionid") or line.get("session_id"))


def title(lines: list[Line]) -> str:
    """A summary can be about another session, so it counts only if its leaf is here."""
    ids = {str(line.get("uuid")) for line in lines}
    own = [line for line in lines if "leafuuid" not in line or str(line["leafuuid"]) in ids]
    keys = ("customtitle", "aititle", "summary")
    return str(next((line[key] for key in keys for line in reversed(own) if line.get(key)), ""))


def add_session(pairer: Pairer, lines: list[Line]) -> None:
    lines = [_as_message(line, number) for number, line in enumerate(lines, 1)]
    # A subagent's own file holds nothing else, and is then the conversation.
    if main := [line for line in lines if _is_message(line) and not _is_subagent(line)]:
        pairer.skip(say("subagents' messages"), sum(map(_is_message, lines)) - len(main))
        tree = [line for line in lines if not _is_subagent(line)]
    else:
        tree = lines
    pairer.skip(say("the program's own records"), sum(not _is_message(line) for line in lines))
    live = _live(tree)
    pairer.skip(say("messages on other branches"), sum(map(_is_message, tree)) - len(live))
    _add_messages(pairer, _joined(_spoken(pairer, live)))


def _is_message(line: Line) -> bool:
    return "blocks" in line


def _is_subagent(line: Line) -> bool:
    return bool(line.get("issidechain") or line.get("parent_tool_use_id"))


def _as_message(line: Line, number: int) -> Line:
    """Gives a message its content as a list of `blocks`, and a `place` for errors."""
    place = say("Message {number}", number=number)
    line = {key: value for key, value in line.items() if key != "blocks"}
    queued = line.get("attachment")
    if isinstance(queued, dict) and queued.get("type") == "queued_command":
        # It was typed while the model was working, unless another agent sent it.
        sender = values.mapping(queued.get("origin") or {}, place).get("kind", "human")
        message = {"content": queued.get("prompt")}
        line |= {"type": "user", "message": message, "ismeta": sender != "human"}
    if line.get("type") not in ("user", "assistant"):
        return line
    message = values.mapping(line.get("message"), place)
    content = message.get("content")
    blocks = [
        block if isinstance(block, dict) else {"type": "text", "text": block}
        for block in (content if isinstance(content, list) else [content])
    ]
    return line | {"message": message, "blocks": blocks, "place": place}


def _live(lines: list[Line]) -> list[Line]:
    """The branch that ends in the last message, with the side shoots that parallel calls make:
    each call is a line of its own, and each result hangs off its call's line."""
    by_id, parents = _tree(lines)
    messages = {key: line for key, line in by_id.items() if _is_message(line)}
    on_branch = set(branch(parents, next(reversed(messages), ""))) & messages.keys()
    replies = {_reply_id(messages[key]) for key in on_branch} - {None}
    on_branch |= {key for key, line in messages.items() if _reply_id(line) in replies}
    blocks = [block for key in on_branch for block in messages[key]["blocks"]]
    answered = {str(block.get("tool_use_id")) for block in blocks}
    waiting = {str(block["id"]) for block in blocks if block.get("id")} - answered
    return [
        line
        for key, line in messages.items()
        if key in on_branch
        or all(str(block.get("tool_use_id")) in waiting for block in line["blocks"])
    ]


def _tree(lines: list[Line]) -> tuple[dict[str, Line], dict[str, object]]:
    """Each line and its parent, by id. Where a link is broken, the message before is the parent."""
    by_id: dict[str, Line] = {}
    for number, line in enumerate(lines):
        if line.get("type") != "progress":  # a link through one of these can skip messages
            by_id.setdefault(str(line.get("uuid") or f"line {number}"), line)
    parents: dict[str, object] = {}
    repaired: dict[str, str | None] = {}  # so that two lines with one lost parent stay siblings
    previous = None
    for key, line in by_id.items():
        parent = line.get("parentuuid", previous)
        if line.get("subtype") == "compact_boundary":  # a new root, which names what it follows
            before = str(line.get("logicalparentuuid"))
            parent = before if before in parents else previous
        elif parent and str(parent) not in by_id:
            parent = repaired.setdefault(str(parent), previous)
        parents[key] = parent
        if _is_message(line):
            previous = key
    return by_id, parents


def _reply_id(line: Line) -> str | None:
    reply_id = line["type"] == "assistant" and line["message"].get("id")
    return str(reply_id) if reply_id else None


def _spoken(pairer: Pairer, lines: list[Line]) -> list[Line]:
    """Without the messages that neither the user nor the model wrote."""
    spoken: list[Line] = []
    for line in lines:
        if line.get("iscompactsummary") and spoken:  # with nothing before, it is all there is
            pairer.skip(say("summaries of earlier messages"))
        elif (
            line.get("ismeta")
            or line.get("isapierrormessage")
            or line["message"].get("model") == "<synthetic>"
        ):
            pairer.skip(say("text that the program added"))
        else:
            spoken.append(line)
    return spoken


def _joined(lines: list[Line]) -> list[Line]:
    """One reply is written as a line for each block, and results can come between them."""
    joined = []
    replies: dict[str, Line] = {}
    for line in lines:
        if (reply_id := _reply_id(line)) in replies:
            replies[reply_id]["blocks"] += line["blocks"]
            continue
        joined.append(line)
        if reply_id:
            replies[reply_id] = line
        elif not any("tool_use_id" in block for block in line["blocks"]):
            replies.clear()
    return joined


def _add_messages(pairer: Pairer, lines: list[Line]) -> None:
    calls = set()
    for line, following in zip(lines, [*lines[1:], None], strict=False):
        blocks = []
        answered = following is not None and following["type"] == "assistant"
        for block in line["blocks"]:
            calls.add(str(block.get("id")))
            if "tool_use_id" in block and str(block["tool_use_id"]) not in calls:
                pairer.skip(say("tool results with no call"))
            elif line["type"] != "user" or block.get("type") != "text":
                blocks.append(block)
            elif typed := _typed(pairer, block.get("text"), answered, line["place"]):
                blocks.append(typed)
        if blocks:
            add_content(pairer, line["type"], blocks, line["place"], line.get("timestamp"))


def _typed(pairer: Pairer, words: object, answered: bool, place: Phrase) -> str:
    """What the user typed, out of the text that was sent for it."""
    text = words if isinstance(words, str) else values.text(words, place)
    if added := _ADDED.match(text):
        pairer.skip(say("text that the program added"))
        text = text[added.end() :]
    elif not text.strip():
        pairer.skip(say("empty messages"))
    if _INTERRUPTION.fullmatch(text.strip()):
        pairer.skip(say("notices of an interruption"))
        return ""
    if not _COMMAND.match(text):
        return text.strip()
    if not answered:
        pairer.skip(say("commands that the model did not answer"))
        return ""
    return f"/{_within(text, 'command-name').lstrip('/')} {_within(text, 'command-args')}".strip()


def _within(text: str, tag: str) -> str:
    return text.partition(f"<{tag}>")[2].partition(f"</{tag}>")[0].strip()
