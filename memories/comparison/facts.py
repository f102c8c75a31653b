"""Judging a fact: where the conversation says it, and whether a lane would send that for its question."""

import re
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from itertools import islice

from memories.comparison.evidence import Evidence, shared_words
from memories.comparison.judge import Judge
from memories.comparison.step import Step, Verdict
from memories.conversation import Conversation, Fact, Turn
from memories.language.matching import contains
from memories.language.questions import told_and_asked
from memories.language.word_index import WordIndex
from memories.language.words import sentences
from memories.phrases import say
from memories.strategies import Memory

UNSAID = Verdict("unsaid", say("it has not been said in the conversation"))
MOST_MENTIONS = 50  # of a value, among which its source is looked for
_BEST_FIRST = ["kept", "retrieved", "summarized", "lost"]


@dataclass(frozen=True)
class Located:
    """Where a conversation says a fact. With nothing needed, it never does."""

    needed: tuple[Evidence, ...]
    replaced: tuple[Evidence, ...] = ()


def locate(fact: Fact, conversation: Conversation, index: WordIndex) -> Located:
    turns, anchor = conversation.turns, fact.turn if fact.answers else None

    def mentions(values: tuple[str, ...], numbers: Iterable[int]) -> list[Evidence]:
        texts = {n: turns[n - 1].words if n else conversation.notes for n in numbers}
        return [
            Evidence(values, number, sentence, fact.question)
            for number, text in texts.items()
            for sentence in _sentences_with(values, text)
        ]

    def everywhere(values: tuple[str, ...], before: int) -> list[Evidence]:
        found = (islice(index.turns_with(value, turns), MOST_MENTIONS) for value in values)
        return mentions(values, sorted(n for numbers in found for n in numbers if n < before))

    replaced = []
    for old in (value for value in fact.outdated if value not in fact.answers):
        # Of two that fit alike, the one nearer to the change, where that is known.
        said = everywhere((old,), anchor or len(turns) + 1)
        replaced += [max(reversed(said) if anchor else said, key=_fit)] if said else []
    since = max((old.turn + 1 for old in replaced), default=1)

    needed = []
    for values in [fact.answers] if fact.answers else [(each,) for each in fact.evidence]:
        if anchor:
            said = mentions(values, [anchor])
        else:
            said = everywhere(values, len(turns) + 1) + mentions(values, [0])
            # Monday, Thursday, then Monday again: it is the second Monday that holds.
            said = [each for each in said if each.turn >= since] or said
        if not said:
            return Located(())
        best = max(said, key=_fit)
        first = next(each for each in said if each is best or best.restated_in(each.sentence))
        needed.append(replace(first, since=min(since, first.turn or 1)))
    return Located(tuple(needed), tuple(replaced))


def _sentences_with(values: tuple[str, ...], text: str) -> list[str]:
    if not any(contains(text, value) for value in values):
        return []
    holding = [each for each in sentences(text) if any(contains(each, v) for v in values)]
    return holding or [values[0]]  # a passage can run over several


def _fit(mention: Evidence) -> tuple[bool, int, int]:
    """A statement, with the question's words, that comes straight to the value."""
    stated = mention.mentioned_in(told_and_asked(mention.sentence)[0])
    strays = replace(mention, sentence="").strays_in(mention.sentence)
    return stated, shared_words(mention.sentence, mention.question), -strays


def judge_fact(fact: Fact, located: Located, steps: Sequence[Step], memory: Memory) -> Verdict:
    """The verdict at the turn that the memory has reached."""
    count = len(memory.turns)
    if not located.needed and fact.turn and fact.answers and count >= fact.turn:
        return Verdict("unsaid", say("turn {turn} does not contain the answer", turn=fact.turn))
    if not located.needed or count < max(fact.turn or 1, *(each.turn for each in located.needed)):
        return UNSAID
    judge = Judge(memory.recall(fact.question), fact.question, steps, count, lambda: memory)
    verdicts = [judge.verdict(evidence) for evidence in located.needed]
    worst = max(verdicts, key=lambda verdict: _BEST_FIRST.index(verdict.state))
    if worst.held:
        return worst
    if present := sum(verdict.held for verdict in verdicts):
        reason = say(
            "only {present} of {needed} passages are there; another: {why}",
            present=present,
            needed=len(verdicts),
            why=worst.reason,
        )
        worst = replace(worst, reason=reason)
    return judge.or_outdated(worst, located.replaced)


def is_misplaced(fact: Fact, turns: Sequence[Turn]) -> bool:
    """Whether the turn that it names lacks its answer, as after an edit. It then counts for no lane."""
    if not (fact.turn and fact.answers):
        return False
    return not any(contains(turns[fact.turn - 1].words, answer) for answer in fact.answers)


def after_edit(fact: Fact, old: Turn, new: Turn) -> Fact:
    """If the edit put other words in the answer's place, they are the answer now."""
    if any(contains(new.text, answer) for answer in fact.answers):
        return fact
    for answer in fact.answers:
        before, found, after = old.text.partition(answer)
        around = re.escape(before[-12:]), re.escape(after[:12]) if after else "$"
        if found and (match := re.search("{}(.{{1,60}}?){}".format(*around), new.text)):
            return replace(fact, answers=(match[1].strip(),))
    return fact
