"""Surface cues of what a sentence holds: a number, a time, a name, a correction."""

import re
from functools import lru_cache

from memories.language.matching import MONTHS, spellings
from memories.language.words import HAN

_CALENDAR = "|".join(month for month in MONTHS if month != "may") + (
    "|(?:mon|tues|wednes|thurs|fri|satur|sun)day"
)

# A capitalized word that does not open its sentence, and is not "I" or part of a date.
PROPER_NAME = re.compile(
    rf"(?<=[\w,] )(?!(?i:{_CALENDAR}|may|i|ok)s?\b)[A-ZÀ-Þ][\w-]+(?: [A-ZÀ-Þ][\w-]+)*"
)

_CUES = {
    "number": r"\b1 (?:hour|day|week|month|year|night)|[:.$€£#]1|1[元岁号点%]|[02-9]|\d\d"
    r"|[二两三四五六七八九十百千万]{2}|半|[三五六七八九十](?=[^一]|$)"
    r"|\[(?:phone|card|id|number)\]",
    "time": rf"\b(?:{_CALENDAR}|tomorrow|tonight|noon|weekend|ago|in may|\d+ may|at \d+"
    r"|(?:next|last|every|this) (?:week|month|year|morning|night)|\d+(?:st|nd|rd|th)|(?:19|20)\d\d)s?\b"
    r"|\d:\d\d|周[一二三四五六日天末]|\d ?[月日号点]|[明后前去][天年晚]|[月年][底初]|[上下]个?[周月午]|[早晚]上",
    "name": r"\b(?:called|named|names?|call me)\b|[叫姓]",
    "place": rf"\b(?:in|at|to|from|near|under|behind) \w|[在去到从住][{HAN}]{{2}}",
    "correction": r"\b(?:actually|instead|make (?:it|that)|scratch that|correction|meant|wait|sorry"
    r"|oops|typo|after all|no longer|any ?more|(?:chang|switch|reschedul|postpon|updat)(?:e|ed)?"
    r"|moved|pushed|now|wrong|mistake|i mean)\b|^no\b"
    r"|[改换搬挪]|(?<![不没])错|其实|不对|不是|应该是|更正|推迟|提前到|变成|[涨降]到",
    "preference": r"\b(?:allergic|prefer|favou?rite|hate|chose|decided|agreed)\b|过敏|喜欢|讨厌|决定",
    "personal": r"\b(?:i|im|ive|my|we|our|me|yo|mi|je|mon|ich|mein)\b|[我俺咱私]|本人",
    # These only hint at a name: "i'm sarah" and "i'm tired" look alike.
    "introduction": r"\b(?:i'?m|i am|it'?s|this is|call me|go by|^name'?s|my name(?:'?s| is)"
    r"|soy|me llamo|sou|m'appelle|heisse) (?!an? |the )"
    rf"[^\W\d]+(?: [^\W\d]+)?(?:\W*$|[,.!]| and\b)|^(?:\w+\W+)?\w+ (?:here|speaking)(?:$|[,.!])"
    rf"|(?:我[是叫姓]|本人|[叫喊]我)[{HAN}]{{1,3}}(?![{HAN}])|[我俺][叫姓]|[叫喊]我",
    "courtesy": r"^\W*(?:thanks?|thx|ok|okay|sure|yes|yeah|great|nice|good|cool|hello|hi|hey|(?:ha)+"
    r"|lol|wow|hmm+|got it|that's|that is|that sounds)\b|^(?:好的|好吧|谢|嗯|哦|哈哈|[你您]好|收到|明白)",
}
_ASKS_FOR = {
    "time": r"\bwhen'?s?\b|\b(?:wh?at|which) (?:time|day|date|month|year)"
    r"|(?:什么|啥)时候|哪天|几[点号月]|[周期]几",
    "number": r"\bhow (?:many|much|old|long|big|far|heavy|tall|often)\b|\bnumber\b|多[少大久重高远长]|几",
    "name": r"\bwho'?s?\b|\bcalled\b|\bname[ds]?\b|谁|叫|名字|姓",
    "place": r"\bwhere'?s?\b|\b(?:wh?at|which) (?:city|town|country|place)|哪[里儿]|[在去住]哪|城市|地方",
}
_PATTERNS = {cue: re.compile(pattern) for cue, pattern in _CUES.items()}


@lru_cache(maxsize=50_000)
def cues(sentence: str) -> frozenset[str]:
    plain = spellings(sentence)[1]
    found = {cue for cue, pattern in _PATTERNS.items() if pattern.search(plain)}
    return frozenset(found | {"name"} if PROPER_NAME.search(sentence) else found)


def asked_for(question: str) -> str | None:
    """The cue that an answer to this question should show."""
    folded = spellings(question)[0]
    return next((cue for cue, pattern in _ASKS_FOR.items() if re.search(pattern, folded)), None)


def without_correction(sentence: str) -> str:
    return _PATTERNS["correction"].sub(" ", spellings(sentence)[1])
