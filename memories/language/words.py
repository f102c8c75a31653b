"""Cutting text into sentences and into the words that carry its meaning."""

import re
import unicodedata
from functools import lru_cache

import snowballstemmer

HAN = "\u3400-\u9fff"

_HAN = re.compile(f"[{HAN}]")
_ABBREVIATIONS = "".join(
    rf"(?<!\b{word}\.)" for word in ["Mr", "Ms", "Mrs", "Dr", "St", "No", "vs", r"e\.g", r"i\.e"]
)
_SENTENCE_BREAK = re.compile(
    rf"\n+|(?<=[.!?]){_ABBREVIATIONS}(?<![ .][A-Z]\.)(?<!^\d\.)[ \t]+|(?<=[。！？])(?![。！？”」）])"
    rf"|(?<=[{HAN}][!?])(?=[{HAN}])",
    re.MULTILINE,
)
# People who type Chinese in a hurry put a space where a comma would be.
_CLAUSE_BREAK = re.compile(
    rf"[,;:] +|[，；：]|(?<=[{HAN}])[ ,]+(?=[{HAN}])| [-–—]+ "
    r"| (?:and|but|so|&|n) (?=(?:i|im|ive|my|we|our|wh(?:at|ere|o|en)s?|how)\b"
    r"|(?:\w+ ){1,2}(?:is|are) )",
    re.IGNORECASE,
)
_WORD = re.compile(rf"[{HAN}]+|[^\W_{HAN}]+(?:'[a-z]+)?")
_STOP_WORDS = frozenset(
    """a about actually after again all also am an and any anything are as at back be because been before
    being both but by can cannot could did do does doing don done for from get gets getting got had
    has have having he her here hers him his how i if in into is it its just kind know let ll m may
    me might mine much must my myself no not now of off oh ok okay on once one only or our ours out
    over please re really remember remind s said say shall she should so some something sort still
    such t tell than that the their them then there these they thing this those to told too up us ve
    very was we well were what when where which while who whom whose why will with would yeah yes
    you your yours u ur im ive whats wat whos wheres whens btw ca wo didn doesn isn aren wasn haven won
    many mention mentioned earlier recall""".split()  # noqa: SIM905
)
_CHINESE_STOPS = re.compile(
    "还记得|记得|请问|告诉|什么时候|什么样|为什么|什么|怎么样|怎么|哪里|哪儿|哪个|哪些|哪天|哪种|多少|"
    "我们|你们|他们|这个|那个|一个|一下|一般|现在|已经|就是|还是|可以|来着|之前|刚才|一共|"
    "[我你您他她它的了是在吗呢吧啊呀嘛哦嗯和与也都就很最还有没不这那哪几谁啥要对把给个着过到得]"
)
_NEGATION = re.compile(r"\b(?:not|never|no longer|dont)\b|n't\b|[不没]")
_OTHER_SCRIPTS = re.compile("[\u3040-\u30ff\uac00-\ud7af]")  # Japanese kana, Korean


def has_han(text: str) -> bool:
    return not text.isascii() and _HAN.search(text) is not None


def is_chinese(text: str) -> bool:
    return has_han(text) and not _OTHER_SCRIPTS.search(text)


def fold(text: str) -> str:
    """One spelling for letter case, character width, apostrophes and spacing."""
    # In stretches, since normalizing is quadratic in a long run of combining marks.
    stretches = (text[at : at + 1000] for at in range(0, len(text), 1000))
    plain = "".join(unicodedata.normalize("NFKC", stretch) for stretch in stretches)
    return " ".join(plain.casefold().replace("’", "'").split())


def sentences(text: str) -> list[str]:
    return [part.strip() for part in _SENTENCE_BREAK.split(text) if part.strip()]


def clauses(sentence: str) -> list[str]:
    return [part.strip() for part in _CLAUSE_BREAK.split(sentence) if part.strip()]


def is_negated(clause: str) -> bool:
    return _NEGATION.search(fold(clause)) is not None


@lru_cache(maxsize=50_000)
def stem(word: str) -> str:
    # A stemmer holds state, so threads cannot share one.
    return str(snowballstemmer.stemmer("english").stemWord(word)) if len(word) < 40 else word


def content_words(text: str) -> list[str]:
    """The words that carry meaning. In Chinese these are the runs between function words."""
    found: list[str] = []
    for word in _WORD.findall(fold(text)):
        if has_han(word):
            found += filter(None, _CHINESE_STOPS.split(word))
        elif not word.endswith("n't") and (root := word.partition("'")[0]) not in _STOP_WORDS:
            found.append(root)
    return found


@lru_cache(maxsize=50_000)
def terms(text: str) -> tuple[str, ...]:
    """Stems to match on. Chinese has no spaces, so it gives each character and each pair."""
    found: list[str] = []
    for word in content_words(text):
        if has_han(word):
            found += [*word, *(word[at : at + 2] for at in range(len(word) - 1))]
        else:
            found.append(stem(word))
    return tuple(found)
