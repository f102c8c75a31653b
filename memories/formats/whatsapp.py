"""A messenger's log, as WhatsApp exports it: each message opens with a time and a name."""

import re

from memories.formats.speaker_detection import Line

_DATE = r"\d{1,4}(?:[/.年月-] ?\d{1,4}){1,2}[.日]?"
_WORDS = r"[^\d\[\]:：-]{0,16}?"  # a comma, "p. m.", "下午", "à"
_CLOCK = r"\d\d?[:.h]\d\d(?:[:.]\d\d)?"
_STAMP = rf"(?:{_DATE}{_WORDS}{_CLOCK}{_WORDS}|{_WORDS}{_CLOCK}{_WORDS}{_DATE})"
_STAMPED = re.compile(rf"(?:\[{_STAMP}\]|(?=\d){_STAMP} [-–]) (?P<rest>.*)")  # iOS, Android
_SAID = re.compile(r"(?P<name>[^:：]{1,60})(?:: |：|:$)(?P<words>.*)")
_DIRECTION_MARKS = re.compile("[\u200e\u200f\u202a-\u202e\u2066-\u2069]")
# In any language, iOS opens its own words with a direction mark, and Android puts them in <>.
_NOTICE = re.compile(
    r"\u200e(?![@+\u202a\u2068]).*|<(?=.*[^!-~])[^<>=/]{1,60}>|null"
    r"|This message was deleted\.?|You deleted this message\.?|Missed (?:voice|video) call"
    r"|\S{1,80} \(file attached\)"
)
_TRAILING_NOTICE = re.compile(r" (?:\u200e<[^<>]{1,200}>|<This message was edited>)$")


def is_stamped(text: str) -> bool:
    return _STAMPED.match(text.lstrip("\u200e\u200f")) is not None


def line(number: int, text: str) -> Line:
    text = _TRAILING_NOTICE.sub("", text)
    if not (stamped := _STAMPED.match(text.lstrip("\u200e\u200f"))):
        return Line(number, text)
    said = _SAID.match(stamped["rest"])
    # The colon can be inside quotes: Ann changed the subject to "Plan: Friday".
    if not said or len(re.findall('["“”„«»]', said["name"])) % 2:
        return Line(number, "", notice=True)
    name, words = (_DIRECTION_MARKS.sub("", part) for part in said.group("name", "words"))
    name = " ".join(name.split()).strip("~* ")
    if not name or _NOTICE.fullmatch(said["words"]):
        return Line(number, "", notice=True)
    return Line(number, text, name, words.removeprefix("** "), certain=True)
