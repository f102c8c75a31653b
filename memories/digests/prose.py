"""English and Chinese prose, cut to the clauses that carry values. An ellipsis marks each cut.
Lines that are not sentences of these languages, such as a list of files, lose only padding."""

import re

SHORT = 24  # bytes, which is about four words in either language

# A line break ends a paragraph, unless it only wraps a long line.
_PARAGRAPH_END = re.compile(r"(?<![^\n]{50})\n|\n(?![a-z])")
_SENTENCE_END = re.compile(
    r"(?<=[.!?]\s)(?<!\b[A-Z]\.\s)(?<!\b[A-Z][a-z]\.\s)(?=[A-Z])|(?<=[。！？])"
)
_CLAUSE_END = re.compile(r"(?<=[,;]\s)|(?<=[，；])")
_PADDING = re.compile(r"(?<=\S)([ \t]{2})[ \t]+|(?<!\S)(([-=_*.─])\3{3})\3{8,}+(?!\S)")
_WORD = re.compile(r"[^\W\d_]+")

_CHINESE = re.compile("[\u4e00-\u9fff]")
_JAPANESE = re.compile("[\u3040-\u30ff]")
_ENGLISH = re.compile(r"\b(?:the|and|of|to|is|are|that|with|for|you|it|we|have|has|be)\s")
_NEGATION_OR_ERROR = re.compile(
    r"\b(?:no|not|never|none|nothing|nobody|neither|nor|cannot|without|unable|unavailable"
    r"|denied|refused|invalid|errors?|fail\w*|warning)\b|n['’]t\b|[不没未无非勿禁]|错误|失败|异常",
    re.IGNORECASE,
)
_CONDITION = re.compile(
    r"\b(?:if|unless|except|only|until|when|but|provided|otherwise)\b|如果|若|除|只|仅|但|否则",
    re.IGNORECASE,
)
_VALUE = re.compile(
    r"""[\d"“”`@/\\_=:：「」《》]|\w\.\w|(?<!\w)['‘]"""
    r"|\b(?:two|three|four|five|six|seven|eight|nine|ten|eleven|twelve|\w{3,5}teen|twenty|thirty"
    r"|forty|fifty|sixty|seventy|eighty|ninety|hundred|thousand|million|billion|half|twice"
    r"|one (?:hour|day|week|month|year)|today|tomorrow|yesterday|noon|midnight|named|called)\b"
    # Chinese has no capitals, so these are numbers, days, places, titles and common surnames.
    r"|[二两三四五六七八九十百千万亿半]|一[年月天日周号元]|[今明昨后][天日年]|星期|[省市区县镇村路街州京港]"
    r"|上海|深圳|位于|地址|公司|大学|医院|银行|酒店|先生|女士|经理|医生|老师|教授|[叫姓]"
    r"|[王李张刘陈杨黄赵吴周徐孙朱胡郭林罗郑梁宋唐韩冯邓曹彭]"
    r"|[\u4e00-\u9fff] ?[A-Za-z]|[A-Za-z] ?[\u4e00-\u9fff]"
)
_OPENERS = frozenset(
    _WORD.findall(
        "a after all also although an and as at because before both but by each even every for "
        "from he her here his how however i if in it its many most my of on once one our please "
        "she since so some such thank that the their then there these they this those to we what "
        "when whether while with you your"
    )
)


def shorten_prose(text: str) -> str:
    # A capital that opens a sentence makes no name of a word that is also used without one.
    common = _OPENERS | {word for word in _WORD.findall(text) if word.islower()}
    lines: list[str] = []
    for paragraph in _PARAGRAPH_END.split(_PADDING.sub(r"\1\2", text)):
        pieces: list[str] = []
        for sentence in _SENTENCE_END.split(paragraph):
            for clause in _clauses(sentence, common):
                if clause is not None or pieces[-1:] != ["… "]:
                    pieces.append("… " if clause is None else clause)
        line = "".join(pieces).rstrip()
        if line and not (line == "…" and lines and lines[-1].endswith("…")):
            lines.append(line)
    return "\n".join(lines)


def _clauses(sentence: str, common: frozenset[str]) -> list[str | None]:
    """The sentence in parts, with None for each part that goes."""
    if not _may_be_cut(sentence) or _NEGATION_OR_ERROR.search(sentence):
        return [sentence]
    clauses = _CLAUSE_END.split(sentence)
    carries = [
        bool(_VALUE.search(clause)) or _has_name(clause, common if at == 0 else frozenset())
        for at, clause in enumerate(clauses)
    ]
    if not any(carries):
        return [None]
    # The first clause usually says what the values are about, and a condition when they hold.
    # A short one is often an item of a list.
    return [
        clause if at == 0 or carries[at] or _CONDITION.search(clause) or _short(clause) else None
        for at, clause in enumerate(clauses)
    ]


def _may_be_cut(sentence: str) -> bool:
    if _short(sentence) or sentence.lstrip().startswith("#") or _JAPANESE.search(sentence):
        return False
    return bool(_CHINESE.search(sentence) or _ENGLISH.search(sentence))


def _short(text: str) -> bool:
    return len(text.encode(errors="replace")) <= SHORT


def _has_name(clause: str, common: frozenset[str]) -> bool:
    words = [word for word in _WORD.findall(clause) if word != "I"]
    if words and words[0].istitle() and words[0].lower() in common and not clause.startswith("I "):
        del words[0]
    return any(word != word.lower() for word in words)
