"""What is sent to and received from Anthropic's, Gemini's and OpenAI's Responses APIs."""

import json
import random

import pytest
from langchain_core.messages import AIMessage, HumanMessage, ToolMessage, messages_to_dict
from openai.types.responses import ResponseInputItem
from pydantic import TypeAdapter
from pydantic.alias_generators import to_camel

from memories.conversation import Conversation, ToolCall, Turn
from memories.errors import FormatError
from memories.formats import find_chats, messages, read_chat, scenario
from tests.formats.reading import SAMPLES, as_bytes, exchanges, json_lines, left_out, pairs, read


def user(content):
    return {"role": "user", "content": content}


def assistant(content):
    return {"role": "assistant", "content": content}


def text(words, kind="text"):
    return {"type": kind, "text": words}


def use(name, kind="tool_use"):
    return {"type": kind, "id": f"id-{name}", "name": name, "input": {}}


def result(name, content, kind="tool_result", **fields):
    return {"type": kind, "tool_use_id": f"id-{name}", "content": content, **fields}


def call_item(name):
    return {"type": "function_call", "call_id": name, "name": name, "arguments": "{}"}


def output_item(name, output):
    return {"type": "function_call_output", "call_id": name, "output": output}


def content(role, *parts):
    return {"role": role, "parts": [{"text": p} if isinstance(p, str) else p for p in parts]}


IMAGE = {"type": "image", "source": {"type": "base64", "media_type": "image/png", "data": "AAAA"}}


@pytest.mark.parametrize(
    ("sample", "name"),
    [
        ("anthropic.json", "Anthropic messages"),
        ("responses.json", "OpenAI Responses items"),
        ("gemini.json", "Gemini contents"),
        ("claude-code.jsonl", "a Claude Code session"),
        ("codex.jsonl", "a Codex session"),
        ("openai.json", "OpenAI messages"),
    ],
)
def test_a_sample_is_named_and_keeps_its_tool_exchange(sample, name):
    chat = read_chat((SAMPLES / sample).read_bytes())
    (call,) = chat.conversation.turns[0].tools
    assert (chat.format, call.request) == (name, 'weather {"city": "Lisbon"}')
    assert "Light rain" in call.result


@pytest.mark.parametrize("system", ["Be\nbrief.", [text("Be"), text("brief.")]])
def test_anthropic_system_is_text_or_blocks(system):
    assert read({"system": system, "messages": [user("hi")]}).system == "Be\nbrief."


def test_anthropic_results_open_a_turn_only_with_text_beside_them():
    file = [
        user("hi"),
        assistant([{"type": "redacted_thinking", "data": "x"}, use("a"), use("b")]),
        user([result("b", [text("two"), IMAGE]), result("a", "broken", is_error=True)]),
        assistant([use("c")]),
        user([result("c", "three"), text("stop"), IMAGE]),
    ]
    first, second = read(file).turns
    assert (len(first.tools), second.user, len(second.images)) == (3, "stop", 1)
    assert exchanges(file) == [("a", "broken", False), ("b", "two", True), ("c", "three", False)]
    assert left_out(file) == [
        "the model's thoughts (1)",
        "images and files in tool results (1)",
        "the error flag of tool results, whose text is kept (1)",
    ]


def test_anthropic_documents_are_read_if_they_are_text():
    sources = [
        {"type": "text", "media_type": "text/plain", "data": "plain"},
        {"type": "content", "content": [text("blocks")]},
        {"type": "base64", "media_type": "application/pdf", "data": "AAAA"},
    ]
    found = {"type": "search_result", "source": "kb", "title": "T", "content": [text("found")]}
    file = [user([*({"type": "document", "source": source} for source in sources), found])]
    assert pairs(file) == [("plain\nblocks\nfound", None)]
    assert left_out(file) == ["attached files (1)"]


def test_anthropic_server_tools_answer_within_the_reply():
    hit = {"type": "web_search_result", "title": "Oslo", "encrypted_content": "AAAA"}
    blocks = [use("web_search", "server_tool_use")]
    blocks += [result("web_search", [hit], "web_search_tool_result"), use("mcp", "mcp_tool_use")]
    blocks += [result("mcp", [text("snow")], "mcp_tool_result"), text("Cold.")]
    file = [user("hi"), assistant(blocks)]
    kept = '[{"type": "web_search_result", "title": "Oslo"}]'
    assert exchanges(file) == [("web_search", kept, False), ("mcp", "snow", False)]
    assert pairs(file) == [("hi", "Cold.")]


def test_a_result_that_is_data_stays_json():
    rows = [{"type": "file", "encrypted_name": "a"}]
    file = [user("hi"), assistant([use("a")]), user([result("a", rows)])]
    assert exchanges(file) == [("a", json.dumps(rows), False)]


CALLS = {
    "anthropic": ({"messages": [user("hi")]}, {"type": "message", **assistant([text("yes")])}),
    "chat": ({"messages": [user("hi")]}, {"choices": [{"message": assistant("yes")}]}),
    "gemini": ({"contents": "hi"}, {"candidates": [{"content": content("model", "yes")}]}),
    "responses": (
        {"model": "m", "input": "hi", "user": "ann"},
        {"object": "response", "conversation": None, "output": [assistant("yes")]},
    ),
}


@pytest.mark.parametrize("api", CALLS)
def test_a_response_follows_its_request_however_they_are_logged(api):
    request, response = CALLS[api]
    for entries in (
        [request, response],
        [{"request": request, "response": response}],
        [{"custom_id": "1", "body": request, "response": {"body": response}}],
        [request | {"response": response}],
        [request | response],
    ):
        assert pairs(json_lines(entries)) == [("hi", "yes")]
        for many in (entries * 3, json_lines(entries * 3)):
            assert (len(find_chats(as_bytes(many))), pairs(many, 3)) == (3, [("hi", "yes")])
    assert pairs({"custom_id": "1", "params": request}) == [("hi", None)]


def test_a_response_that_is_already_among_the_messages_is_read_once():
    reply = assistant([text("yes")])
    log = {"messages": [user("hi"), reply], "response": reply | {"type": "message"}}
    assert pairs(log) == [("hi", "yes")]


def test_responses_items_are_read_as_written_and_as_the_sdk_dumps_them():
    done = {"id": "i", "status": "completed"}
    items = [
        user([text("hi", "input_text"), {"type": "input_image", "detail": "low", "file_id": "f"}]),
        {"type": "reasoning", "id": "r", "summary": []},
        {"type": "web_search_call", "action": {"type": "search", "query": "Oslo"}, **done},
        call_item("a"),
        {"type": "custom_tool_call", "call_id": "b", "name": "b", "input": "ls -l"},
        assistant("Wait."),
        {"type": "custom_tool_call_output", "call_id": "b", "output": "two"},
        output_item("a", [text("one", "input_text")]),
        {"type": "mcp_call", "name": "c", "arguments": "{}", "server_label": "s", "output": "3"}
        | done,
        {"type": "image_generation_call", "result": "AAAA", **done},
        {"type": "item_reference", "id": "x"},
    ]
    adapter = TypeAdapter(list[ResponseInputItem])
    dumped = adapter.dump_python(adapter.validate_python(items))
    for file in (items, dumped, json_lines(items), {"input": items}, {"items": items}, [items] * 2):
        assert exchanges(file) == [
            ("web_search", None, False),
            ("a", "one", False),
            ("b", "two", True),
            ("c", "3", False),
            ("image_generation", None, False),
        ]
        (turn,) = read(file).turns
        assert (turn.tools[2].arguments, len(turn.images)) == ('{"input": "ls -l"}', 1)
        assert left_out(file)[-1] == "items of the type “item_reference” (1)"


@pytest.mark.parametrize("step", [1, -1])
@pytest.mark.parametrize(
    "items",
    [
        [user("a"), assistant("b"), user("c"), assistant("d")],
        [user("a"), call_item("x"), output_item("x", "1"), assistant("b"), user("c")],
    ],
)
def test_a_list_page_is_read_oldest_first_whichever_way_it_runs(items, step):
    page = {"object": "list", "data": items[::step]}
    assert ([asked for asked, _ in pairs(page)], left_out(page)) == (["a", "c"], [])


def test_a_list_page_that_could_run_either_way_says_so():
    page = {"object": "list", "data": [user("c"), assistant("b"), user("a")], "has_more": True}
    assert pairs(page) == [("a", "b"), ("c", None)]
    order, pages = left_out(page)
    assert ("newest first" in order, pages) == (True, "the list's other pages (1)")


def test_a_request_that_continues_a_stored_response_says_so():
    request = {"model": "m", "input": "hi", "previous_response_id": "resp_1"}
    assert left_out(request) == ["earlier responses, which the file only names"]


def test_an_instruction_with_an_input_is_not_taken_for_a_request():
    with pytest.raises(FormatError, match="found: instruction"):
        read({"instruction": "Translate", "input": "hi", "output": "你好", "model": "m"})


@pytest.mark.parametrize("style", ["rest", "sdk"])
def test_gemini_parts_are_read_in_either_spelling(style):
    def part(key, **fields):
        if style == "sdk":
            return dict.fromkeys(["text", "thought", "function_call"]) | {key: fields}
        return {to_camel(key): {to_camel(name): value for name, value in fields.items()}}

    picture = part("inline_data", mime_type="image/png", data="AAAA")
    contents = [
        {"parts": [{"text": "hi"}, picture, part("file_data", mime_type="application/pdf")]},
        content("model", part("function_call", name="a"), part("function_call", name="b")),
        content("function", *(part("function_response", name=n, response={n: 1}) for n in "ba")),
        content(
            "model",
            part("executable_code", language="PYTHON", code="print(2)"),
            part("code_execution_result", outcome="OUTCOME_OK", output="2"),
            "Done.",
        ),
    ]
    file = {"contents": contents, "config": {"system_instruction": "Be brief."}}
    assert exchanges(file) == [
        ("a", '{"a": 1}', False),
        ("b", '{"b": 1}', True),
        ("code_execution", "2", False),
    ]
    (turn,) = read(file).turns
    assert (read(file).system, turn.assistant, len(turn.images)) == ("Be brief.", "Done.", 1)
    assert left_out(file) == ["parts that are not text (1)"]


def test_only_the_first_candidate_is_read():
    file = {"contents": "hi", "candidates": [{"content": content("model", w)} for w in "ab"]}
    assert (pairs(file), left_out(file)) == ([("hi", "a")], ["the other candidate replies"])


def test_langchain_and_sharegpt_show_which_calls_were_made_together():
    langchain, sharegpt = [HumanMessage("hi")], [{"from": "human", "value": "hi"}]
    for names in ("ab", "c"):
        calls = [{"name": name, "args": {}, "id": f"id-{name}"} for name in names]
        langchain.append(AIMessage([use(name) for name in names], tool_calls=calls))
        langchain += [ToolMessage(name, tool_call_id=f"id-{name}") for name in names]
        sharegpt.append({"from": "function_call", "value": json.dumps(calls)})
        sharegpt += [{"from": "observation", "value": name} for name in names]
    for file in (messages_to_dict(langchain), sharegpt):
        assert exchanges(file) == [("a", "a", False), ("b", "b", True), ("c", "c", False)]


@pytest.mark.parametrize("write", [messages.write, scenario.write])
def test_an_export_keeps_which_calls_were_made_together(write):
    chance = random.Random(1)
    for _ in range(30):
        made = [
            (f"t{at}", chance.choice([None, f"r{at}"]), at > 0 and chance.random() < 0.5)
            for at in range(chance.randint(1, 8))
        ]
        calls = tuple(ToolCall(name, "{}", answer, parallel) for name, answer, parallel in made)
        assert exchanges(write(Conversation((Turn("hi", "ok", tools=calls),) * 2))) == made * 2
