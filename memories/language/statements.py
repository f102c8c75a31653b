"""Things that users say about themselves, as keys and values: "I live in Porto" -> home, Porto."""

import re
from dataclasses import dataclass
from functools import lru_cache

from memories.language.cues import SURNAMES
from memories.language.words import HAN, is_chinese, is_question, sentences, terms

NAME_KEYS = ("name", "名字")


@dataclass(frozen=True)
class Statement:
    key: str
    value: str
    question: str
    adds: bool  # a second allergy joins the first, whereas a second address replaces it


_NOT_NAMES = (
    "not|so|very|just|sorry|here|back|fine|good|great|ok|okay|sure|new|done|ready|tired|happy|sad|"
    "busy|hungry|bored|lost|late|home|well|sick|afraid|glad|in|on|at|a|an|the|from|vegan|it|"
    r"vegetarian|allergic|curious|stuck|british|irish|spanish|english|french|german|dutch|\w+ese|"
    "american|canadian|italian|indian|mexican|australian|tomorrow|later|when|if|what"
)
_PROPER = r"(?-i:[A-ZÀ-Þ][\w'-]*(?: (?!I\b)[A-ZÀ-Þ][\w'-]+){0,2})"
_NAME = rf"(?!(?:{_NOT_NAMES})\b)(?P<value>(?:(?:Dr|Mrs?|Ms)\.? )?{_PROPER})(?<!'s)(?![\w'])"
_ANY_NAME = rf"(?!(?:{_NOT_NAMES})\b)(?P<value>{_PROPER}|\w+)"
_END = (
    r"(?=[,;!?，。]|\.(?: |$)|$| (?:and|but|so|because|now|instead|though|too|these days|since)\b)"
)
_VALUE = rf"(?:now |actually )?(?:an? |the )?(?P<value>(?:\d,\d|[^,;!?]){{1,60}}?){_END}"
_I = r"\b(?:i|we)(?:'ve| have)?(?: (?:really|also|just|now|still|actually|absolutely))? "
_I_AM = r"\b(?:i'm|i am|im)(?: (?:really|also|now|actually|severely|very))? "
_KIN = (
    "dog|cat|puppy|kitten|rabbit|parrot|son|daughter|wife|husband|partner|sister|brother|mother|"
    "father|mum|mom|dad|friend|boss|manager"
)
_值 = r"(?P<value>[^，。！？；,!?;]{1,24}?)(?=[了啦呀啊哦]?(?:[，。！？；,!?;]|$))"

# Pattern, key, question. The first pattern to claim a stretch of the sentence has it.
_PATTERNS = [
    (rf"\b(?:my (?:first |full )?name(?:'s| is)|call me|i go by|i'm called|me llamo) (?:actually )?{_ANY_NAME}",
     "name", "What is my name?"),
    (rf"(?:{_I_AM}|\b(?:this is|speaking (?:with|to)|(?:the )?name's) |^(?:hi|hello|hey)\W+it's ){_NAME}",
     "name", "What is my name?"),
    (rf"\b(?:hi|hello|hey|morning|afternoon)\W+{_NAME} here\b", "name", "What is my name?"),
    (rf"(?:^|, ){_NAME} speaking(?:[.,!]|$)", "name", "What is my name?"),
    (rf"^(?:hi|hello|hey)\W+{_I_AM}(?!\w+(?:ing|ed)\b){_ANY_NAME}{_END}", "name", "What is my name?"),
    (rf"\b(?:my|our|a) (?P<key>{_KIN})(?:'s name is| is called| is named| called| named) {_ANY_NAME}",
     "{key}", "What is my {key} called?"),
    (rf"\b(?:my|our) (?P<key>{_KIN}),? {_NAME}", "{key}", "What is my {key} called?"),
    (rf"{_I_AM}(?P<value>\d{{1,3}})(?: years old|{_END})", "age", "How old am I?"),
    (rf"(?:{_I}(?:live in|moved to)|{_I_AM}(?:based|living) in) {_VALUE}", "home", "Where do I live?"),
    (rf"{_I_AM}from {_VALUE}", "origin", "Where am I from?"),
    (rf"(?:{_I}work as |{_I_AM}(?=an? (?!bit|little|lot|big|huge))){_VALUE}", "job", "What is my job?"),
    (rf"{_I}work (?:at|for) {_VALUE}", "employer", "Who is my employer?"),
    (rf"{_I_AM}(?P<value>vegan|vegetarian|pescatarian)", "diet", "What is my diet?"),
    (rf"(?:{_I_AM}|\band )allergic to {_VALUE}", "+allergic to", "What am I allergic to?"),
    (rf"{_I}(?:hate|dislike|don't like|can't stand) (?!it\b|that\b|this\b){_VALUE}",
     "+dislikes", "What do I dislike?"),
    (rf"{_I}(?:like|love|enjoy|prefer) (?!(?:it|that|this|how|you|none)\b){_VALUE}",
     "+likes", "What do I like?"),
    (rf"\b(?:my|our) (?:new )?(?P<key>\w+(?:[ '-]\w+){{0,2}}?) (?:is|are|has changed to|changed to) {_VALUE}",
     "{key}", "What is my {key}?"),
    (rf"(?:我叫|我的?名字[是叫]|(?:^|[，,请就你您都]|可以|直接|以后)叫我|姓名[是叫：]|我姓.，叫)(?![了你他她的什啥外车去]){_值}",
     "名字", "我叫什么名字？"),
    (rf"我(?:是(?:学生)?(?=[{SURNAMES}小老阿])|姓)(?!老师|学生|小学|高中|程序|金牛|白羊)"
     rf"(?P<value>[{HAN}]{{1,3}})(?<![人的员师])(?=[，。！,!]|$)", "名字", "我叫什么名字？"),
    (rf"我(?:家的?|的|养了一?[只条]|有一?[只条个])?(?P<key>[{HAN}]{{1,3}}?)，?(?:的?名字|小名|名)?叫(?!我){_值}",
     "{key}", "我的{key}叫什么？"),
    (r"我(?:今年|已经|现在)?(?P<value>[\d一二三四五六七八九十]{1,3})岁", "年龄", "我多大了？"),
    (rf"(?:我们?|^|，)(?:现在|已经|最近|上[周个]月?|刚|家)*(?:住在|搬到了?|搬去了?){_值}", "住处", "我住在哪里？"),
    (rf"我(?:来自|老家[在是]){_值}", "老家", "我的老家在哪里？"),
    (rf"(?:我|，)(?:现在)?(?:是一?[名位]|是个|的职业是|的工作是|改行做了?){_值}", "职业", "我的职业是什么？"),
    (rf"我(?:现在)?在(?P<value>[{HAN}\w]{{2,12}}?)(?:工作|上班)", "单位", "我在哪里工作？"),
    (rf"(?:我|^|，)[也还]?对(?P<value>[{HAN}、]{{1,12}}?)过敏", "+过敏", "我对什么过敏？"),
    (rf"我(?:们|的)?(?P<key>最喜欢的[{HAN}]{{1,4}}?)是{_值}", "{key}", "我{key}是什么？"),
    (rf"我(?:很|最|特别|也)?(?:不喜欢|讨厌|不爱){_值}", "+不喜欢", "我不喜欢什么？"),
    (rf"我(?:很|最|特别|也|非常|平时)*喜欢{_值}", "+喜欢", "我喜欢什么？"),
    (rf"我们?的新?(?P<key>[{HAN}\w]{{1,6}}?)(?:现在是|是|改成了?|换成了?){_值}", "{key}", "我的{key}是什么？"),
]  # fmt: skip
_COMPILED = [(re.compile(pattern, re.IGNORECASE), key, ask) for pattern, key, ask in _PATTERNS]
_NOT_KEYS = {"question", "point", "guess", "problem", "意思", "问题", "想法"}


@lru_cache(maxsize=50_000)
def statements(message: str) -> tuple[Statement, ...]:
    found = []
    for sentence in sentences(message.replace("’", "'")):
        if is_question(sentence):  # "I'm Ann, can you help?" still says something
            sentence = re.sub(r"[^,，]*$", "", sentence[:2000])
        claimed: list[tuple[int, int]] = []
        chinese = is_chinese(sentence)
        for pattern, key, question in _COMPILED:
            for match in pattern.finditer(sentence) if is_chinese(question) == chinese else ():
                start, end = (
                    match.start("key" if "key" in pattern.groupindex else "value"),
                    match.end("value"),
                )
                subject = match.groupdict().get("key", "").lower()
                taken = any(start < right and left < end for left, right in claimed)
                if not taken and subject not in _NOT_KEYS and _says_something(match["value"]):
                    claimed.append((start, end))
                    name = key.lstrip("+").format(key=subject)
                    asks = question.format(key=subject)
                    found.append(Statement(name, match["value"].strip(), asks, key[0] == "+"))
    return tuple(found)


def _says_something(value: str) -> bool:
    return bool(terms(value)) or value.istitle()  # Will and May are names too
