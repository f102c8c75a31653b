"""Surface signs of what a sentence holds: a number, a time, a name, a correction."""

import re
from functools import lru_cache

from memories.language.matching import MONTHS, spellings
from memories.language.words import HAN

WEEKDAYS = ["monday", "tuesday", "wednesday", "thursday", "friday", "saturday", "sunday"]
SURNAMES = (
    "王李张刘陈杨黄赵吴周徐孙马朱胡郭何林高罗郑梁谢宋唐许韩冯邓曹彭曾肖田董潘袁蔡蒋余于杜叶程魏苏吕丁任"
    "卢姚沈钟姜崔谭陆范汪廖石金韦贾夏付方邹熊白孟秦邱侯江尹薛闫段雷龙黎史陶贺毛郝顾龚邵万覃武钱戴严莫孔向常汤"
)
_CALENDAR = "|".join([month for month in MONTHS if month != "may"] + WEEKDAYS)

_OPENERS = "It|He|She|This|That|There|We|They|The|My|Our|Every|No|Some|What"

# A capitalized word that does not open its sentence, and is not "I" or part of a date.
PROPER_NAME = re.compile(
    rf"(?<=[\w,] )(?!(?i:{_CALENDAR}|may|i|ok)s?\b)[A-ZÀ-Þ][\w-]+(?:\.? [A-ZÀ-Þ][\w-]+)*"
)

_IN_PLAIN_SPELLING = {
    "number": r"\b1 (?:hour|day|week|month|year|night)|[:.$€£#]1|1[元岁号点%]|[02-9]|\d\d"
    r"|[二两三四五六七八九十百千万]{2}|dozen|twice|半|[三五六七八九十](?=[^一]|$)",
    "time": rf"\b(?:{_CALENDAR}|tomorrow|tonight|noon|midnight|weekend|spring|summer|autumn|winter"
    r"|christmas|easter|o'clock|ago|(?:next|last|every|this) (?:week|month|year|morning|night)"
    r"|in may|\d+ may|at \d+|\d+(?:st|nd|rd|th)|(?:19|20)\d\d)s?\b|\d:\d\d"
    r"|周[一二三四五六日天末]|\d ?[月日号点]|[明后前][天年晚]|去年|月[底初]|年[底初]|[上下]个?[周月]"
    r"|[上中下]午|[早晚]上|[春秋阳午庆诞]节|国庆|元旦|腊月|正月|[寒暑]假",
    "correction": r"\b(?:actually|instead|make (?:it|that)|scratch that|correction|i meant?|no wait"
    r"|on second thoughts?|after all|no longer|any ?more|(?:chang|switch|reschedul|postpon|updat)"
    r"(?:e|ed)?|moved?|pushed|rather than|is now|are now|it's now)\b|^(?:no|sorry|wait|oops)\b"
    r"|改|其实|不对|换成|说错|更正|推迟|提前到|搬到|搬去|变成|涨到|降到|挪到",
    "personal": r"\b(?:i|my|we|our|me|yo|mi|je|mon|ich|mein)\b|我|本人",
    "courtesy": r"^\W*(?:thanks|thank you|ok|okay|sure|great|nice|good|glad|hello|hi|hey|ha|haha|lol"
    r"|wow|sorry|got it|noted|understood|of course|no problem|that's|that is|that sounds)\b"
    r"|^(?:好的|好，|谢谢|嗯|哈哈|你好|您好|不客气|没问题|收到。|明白|抱歉)",
}
_AS_WRITTEN = {
    "name": rf"{PROPER_NAME.pattern}|^(?!{_OPENERS})[A-Z][a-z]+ (?:is|was|has|will|from|next|\w+ed)\b"
    rf"|(?i:\b(?:called|named|name is)\b)|[叫姓]|[老小阿][{SURNAMES}]"
    rf"|[是和跟找][{SURNAMES}阿小][{HAN}]|[《“\"]|[爸妈爷奶姥婆哥姐弟妹姑姨舅叔婿]|同[事学]|朋友|邻居"
    r"|师傅|老[师公伴]|(?i:\b(?:my|our) (?:cousin|friend|neighbou?r|brother|sister|mum|mom|dad)\b)",
    "place": r"\b(?:in|at|to|from|on|near|by|under|behind) (?:the |a |an |my |our |[A-Z])"
    rf"|[在去到从往][{HAN}]{{2}}",
}
_PLAIN = {cue: re.compile(pattern) for cue, pattern in _IN_PLAIN_SPELLING.items()}
_WRITTEN = {cue: re.compile(pattern) for cue, pattern in _AS_WRITTEN.items()}

_ASKS_FOR = {
    "time": r"\bwhen\b|\b(?:what|which) (?:time|day|date|month|year)|什么时候|哪天|几[点号月]|何时|[周期]几",
    "number": r"\bhow (?:many|much|old|long|big|far|heavy|tall|often|large|high)\b|\bnumber\b"
    r"|多[少大久重高远长]|几",
    "name": r"\bwho\b|\bcalled\b|\bnamed?\b|谁|叫什么|叫啥|名字|姓",
    "place": r"\bwhere\b|\b(?:what|which) (?:city|town|country|place)|哪[里儿]|[在去]哪|城市|地方",
}


@lru_cache(maxsize=50_000)
def cues(sentence: str) -> frozenset[str]:
    plain = spellings(sentence)[1]
    return frozenset(
        [cue for cue, pattern in _PLAIN.items() if pattern.search(plain)]
        + [cue for cue, pattern in _WRITTEN.items() if pattern.search(sentence)]
    )


def asked_for(question: str) -> str | None:
    """The cue that an answer to this question should show."""
    folded = spellings(question)[0]
    return next((cue for cue, pattern in _ASKS_FOR.items() if re.search(pattern, folded)), None)


def without_correction(sentence: str) -> str:
    return _PLAIN["correction"].sub(" ", spellings(sentence)[1])
