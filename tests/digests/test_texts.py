import json
import random

import pytest

from memories.conversation import ToolCall
from memories.digests import digest

FILLER = "We have always believed that good service is about listening to people. " * 3
PROSE = (
    f"{FILLER}The refund, as we are always glad to explain, is $42.50, if the seal is intact. "
    f"Opened food is not taken back, whatever the reason for it may be. {FILLER}"
    "Marta is the person to ask about all of this."
)
SHORT_PROSE = (
    "… The refund, … is $42.50, if the seal is intact. "
    "Opened food is not taken back, whatever the reason for it may be. … "
    "Marta is the person to ask about all of this."
)
CODE = '''import os

class Client:
    """Talks to the server, and tries again when the server is busy."""

    timeout: float

    def fetch(
        self, path
    ):
        # The server's own advice is to wait.
        session = open_session(path)
        for part in session:
            session.check(part)
        return session.get("/v2/items", retries=5)
'''
LOG = "".join(f"2025-03-01 10:00:0{n} INFO sent job-{n} to user={'ab'[n % 2]}\n" for n in range(7))


def short(result):
    return digest(ToolCall("tool", "{}", result))


def test_prose_keeps_values_names_conditions_and_negations_and_marks_its_cuts():
    assert short(PROSE) == SHORT_PROSE


def test_chinese_prose():
    filler = "我们会继续努力改进各个环节，让购物变得更加轻松愉快。" * 4
    text = f"{filler}包裹已于3月5日发出，希望它能够让您感到满意。生鲜商品不支持退货。{filler}"
    assert short(text) == "… 包裹已于3月5日发出，… 生鲜商品不支持退货。…"


@pytest.mark.parametrize(
    "text",
    [
        "We have always believed that good service is about listening to people.",
        f"Error: {FILLER}",
        f"Traceback (most recent call last):\n{CODE}",
        f"--- a/client.py\n+++ b/client.py\n@@ -1,3 +1,3 @@\n{CODE}",
        "Nous ne reprenons jamais les produits ouverts, quelle que soit la raison. " * 4 + "Merci.",
        "\n".join(f"src/{name}/index" for name in "abcdefghijklmnopqrstuvwxyz"),
        json.dumps({"note": FILLER, "state": "open"})[:-4],
        "[]",
        "",
    ],
    ids=["short", "error", "trace", "diff", "French", "files", "broken JSON", "no rows", "empty"],
)
def test_what_is_not_safe_to_cut_stays_whole(text):
    assert short(text) == text


def test_a_log_is_grouped_by_shape_and_keeps_its_errors():
    problem = "2025-03-01 10:00:08 ERROR job-3 was lost\n  at Queue.pop(Queue.java:12)"
    assert short(LOG + problem).split("\n") == [
        "2025-03-01 10:00:00 … 2025-03-01 10:00:06 INFO sent <*> to user=<*> (7 lines)",
        *(f" job-{n} {'ab'[n % 2]}" for n in range(7)),
        *problem.split("\n"),
    ]


def test_code_becomes_its_outline():
    assert short(CODE).split("\n") == [
        "import os",
        "class Client:",
        "…",
        "    timeout: float",
        "    def fetch(",
        "        self, path",
        "    ):",
        "… session open_session session.check",
        '        return session.get("/v2/items", retries=5)',
    ]


@pytest.mark.parametrize(
    ("row", "rule"),
    [
        ("| {:12} | {:9} | {:6} |", "|---|---|---|\n"),
        ("{:12}  {:9}  {:>6}", ""),
        ('"{}","{}","{}"', ""),
    ],
    ids=["Markdown", "aligned", "CSV"],
)
def test_a_table_loses_its_padding_but_not_its_empty_cells(row, rule):
    rows = [(f"Desk lamp {n}", "" if n % 2 else f"bay{n}", str(n * 50)) for n in range(12)]
    text = row.format("item", "place", "price") + "\n" + rule
    text += "\n".join(row.format(*cells) for cells in rows)
    expected = [f" {item}|{place or '-'}|{price}" for item, place, price in rows]
    assert short(text).split("\n") == ["item|place|price", *expected]


def test_a_page_keeps_its_text_and_links():
    page = f"<html><style>p {{}}</style><p>{FILLER}</p><a href='/a?b=1&amp;c=2'>Plans</a></html>"
    assert short(page) == "…\n[href=/a?b=1&c=2] Plans"


def test_content_inside_other_content_is_treated_as_what_it_is():
    inside = json.dumps({"text": PROSE, "error": FILLER.strip(), "image": "QUJD" * 600})
    expected = f"text {SHORT_PROSE}\nerror {FILLER.strip()}\nimage [… 2400 characters]"
    assert short(inside) == expected
    assert short(f"Found one: {inside}") == f"Found one:\n{expected}"
    assert (
        short(f"{PROSE}\n```python\n{CODE}```") == f"{SHORT_PROSE}\n```python\n{short(CODE)}\n```"
    )


@pytest.mark.parametrize(
    "text",
    ["[" * 100_000 + "]" * 100_000, '{"a":' * 500 + "1" + "}" * 500, "字" * 200_000],
    ids=["lists", "records", "no spaces"],
)
def test_extreme_results_are_survived(text):
    assert 0 < len(short(text)) <= len(text)


def test_damaged_text_never_raises_or_grows():
    samples = [PROSE, CODE, LOG, json.dumps([{"a": [1, {"b": "\ud800"}], "": CODE}] * 2)]
    samples += ["a,b\n" + '1,"x"\n' * 50, "a   b\n" + "1   2\n" * 50, f"<p>{PROSE}</p>"]
    for seed in range(2000):
        rng = random.Random(seed)
        characters = list(rng.choice(samples))
        for _ in range(rng.randrange(4)):
            at = rng.randrange(len(characters))
            characters[at : at + rng.randrange(9)] = rng.choices("\n\r\0 |\"'\\{}[]<>=,`", k=2)
        text = "".join(characters)
        assert 0 < len(short(text).encode().decode()) <= len(text), seed
