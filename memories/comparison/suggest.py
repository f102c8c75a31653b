"""Likely facts in a conversation that brings none, so that the forgetting map is never empty."""

import re
from collections.abc import Iterator, Reversible, Sequence
from dataclasses import replace
from itertools import islice

from memories.conversation import Conversation, Fact, Turn
from memories.language.cues import PROPER_NAME, WEEKDAYS
from memories.language.matching import MONTH
from memories.language.remarks import remarks
from memories.language.statements import statements
from memories.language.words import is_chinese, speaker, terms

MOST = 12

_BLANK = "___"
_BLANKS_A_TURN = 2  # or one pasted log would fill the map
_CHANGED_WITHIN = 5  # turns

_DAY = (
    rf"(?i:\b\d{{1,2}}(?:st|nd|rd|th)? (?:of )?(?:{MONTH})\b|\b(?:{MONTH}) \d{{1,2}}\b|\b(?:{'|'.join(WEEKDAYS)})\b)"
    r"|\d+月\d+[日号]|(?:周|星期)[一二三四五六日天]"
)
_DETAIL = re.compile(rf"{_DAY}|[A-Za-z-]*\d(?:[.,:-]?[A-Za-z\d])+")
_CHANGE_OF_DAY = re.compile(
    rf"(?i)\bmake (?:it|that) {_BLANK}|{_BLANK}.* instead|[改换][成到为]{_BLANK}"
)
# "The pool size is 20" names its subject, so a later value can be seen to replace it.
_SUBJECT = re.compile(
    r"(?:^(?!.*\bthe )|\bthe )(?!(?:it|this|that|there|he|she|what)\b)(?P<english>[a-z]+(?: [a-z]+){0,2}?) "
    r"(?:is|has (?:changed|moved) to|(?:changed|moved) to)(?: now| actually)?(?: on| at)? [$€£]?$"
    r"|(?:^|[，,]|其实)(?!其实|不对)(?P<chinese>[\u4e00-\u9fff]{2,6}?)(?:现在是|是|定在|改[成到为]了?)$",
    re.IGNORECASE,
)


def with_facts(conversation: Conversation) -> Conversation:
    return (
        conversation
        if conversation.facts
        else replace(conversation, facts=suggest(conversation.turns))
    )


def suggest(
    turns: Sequence[Turn], known: Sequence[Fact] = (), start: int = 0, most: int = MOST
) -> tuple[Fact, ...]:
    """The known facts, brought up to date, and new ones from the turns after the first `start`."""
    facts = {fact.question: fact for fact in known}
    for number, turn in enumerate(turns[start:], start + 1):
        for fact, adds in _candidates(turn, number):
            if moved := _rescheduled(fact, facts.values()):
                fact, adds = replace(fact, question=moved.question), False
            old = facts.setdefault(fact.question, fact)
            changed = not adds and old.answers != fact.answers and number >= (old.turn or 0)
            if old.suggested and changed:
                replaced = [
                    value for value in old.outdated + old.answers if value not in fact.answers
                ]
                facts[fact.question] = replace(fact, outdated=tuple(replaced[-3:]))

    updated = [facts[fact.question] if fact.suggested else fact for fact in known]
    asked_before = {fact.question for fact in known}
    new = [fact for question, fact in facts.items() if question not in asked_before]
    return (*updated, *_best(new, max(most - len(known), 0))) or _anything(turns, start)


def _best(facts: list[Fact], room: int) -> list[Fact]:
    """Real questions go before blanks to fill in, and each kind is spread over the conversation."""
    questions = [fact for fact in facts if _BLANK not in fact.question]
    blanks = {fact.answers: fact for fact in reversed(facts) if _BLANK in fact.question}
    chosen: set[Fact] = set()
    for kind in (questions, list(blanks.values())[::-1]):
        count = min(len(kind), room - len(chosen))
        chosen |= {kind[index * len(kind) // count] for index in range(count)}
    return [fact for fact in facts if fact in chosen]


def _rescheduled(new: Fact, facts: Reversible[Fact]) -> Fact | None:
    """The day that "Make that Thursday" replaces: the latest, if it was given just before."""
    if not (_CHANGE_OF_DAY.search(new.question) and re.fullmatch(_DAY, new.answers[0])):
        return None
    for old in islice(reversed(facts), 20):
        just_before = old.turn and 0 < (new.turn or 0) - old.turn <= _CHANGED_WITHIN
        if old.suggested and just_before and re.fullmatch(_DAY, "".join(old.answers)):
            return old
    return None


def _candidates(turn: Turn, number: int) -> Iterator[tuple[Fact, bool]]:
    """Each fact, and whether it adds to an earlier answer to its question rather than replace it."""
    blanks_left = _BLANKS_A_TURN
    for remark in remarks(turn.query):
        stated = () if speaker(turn.user) else statements(remark.text)  # "my" is then ambiguous
        found = [(each.question, each.value, each.adds) for each in stated]
        sentence = remark.text.removeprefix(f"{remark.speaker}: ")
        details = _details(sentence)
        for detail in details:
            question = _question_for(sentence[: detail.start()])
            if question and not any(detail[0] in value for _, value, _ in found):
                found.append((question, detail[0], False))
        if details and blanks_left and not found:
            before, after = sentence[: details[0].start()], sentence[details[0].end() :]
            if terms(before + after):
                label = "填空：" if is_chinese(sentence) else "Fill in: "
                found.append((f"{label}{before}{_BLANK}{after}", details[0][0], True))
                blanks_left -= 1
        for question, answer, adds in found:
            yield Fact(question, (answer,), turn=number, suggested=True), adds


def _details(sentence: str) -> list[re.Match[str]]:
    if len(sentence) >= 200:
        return []
    details = list(_DETAIL.finditer(sentence)) or list(PROPER_NAME.finditer(sentence))[:1]
    return [detail for detail in details if not _addresses_someone(sentence, detail)]


def _question_for(words_before: str) -> str | None:
    if not (subject := _SUBJECT.search(words_before)):
        return None
    if subject["chinese"]:
        return f"{subject['chinese']}是什么？"
    return f"What is the {subject['english'].lower()}?"


def _addresses_someone(sentence: str, detail: re.Match[str]) -> bool:
    before = sentence[: detail.start()].lower()
    return detail[0].isalpha() and before.endswith((", ", "hey ", "hi ", "thanks ", "hello "))


def _anything(turns: Sequence[Turn], start: int) -> tuple[Fact, ...]:
    """With nothing concrete said, the opening message is still something to lose."""
    if start or not turns:
        return ()
    opening = turns[0].query
    question = "我最开始说了什么？" if is_chinese(opening) else "What did I say first?"
    return (Fact(question, evidence=(opening,), turn=1, suggested=True),)
