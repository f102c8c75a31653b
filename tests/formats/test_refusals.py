"""Bad input gets a message with its cause and place, and never a crash or a long wait."""

import json
import random
import zipfile
from contextlib import suppress

import pytest

from memories import limits
from memories.conversation import Conversation, Turn
from memories.errors import FormatError, LimitError, PlaygroundError
from memories.formats import find_chats, json_yaml, messages, scenario
from tests.formats.reading import SAMPLES, read, zipped

TURN = "turns:\n- user: hi\n"
MISTAKES = {
    "is empty": " \n",
    "not a text file": b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR",
    "not a text file.*UTF-8": b"%PDF-1.7\n",
    "HTML.*conversations.json": "<!DOCTYPE html><p>hi",
    "Excel.*CSV": zipped({"[Content_Types].xml": ""}),
    "ZIP holds no": zipped({"cat.png": b"\0"}),
    "ZIP cannot be opened": zipped({"chat.txt": "hi"})[:-10],
    "unusual compression": zipped({"chat.txt": "hi"}, zipfile.ZIP_BZIP2),
    "JSON is broken at line 2, column 10": '[{"role": "user",\n"content"}]',
    "number that is too large": '{"turns": 1e99999999999999999999}',
    "found: name, age": {"name": "Ann", "age": 3},
    "Message 2: “narrator”": [{"role": "user", "content": "a"}, {"role": "narrator"}],
    "Message 2 has no role": [{"role": "user", "content": "a"}, {"content": "b"}],
    "YAML is broken at line 3.*quotes": TURN + "- user: Note: this",
    "Line 3.*tab": TURN + "\tassistant: hello",
    "Line 3.*control character": "turns:\n- user: 你好你好你好\n- user: \x1b\n\n\n",
    "Line 3.*after #": "turns:\n- user: 你好😀\n- user: my order is #48213",
    "Line 3: “user” is given twice": TURN + "  user: again",
    "Turn 1.*“asistant”.*“assistant”": TURN + "  asistant: hello",
    "Line 3.*plain colon": TURN + "- user：你好",
    "Line 1.*plain space": "title:\xa0Mine\n" + TURN,
    "Turn 2 has no “user”": TURN + "- assistant: hello",
    "Turn 2: expected text": TURN + "- user: {port: 80}",
    "Turn 1: “soon” is not a date": TURN + "  at: soon",
    "Fact 1 needs": TURN + "facts:\n- question: What?",
    "Fact 1, turn.*1 to 1.*“7”": TURN + "facts:\n- {question: What, answer: hi, turn: 7}",
    "newer Memory Playground": f"version: {scenario.VERSION + 1}\n" + TURN,
    "columns name, age": "name,age\nAnn,3",
    "Line 2 has more cells": "role,content\nuser,hello, there",
    "Line 3: “narrator”": "role,content\nuser,a\nnarrator,b",
    "Line 2: a quote": 'role,content\nuser,"never closed',
    "Line 2.*either way round": "date,user,assistant\n01/02/2026,a,b",
    "Line 3: “Cy” is a third speaker": "Ann: a\nBob: b\nCy: c\nmore\n" * 2,
    "columns assistant": "assistant\nHello.\nGoodbye.",
    "columns id, Assistant": "id\tAssistant\n1\tHello.\n2",
    "ZIPs within ZIPs": zipped({"a.zip": zipped({"b.zip": zipped({"chat.txt": "hi"})})}),
    "only lists download links": {"files": [{"url": "https://example.com/conversations.zip"}]},
    "no user message could be read.*not text": [{"role": "user", "content": [{"type": "file"}]}],
}


@pytest.mark.parametrize("message", MISTAKES)
def test_a_mistake_is_named_with_its_place(message):
    with pytest.raises(FormatError, match=message):
        read(MISTAKES[message])


@pytest.mark.parametrize("number", [0, 2])
def test_a_chat_number_outside_the_file_is_refused(number):
    with pytest.raises(FormatError, match=f"no chat {number}.*1 conversation"):
        read(TURN, number)


def conversation_files(texts):
    conversation = Conversation()  # its turns are set past the limit that it would enforce itself
    vars(conversation)["turns"] = tuple(Turn(text, "ok") for text in texts)
    return {
        "scenario": lambda: scenario.write(conversation),
        "messages": lambda: messages.write(conversation),
        "table": lambda: "user,assistant\n" + "".join(f"{text},ok\n" for text in texts),
        "transcript": lambda: "".join(f"User: {text}\nAI: ok\n" for text in texts),
    }


every_kind = pytest.mark.parametrize("kind", ["scenario", "messages", "table", "transcript"])


@every_kind
def test_ten_thousand_turns_are_read(kind):
    texts = [f"message {number}" for number in range(10_000)]
    assert [turn.user for turn in read(conversation_files(texts)[kind]()).turns] == texts


@every_kind
def test_too_many_turns_are_refused(kind):
    with pytest.raises(LimitError, match="Number of turns"):
        read(conversation_files(["hi"] * (limits.TURNS + 1))[kind]())


@every_kind
def test_a_message_can_reach_its_limit_and_not_pass_it(kind):
    longest = "x" * limits.MESSAGE_CHARACTERS
    assert read(conversation_files([longest])[kind]()).turns[0].user == longest
    with pytest.raises(LimitError, match=r"(Turn|Message|Line) \d, characters"):
        read(conversation_files([longest + "x"])[kind]())


@pytest.mark.parametrize("depth", [limits.NESTING, 200_000])
@pytest.mark.parametrize(
    "shape", ['{"turns": ["hi"], "x": %s}', TURN + "x: %s"], ids=["json", "yaml"]
)
def test_deep_nesting_is_refused(shape, depth):
    assert read(shape % ("[" * (limits.NESTING - 1) + "]" * (limits.NESTING - 1))).turns
    with pytest.raises(LimitError, match="nest"):
        read(shape % ("[" * depth + "]" * depth))


def test_aliases_that_multiply_are_refused():
    levels = "".join(f"k{n + 1}: &a{n + 1} [{f'*a{n}, ' * 9}]\n" for n in range(20))
    with pytest.raises(LimitError, match="aliases"):
        read(TURN + "k0: &a0 laugh\n" + levels)


def test_a_zip_that_unpacks_too_large_is_refused():
    with pytest.raises(LimitError, match="unpacked"):
        find_chats(zipped({"a.txt": "a" * 600, "b.txt": "b" * 600}), max_unpacked=1000)


def test_zips_inside_a_zip_share_its_limit():
    inner = zipped({"chat.txt": "a" * 2000})
    with pytest.raises(LimitError, match="unpacked"):
        find_chats(zipped({"a.zip": inner, "b.zip": inner}), max_unpacked=3000)


def test_a_zip_that_lies_about_its_size_is_refused():
    honest = zipped({"chat.txt": "a" * 1_000_000})
    lying = honest.replace((1_000_000).to_bytes(4, "little"), (10).to_bytes(4, "little"))
    with pytest.raises(FormatError, match="ZIP cannot be opened"):
        find_chats(lying, max_unpacked=1000)


@pytest.mark.parametrize(
    ("limit", "content"),
    [
        ("FILE_BYTES", "hello"),
        ("ARCHIVED_FILES", zipped({f"{name}.txt": "hi" for name in "abc"})),
        ("TOOL_CALLS", TURN + "  tools: [{name: a}, {name: b}, {name: c}]"),
        ("LANES", TURN + "lanes: [none, buffer, window]"),
        ("FACTS", TURN + "facts:\n" + "- {question: a, answer: b}\n" * 3),
        ("LINES", "a\nb\nc\n"),
        ("CONVERSATIONS", [{"turns": ["hi"]}] * 3),
        ("YAML_VALUES", TURN),
    ],
    ids=lambda value: value if isinstance(value, str) and value.isupper() else "",
)
def test_each_other_limit_refuses(limit, content, monkeypatch):
    monkeypatch.setattr(limits, limit, 2)
    with pytest.raises(LimitError, match="over the limit of 2"):
        read(content)


def read_or_refuse(content):
    conversation = None
    with suppress(PlaygroundError):
        conversation = read(content)
    if conversation:  # whatever was accepted can be exported and opened again
        assert read(scenario.write(conversation)) == conversation


@pytest.mark.parametrize(
    "unit", [" ", "\n ", "1", "1/", "a: ", '"', ",", "- ", "`", "```\n", "//\n", "\u0301\u0316"]
)
def test_a_long_repetition_is_dealt_with(unit):
    """Anything quadratic would never get to the end of these."""
    for before in (
        "",
        "[",
        "User: ",
        "turns:\n- ",
        "role,content\n",
        "role,content\nuser,",
        TURN + "  at: ",
    ):
        read_or_refuse(before + unit * (150_000 // len(unit)) + "x")


@pytest.mark.parametrize(
    "unit",
    [
        "<antThinking>",
        "x [THINK]",
        "\ue200cite",
        "\ue200entity\ue202",
        "【1†",
        "<",
        "*",
        "Ab\n",
        "1 ",
    ],
)
def test_a_long_repetition_of_marks_is_dealt_with(unit):
    for before in ("User: a\nAI: x", "## User\na\n## AI\n", "1/2/26, 7:00 - Ann: ", "[1/2/26 "):
        read_or_refuse(before + unit * (150_000 // len(unit)) + "x")


SPLINTERS = [
    *(bytes([byte]) for byte in b"\0\xff\n\t\"'[]{}:,#?-|"),
    b"&a ",
    b"*a",
    b"!x ",
    b"9" * 30,
]
ODD_VALUES = [None, True, -1, 1e300, "", "x", "\ud83d", "0001-01-01T00:00+23:59", [], [[]], [1], {}]
ODD_VALUES += [{"text": {}}, [{"type": "tool_use", "input": 1}], [{"type": "tool_result"}]]


def damaged(data, chance):
    for _ in range(chance.randint(1, 3)):
        at = chance.randrange(len(data) + 1)
        data = (
            data[:at] + chance.choice([b"", *SPLINTERS]) + data[at + chance.choice([0, 1, 1, 9]) :]
        )
    return data


def json_lines(source):
    return [json.loads(line) for line in source.splitlines()]


def with_an_odd_value(value, chance):
    if not (value and isinstance(value, dict | list)) or chance.random() < 0.15:
        return chance.choice(ODD_VALUES)
    copy = value.copy()
    key = chance.choice(list(value) if isinstance(value, dict) else range(len(value)))
    copy[key] = with_an_odd_value(value[key], chance)
    return copy


@pytest.mark.parametrize("path", sorted(SAMPLES.iterdir()), ids=lambda path: path.name)
def test_a_damaged_file_is_read_or_refused(path):
    chance, data = random.Random(path.name), path.read_bytes()
    parse = {".json": json.loads, ".jsonl": json_lines, ".yaml": json_yaml.yaml_document}.get(
        path.suffix
    )
    for _ in range(150):
        read_or_refuse(damaged(data, chance))
        read_or_refuse(damaged(zipped({path.name: data}), chance))
        if parse:
            read_or_refuse(json.dumps(with_an_odd_value(parse(data.decode()), chance)))
