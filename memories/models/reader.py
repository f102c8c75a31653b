"""The built-in reader: it stands in for a chat model by quoting one sentence of its prompt.

It cannot know anything that the prompt does not hold, which is what makes forgetting visible.
"""

import heapq
import re
from dataclasses import dataclass

from memories.context import Context
from memories.language.cues import asked_for, cues, without_correction
from memories.language.remarks import NOTED, NOTHING, QUOTE, Remark, remarks
from memories.language.statements import statements
from memories.language.topics import touched
from memories.language.words import fold, is_chinese, is_question, sentences, terms
from memories.models.embedder import Embedder
from memories.models.relevance import Question

SHORTLIST = 24  # sentences worth embedding
FINALISTS = 5

_MY_NAME = re.compile(
    r"\bmy (?:\w+ )?name\b(?! day)|\bwho (?:am i|i am)\W*$|\bwhat am i called|\bcall me\b"
    r"|我(?:叫|姓)(?:什么|啥)|我的?(?:名字|姓名|全名)|我是谁|称呼我"
)
_JUST_SAID = re.compile(
    r"what (?:did|have) (?P<who>i|you) (?:just )?(?:say|said|ask|tell|told|type|write)"
    r"(?: you| me)?(?: just now| last| before)?\W*$|what was (?P<whose>my|your) (?:last|previous) "
    r"(?:message|question|reply|answer)|(?P<谁>[我你])(?:刚才?|刚刚|上一句话?)(?:说|问)[了的]?是?(?:什么|啥)"
)
_FOLLOW_UP = re.compile(r"^(?:and|what about)\b|\b(?:it|that|this|one|they|there)\b|[它那这]|呢")
_ASKING = re.compile(r"^(?:what|who|where|when|which|how)\b|什么|多少|多久|[哪谁几]", re.IGNORECASE)


@dataclass(frozen=True)
class Reading:
    reply: str
    quote: str | None = None


def read(message: str, context: Context, embedder: Embedder | None, system: str = "") -> Reading:
    """Reply to a chat message: answer it if it asks something, or else acknowledge it."""
    if noted := acknowledgement(message):
        return Reading(noted)
    asked = [sentence for sentence in sentences(message) if is_question(sentence)]
    return answer(asked[-1], context, embedder, system)


def acknowledgement(message: str) -> str | None:
    """The reply to a message that asks nothing."""
    return None if any(map(is_question, sentences(message))) else NOTED[_language(message)]


def answer(question: str, context: Context, embedder: Embedder | None, system: str = "") -> Reading:
    """Without an embedder the reader goes by words alone."""
    language = _language(question)
    remark = _find(question, context, embedder, system)
    if remark is None:
        return Reading(NOTHING[language])
    return Reading(QUOTE[language, remark.by_user].format(remark.text), remark.text)


def _language(text: str) -> str:
    return "zh" if is_chinese(text) else "en"


def _find(text: str, context: Context, embedder: Embedder | None, system: str) -> Remark | None:
    if asked := _JUST_SAID.search(fold(text)):
        return _just_said(context, by_user=asked[asked.lastgroup or 0] in ("i", "my", "我"))
    said = everything_said(context, system)
    if _MY_NAME.search(fold(text)):
        return next((remark for remark in reversed(said) if remark.gives_name), None)

    question = Question(_without_preamble(text))
    follows_up = context.kept and _FOLLOW_UP.search(fold(text))
    latest = remarks(context.kept[-1].text) if follows_up else ()
    places = shortlist(question, said)
    if len(said) > 2 * SHORTLIST:  # a long prompt offers new sentences to embed at every question
        by_words = question.scores([said[place] for place in places], None)
        places = sorted(
            place for _, place in sorted(zip(by_words, places, strict=True))[-FINALISTS:]
        )
    scores = question.scores([said[place] for place in places], embedder)
    fitting = {
        place: score + 2 * (said[place] in latest)
        for place, score in zip(places, scores, strict=True)
        if score > 0
    }
    if not fitting:
        return None
    # Of two answers that fit about equally, the later is the one that still holds.
    best = max(place for place, score in fitting.items() if score > max(fitting.values()) - 0.4)
    for place in range(best + 1, len(said)):
        if _corrects(said[place], said[best], question, place - best, place in fitting):
            best = place
    return said[best]


def _without_preamble(question: str) -> str:
    """Of "Quick test before I go: what is my cat called?", only the end asks anything."""
    clauses = re.split(r"(?<=[:,;] )|(?<=[：，；])", question)
    start = next((at for at, clause in enumerate(clauses) if _ASKING.search(clause)), 0)
    asking = "".join(clauses[start:])
    names_a_subject = len(terms(asking)) > (3 if is_chinese(asking) else 0)
    return asking if names_a_subject and not _FOLLOW_UP.search(fold(asking)) else question


def _just_said(context: Context, by_user: bool) -> Remark | None:
    if not context.kept:
        return None
    message = context.kept[-1].query if by_user else context.kept[-1].assistant
    return Remark(message, by_user) if message else None


def everything_said(context: Context, system: str) -> list[Remark]:
    said = [Remark(remark.text, by_user=False) for remark in remarks(system)]
    for piece in context.pieces:
        if piece.kind == "note":
            said += [Remark(each.text, False, "Notes") for each in remarks(piece.text)]
        else:
            for text in [piece.text] if piece.kind == "retrieved" else piece.text.splitlines():
                said += remarks(text)
    for turn in context.kept:
        said += remarks(turn.text)
    return said


def shortlist(question: Question, said: list[Remark]) -> list[int]:
    """The places of the sentences that share most with the question, and of the latest ones."""
    keys = question.keys
    sharing = {
        remark.text: (len(keys & remark.keys), place)
        for place, remark in enumerate(said)
        if not keys.isdisjoint(remark.keys)
    }
    closest = heapq.nlargest(4 * SHORTLIST, sharing.values())
    closest.sort(key=lambda each: (each[0], said[each[1]].worth), reverse=True)
    places = [place for _, place in closest[: SHORTLIST * 2 // 3]]
    recent = range(len(said) - 1, max(len(said) - 1 - 2 * SHORTLIST, -1), -1)
    places += [place for place in recent if said[place].not_chatter or said[place].answering]
    return sorted(list(dict.fromkeys(places))[:SHORTLIST])


def _corrects(later: Remark, earlier: Remark, question: Question, gap: int, fits: bool) -> bool:
    if not later.by_user or "correction" not in cues(later.text):
        return later.by_user and fits and _says_again(later, earlier)
    kinds = cues(later.text) & cues(earlier.text) & {"time", "number", "name", "place"}
    if ("time" in cues(later.text)) != ("time" in cues(earlier.text)):
        kinds -= {"number"}  # a date is no new value for an amount
    wanted = asked_for(question.text)
    same_kind = wanted in kinds if wanted else bool(kinds)
    if fits:
        return same_kind or not wanted
    # "Make that Thursday" names no subject of its own, so it is about what came just before.
    topics = {f"#{topic}" for topic in touched(without_correction(later.text))}
    subject = topics - earlier.keys - question.keys
    return same_kind and gap <= 3 and not subject


def _says_again(later: Remark, earlier: Remark) -> bool:
    """The same sentence with another value: "My budget is 300", then "My budget is 450"."""
    keys = [{s.key for s in statements(each.text) if not s.adds} for each in (later, earlier)]
    new, old = (
        {term for term in terms(each.text) if not term.isdigit()} for each in (later, earlier)
    )
    return bool(keys[0] & keys[1]) or len(new & old) >= 0.5 * len(new | old) > 0
