"""The list of a file's conversations."""

from datetime import date

from memories import limits
from memories.formats import Overview, find_chats, overview
from tests.formats.reading import as_bytes


def overviews(*chats):
    return overview(find_chats(as_bytes(chats)))


def test_a_conversation_is_counted_and_dated():
    tool = {"name": "now", "result": "noon"}
    turns = [
        {"user": "a\n b", "assistant": "ok"},
        {"user": "c", "at": "2026-03-01", "tools": [tool]},
    ]
    characters = len("a\n b" + "ok" + "c" + "now" + "{}" + "noon")
    expected = Overview(1, "Mine", "a b", date(2026, 3, 1), 2, 1, characters)
    assert overviews({"title": "Mine", "turns": turns}) == [expected]


def test_a_first_line_is_cut_only_past_120_characters():
    whole, cut = overviews({"turns": ["字" * 120]}, {"turns": ["字" * 121]})
    assert (whole.first_line, cut.first_line, cut.day) == ("字" * 120, "字" * 119 + "…", None)


def test_a_conversation_that_cannot_be_read_keeps_its_place_and_says_why():
    too_long = {"turns": ["x" * (limits.MESSAGE_CHARACTERS + 1)]}
    empty, long, good = overviews({"title": "Empty", "messages": []}, too_long, {"turns": ["hi"]})
    assert (empty.title, empty.turns, good.number, good.problem) == ("Empty", 0, 3, None)
    assert "nothing to replay" in str(empty.problem)
    assert "over the limit" in str(long.problem)
