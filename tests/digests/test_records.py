import json
import random
import re

import pytest

from memories.conversation import ToolCall
from memories.digests import digest


def call(result, **arguments):
    return ToolCall.of("tool", arguments, json.dumps(result, indent=1, ensure_ascii=False))


def lines(result, **arguments):
    return digest(call(result, **arguments)).split("\n")


def test_an_order_keeps_its_labels_and_its_grouping():
    items = [
        {"sku": "A-17", "currency": "EUR", "size": {"width": 30, "height": 20}, "tags": []},
        {"sku": "B-02", "currency": "EUR", "size": {"width": 9}, "tags": ["gift", "fragile"]},
    ]
    order = {"order": "W1", "paid": False, "coupon": None, "fee": 0, "items": items}
    assert lines(order, order="W1") == [
        "paid false",
        "fee 0",
        "items: sku size(width height)",
        " all currency EUR",
        " A-17 30 20",
        " B-02 9 -",
        "  tags: gift fragile",
    ]


def test_only_the_same_value_in_the_same_field_counts_as_an_argument():
    assert lines({"to": "Oslo", "seat": "4A", "via": "Rome"}, to="Rome", seat="4A") == [
        "to Oslo",
        "via Rome",
    ]
    assert lines({"seat": "4A"}, seat="4A") == ["seat 4A"]


def test_numbers_are_not_rewritten():
    numbers = ["1.10", "1e400", "-0", "NaN", "9" * 5000]
    result = "{" + ", ".join(f'"n{at}": {number}' for at, number in enumerate(numbers)) + "}"
    assert digest(ToolCall("tool", "{}", result)).split()[1::2] == numbers


def test_a_map_of_records_names_each_key_once():
    assert lines({"a1": {"id": "a1", "n": 1}, "b2": {"id": "b2", "n": 2}}) == [
        "id n",
        " a1 1",
        " b2 2",
    ]
    assert lines({"a1": {"n": 1}, "b2": {"n": 2}}) == ["key n", " a1 1", " b2 2"]


def test_a_repeated_row_is_named_only_while_its_name_is_unique():
    one, two, other = (
        {"train": train, "leaves": leaves}
        for train, leaves in [("T1", "07:15:00+01"), ("T2", "09:40:00+01"), ("T1", "18:00:00+01")]
    )
    assert lines([[one, two], [one, other], [one]]) == [
        "train leaves",
        " T1 07:15:00+01",
        " T2 09:40:00+01",
        "",
        " T1 as above",
        " T1 18:00:00+01",
        "",
        " T1 07:15:00+01",
    ]


def test_an_exception_to_a_usual_value_stands_under_its_row():
    rows = [{"n": n, "state": "lost" if n == 1 else "delivered"} for n in range(9)]
    assert lines(rows)[:5] == ["n", " usually state delivered", " 0", " 1", "  state lost"]


@pytest.mark.parametrize(
    "result",
    [
        '{"name": "O\'Neil", "age": 31}\n{"name": "Li Na", "age": 45}\n',
        "[{'name': \"O'Neil\", 'age': 31, 'pet': None}, {'name': 'Li Na', 'age': 45,}]",
        "({'name': 'O\\'Neil', 'age': 31}, {'name': 'Li\\x20Na', 'age': 45})",
    ],
)
def test_json_lines_and_printed_python_are_records_too(result):
    assert digest(ToolCall("tool", "{}", result)) == "name|age\n O'Neil|31\n Li Na|45"


def read_back(text):
    """A table of flat records, as a reader would take it."""
    header, *rows = text.split("\n")
    names, shared, records = re.split("[ |]", header), {}, []
    bare = r"[^|]+" if "|" in header else r"\S+"

    def value(cell):
        return json.loads(cell) if cell.startswith('"') else cell

    for row in rows:
        if labelled := re.fullmatch(r" (all|usually|) (\w+) (.*)", row):
            (shared if labelled[1] else records[-1])[labelled[2]] = value(labelled[3])
        else:
            cells = zip(names, re.findall(rf'"(?:[^"\\]|\\.)*"|{bare}', row[1:]), strict=True)
            records.append(shared | {name: value(cell) for name, cell in cells if cell != "-"})
    return records


def test_any_table_can_be_read_back_whatever_its_values_contain():
    pieces = ["a", "7", " ", "|", '"', "-", "all", "usually", "as above", "\t", "\\", ":", "北京"]
    for seed in range(500):
        rng = random.Random(seed)
        texts = ["".join(rng.choices(pieces, k=rng.randint(1, 4))) for _ in range(4)]
        records = [
            {"first": f"{rng.choice(texts)}{n}"}
            | {name: rng.choices(texts, [20, 1, 1, 1])[0] for name in "xyz" if rng.random() < 0.9}
            for n in range(rng.randint(2, 12))
        ]
        assert read_back(digest(call(records))) == records, seed


def test_no_value_of_any_nested_result_is_lost_or_invented():
    def tree(rng, depth):
        if not depth or rng.random() < 0.2:
            return f"value{rng.randrange(30)}"
        if rng.random() < 0.4:
            return [tree(rng, depth - 1) for _ in range(rng.randrange(5))]
        return {name: tree(rng, depth - 1) for name in rng.sample("abcd", rng.randrange(5))}

    for seed in range(1000):
        made = call([tree(random.Random(seed), 4)])
        before, after = (set(re.findall(r"value\d+", text)) for text in (made.result, digest(made)))
        assert before == after, seed
