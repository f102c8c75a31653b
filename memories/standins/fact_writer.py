"""The built-in fact writer: it stands in for a model by keeping users' statements in their own words.

It ends a fact only where the wording leaves little doubt. Otherwise both stay, each with its date.
"""

import re
from collections.abc import Iterator
from dataclasses import dataclass, replace

from memories.conversation import Turn
from memories.language.sentence_cues import cues, without_correction
from memories.language.statements import NAME_KEYS, Statement, own_words, statements
from memories.language.turn_sentences import Remark, speakers
from memories.language.words import clauses, fold, has_han, is_negated, terms
from memories.models.fact_request import Edit, FactRequest, KnownFact
from memories.standins.finder_corrections import subject_of

SMALL_TALK = 1  # the worth that a sentence with "thanks" or "great" in it has to pass
LONGEST_FACT = 200  # characters, after which a sentence is cut at its next clause
NEARBY = 10  # within a long message, how many statements back a correction reaches
THEN = " → "  # between a fact and a correction that does not repeat its subject

_OPENING = r"^(?:(?:and|but|so|also|oh|actually|well|btw|please)\W+|其实|不过)*"
_ABOUT_SELF = re.compile(
    rf"{_OPENING}(?:(?:i|im|ive|we)\b|我(?![的爸妈哥姐弟妹儿女老朋同爷奶]))", re.I
)
_NEW_SUBJECT = re.compile(rf"{_OPENING}(?:(?:i|im|ive|we|my|our)\b|我)", re.I)
_REQUEST = re.compile(rf"{_OPENING}(?:(?!call|remind)\w+ (?:me|us) (?:an?|some|the)\b|给我)", re.I)
_POINTS_BACK = re.compile(r"\b(?:it|that|this|them)\b|[它这那]", re.I)
_STATES = re.compile(r"\b(?:is|are)\b|是|定在", re.I)  # and so tells of no single event
_WORD = re.compile(
    r"(?:周|星期).|[明后]天|\d+月|\d(?:[\d.,:]*\d)?[a-z]*|[两二三四五六七八九十百千万]+|[a-z]+",
    re.I,
)


@dataclass(frozen=True)
class Said:
    speaker: str
    text: str
    turn: int
    announces_a_change: bool = False
    id: str = ""  # empty while it is not stored

    @property
    def line(self) -> str:
        return f"{self.speaker}: {self.text}" if self.speaker else self.text


def write_facts(request: FactRequest) -> str:
    names = {name for turn in request.turns for name in speakers(turn) if name}
    current = [_as_said(fact, names) for fact in request.related]
    stored = {fact.id: fact for fact in current}
    for new in (said for turn in request.turns for said in _said_in(turn)):
        kept: Said | None = new
        # Only the newest match is changed, and it hands its id on.
        nearby = [each for each in current[:-NEARBY] if each.id] + current[-NEARBY:]
        for old in reversed(nearby):
            if old.speaker == new.speaker and (text := _after(old, new)) is not None:
                current.remove(old)
                kept = replace(new, text=text, id=old.id) if text else None
                break
        current += [kept] if kept else []
    edits = [Edit("RETIRE", name) for name in stored if all(name != each.id for each in current)]
    edits += [
        Edit("UPDATE" if said.id else "ADD", said.id, said.line)
        for said in current
        if said.id not in stored or said.text != stored[said.id].text
    ]
    return "\n".join(edit.line for edit in edits) or "NONE"


def _as_said(fact: KnownFact, names: set[str]) -> Said:
    speaker, _, text = fact.text.partition(": ")
    if speaker in names:
        return Said(speaker, text, fact.turn, id=fact.id)
    return Said("", fact.text, fact.turn, id=fact.id)


def _said_in(turn: Turn) -> Iterator[Said]:
    """Where a transcript names both speakers, both are people."""
    user, other = speakers(turn)
    messages = {user: turn.query} | ({other: turn.assistant or ""} if other else {})
    for speaker, message in messages.items():
        changes = False
        for sentence in own_words(message[len(speaker) + 1 :] if speaker else message):
            for part in _parts(" ".join(sentence.split())):
                says_so = "correction" in cues(part)
                if _is_a_fact(part):
                    yield Said(speaker, part, turn.number, says_so or changes)
                changes = says_so and not subject_of(without_correction(part))  # "Oops. It's 14."


def _is_a_fact(text: str) -> bool:
    if _REQUEST.match(text) and not cues(text) & {"number", "time", "name"}:
        return False
    polite = any("courtesy" in cues(clause) for clause in clauses(text))
    return Remark(text).worth > SMALL_TALK * polite or bool(_ABOUT_SELF.match(text) and terms(text))


def _parts(sentence: str) -> Iterator[str]:
    """Cut where a clause can change by itself: a move does not end "my name is Ana"."""
    start = end = 0
    for clause in clauses(sentence):
        at, before = sentence.index(clause, end), sentence[start:end]
        if len(before) > LONGEST_FACT or _stands_apart(clause, before):
            yield before
            start = at
        end = at + len(clause)
    yield sentence[start:]


def _stands_apart(clause: str, before: str) -> bool:
    about = subject_of(clause)
    if statements(before) and (statements(clause) or len(about) > 2):
        return True
    own_value = _values(before) and _values(clause) and not is_negated(clause)
    return bool(
        (own_value or _NEW_SUBJECT.match(clause))
        and len(about) > (1 if has_han(clause) else 0)
        and subject_of(without_correction(before))
        and _is_a_fact(before)
    )


def _after(old: Said, new: Said) -> str | None:
    """What stands in place of the old fact: "" if nothing does, and None if it is unaffected."""
    if fold(old.text) == fold(new.text):
        return old.text
    for now in statements(new.text):
        for before in statements(old.text):
            if _replaces(now, before, new, old):
                only_denies = now.denied and not before.denied and len(clauses(new.text)) == 1
                return "" if only_denies else new.text
    if is_negated(old.text) != is_negated(new.text) and _same_subject(old.text, new.text):
        now_said, said_before = _said(new), _said(old)
        says_so = new.announces_a_change or "了" in new.text
        ends_it = says_so and now_said <= said_before and not _POINTS_BACK.search(new.text)
        if now_said and is_negated(new.text) and (ends_it or now_said == said_before):
            return ""
        if said_before and said_before <= now_said and (says_so or now_said == said_before):
            return new.text
    return _with_new_value(old, new)


def _replaces(now: Statement, before: Statement, new: Said, old: Said) -> bool:
    if not now.replaces(before.key, before.value):
        return False
    if now.adds or now.denied or now.key in NAME_KEYS or now.key not in fold(new.text):
        return True
    # "My sister is a nurse" and "my sister is 30" have one key, and are both true.
    kinds = [cues(each.value) & {"number", "time"} for each in (now, before)]
    named = [bool(re.search(r"\b(?:called|named?)\b|叫", each.text)) for each in (new, old)]
    if kinds[0] != kinds[1] or named[0] != named[1]:
        return False
    one_of_a_kind = re.search(r"\b(?:new|favou?rite)\b|新|最", new.text)
    both_names = now.value.istitle() and before.value.istitle() and not named[0]
    return bool(new.announces_a_change or kinds[0] or one_of_a_kind or both_names)


def _with_new_value(old: Said, new: Said) -> str | None:
    """A new day or amount. "Make that Thursday" needs the old fact's subject, but not its day."""
    before, now = _values(old.text), _values(new.text)
    changed = {kind for word, kind in now.items() if word not in before}
    stale = [word for word, kind in before.items() if kind in changed]
    if not stale or len(stale) > len({before[word] for word in stale}):  # which of two amounts?
        return None
    if "time" in cues(new.text) - cues(old.text):  # a date is no new value for an amount
        return None
    was_about, about = (subject_of(without_correction(each.text)) for each in (old, new))
    restated = about and about == was_about and set(before.values()) <= set(now.values())
    if restated and (new.announces_a_change or _STATES.search(new.text)):
        return new.text
    follows = new.turn <= old.turn + 1 and len(about) <= (1 if has_han(new.text) else 0)
    shared = 2 * len(about & was_about) >= max(min(len(about), len(was_about)), 1)
    if not (new.announces_a_change and (follows or shared)):
        return None
    rest = _WORD.sub(lambda word: "…" if word[0] in stale else word[0], old.text)
    return rest.partition(THEN)[0] + THEN + new.text


def _values(text: str) -> dict[str, str]:
    """Its days and amounts, each with its kind."""
    found = {word: cues(word) & {"number", "time"} for word in _WORD.findall(text)}
    return {
        word: "time" if kinds == {"time"} or re.search("[周期月]", word) else "number"
        for word, kinds in found.items()
        if kinds
    }


def _said(said: Said) -> set[str]:
    return set(terms(re.sub("不再|已经", " ", without_correction(said.text))))


def _same_subject(old: str, new: str) -> bool:
    """My sister's car is not mine."""
    if _ABOUT_SELF.match(old) or _ABOUT_SELF.match(new):
        return bool(_ABOUT_SELF.match(old) and _ABOUT_SELF.match(new))
    return terms(old)[:1] == terms(new)[:1]
