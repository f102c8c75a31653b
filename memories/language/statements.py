"""What users say of themselves, as keys and values: "I live in Porto" -> home, Porto.

The patterns cover only forms that leave no doubt. Whatever they miss is kept in the user's words.
"""

import re
from dataclasses import dataclass
from functools import lru_cache

from memories.language.questions import told_and_asked
from memories.language.words import HAN, clauses, fold, is_negated, sentences, terms

NAME_KEYS = ("name", "名字")
_TASTES = {"likes", "dislikes", "喜欢", "不喜欢"}


@dataclass(frozen=True)
class Statement:
    key: str
    value: str
    adds: bool  # a second allergy joins the first, whereas a second address replaces it
    denied: bool = False  # "I'm not allergic to sesame after all"

    def replaces(self, key: str, value: str) -> bool:
        """Whether an earlier statement with this key and value gives way to it."""
        if self.key != key and not {self.key, key} <= _TASTES:
            return False
        return fold(value) == fold(self.value) or not (self.adds or self.denied)


_REPORTED = re.compile(
    r"""(?<!\bi )\b(?:sa(?:id|ys)|wr(?:ote|ites)|told \w+|asked|texted)[:,]? *["“'][^"”]*(?:["”]|$)"""
    r"|(?<!\bi )\b(?:sa(?:id|ys)|wr(?:ote|ites)):.*|(?<!我)(?:说|写道)(?:：.*|[“「][^”」]*[”」]?)"
    r"""|["“「](?:i|my|we)\b[^"”」]*["”」]|[“「"]我[^”」"]*[”」"]""",
    re.IGNORECASE,
)
_SUPPOSED = re.compile(
    r"^\W*(?:(?:what )?if|suppos(?:e|ing)|imagine|assum(?:e|ing)|let'?s (?:say|pretend)|i wish"
    r"|hypothetically|for example)\b|如果|假如|假设|要是|万一|比如",
    re.IGNORECASE,
)
_CUT = "\0"

_OPENING = r"^(?:(?:hi|hey|hello|oh|so|and|but|also|actually|well|btw|now|please)\W+)*"
_ADVERBS = r"(?: (?:really|also|just|now|still|actually|recently|not|don'?t|do not|no longer))*"
_I, _I_AM = rf"(?:i|we)(?:'ve| have)?{_ADVERBS} ", rf"(?:i'?m|i am){_ADVERBS} "
_NAME = r"(?P<value>(?-i:[A-ZÀ-Þ][\w'-]*(?: [A-ZÀ-Þ][\w'-]+){0,2}))"
_VALUE = (
    r"(?:now |actually )?(?:an? |the )?(?!(?:it|that|this|you|how|not|to)\b)(?P<value>.{1,60}?)"
    r"(?: (?:now|instead|though|too|btw|after all|any ?more|(?:because|since|but|last) .*))?[.!]*$"
)
_我 = r"^(?:其实|不过)?(?:我们?|本人)(?:现在|已经|最近|今年|平时|刚|家|很|最|特别|也|其实)*"
_值 = r"(?P<value>.{1,24}?)[了啦呀啊哦]?[。！!]*$"

# Each is tried at the start of a clause, and the first that fits has it. A "+" key adds up.
_PATTERNS = [
    (rf"(?:my name(?:'?s| is)|call me(?= \w+\W*$)|me llamo) {_VALUE}", "name"),
    (rf"(?:i'?m|i am|this is) (?!\w+(?:ish|ese|an)\W*$){_NAME}[.!]*$", "name"),
    (rf"(?:my|our|{_I}(?:have|got|adopted) an?) (?P<key>\w+)"
     rf"(?:'?s name is|(?: is)? (?:called|named)) {_VALUE}", "{key}"),
    (rf"{_I_AM}(?P<value>\d\d?)(?: years old)?[.!]*$", "age"),
    (rf"(?:{_I}(?:live in|moved to)|{_I_AM}(?:based|living) in) {_VALUE}", "home"),
    (rf"{_I}work as {_VALUE}", "job"),
    (rf"{_I}work (?:at|for) {_VALUE}", "employer"),
    (rf"{_I_AM}allergic to {_VALUE}", "+allergic to"),
    (rf"(?:i (?:hate|dislike|can'?t stand|(?:don'?t|do not) like)) {_VALUE}", "+dislikes"),
    (rf"{_I}(?:like|love|enjoy|prefer) {_VALUE}", "+likes"),
    (rf"(?:my|our) (?:new |current )?(?P<key>\w+(?:[ '-]\w+){{0,2}}?) (?:is|are) {_VALUE}", "{key}"),
    (rf"(?:我叫|我的?名字[是叫]|叫我)(?![了你他她的]){_值}", "名字"),
    (rf"我(?:家的?|的|养了一?[只条]|有一?[只条个])?(?P<key>[{HAN}]{{1,2}}?)(?:的?名字)?叫(?!我){_值}", "{key}"),
    (rf"{_我}(?P<value>[\d一二三四五六七八九十]{{1,3}})岁", "年龄"),
    (rf"{_我}不?(?:住在|搬到了?|搬去了?){_值}", "住处"),
    (rf"{_我}(?:不再?)?对(?P<value>.{{1,12}}?)不?过敏", "+过敏"),
    (rf"{_我}(?:不喜欢|讨厌|不爱){_值}", "+不喜欢"),
    (rf"{_我}喜欢(?!的){_值}", "+喜欢"),
    (rf"我们?(?:的新?|(?=最喜欢的))(?P<key>[{HAN}\w]{{1,7}}?)(?:现在是|(?<!不)是|[改换]成了?){_值}", "{key}"),
]  # fmt: skip
_COMPILED = [(re.compile(_OPENING + pattern, re.IGNORECASE), key) for pattern, key in _PATTERNS]


@lru_cache(maxsize=50_000)
def own_words(message: str) -> tuple[str, ...]:
    """The sentences that the writer asserts, without what they ask, quote or suppose."""
    found = []
    for sentence in sentences(_REPORTED.sub(_CUT + "\n", message)):
        parts = clauses(told := told_and_asked(sentence)[0])
        doubtful = next((part for part in parts if _CUT in part or _SUPPOSED.search(part)), None)
        if doubtful:
            told = told[: told.index(doubtful)].rstrip(" ,;:，；：")
        found.append(told)
    return tuple(filter(None, found))


@lru_cache(maxsize=50_000)
def statement(clause: str) -> Statement | None:
    for pattern, key in _COMPILED:
        if (match := pattern.match(clause[:200].replace("’", "'"))) and (
            terms(match["value"]) or key == "name"
        ):
            name = key.lstrip("+").format(key=match.groupdict().get("key", "").lower())
            around = clause.replace(match["value"], "")
            denied = is_negated(around) and name not in ("dislikes", "不喜欢")
            return Statement(name, match["value"].strip(), key[0] == "+", denied)
    return None


def statements(message: str) -> list[Statement]:
    parts = (clause for sentence in own_words(message) for clause in clauses(sentence))
    return list(filter(None, map(statement, parts)))
