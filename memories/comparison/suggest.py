"""Likely facts in a conversation that brings none, so that the forgetting map is never empty."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import replace

from memories.conversation import Conversation, Fact, Turn
from memories.language.cues import PROPER_NAME, WEEKDAYS
from memories.language.matching import MONTH
from memories.language.remarks import remarks
from memories.language.statements import statements
from memories.language.words import is_chinese, speaker, terms

MOST = 12

_DETAIL = re.compile(
    rf"(?i:\b\d{{1,2}}(?:st|nd|rd|th)? (?:of )?(?:{MONTH})\b|\b(?:{MONTH}) \d{{1,2}}\b|\b(?:{'|'.join(WEEKDAYS)})\b)"
    r"|\d+月\d+[日号]|(?:周|星期)[一二三四五六日天]|[A-Za-z-]*\d(?:[.,:-]?[A-Za-z\d])+"
)
# "The pool size is 20" names its subject, so a later value can be seen to replace it.
_SUBJECT = re.compile(
    r"(?:^(?!.*\bthe )|\bthe )(?!(?:it|this|that|there|he|she|what)\b)(?P<english>[a-z]+(?: [a-z]+){0,2}?) "
    r"(?:is|has (?:changed|moved) to|(?:changed|moved) to)(?: now| actually)?(?: on| at)? $"
    r"|(?:^|[，,]|其实)(?!其实)(?P<chinese>[\u4e00-\u9fff]{2,6}?)(?:现在是|是|定在|改[成到为]了?)$",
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
            old = facts.get(fact.question)
            if old is None:
                facts[fact.question] = fact
            elif (
                old.suggested
                and not adds
                and old.answers != fact.answers
                and number >= (old.turn or 0)
            ):
                replaced = [
                    value for value in old.outdated + old.answers if value not in fact.answers
                ]
                facts[fact.question] = replace(fact, outdated=tuple(replaced[-3:]))

    asked_before = {fact.question for fact in known}
    new = [fact for question, fact in facts.items() if question not in asked_before]
    room = max(most - len(known), 0)
    if len(new) > room:  # spread over the whole conversation
        new = [new[index * len(new) // room] for index in range(room)]
    updated = [facts[fact.question] if fact.suggested else fact for fact in known]
    return tuple(updated + new) or _anything(turns, start)


def _candidates(turn: Turn, number: int) -> Iterator[tuple[Fact, bool]]:
    for remark in remarks(turn.query):
        stated = () if speaker(turn.user) else statements(remark.text)  # "my" is then ambiguous
        for statement in stated:
            yield (
                Fact(statement.question, (statement.value,), turn=number, suggested=True),
                statement.adds,
            )
        sentence = remark.text.removeprefix(f"{remark.speaker}: ")
        detail = _DETAIL.search(sentence) or PROPER_NAME.search(sentence)
        if (
            detail
            and not stated
            and len(sentence) < 200
            and not _addresses_someone(sentence, detail)
        ):
            before, after = sentence[: detail.start()], sentence[detail.end() :]
            subject = _SUBJECT.search(before)
            if subject and subject["chinese"]:
                question = f"{subject['chinese']}是什么？"
            elif subject:
                question = f"What is the {subject['english'].lower()}?"
            else:
                question = (
                    "填空：" if is_chinese(sentence) else "Fill in: "
                ) + f"{before}___{after}"
            if terms(before + after):
                yield Fact(question, (detail[0],), turn=number, suggested=True), not subject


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
