"""The quirks of what ChatGPT, Claude, OpenAI, LangChain and ShareGPT write."""

import json

import pytest
from langchain_core.load import dumpd
from langchain_core.messages import AIMessage, HumanMessage, ToolMessage, messages_to_dict

from memories.conversation import ToolCall
from memories.errors import FormatError
from memories.formats import find_chats
from tests.formats.reading import as_bytes, left_out, pairs, read, zipped


def node(role, *parts, kind="text", **fields):
    return {"author": {"role": role}, "content": {"content_type": kind, "parts": parts}, **fields}


def chatgpt(*messages, title="A chat"):
    mapping = {"0": {"parent": None, "message": None}}
    for number, message in enumerate(messages, 1):
        mapping[str(number)] = {"parent": str(number - 1), "message": message}
    return {"title": title, "mapping": mapping, "current_node": str(len(messages))}


def claude(*messages):
    return [{"name": "A chat", "chat_messages": messages}]


def user(content):
    return {"role": "user", "content": content}


def assistant(content=None, **fields):
    return {"role": "assistant", "content": content, **fields}


def call(call_id, city):
    return {"id": call_id, "function": {"name": "weather", "arguments": json.dumps({"city": city})}}


def result(call_id, content):
    return {"role": "tool", "tool_call_id": call_id, "content": content}


def weather(city, answer):
    return ToolCall.of("weather", {"city": city}, answer)


@pytest.mark.parametrize(("current", "reply"), [("2", "old"), (None, "new"), ("gone", "new")])
def test_chatgpt_follows_the_current_branch_or_else_the_newest(current, reply):
    chat = chatgpt(node("user", "hi"), node("assistant", "old", create_time=1))
    chat["mapping"]["retry"] = {"parent": "1", "message": node("assistant", "new", create_time=2)}
    chat["current_node"] = current
    assert pairs([chat]) == [("hi", reply)]
    assert left_out([chat]) == ["messages on other branches (1)"]


@pytest.mark.parametrize("role", ["user", "assistant", "system", "tool"])
def test_chatgpt_leaves_out_the_private_profile_under_any_role(role):
    chat = chatgpt(node("user", "hi"), node(role, "PRIVATE", kind="user_editable_context"))
    assert "PRIVATE" not in repr(read([chat]))


def test_chatgpt_leaves_out_what_its_page_does_not_show_and_says_so():
    chat = chatgpt(
        node("user", "hidden", metadata={"is_visually_hidden_from_conversation": True}),
        node("user", "hi"),
        node("assistant", "hmm", kind="thoughts"),
        node("assistant", "Thought for 2s", kind="reasoning_recap"),
        node("assistant", ""),
        node("assistant", "hello"),
    )
    assert pairs([chat]) == [("hi", "hello")]
    told = ["hidden messages (1)", "the model's thoughts (2)", "empty messages (1)"]
    assert left_out([chat]) == told


def test_chatgpt_parts_mix_text_images_and_voice():
    voice = {"content_type": "audio_transcription", "text": "spoken"}
    others = [{"content_type": "image_asset_pointer"}, {"content_type": "audio_asset_pointer"}]
    (turn,) = read([chatgpt(node("user", "typed", voice, *others, kind="multimodal_text"))]).turns
    assert (turn.user, len(turn.images)) == ("typed\nspoken", 1)


def test_chatgpt_tool_use_is_a_tool_exchange():
    asking = node("assistant", '{"city": "Oslo"}', recipient="weather")
    chat = chatgpt(node("user", "hi"), asking, node("tool", "snow"), node("assistant", "Cold."))
    (turn,) = read([chat]).turns
    assert (turn.tools, turn.assistant) == ((weather("Oslo", "snow"),), "Cold.")


def test_chatgpt_messages_in_a_loop_are_refused():
    chat = chatgpt(node("user", "hi"), node("assistant", "hello"))
    chat["mapping"]["1"]["parent"] = "2"
    with pytest.raises(FormatError, match="loop"):
        read([chat])


def test_a_zip_of_numbered_files_lists_every_chat_in_order():
    files = {
        "conversations-001.json": [chatgpt(node("user", "b"), title="B")],
        "conversations-000.json": [chatgpt(node("user", "a"), title="A")],
        "user.json": {"email": "ann@example.com"},
        "__MACOSX/._conversations-000.json": b"\0\5",
    }
    assert [found.title for found in find_chats(zipped(files))] == ["A", "B"]
    assert pairs(zipped(files), 2) == [("b", None)]


def test_a_chat_with_nothing_to_replay_spoils_no_other():
    first, second = find_chats(as_bytes([chatgpt(), chatgpt(node("user", "hi"))]))
    with pytest.raises(FormatError, match="nothing to replay"):
        first.read()
    assert second.read().conversation.turns[0].user == "hi"


@pytest.mark.parametrize(
    "fields",
    [
        {"text": "hi"},
        {"text": "hi", "content": [{"type": "text", "text": ""}]},
        {"text": "", "content": [{"type": "text", "text": "hi"}]},
        {"text": "hi", "content": [{"type": "text", "text": "hi"}]},
    ],
)
def test_claude_words_are_read_once_wherever_they_are(fields):
    assert pairs(claude({"sender": "human", **fields})) == [("hi", None)]


def test_claude_follows_the_newest_branch():
    def reply(text, at):
        fields = {"uuid": text, "parent_message_uuid": "1", "created_at": at}
        return {"sender": "assistant", "text": text, **fields}

    asked = {"uuid": "1", "sender": "human", "text": "hi", "created_at": "2026-03-01"}
    chat = claude(asked, reply("new", "2026-03-03"), reply("old", "2026-03-02"))
    assert pairs(chat) == [("hi", "new")]


def test_claude_pasted_text_is_kept_and_thinking_is_not():
    parts = [{"type": "thinking", "thinking": "hmm"}, {"type": "text", "text": "Done."}]
    chat = claude(
        {"sender": "human", "text": "Read this", "attachments": [{"extracted_content": "pasted"}]},
        {"sender": "assistant", "text": "hmm Done.", "content": parts},
    )
    assert pairs(chat) == [("Read this\npasted", "Done.")]


def test_openai_content_can_be_missing_null_or_parts():
    parts = [{"type": "text", "text": "a"}, {"type": "image_url"}, {"type": "text", "text": "b"}]
    messages = [user(parts), {"role": "assistant"}, assistant(None), assistant("ok")]
    assert pairs(messages) == [("a\nb", "ok")]


def test_results_pair_with_calls_by_id_and_then_by_order():
    calls = [call("x", "Oslo"), call("x", "Rome"), call("y", "Lima"), call("z", "Bern")]
    results = [result("y", "fog"), result("x", "snow"), result("x", "sun")]
    (turn,) = read([user("hi"), assistant(tool_calls=calls), *results]).turns
    assert [tool.result for tool in turn.tools] == ["snow", "sun", "fog", None]


def test_a_result_with_no_call_is_left_out():
    assert left_out([user("hi"), result("x", "snow")]) == ["tool results with no call (1)"]


def test_the_old_function_call_is_a_tool_exchange():
    asking = assistant(function_call=call("", "Oslo")["function"])
    (turn,) = read([user("hi"), asking, {"role": "function", "content": "snow"}]).turns
    assert turn.tools == (weather("Oslo", "snow"),)


def test_json_lines_can_hold_a_conversation_each():
    lines = [json.dumps({"messages": [user(text)]}) for text in "ab"]
    assert pairs("// exported today\n" + "\n\n".join(lines), 2) == [("b", None)]


def test_a_greeting_messages_in_a_row_and_an_unanswered_one_keep_their_text():
    system = {"role": "developer", "content": "Be brief."}
    messages = [system, assistant("Hi!"), user("a"), user("b"), assistant("c"), assistant("d")]
    messages.append(user("e"))
    assert pairs(messages) == [("a", None), ("b", "c\n\nd"), ("e", None)]
    assert (read(messages).system, read(messages).greeting) == ("Be brief.", "Hi!")


@pytest.mark.parametrize("role", ["User", " user ", "user.", "ｕｓｅｒ", "Human", "用户"])
def test_a_role_is_known_however_it_is_typed(role):
    assert pairs([{"Role": role, "Content": "hi"}]) == [("hi", None)]
    assert pairs([chatgpt(node(role, "hi"))]) == [("hi", None)]


def test_half_an_emoji_becomes_a_question_mark():
    assert pairs([user("cut \ud83d")]) == [("cut ?", None)]


@pytest.mark.parametrize(
    "dump", [messages_to_dict, dumpd, lambda messages: [each.model_dump() for each in messages]]
)
def test_langchain_dumps_keep_tools_and_repeated_messages(dump):
    asking = AIMessage("", tool_calls=[{"name": "weather", "args": {"city": "Oslo"}, "id": "x"}])
    exchange = [HumanMessage("hi"), asking, ToolMessage("snow", tool_call_id="x"), AIMessage("ok")]
    turns = read(dump(exchange * 2)).turns
    expected = ("hi", (weather("Oslo", "snow"),), "ok")
    assert [(turn.user, turn.tools, turn.assistant) for turn in turns] == [expected] * 2


def test_sharegpt_function_call_and_observation_are_a_tool_exchange():
    asking = json.dumps({"name": "weather", "arguments": {"city": "成都"}})
    said = {"human": "天气？", "function_call": asking, "observation": "雨", "gpt": "下雨。"}
    chat = {"conversations": [{"from": who, "value": text} for who, text in said.items()]}
    (turn,) = read([chat]).turns
    assert (turn.tools, turn.assistant) == ((weather("成都", "雨"),), "下雨。")


@pytest.mark.parametrize(
    "thought",
    [
        "<think>hmm</think>",
        "<thinking>\nhmm\n</thinking>\n",
        "hmm\n</think>\n",
        "<antThinking>hmm</antThinking>\n\n",
        '<details type="reasoning" done="true">\n<summary>Thought</summary>\n> hmm\n</details>\n',
        "<|begin_of_thought|>hmm<|end_of_thought|>",
    ],
)
def test_thinking_in_a_reply_is_left_out_in_every_format(thought):
    reply = thought + "Done."
    quoted = reply.replace('"', '""')
    for file in (
        [user("hi"), assistant(reply)],
        [chatgpt(node("user", "hi"), node("assistant", reply))],
        claude({"sender": "human", "text": "hi"}, {"sender": "assistant", "text": reply}),
        f"User: hi\nAssistant: {reply}",
        f'user,assistant\nhi,"{quoted}"',
    ):
        assert (pairs(file), left_out(file)) == ([("hi", "Done.")], ["the model's thoughts (1)"])


@pytest.mark.parametrize(
    "replies",
    [
        [assistant("Done.", reasoning_content="hmm")],
        [{"role": "model", "parts": [{"text": "hmm", "thought": True}, {"text": "Done."}]}],
        [{"role": "model", "text": "hmm", "isThought": True}, assistant("Done.")],
        [{"type": "reasoning", "summary": []}, assistant("Done.")],
        [assistant("hmm", channel="analysis"), assistant("Done.", channel="final")],
        [assistant("<think>hmm</think>"), assistant("Done.")],
    ],
)
def test_thinking_beside_a_reply_is_left_out(replies):
    file = [user("hi"), *replies]
    assert (pairs(file), left_out(file)) == ([("hi", "Done.")], ["the model's thoughts (1)"])


@pytest.mark.parametrize(
    "reply",
    ["Use a <think> tag.", "It has <antThinking> tags.", "```\n<antThinking>x</antThinking>\n```"],
)
def test_a_mention_of_thinking_is_kept(reply):
    asked = "<think>why</think> is this here?"
    assert pairs([user(asked), assistant(reply)]) == [(asked, reply)]


def test_citation_marks_go_and_the_names_in_them_stay():
    reply = (
        'See \ue200entity\ue202["city","Oslo","Norway"]\ue201. \ue200cite\ue202turn0search1\ue201 '
        "\ue203Snow\ue204【3†source】 at \ue200url\ue202Yr\ue202https://example.com\ue201."
    )
    chat = [chatgpt(node("user", "hi"), node("assistant", reply))]
    assert pairs(chat) == [("hi", "See Oslo. Snow at Yr.")]
    assert left_out(chat) == ["citation marks (1)"]


def test_gemini_contents_keep_their_system_prompt_and_tools():
    asking = {"functionCall": {"name": "weather", "args": {"city": "Oslo"}}}
    answer = {"functionResponse": {"name": "weather", "response": "snow"}}
    said = [
        ("user", {"text": "hi"}),
        ("model", asking),
        ("user", answer),
        ("model", {"text": "ok"}),
    ]
    contents = [{"role": role, "parts": [part]} for role, part in said]
    chat = read({"systemInstruction": {"parts": [{"text": "Be brief."}]}, "contents": contents})
    (turn,) = chat.turns
    assert (chat.system, turn.tools, turn.assistant) == (
        "Be brief.",
        (weather("Oslo", "snow"),),
        "ok",
    )


@pytest.mark.parametrize("fields", [{"value": "hi"}, {"content": "hi"}, {"text": {"value": "hi"}}])
def test_a_text_part_is_read_whatever_it_calls_its_words(fields):
    assert pairs([user([{"type": "text", **fields}])]) == [("hi", None)]


@pytest.mark.parametrize(
    "pair",
    [
        {"conversations": [user("hi")], "chosen": assistant("yes")},
        {"prompt": "hi", "chosen": "yes"},
        {"prompt": [user("hi")], "chosen": [assistant("yes")]},
        {"prompt": "hi", "chosen": [user("hi"), assistant("yes")]},
        {"messages": [user("hi"), assistant("yes")], "chosen": [user("hi"), assistant("yes")]},
        {"chosen": "\n\nHuman: hi\n\nAssistant: yes"},
        {"input": {"messages": [user("hi")]}, "preferred_output": [assistant("yes")]},
    ],
)
def test_a_preference_pair_is_read_with_its_chosen_reply(pair):
    file = [pair | {"rejected": "no"}]
    assert (pairs(file), left_out(file)) == ([("hi", "yes")], ["the rejected reply"])


def test_a_reply_kept_apart_ends_the_conversation():
    assert pairs({"messages": [user("hi")], "response": "yes"}) == [("hi", "yes")]
    whole = {"messages": [user("hi"), assistant("yes", id="1")], "response": "yes"}
    assert pairs(whole) == [("hi", "yes")]


def test_open_webui_wraps_its_messages():
    assert pairs([{"title": "A chat", "chat": {"messages": [user("hi")]}}]) == [("hi", None)]


def test_an_export_is_found_in_a_zip_inside_a_zip():
    files = {
        "Profile/account.csv": "name,age\nAnn,3",
        "Activity/Conversations_1.zip": zipped(
            {"conversations.json": [chatgpt(node("user", "hi"))]}
        ),
        "Activity/Files_1.zip": zipped({"notes.txt": "an attachment"}),
    }
    (found,) = find_chats(zipped(files))
    assert found.read().conversation.turns[0].user == "hi"
