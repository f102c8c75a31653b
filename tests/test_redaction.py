import json
import random
from dataclasses import replace

import pytest

from memories import Image, ToolCall, Turn, create, redact, redaction
from memories.conversation import Conversation, Fact
from memories.redaction import redact_turn, redacted

PRIVATE = {
    "phone": [
        *["555-010-4477", "(415) 555-2671", "(415)555-2671", "415.555.2671", "415 555 2671"],
        *["4155552671", "1-800-555-0199", "+1 (415) 555-2671", "+14155552671", "415–555–2671"],
        *["+44 20 7946 0958", "+44 (0)20 7946 0958", "020 7946 0958", "07700 900123"],
        *["06 12 34 56 78", "0049 30 1234 5678", "13812345678", "138 1234 5678", "138-1234-5678"],
        *["+86 138 1234 5678", "86-138-1234-5678", "１３８１２３４５６７８", "010-88886666"],
        *["(010)88886666", "0755 8888 6666", "400-800-1234"],
    ],
    "card": [
        *["4111 1111 1111 1111", "4111-1111-1111-1111", "4111111111111111", "378282246310005"],
        *["3782 822463 10005", "6222 0212 3456 7890 123", "4111.1111.1111.1111"],
    ],
    "id": [
        *["078-05-1120", "078 05 1120", "11010519491231002X", "11010519491231002x"],
        *["110105 19491231 0021", "AB 12 34 56 C"],
    ],
    "email": [
        *["priya@example.com", "P.Rao+shop@mail.example.co.uk", "o'neil@example.ie"],
        *["josé@example.es", "13812345678@qq.com", "ｌｉ＠ｅｘａｍｐｌｅ．ｃｎ"],
    ],
}
HARMLESS = [
    *["My order is 48213.", "Order #4155552671", "order no. 112-3456789-1234567", "SO-2026-000481"],
    *["订单号是13812345678", "订单编号：202603011234567890", "Tracking number: 4111111111111111"],
    *["Order 4155552671 2 items", "1Z999AA10123456784", "ISBN 978-0-306-40615-7"],
    *["2026-03-01", "Call me on 2026-03-01 14:30", "01.03.2026 10:00", "2026年3月1日", "1998-2026"],
    *["$1,299.00", "The phone costs 12999.99", "The phone was ¥1200000", "这个手机1200000元"],
    *["Python 3.12.10", "My phone runs 10.0.19045.3803", "npm i react@18.2.0", "192.168.100.200"],
    *["pi is 3.14159265358979", "10 20 30 40 50 60 70 80 90", "at 1767225600000 ms"],
    "Tracking 9400 1000 0000 0000 0000 01",
]


@pytest.mark.parametrize(
    ("kind", "value"), [(kind, value) for kind, values in PRIVATE.items() for value in values]
)
def test_private_values_are_masked_as_people_write_them(kind, value):
    for sentence in ["{}", "Use {}.", "就是{}，谢谢", "About my order, {} is best", "('{}')"]:
        assert redact(sentence.format(value)) == sentence.format(f"[{kind}]")


@pytest.mark.parametrize("text", HARMLESS)
def test_order_numbers_dates_prices_and_versions_survive(text):
    assert redact(text) == text


@pytest.mark.parametrize(
    ("text", "masked"),
    [
        ("Call me on 555-0104.", "Call me on [phone]."),
        ("电话：88886666", "电话：[phone]"),
        ("My SSN is 078051120", "My SSN is [id]"),
        ("身份证编号11010519491231002X", "身份证编号[id]"),
        ("加我vx13812345678", "加我vx[phone]"),
        ("4111 1111 1111 1111 12/27", "[card] 12/27"),
        ("order 48213 555-010-4477", "order 48213 [phone]"),
        ("2026-03-01 555-010-4477", "2026-03-01 [phone]"),
        ("555-010-4477, 12345678", "[phone], 12345678"),
        ('{"to": "Bo\\n555-010-4477"}', '{"to": "Bo\\n[phone]"}'),
        ("138 1234 5678 " * 9, "[phone] " * 9),
    ],
)
def test_the_words_and_figures_around_a_number_are_read_and_left_alone(text, masked):
    assert redact(text) == masked


def test_masking_twice_changes_nothing_more():
    chance = random.Random(0)
    words = [
        *HARMLESS,
        *(v for values in PRIVATE.values() for v in values),
        *["phone", "order", "1234567"] * 9,
    ]
    for _ in range(1000):
        once = redact(chance.choice([" ", "", ", ", "-"]).join(chance.choices(words, k=4)))
        assert redact(once) == once


@pytest.mark.parametrize("unit", ["1", "1 ", "12-", "1.", "(1", "a", "a@", "a'", "13812345678 "])
def test_work_grows_linearly_with_the_text(unit, monkeypatch):
    shape, examined = redaction._shape, []
    monkeypatch.setattr(redaction, "_shape", lambda text: examined.append(len(text)) or shape(text))
    redact(unit * 1000)
    short = sum(examined)
    examined.clear()
    redact(unit * 10_000)
    assert sum(examined) <= 11 * short


def test_a_number_repeated_without_its_label_is_masked_throughout_the_turn():
    assert (
        redact_turn(Turn("My phone is 5550104.", "Got it: 555-0104.")).assistant
        == "Got it: [phone]."
    )
    assert redact_turn(Turn("It is 5550104.", "I will call 5550104.")).user == "It is [phone]."


def test_tool_arguments_keep_their_shape():
    arguments = {"phone": 88886666, "order_id": "4155552671", "cc": ["Bo\nbo@example.com"], "n": 2}
    (call,) = redact_turn(Turn("Send it.", tools=(ToolCall.of("send", arguments),))).tools
    assert json.loads(call.arguments) == arguments | {"phone": "[phone]", "cc": ["Bo\n[email]"]}


def test_nothing_raw_is_left_anywhere_in_a_redacted_conversation():
    raw = "bo@example.com or 13812345678"
    call = ToolCall.of(raw, {raw: raw}, raw)
    conversation = Conversation(
        turns=(
            Turn(raw, raw, tools=(call,), images=(Image(raw, raw),)),
            Turn("Order 4155552671, phone 5550104"),
        ),
        **dict.fromkeys(["title", "about", "system", "greeting"], raw),
        notes=f"{raw}. Office phone: 88886666",
        lanes=("keyword:words=13812345678|phone,max_tokens=1000000",),
        facts=(
            Fact("Phone?", ("13812345678",)),
            Fact("Office?", ("88886666",)),
            Fact("Other phone?", evidence=("5550104",)),
            Fact(f"Did I write {raw}?", evidence=(raw,), outdated=("13812345678",)),
            Fact("Order?", ("4155552671",), evidence=("4155552671",)),
        ),
    )
    assert redacted(conversation) is conversation
    clean = redacted(replace(conversation, redact=True))
    assert not [v for v in ("bo@", "12345678", "88886666", "5550104") if v in repr(clean)]
    assert [fact.evidence for fact in clean.facts] == [("[email] or [phone]",), ("4155552671",)]
    assert create(clean.lanes[0]).max_tokens == 1_000_000
    assert redacted(clean) == redacted(clean, already=clean) == clean
