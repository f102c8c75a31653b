import json
import random
import re
import subprocess
import sys
import time
from dataclasses import replace

import phonenumbers
import pytest
from stdnum import luhn
from stdnum.cn import ric

from memories import Image, ToolCall, Turn, create, redact
from memories.conversation import Conversation, Fact
from memories.redaction import redact_turn, redacted

PRIVATE = {
    "phone": [
        *["555-010-4477", "(415) 555-2671", "(415)555-2671", "415.555.2671", "415 555 2671"],
        *["4155552671", "1-800-555-0199", "+1 (415) 555-2671", "+14155552671", "415–555–2671"],
        *["+44 20 7946 0958", "+44 (0)20 7946 0958", "020 7946 0958", "07700 900123"],
        *["06 12 34 56 78", "030/1234567", "13812345678", "138 1234 5678", "138-1234-5678"],
        *["+86 138 1234 5678", "86-138-1234-5678", "１３８１２３４５６７８", "010-88886666"],
        *["(010)88886666", "0755 8888 6666", "400-800-1234"],
    ],
    "card": [
        *["4111 1111 1111 1111", "4111-1111-1111-1111", "4111111111111111", "378282246310005"],
        *["3782 822463 10005", "6222 0212 3456 7890 128", "4111.1111.1111.1111"],
    ],
    "id": [
        *["078-05-1120", "078 05 1120", "11010519491231002X", "11010519491231002x"],
        *["110105 19491231 002X", "AB 12 34 56 C"],
    ],
    "number": ["5550104", "9123 4567", "555.0104", "4111 1111 1111 1112", "٥٥٥٠١٠٤"],
    "email": [
        *["priya@example.com", "P.Rao+shop@mail.example.co.uk", "o'neil@example.ie"],
        *["josé@example.es", "13812345678@qq.com", "ｌｉ＠ｅｘａｍｐｌｅ．ｃｎ"],
    ],
}
HARMLESS = [
    *["My order is 48213.", "Order #4155552671", "order no. 112-3456789-1234567", "SO-2026-000481"],
    *["订单号是13812345678", "订单编号：202603011234567890", "Tracking number: 4111111111111112"],
    *["Order 4155552671 2 items", "1Z999AA10123456784", "ISBN 978-0-306-40615-7"],
    *["2026-03-01", "Call me on 2026-03-01 14:30", "01.03.2026 10:00", "2026年3月1日", "1998-2026"],
    *["$1,299.00", "The phone costs 12999.99", "The phone was ¥1200000", "这个手机1200000元"],
    *["Python 3.12.10", "My phone runs 10.0.19045.3803", "npm i react@18.2.0", "192.168.100.200"],
    *["pi is 3.14159265358979", "at 1767225600000 ms"],
    "Tracking 9400 1000 0000 0000 0000 01",
    *["the API call took 1234567 ms", "2147483648 bytes", "1 234 567 people", "gift_card_1642017"],
    *["550e8400-e29b-41d4-a716-446655440000", "172.16.254.100", "1000-2000", "20260301"],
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
        ("555-010-4477, 12345678", "[phone], [number]"),
        ('{"to": "Bo\\n555-010-4477"}', '{"to": "Bo\\n[phone]"}'),
        ("138 1234 5678 " * 9, "[number] "),
        (
            "The card I used for the order is 5555555555554444.",
            "The card I used for the order is [card].",
        ),
        (
            "The phone number on the booking is 212-555-0187.",
            "The phone number on the booking is [phone].",
        ),
        ("The number on the booking is 91234567.", "The number on the booking is [number]."),
        ("In case 87654321 fails, 1859 - 140", "In case [number] fails, 1859 - 140"),
        ("Tel. 030/1234567", "Tel. [phone]"),
        ("Order number 4111111111111111 ms", "Order number [card] ms"),
        ("2026 4111 1111 1111 1111 123", "2026 [card] 123"),
        ("2125550187 days or evenings", "[phone] days or evenings"),
        ("212-555-0187x12", "[phone]x12"),
        ("1.13812345678", "[number]"),
        ('{"a": 5550104, "b": "\\uff15550104"}', '{"a": "[number]", "b": "[number]"}'),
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
def test_work_grows_linearly_with_the_text(unit):
    def seconds(repeats):
        start = time.process_time()
        redact(unit * repeats)
        return time.process_time() - start

    seconds(10)
    assert seconds(20_000) < 30 * seconds(2_000) + 0.1  # quadratic work would take 100 times


SENTENCES = [
    *["{}", "Sure, it's {}.", "Got it: **{}**. Anything else?", "({})", "是{}，别告诉别人"],
    *["The one on the booking is {}", "Order 48213, {}", "On 2026-03-01 {} was mine"],
    *["{} 14:30", "It cost $40. {} is my number", "订单的联系方式：{}", '{{"value": "{}"}}'],
]
FULL_WIDTH = {code: code + 0xFEE0 for code in range(0x30, 0x3A)}


def digits(chance, count):
    return "".join(chance.choices("0123456789", k=count))


def phones(chance):
    for region in "US CN GB DE FR IN JP BR ES IT AU RU SG MX NO".split():  # noqa: SIM905
        for kind in (phonenumbers.PhoneNumberType.MOBILE, phonenumbers.PhoneNumberType.FIXED_LINE):
            example = phonenumbers.example_number_for_type(region, kind)
            start = phonenumbers.format_number(example, phonenumbers.PhoneNumberFormat.E164)[:-4]
            if phonenumbers.is_valid_number(
                number := phonenumbers.parse(start + digits(chance, 4))
            ):
                e164, international, national = (
                    phonenumbers.format_number(number, style) for style in range(3)
                )
                yield from (e164, international, national, re.sub(r"\D", "", national))


def cards(chance):
    for start, length in [("4", 16), ("51", 16), ("2221", 16), ("37", 15), ("62", 19), ("4", 13)]:
        body = start + digits(chance, length - len(start) - 1)
        groups = re.findall(".{1,4}", body + luhn.calc_check_digit(body))
        yield from (gap.join(groups) for gap in ("", " ", "-"))


def ids(chance):
    body = f"110105{chance.randint(1950, 2020)}0{chance.randint(1, 9)}15{digits(chance, 3)}"
    yield body + ric.calc_check_digit(body + "0")
    yield from (gap.join(digits(chance, n) for n in (3, 2, 4)) for gap in ("", " ", "-"))


@pytest.mark.parametrize("numbers", [phones, cards, ids])
@pytest.mark.parametrize("seed", range(3))
def test_generated_numbers_are_hidden_on_their_own_looks(numbers, seed):
    for number in numbers(random.Random(seed)):
        for sentence in SENTENCES:
            for written in (number, number.translate(FULL_WIDTH)):
                masked = redact(sentence.format(written))
                assert re.findall(r"\d", masked) == re.findall(r"\d", sentence), written


@pytest.mark.parametrize(
    "sentence", ["Order #{}", "订单号{}", "{} ms", "${}", "ref{}", "v2 {} 12/27"]
)
def test_no_words_excuse_a_valid_card(sentence):
    for number in cards(random.Random(0)):
        assert number[-9:] not in redact(sentence.format(number))


def test_a_number_repeated_without_its_label_is_masked():
    turn = redact_turn(Turn("My phone is 5550104.", "Got it: 555-0104."))
    assert (turn.user, turn.assistant) == ("My phone is [phone].", "Got it: [number].")


@pytest.mark.parametrize("padding", range(38, 62))
@pytest.mark.parametrize("filler", ["a", "好"])
def test_a_title_cut_from_the_first_message_is_made_again(filler, padding):
    raw = Turn(f"{filler * padding}，4111 1111 1111 1111 is the one that I would like to use")
    for turn in (raw, redact_turn(raw)):
        clean = redacted(Conversation((turn,), title=raw.headline, redact=True))
        assert clean.title == redact_turn(raw).headline
    assert redacted(Conversation((raw,), title="My own…", redact=True)).title == "My own…"


def test_the_number_libraries_load_only_when_needed():
    check = (
        "import sys, memories.redaction; assert not {'phonenumbers', 'stdnum'} & set(sys.modules)"
    )
    subprocess.run([sys.executable, "-c", check], check=True)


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
        lanes=(
            "keyword:words=13812345678|phone,max_tokens=1000000",
            'summary:prompt="Ring 5550104"',
        ),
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
    assert create(clean.lanes[1])
    assert redacted(clean) == redacted(clean, already=clean) == clean
