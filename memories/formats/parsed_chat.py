"""One conversation as read from a file, and the pairing of loose messages into turns."""

from collections import Counter
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field, replace
from functools import reduce
from itertools import islice

from memories import limits
from memories.conversation import NO_RESULT, Conversation, Image, ToolCall, Turn
from memories.errors import FormatError
from memories.formats import markup, values
from memories.language.matching import contains
from memories.language.words import fold
from memories.models.saved_answers import Entry
from memories.phrases import Phrase, say

_ROLES = {
    "user": "user human you me customer client prompter 用户 我 客户 顾客 人类 问",
    "assistant": "assistant ai gpt chatgpt claude gemini copilot deepseek grok bot chatbot model "
    "agent 助手 助理 客服 机器人 豆包 答",
    "system": "system developer 系统",
    "tool": "tool function observation 工具",
}
ROLES = {name: role for role, names in _ROLES.items() for name in names.split()}


def folded(label: object) -> str:
    """A name is short, and folding a long run of accents takes quadratic time."""
    return fold(str(label).strip()[:100])


def role_named(label: object) -> str | None:
    """Whatever its case or width, and with or without the punctuation of "User:"."""
    return ROLES.get(folded(label).rstrip(".:。"))


def unknown_role(label: str, place: Phrase) -> FormatError:
    if not label:
        return FormatError("{place} has no role. Use user, assistant, system or tool.", place=place)
    return FormatError(
        "{place}: “{role}” is not a known role. Use user, assistant, system or tool.",
        place=place,
        role=label[:40],
    )


@dataclass(frozen=True)
class Chat:
    conversation: Conversation
    format: str
    left_out: tuple[Phrase, ...] = ()
    saved_answers: Mapping[str, Entry] = field(default_factory=dict)

    def account(self) -> list[Phrase]:
        """What was read, and what was left out."""
        count = len(self.conversation.turns)
        read = say("Read {count} turn(s) as {format}.", count=count, format=Phrase(self.format))
        left_out = [say("Left out: {what}.", what=what) for what in self.left_out]
        return [read, *left_out, *islice(self._misplaced_facts(), 5)]

    def _misplaced_facts(self) -> Iterator[Phrase]:
        """Such a fact would count against every memory alike."""
        for fact in self.conversation.facts:
            if fact.turn and fact.answers:
                said = self.conversation.turns[fact.turn - 1].text
                if not any(contains(said, answer) for answer in fact.answers):
                    yield say(
                        "Check the fact “{question}”: turn {turn} does not contain its answer.",
                        question=fact.question[:80],
                        turn=fact.turn,
                    )


@dataclass
class _Draft:
    user: str
    images: tuple[Image, ...]
    at: tuple[object, Phrase]
    replies: list[str] = field(default_factory=list)
    tools: list[ToolCall] = field(default_factory=list)
    waiting: list[tuple[object, int]] = field(default_factory=list)  # call ids with no result yet


class Pairer:
    """Each user message opens a turn, and all that follows answers it."""

    def __init__(self, format: str, title: object = "") -> None:
        self._format = format
        self._title = values.optional_text(title, say("Title"))
        self._drafts: list[_Draft] = []
        self._system: list[str] = []
        self._greeting: list[str] = []
        self._skipped: Counter[Phrase] = Counter()

    def skip(self, what: Phrase, count: int = 1) -> None:
        if count:
            self._skipped[what] += count

    def shown(self, role: str, words: object, place: Phrase) -> str:
        """The text as a chat product shows it."""
        return self.without_markup(role, values.text(words, place))

    def without_markup(self, role: str, said: str) -> str:
        if role == "assistant" and (reply := markup.without_thoughts(said)) != said:
            self.skip(say("the model's thoughts"))
            said = reply
        if (plain := markup.without_citations(said)) != said:
            self.skip(say("citation marks"))
        return plain

    def add(self, role: str, words: object, place: Phrase, at: object = None) -> None:
        self.add_plain(role, self.shown(role, words, place), place, at)

    def add_plain(
        self, role: str, said: str, place: Phrase, at: object, images: tuple[Image, ...] = ()
    ) -> None:
        """For text whose markup is already gone."""
        if role == "tool":
            self.result(said)
            return
        if role != "user" and images:
            self.skip(say("images in replies"))
        if not said and not (role == "user" and images):
            self.skip(say("empty messages"))
        elif role == "user":
            self._drafts.append(_Draft(said, images, (at, place)))
            limits.check(len(self._drafts), limits.TURNS, say("Number of turns"))
        elif role == "system":
            self._system.append(said)
            if self._drafts:
                self.skip(say("the place of later system messages, which join the system prompt"))
        else:
            (self._drafts[-1].replies if self._drafts else self._greeting).append(said)

    def call(
        self,
        name: object,
        arguments: object,
        place: Phrase,
        call_id: object = None,
        parallel: bool = False,
    ) -> None:
        if not self._drafts:
            self.skip(say("tool calls before the first user message"))
            return
        draft = self._drafts[-1]
        call = ToolCall.of(values.text(name, place) or "tool", arguments, parallel=parallel)
        draft.waiting.append((call_id, len(draft.tools)))
        draft.tools.append(replace(call, arguments=values.text(call.arguments, place)))
        limits.check(len(draft.tools), limits.TOOL_CALLS, say("Tool calls in one turn"))

    def result(self, words: str, call_id: object = None) -> None:
        """Ids can repeat or be missing, so a result goes to the first call that fits."""
        if not self._drafts or not self._drafts[-1].waiting:
            self.skip(say("tool results with no call"))
            return
        draft = self._drafts[-1]
        answered = next((call for call in draft.waiting if call[0] == call_id), draft.waiting[0])
        draft.waiting.remove(answered)
        if words != NO_RESULT:
            draft.tools[answered[1]] = replace(draft.tools[answered[1]], result=words)

    def chat(self) -> Chat:
        left_out = [
            say("{what} ({count})", what=what, count=n) for what, n in self._skipped.items()
        ]
        if not self._drafts and left_out:
            raise FormatError(
                "There is nothing to replay: no user message could be read. Left out: {what}.",
                what=reduce(
                    lambda first, rest: say("{first}, {rest}", first=first, rest=rest), left_out[:5]
                ),
            )
        if not self._drafts:
            raise FormatError("There is nothing to replay: this conversation has no user message.")
        times = values.timestamps([draft.at for draft in self._drafts])
        turns = tuple(
            Turn(draft.user, _joined(draft.replies) or None, at, tuple(draft.tools), draft.images)
            for draft, at in zip(self._drafts, times, strict=True)
        )
        conversation = Conversation(
            turns, self._title, system=_joined(self._system), greeting=_joined(self._greeting)
        )
        return Chat(conversation, self._format, tuple(left_out))


def _joined(messages: list[str]) -> str:
    return values.text("\n\n".join(messages), say("Messages in a row"))
