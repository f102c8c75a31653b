"""What people type or paste: transcripts and tables."""

from datetime import datetime

import pytest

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
        ("\x1b[32mUser:\x1b[0m ", "Assistant: "),
    ],
)
def test_a_transcript_keeps_messages_of_several_lines(user, assistant):
    text = f"{user}one \nNote: two\n\n{assistant}three\n\n  four\n{user}five"
    assert pairs(text) == [("one\nNote: two", "three\n\n  four"), ("five", None)]


def test_two_people_keep_their_names():
    assert pairs("Ann: hi\n小林：你好\nAnn: bye") == [("Ann: hi", "小林: 你好"), ("Ann: bye", None)]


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
