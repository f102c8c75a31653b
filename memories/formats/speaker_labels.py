"""The ways in which a transcript marks its speakers, and which of them a text uses."""

import re
from collections import Counter
from dataclasses import replace
from itertools import islice, pairwise

from memories.formats import speaker_detection, whatsapp
from memories.formats.parsed_chat import ROLES
from memories.formats.speaker_detection import Line

_TIME = r"[\[(]?\d[\d:/.,\- ]{2,22}\d(?:\s?[AaPp]\.? ?[Mm]\.?)?[\])]?"
_EMOJI = (
    r"[\u2600-\u27bf\U0001f300-\U0001faff][\u200d\ufe0f\u2600-\u27bf\U0001f300-\U0001faff]{0,8}"
)
_NAME = (
    rf"(?:{_EMOJI} ?\*{{0,2}})?(?P<label>[^\W\d_][\w.'-]{{0,20}}?(?: [^\W_][\w.'-]{{0,20}}?){{0,2}}?)"
    rf"(?: ?{_EMOJI})?(?: said|说)?"
)
_ASIDE = rf"(?: ?[(（][^()（）]{{1,40}}[)）]|(?: [-–—·|])? {_TIME})?"  # a time, or a model's name
_STRESS = r"[*_]{0,2}"
_ALONE = r"(?P<words>)$"

_INLINE = re.compile(
    rf"\s{{0,8}}(?:[->#*] )?(?:{_TIME} (?:- )?)?{_STRESS}{_NAME}{_STRESS}{_ASIDE}{_STRESS}"
    r" ?(?!(?<=\d):\d\d)[:：](?!//)(?:\*\*|__)?(?P<words>.*)"
)
_HEADING = re.compile(
    rf"#{{1,6}} ?(?:\d{{1,5}}\. )?{_STRESS}{_NAME}{_STRESS}{_ASIDE}{_STRESS}"
    r"(?: ?[:：](?:\*\*|__)?|(?: #{1,6})?$)(?P<words>.*)"
)
_BRACKETED = re.compile(
    rf"(?:{_TIME} )?{_STRESS}[\[<【]\|?{_NAME}{_ASIDE}[:：]?\|?[\]>】]"
    r"(?!\(|(?<=>)\S.*</)"  # not a Markdown link, nor HTML
    r"(?:\*\*)?[:：]?(?:\*\*)?(?P<words>.*)"
)
_DECORATED = re.compile(
    rf"(?:> )?[*_=-]{{1,40}} ?{_NAME}{_ASIDE}[:：]? ?[*_=-]{{1,40}}{_ASIDE}{_ALONE}"
)
_BARE = re.compile(rf"{_NAME}{_ASIDE}{_ALONE}")

# Messengers put the name and the time on a line of their own, above the message.
_DAY = r"\d{1,4}[/.-]\d\d?(?:[/.-]\d{1,4})?,? |(?:Today|Yesterday) at "
_STAMP = rf"(?P<day>{_DAY})?\d\d?:\d\d(?::\d\d)?(?:\s?[AaPp][Mm])?"
_ACCOUNT = r"(?: ?[(<][\w@.-]{1,60}[)>])?"
_TIMED = [
    re.compile(
        rf"(?!\w+ (?:at|by) ){_NAME}{_ACCOUNT}(?:,| —)?[ \t]{{1,4}}\[?{_STAMP}\]?:?{_ALONE}"
    ),
    re.compile(rf"{_STAMP}[ \t]{{1,4}}{_NAME}{_ACCOUNT}{_ALONE}"),
]
_COLOUR = re.compile(r"\x1b\[[\d;]{0,40}m")  # in text copied from a terminal
_TOP = 3  # lines; a title can stand above the first speaker


def opens_with_a_speaker(source: str) -> bool:
    """If so it is a transcript, whatever YAML or tables its messages hold."""
    opening = source.lstrip()[:300_000]
    first = _cleaned(opening[:200]).partition("\n")[0].rstrip()
    if _INLINE.match(first) and not whatsapp.is_stamped(first):
        return ROLES.get(_marked([Line(1, first)], _INLINE)[0].key) in ("user", "assistant")
    if whatsapp.is_stamped(first):
        return True
    plain = _plain(opening)
    styles = [_HEADING] if first.startswith("#") else [_BRACKETED, _DECORATED, _BARE]
    return any(
        (style is _HEADING or style.match(first))
        and speaker_detection.by_role(_marked(plain, style))
        for style in styles
    )


def lines(source: str) -> list[Line]:
    """A text has one style. A label in any other style is part of a message."""
    plain = _plain(source)
    opening = list(islice((line.text for line in plain if line.text), 200))
    if _is_a_log(opening):
        return [whatsapp.line(line.number, line.text) for line in plain]
    if timed := next((style for style in _TIMED if _is_timed(opening, style)), None):
        return _marked(plain, timed)
    inline, bracketed = _marked(plain, _INLINE), _marked(plain, _BRACKETED)
    others = [bracketed, *(_marked(plain, style) for style in (_HEADING, _DECORATED, _BARE))]
    others = [found for found in others if any(line.label for line in found)]
    candidates = [found for found in others if _has_text_under_roles(found)]
    if candidates := [found for found in (inline, *candidates) if speaker_detection.by_role(found)]:
        return min(candidates, key=_start)
    if all(line.label and line.words for line in bracketed if line.text):
        return bracketed
    if named := next(filter(None, map(_two_names, others)), None):
        return named
    return next(filter(_opens_with_the_user, others), inline)


def _cleaned(source: str) -> str:
    """Text that was copied from a web page has no-break spaces, in its labels too."""
    return _COLOUR.sub("", source).replace("\u00a0", " ")


def _plain(source: str) -> list[Line]:
    texts = _cleaned(source).split("\n")
    return [Line(number, text.rstrip()) for number, text in enumerate(texts, 1)]


def _marked(plain: list[Line], style: re.Pattern[str]) -> list[Line]:
    found = []
    fences = [line.text.count("```") for line in plain]
    fences_left = sum(fences) // 2 * 2  # a fence that is never closed hides nothing
    for line, count in zip(plain, fences, strict=True):
        if not fences_left % 2 and (match := style.match(line.text)):
            dated = bool(match.groupdict().get("day"))  # "Lunch 12:30" could be a message
            line = Line(line.number, line.text, match["label"], match["words"], certain=dated)
        found.append(line)
        if count:
            fences_left = max(fences_left - count, 0)
    return found


def _at_the_top(opening: list[str], found: list[bool]) -> bool:
    return any(found[:_TOP]) and (found[0] or not _INLINE.match(opening[0]))


def _is_a_log(opening: list[str]) -> bool:
    names = {line.key for text in opening if (line := whatsapp.line(0, text)).label}
    if len(names) == 1 and names <= ROLES.keys():  # only one side's lines have a time
        return False
    return bool(names) and _at_the_top(opening, list(map(whatsapp.is_stamped, opening[:_TOP])))


def _is_timed(opening: list[str], style: re.Pattern[str]) -> bool:
    """Each of its labels has text under it, as an agenda's lines have not."""
    found = [bool(style.match(text)) for text in opening]
    with_text = sum(line and not below for line, below in pairwise(found))
    return _at_the_top(opening, found) and with_text > max(1, 0.75 * sum(found))


def _has_text_under_roles(found: list[Line]) -> bool:
    """As a list that happens to name "User" and "Assistant" has not."""
    roles = speaker_detection.by_role(found)
    filled = [line for line in found if line.text]
    return any(
        roles.get(line.key) == "user" and (line.words or below.key not in roles)
        for line, below in pairwise(filled)
    )


def _start(found: list[Line]) -> tuple[bool, int]:
    """The style that starts first encloses the others, unless it is only an export's header."""
    roles = speaker_detection.by_role(found)
    spoken = [line for line in found if line.key in roles]
    replies = [line.key for line in spoken if roles[line.key] == "assistant"]
    return replies == ["model"], spoken[0].number


def _is_a_word(line: Line) -> bool:
    return line.text == line.label and line.label.islower()


def _opens_with_the_user(found: list[Line]) -> bool:
    first = next(line for line in found if line.text)
    return ROLES.get(first.key) == "user" and first.text != first.label


def _two_names(found: list[Line]) -> list[Line]:
    """Any short line could be a name, so two must take turns from the top, each with a message."""
    filled = [line for line in found if line.text]
    counts = Counter(line.key for line in filled if line.label and not _is_a_word(line))
    first = next(
        (line for line in filled[:_TOP] if counts[line.key] > 1 or line.key in ROLES), None
    )
    if not first or (first is not filled[0] and _INLINE.match(filled[0].text)):
        return []
    filled = filled[filled.index(first) :]
    below = {line.key for line in filled[1 if first.words else 2 :]} - {first.key}
    second = next((key for key, _ in counts.most_common() if key in below), None)
    pair = {first.key, second}
    named = [line for line in filled if line.key in pair]
    take_turns = sum(a.key != b.key for a, b in pairwise(named)) * 2 >= len(named)
    with_text = all(
        line.words or (after is not None and after.key not in pair)
        for line, after in pairwise([*filled, None])
        if line and line.key in pair
    )
    # A bare name that appears once must at least open a paragraph.
    seen_once = [line for line in named if counts[line.key] == 1 and line is not first]
    doubtful = any(line.text == line.label and found[line.number - 2].text for line in seen_once)
    if not (second and take_turns and with_text) or doubtful:
        return []
    return [
        replace(line, certain=line.key in pair)
        if line.key in pair or counts[line.key] > 1 or line.text != line.label
        else Line(line.number, line.text)
        for line in found
    ]
