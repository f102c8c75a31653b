"""The logs that Claude Code and Codex keep of a session."""

import random
from datetime import datetime

import pytest

from memories.errors import FormatError
from memories.formats import find_chats
from tests.formats.reading import (
    SAMPLES,
    as_bytes,
    exchanges,
    json_lines,
    left_out,
    pairs,
    read,
    zipped,
)


def line(kind, uuid, parent, **fields):
    return {"type": kind, "uuid": uuid, "parentUuid": parent, "sessionId": "s", **fields}


def user(uuid, parent, content, **fields):
    return line("user", uuid, parent, message={"role": "user", "content": content}, **fields)


def reply(uuid, parent, block, message_id=None, **fields):
    block = {"type": "text", "text": block} if isinstance(block, str) else block
    message = {"id": message_id or uuid, "role": "assistant", "content": [block]}
    return line("assistant", uuid, parent, message=message, **fields)


def use(name):
    return {"type": "tool_use", "id": name, "name": name, "input": {}}


def result(name):
    return [{"type": "tool_result", "tool_use_id": name, "content": name.upper()}]


START = [user("1", None, "hi", timestamp="2026-03-01T10:00:00.000Z"), reply("2", "1", "hello")]


def session(*lines):
    return json_lines([*START, *lines])


def test_a_session_is_one_conversation_with_its_title_and_times():
    summaries = [{"type": "summary", "summary": name, "leafUuid": name} for name in ("2", "other")]
    records = [{"type": "file-history-snapshot"}, {"type": "queue-operation", "content": "hi"}]
    file = json_lines([*summaries, *records, *START, line("system", "3", "2", content="hook")])
    (found,) = find_chats(as_bytes(file))
    (turn,) = found.read().conversation.turns
    assert (found.title, turn.assistant, turn.at) == ("2", "hello", datetime(2026, 3, 1, 10))
    assert left_out(file) == ["the program's own records (5)"]
    assert (
        read(file + json_lines([{"type": "custom-title", "customTitle": "Mine"}])).title == "Mine"
    )


def test_a_rewind_leaves_its_branch_behind():
    old = [user("3", "2", "old"), reply("4", "3", use("a")), user("5", "4", result("a"))]
    file = session(*old, user("6", "2", "new"), reply("7", "6", "first"), reply("8", "6", "again"))
    assert (pairs(file), exchanges(file)) == ([("hi", "hello"), ("new", "again")], [])
    assert left_out(file) == ["messages on other branches (4)"]


def test_parallel_calls_keep_their_results_in_any_order_of_arrival():
    chance = random.Random(1)
    for _ in range(50):
        lines, unasked, running, asked_last = [], list("abcd"), [], "2"
        while unasked or running:
            if unasked and (not running or chance.random() < 0.6):
                name = unasked.pop(0)
                parent = chance.choice([asked_last, lines[-1]["uuid"]]) if lines else "2"
                lines.append(reply(name, parent, use(name), message_id="together"))
                running.append(asked_last := name)
            else:
                name = running.pop(chance.randrange(len(running)))
                lines.append(user(name * 2, name, result(name)))
        file = session(
            *lines, reply("e", lines[-1]["uuid"], use("e")), user("ee", "e", result("e"))
        )
        assert exchanges(file) == [(name, name.upper(), name in "bcd") for name in "abcde"]
        assert (len(pairs(file)), left_out(file)) == (1, [])


@pytest.mark.parametrize("before", ["2", "not in the file", "5"])
def test_the_turns_before_a_compaction_stand_in_place_of_its_summary(before):
    boundary = line("system", "3", None, subtype="compact_boundary", logicalParentUuid=before)
    after = [boundary, user("4", "3", "Summary", isCompactSummary=True), user("5", "4", "more")]
    assert pairs(session(*after)) == [("hi", "hello"), ("more", None)]
    assert "summaries of earlier messages (1)" in left_out(session(*after))
    assert pairs(json_lines(after)) == [("Summary", None), ("more", None)]


@pytest.mark.parametrize("parent", ["lost", "p"])
def test_a_broken_link_or_one_through_a_progress_record_loses_nothing(parent):
    file = session(line("progress", "p", "1"), user("3", parent, "old"), user("4", parent, "new"))
    assert pairs(file) == [("hi", "hello"), ("new", None)]


def test_a_subagent_is_left_out_unless_the_file_is_its_own():
    side = [user("3", None, "task", isSidechain=True), reply("4", "3", "done", isSidechain=True)]
    assert pairs(session(*side)) == [("hi", "hello")]
    assert left_out(session(*side)) == ["subagents' messages (2)"]
    assert pairs(json_lines(side)) == [("task", "done")]


def test_only_what_the_user_typed_opens_a_turn():
    command = "<command-name>/{}</command-name>\n<command-args>{}</command-args>".format
    queued = {"type": "queued_command", "prompt": "and the docs", "origin": {"kind": "human"}}
    file = session(
        user("3", "2", "Caveat: ...", isMeta=True),
        user("4", "3", command("model", "")),
        user("5", "4", "<local-command-stdout>Set</local-command-stdout>"),
        user("6", "5", "<command-message>review</command-message>" + command("review", "a.py")),
        user("7", "6", "The command's long prompt", isMeta=True),
        reply("8", "7", "Looking."),
        line("attachment", "9", "8", attachment=queued),
        user("10", "9", [{"type": "text", "text": "[Request interrupted by user for tool use]"}]),
        reply("11", "10", "API Error: 500", isApiErrorMessage=True),
        user("12", "11", "<system-reminder>x</system-reminder>\nWhat is a <system-reminder>?"),
    )
    assert pairs(file)[1:] == [
        ("/review a.py", "Looking."),
        ("and the docs", None),
        ("What is a <system-reminder>?", None),
    ]
    assert left_out(file) == [
        "text that the program added (5)",
        "commands that the model did not answer (1)",
        "notices of an interruption (1)",
    ]


def test_a_result_whose_call_was_never_written_answers_no_other():
    file = session(reply("3", "2", use("a")), user("4", "3", result("b")))
    assert exchanges(file) == [("a", None, False)]


@pytest.mark.parametrize("name", ["claude-code-zh.jsonl", "codex-zh.jsonl"])
def test_the_last_line_can_be_cut_at_any_byte(name):
    data = (SAMPLES / name).read_bytes()
    expected = [pairs(data)[0], ("我要去哪里？", None)]
    for end in range(data.rindex(b"\n{") + 2, len(data) - 1):
        assert pairs(data[:end]) == expected
        assert "the last line, which is cut short (1)" in left_out(data[:end])


def test_any_other_broken_line_is_refused():
    for file in (session() + '{"type\n' + session(), '{"role": "user", "content": "a"}\n{"role'):
        with pytest.raises(FormatError, match="JSON is broken"):
            read(file)


def test_sessions_in_one_file_are_apart_unless_one_resumes_the_other():
    other, resumed = user("x", None, "other", sessionId="t"), user("3", "2", "on", sessionId="r")
    for file in (session(other, resumed), [[*START, resumed], [other]]):
        assert (pairs(file), pairs(file, 2)) == ([("hi", "hello"), ("on", None)], [("other", None)])


def test_a_zipped_project_lists_its_sessions_and_an_empty_one_spoils_no_other():
    name = "project/{}0000000-0000-4000-8000-000000000000".format
    files = {
        name(1) + ".jsonl": "",
        name(2) + ".jsonl": session() + '{"type": "us',
        name(2) + "/subagents/agent-a1.jsonl": session(),
        "project/memory/MEMORY.md": "notes",
    }
    empty, whole = find_chats(zipped(files))
    assert whole.read().conversation.turns[0].user == "hi"
    with pytest.raises(FormatError, match="is empty"):
        empty.read()


def test_the_command_lines_streamed_output_has_no_parents():
    lines = [
        {key: each[key] for key in ("type", "message")} | {"session_id": "s"} for each in START
    ]
    assert pairs(json_lines([{"type": "system", "subtype": "init"}, *lines])) == [("hi", "hello")]


def rollout(session_id, *said):
    lines = [{"type": "session_meta", "payload": {"id": session_id, "instructions": "Be brief."}}]
    for words in said:
        if isinstance(words, dict):
            lines.append({"type": "event_msg", "payload": words})
        else:
            content = [{"type": "input_text", "text": words}]
            lines.append({"type": "response_item", "payload": {"role": "user", "content": content}})
    return json_lines(lines)


def test_codex_leaves_out_its_context_its_events_and_what_was_undone():
    echo = {"type": "user_message", "message": "a"}
    undo = {"type": "thread_rolled_back", "num_turns": 2}
    file = rollout("s", "# AGENTS.md instructions for /p", "a", echo, "b", "c", undo, "d")
    assert (read(file).system, pairs(file)) == ("Be brief.", [("a", None), ("d", None)])
    assert left_out(file) == [
        "text that the program added (1)",
        "the program's own records (1)",
        "turns that were undone (2)",
    ]


def test_codex_sessions_in_one_file_are_apart():
    file = rollout("s", "a") + rollout("s", "b") + rollout("fork") + rollout("s", "c")
    assert (pairs(file), pairs(file, 2)) == ([("a", None), ("b", None)], [("c", None)])
