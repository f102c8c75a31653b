"""Every sample reads right, however an editor or a spreadsheet has saved it."""

import pytest

from memories.formats import decode
from tests.formats.reading import SAMPLES, pairs, read, zipped

FILES = sorted(SAMPLES.iterdir())
TRIP = [
    (
        "I'm Zoë, and I fly to Lisbon on Friday.",
        "Have a good trip.\nPack light, and take an umbrella.",
    ),
    ("Where am I flying?", "To Lisbon."),
]
TRIP_ZH = [
    ("我叫小林，周五去成都。", "一路顺风。\n少带行李，记得带伞。"),
    ("我要去哪里？", "去成都。"),
]


def each(files):
    return pytest.mark.parametrize("path", files, ids=lambda path: path.name)


@each([path for path in FILES if path.suffix != ".yaml"])
def test_every_format_gives_the_same_turns(path):
    assert pairs(path.read_bytes()) == (TRIP_ZH if "-zh" in path.name else TRIP)


@each(FILES)
def test_a_file_reads_the_same_however_it_was_saved(path):
    text = path.read_text(encoding="utf-8")
    clean = read(text)
    for encoding in ("utf-8-sig", "utf-16", "gbk" if "-zh" in path.name else "cp1252"):
        for newline in ("\n", "\r\n", "\r"):
            assert read(text.replace("\n", newline).encode(encoding)) == clean
    assert read(f"```text\n{text}```\n") == clean
    assert read(zipped({f"folder/{path.name}": text})) == clean


@pytest.mark.parametrize(
    ("text", "encoding"),
    [
        *[(text, "utf-8") for text in ("hi", "😀", "hi 👩‍🔬", "It costs €5", "£5 × 3 ½ °C")],
        *[(text, "utf-8") for text in ("Zoë Fîlü-Ruçrôfé", "痪邦噶惨" * 9, "Привет")],
        *[(text, "gbk") for text in ("你好", "用户：你好", "User: 我会听听音乐或者带上朋友一起")],
        ("User: I’m Priya", "cp1252"),
        *[(text, "utf-16") for text in ("hi", "你好", "😀")],
        *[(text, "cp1252") for text in ("User: café", "It’s “fine” – €5", "José: ¿qué tal?")],
    ],
)
def test_a_few_characters_are_enough_to_decode(text, encoding):
    assert decode(text.encode(encoding)) == text
