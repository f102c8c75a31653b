"""What people type or paste: transcripts and tables."""

from datetime import datetime

import pytest

from memories.formats import read_chat
from tests.formats.reading import left_out, pairs, read


@pytest.mark.parametrize(
    ("user", "assistant"),
    [
        ("User: ", "Assistant: "),
        ("Human: ", "AI: "),
        ("用户：", "助手："),
        ("USER:", "assistant : "),
        ("**User:** ", "**Assistant**: "),
        ("[10:01] User: ", "[10:02] Assistant: "),
        ("You said:\n", "ChatGPT said:\n"),
        ("Q: ", "A: "),
        ("##\xa0You\xa0said:\n", "##\xa0ChatGPT\xa0said:\n"),
        ("Prompt: ", "Response: "),
        ("👤 User: ", "🤖 Assistant (gpt-4o): "),
        ("## User\n", "## Assistant\n\n"),
        ("## Prompt:\n\n", "## Response:\n\n"),
        ("### Human: ", "### Assistant: "),
        ("#### 🧑 **You** (10:01)\n", "---\n\n#### 🤖 **Gemini** (10:02)\n"),
        ("[User]: ", "[Assistant]: "),
        ("[USER]\n", "[ASSISTANT]\n"),
        ("<user> ", "<bot> "),
        ("【用户】", "【助手】"),
        ("**User**\n", "**Claude**\n"),
        ("=== User ===\n", "--- Assistant ---\n"),
        ("User\n----\n", "Assistant\n---------\n"),
        ("You\n", "ChatGPT\n"),
        ("用户\n", "助手\n"),
        ("[2026-03-01 10:00] User: ", "[2026-03-01 10:01] Assistant: "),
        ("[2026-03-01 10:00] **User:** ", "[2026-03-01 10:01] **Assistant:** "),
        ("\x1b[32mUser:\x1b[0m ", "Assistant: "),
    ],
)
def test_a_transcript_keeps_messages_of_several_lines(user, assistant):
    text = f"{user}one \nNote: two\n\n{assistant}three\n\n  four\n{user}five"
    assert pairs(text) == [("one\nNote: two", "three\n\n  four"), ("five", None)]


def test_two_people_keep_their_names():
    assert pairs("Ann: hi\n小林：你好\nAnn: bye") == [("Ann: hi", "小林: 你好"), ("Ann: bye", None)]


@pytest.mark.parametrize(
    "label",
    ["{}\n", "## {}\n", "**{}**\n", "[{}]: ", "<{}> ", "{} 🌻: ", "{} — Today at 7:00 PM\n"],
)
def test_names_are_marked_in_any_style_and_one_can_appear_once(label):
    said = [("Ann", "Is it booked?"), ("Bob Li", "Yes"), ("Ann", "Thanks")]
    text = "\n\n".join(label.format(name) + words for name, words in said)
    assert pairs(text) == [("Ann: Is it booked?", "Bob Li: Yes"), ("Ann: Thanks", None)]


@pytest.mark.parametrize("header", ["**User:** Ann (ann@example.com)", "User: Ann\nModel: gpt-4o"])
def test_a_markdown_export_has_a_title_and_its_header_is_no_message(header):
    reply = "## Steps\n\n| Question | Answer |\n|---|---|\n| a | b |\n\nmessages:"
    text = f"# Bread\n\n{header}\n\n## Prompt:\n\nHow?\n\n## Response:\n\n{reply}\n"
    assert (read(text).title, pairs(text)) == ("Bread", [("How?", reply)])
    assert "lines above" in left_out(text)[0]


def test_labels_in_another_style_are_part_of_a_message():
    quoted = "Sum up:\nCustomer: hi\nAgent: hello"
    assert pairs(f"## User\n{quoted}\n## Assistant\nok") == [(quoted, "ok")]
    template = "Like so:\n## User\nx\n## Assistant\ny"
    assert pairs(f"User: how?\nAI: {template}") == [("how?", template)]


def test_a_speaker_who_appears_once_is_read_or_named():
    text = "User: a\nAssistant: b\nUser: c\n{}: d\nUser: e"
    assert pairs(text.format("ChatGPT")) == [("a", "b"), ("c", "d"), ("e", None)]
    assert "“Sam” as a speaker, so line 4" in left_out(text.format("Sam"))[0]
    assert left_out(text.format("Model")) == left_out(text.format("Note")) == []


@pytest.mark.parametrize("stamp", ["", "1/2/26, 19:00 - "])
def test_in_a_group_the_first_speaker_is_the_user(stamp):
    text = "\n".join(stamp + line for line in ["Ann: a", "Bob: b", "Ann: c", "Cy: d", "Bob: e"])
    assert pairs(text) == [("Ann: a", "Bob: b"), ("Ann: c", "Cy: d\n\nBob: e")]
    assert "group chat" in read_chat(text.encode()).format


@pytest.mark.parametrize(
    "stamp",
    [
        "3/2/26, 7:00\u202fPM - ",
        "02/03/2026, 7:00 p.\xa0m. - ",
        "02.03.26, 19:00 - ",
        "02/03/2026,\xa019:00\xa0-\xa0",
        "02/03/2026 à 19:00 - ",
        "2.3.2026 klo 19.00 - ",
        "2026/3/2 下午7:00 - ",
        "2026. 3. 2. 오후 7:00 - ",
        "\u200f٢/٣/٢٠٢٦، ٧:٠٠ م - ",
        "[02/03/2026, 19:00:05] ",
        "\u200e[3/2/26, 7:00:05\u202fPM] ",
        "[2026年3月2日 19:00:05] ",
        "[7:00 pm, 02/03/2026] ",
        "[3/2, 19:00] ",
    ],
)
@pytest.mark.parametrize("name", ["Bob 🌻", "+44 7700 900456", "王经理（销售）"])
def test_whatsapp_is_read_in_any_locale(stamp, name):
    text = f"{stamp}Ann: Booked?\nNote: by 10:30\n{stamp}{name}: Yes"
    assert pairs(text) == [("Ann: Booked?\nNote: by 10:30", f"{name}: Yes")]


@pytest.mark.parametrize(
    "notice",
    [
        "Messages and calls are end-to-end encrypted.",
        'Bob changed the subject to "Plan: Friday"',
        "Our group: \u200eMessages and calls are end-to-end encrypted.",
        "Bob: \u200eimage omitted",
        "Bob: <Media omitted>",
        "Bob: <Medien ausgeschlossen>",
        "Bob: This message was deleted",
    ],
)
def test_whatsapp_notices_are_left_out(notice):
    said = [notice, "Ann: <div>", notice, "Bob: b <This message was edited>"]
    text = "\n".join(f"1/2/26, 19:00 - {line}" for line in said)
    assert pairs(text) == [("Ann: <div>", "Bob: b")]
    assert left_out(text) == ["the messenger's own notices and attachments (2)"]


@pytest.mark.parametrize(
    "lines",
    [
        ["Milk", "Eggs", "Bread", "Butter"],
        ["Hi", "I am Ann.", "Thanks", "I live in Oslo.", "Thanks"],
        ["Hello", "I am Ann.", "Great", "Hello", "I live in Oslo."],
        ["你好", "我叫小林", "你好", "我住在成都", "谢谢"],
        ["[TODO] buy milk", "[DONE] call Ann", "Anything else?"],
        ["<b>Hi</b> there", "<i>Bye</i> now"],
        ["Roles we have", "User", "Assistant"],
        ["1/2/26, 19:00 - went for a run", "2/2/26, 19:00 - rested"],
    ],
)
def test_short_lines_are_not_taken_for_names(lines):
    assert pairs("\n".join(lines)) == [(line, None) for line in lines]


def test_each_bracketed_name_speaks():
    assert pairs("[Ann]: a\n[Bob]: b\n[Cy]: c") == [("Ann: a", "Bob: b\n\nCy: c")]


def test_a_table_can_have_only_a_user_column():
    assert pairs("user\nHi, there\nBye") == [("Hi, there", None), ("Bye", None)]


def test_plain_lines_are_user_messages():
    lines = ["I'm Ann, from Oslo.", "Remember: I hate fish.", "See https://example.com at 14:30"]
    assert pairs("\n\n".join(lines)) == [(line, None) for line in lines]


def test_a_speaker_inside_a_code_block_is_only_text():
    reply = "Like so:\n```\nUser: x\nturns:\n```"
    assert pairs(f"User: how?\nAssistant: {reply}") == [("how?", reply)]


def test_a_transcript_keeps_its_greeting_and_names_what_stood_above():
    text = "Support call\nAssistant: Welcome!\nUser: a\nUser: b\nAssistant: c"
    assert (read(text).greeting, pairs(text)) == ("Welcome!", [("a", None), ("b", "c")])
    assert left_out(text) == ["lines above the conversation (1)"]


@pytest.mark.parametrize(
    "text",
    [
        "role,content\nuser,012345\nassistant,no",
        "Content;Role\n012345;User\n;\nno;Assistant\n",
        "My chat\n\nSpeaker\tText\nhuman\t012345\nai\tno",
        'sep=;\n"user";"assistant"\n"012345";"no"',
        "Question, Answer,,\n012345, no,,",
        "用户,助手\n012345,no",
        "user,012345\nassistant,no",
    ],
)
def test_a_table_is_read_in_any_layout(text):
    assert pairs(text) == [("012345", "no")]


def test_a_table_names_the_columns_that_it_ignores():
    assert left_out("user,assistant,rating\na,b,5") == ["the column “rating” (1)"]


def test_a_conversation_column_splits_a_table():
    assert pairs("session_id,user,assistant\n1,a,b\n2,c,d\n1,e,f") == [("a", "b"), ("e", "f")]


@pytest.mark.parametrize(
    "written",
    [
        "2026-03-14T12:00:00+02:00",
        "14/03/2026 10:00",
        "3/14/2026 10:00 AM",
        "2026年3月14日 10:00",
        "14 March 2026 10:00 CST",
        "14 March 2026 11:00 +0100",
        "46095.4166667",
        "1773482400",
        "1773482400000",
    ],
)
def test_a_time_is_read_as_spreadsheets_write_it(written):
    assert read(f"time,user,assistant\n{written},a,b").turns[0].at == datetime(2026, 3, 14, 10)


def test_one_clear_date_settles_the_others():
    turns = read("date,user,assistant\n01/02/2026,a,b\n25/02/2026,c,d").turns
    assert turns[0].at == datetime(2026, 2, 1)


@pytest.mark.parametrize(
    "heading",
    ["{} 2026-03-01 09:05:12", "{}  9:05 AM", "2026/3/1 9:05:12 {}(10001)", "{} 03-01 09:05:"],
)
def test_a_name_and_time_can_stand_above_each_message(heading):
    said = [("小明", "订单 48213\nMeet at 10:30"), ("Sam", "OK"), ("小明", "周五")]
    text = "\n".join(f"{heading.format(name)}\n{words}" for name, words in said)
    assert pairs(text) == [("小明: 订单 48213\nMeet at 10:30", "Sam: OK"), ("小明: 周五", None)]


def test_an_agenda_is_no_transcript():
    for lines in (["10:00 Standup", "11:00 Review"], ["Lunch 12:30", "Gym 18:00", "Thanks"]):
        assert pairs("\n".join(lines)) == [(line, None) for line in lines]


def test_a_table_sorted_newest_first_is_turned_round():
    rows = ["10:01,assistant,d", "10:01,user,c", "10:00,assistant,b", "10:00,user,a"]
    text = "time,role,content\n" + "\n".join(f"2026-03-01 {row}" for row in rows)
    assert pairs(text) == [("a", "b"), ("c", "d")]
    assert pairs("time,user,assistant\n23:59,a,b\n00:01,c,d") == [("a", "b"), ("c", "d")]


def test_a_late_system_message_is_said_to_have_moved():
    [note] = left_out("role,content\nuser,a\nsystem,Upgraded to Gold\nuser,b")
    assert "join the system prompt" in note
