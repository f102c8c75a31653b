"""Whether a sentence asks for something, with or without a question mark.

It goes by function words, which are few and fixed, and not by subjects, which are endless.
"""

import re
from functools import lru_cache

from memories.language.words import clauses, fold, is_chinese

_OPENING = r"^(?:(?:so|and|ok|okay|hey|hi|btw|but|sorry|wait|also|oh|now|pls|please)\W+){0,3}"
_WH = r"(?:wh?[au]t|wht|whose|who|wher+e?|whe?n|wh?ich|why|how)"
_VERB = r"(?:is|are|r|was|were|am|do|does|did|can|could|should|would|will|have|has)"
_QUESTION = re.compile(
    r"[?？][\s\"'”)!]*$|^¿"
    # "when i was young…" and "what a day" ask nothing, and neither does "What I need is sleep."
    rf"|{_OPENING}(?:(?:in|at|on|for|from|to|with) )?{_WH}(?:'?s)?\b(?!(?<!s) an? )"
    r"(?!(?<=when) (?:i|it|we|my)\b)(?! (?:i|we)\b.*(?:\.$| is ))(?!.*!$)"
    rf"|{_OPENING}(?!did (?:my|it)){_VERB} (?:i|you|u|we|my|our|it|there)\b"
    rf"|\b{_WH}(?:'?s| {_VERB}) (?:i|my|we|our)\b|\b(?:is|was|called) what$"
    rf"|{_OPENING}(?:(?:you |u )?(?:remember|know) {_WH}\b|remind me(?! to\b))"
    # The question words of Spanish, Portuguese, French, Italian, German, Russian, Japanese, Korean.
    r"|^(?:\w+ )?(?:qué|cu[aá]l|c[oó]mo|d[oó]nde|cu[aá]n[dt]\w+|qui[eé]n|qual[ei]?|quem|onde|quan[dt]\w+"
    r"|quel(?:le)?s?|où|combien|wie|wo|wann|wer|welche\w?|как\w*|что|где|когда|кто|сколько)\b"
    r"|何.?[\u3040-\u30ff]|どこ|誰|いつ(?!も)|(?:すか|っけ|は)。?$|뭐|어디|누구|언제|몇"
)
_CHINESE_QUESTION = re.compile(
    r"^(?!.*(?:[不没]知道|不管|问我)).*?(?:(?<![没不])(?:什么|啥|哪(?!怕)|谁|咋|怎么|干嘛|多[少大久高重长远]"
    r"|(?<![好十这那前过了])几(?!乎))(?!.{0,2}[都也])|(.)[不没]\1|是.+还是)"
    r"|(?:吗|来着|[了过]没有?|[对是错]吧|[不是])[。\s]*$|^[^在]{1,6}呢$"
)
_COMMAND = re.compile(
    rf"{_OPENING}(?:(?:tell|give|show|teach) me|help|write|draft|translate|explain|recommend|suggest"
    r"|summari[sz]e|describe|pretend)\b"
    r"|^请?(?:帮我(?!记)|告诉我|[讲写编]一?[个首篇段封]|翻译|推荐|解释|介绍|总结)"
)


@lru_cache(maxsize=100_000)
def is_question(sentence: str) -> bool:
    """A command such as "tell me a joke" counts too: like a question, it states nothing."""
    text = fold(sentence if len(sentence) < 400 else f"{sentence[:200]} {sentence[-200:]}")
    in_chinese = is_chinese(text) and _CHINESE_QUESTION.search(text)
    return bool(in_chinese or _QUESTION.search(text) or _COMMAND.search(text))


@lru_cache(maxsize=100_000)
def told_and_asked(sentence: str) -> tuple[str, str]:
    """Its two ends. "I'm Ann, can you help?" tells something before it asks."""
    start = 0
    parts = clauses(sentence[:2000])
    # Before a full stop, ", which is odd" is no question.
    for clause in parts[:1] if sentence.endswith((".", "!")) else parts:
        start = sentence.index(clause, start)
        if is_question(clause):
            told = re.sub(r"(?:[\s,;:，；：–—-]|\b(?:and|but|so)\b){1,9}$", "", sentence[:start])
            return told, sentence[start:]
        start += len(clause)
    return ("", sentence) if is_question(sentence) else (sentence, "")
